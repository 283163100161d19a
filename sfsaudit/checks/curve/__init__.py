"""Rules on the load points and the result."""

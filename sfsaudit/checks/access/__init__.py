"""Rules on how the load reaches the file systems."""

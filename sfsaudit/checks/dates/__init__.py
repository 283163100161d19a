"""Rules on the dates of the test, its parts and the report."""

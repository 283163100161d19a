"""Rules on the memory tables, and on memory stated elsewhere."""

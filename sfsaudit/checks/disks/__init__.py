"""Rules on drives, their layout and their capacity."""

"""Rules on the names, models and versions of what was tested."""

"""Rules on processing elements."""

"""Rules on ports and switches."""

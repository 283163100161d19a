"""Finds a section's tables, and checks that their rows account for all their text."""

"""Checks of a report against the earlier ones that it was edited from."""

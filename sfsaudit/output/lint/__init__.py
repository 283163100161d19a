"""The formats of lint: a module each, and what they share."""

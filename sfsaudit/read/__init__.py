"""Bytes to a Report."""

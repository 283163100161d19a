"""Recovers cells whose borders are gone, by finding the likeliest table that prints this way."""

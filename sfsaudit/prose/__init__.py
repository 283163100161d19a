"""Sentences to figures, each with what is said of it. Nothing here compares with a table."""

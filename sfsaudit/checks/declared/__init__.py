"""The kinds of check that a rule file can declare.

Each module has `check`, and `describe`, which puts valid terms into words and raises for others.
"""

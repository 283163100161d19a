"""A Report to Facts: what it says exists, and where it says so."""

from sfsaudit.facts.gathered import Facts, gather

__all__ = ["Facts", "gather"]

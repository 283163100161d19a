"""A Page to its headline, sections, labels and prose."""

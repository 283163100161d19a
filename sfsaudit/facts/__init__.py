"""A Report to Facts: what it says exists, and where it says so."""

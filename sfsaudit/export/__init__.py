"""Views of a review to hand on: one module a format."""

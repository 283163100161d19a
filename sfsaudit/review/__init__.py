"""The review record."""

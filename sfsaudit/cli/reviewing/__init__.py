"""Commands that open a review and deal with its findings."""

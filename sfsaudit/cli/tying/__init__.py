"""Commands that finish the tie-out."""

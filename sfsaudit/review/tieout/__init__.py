"""The reviewers' part of the tie-out: their ticks and their own sums."""

"""Text to tokens: the grammar's, and those that only their neighbours can settle."""

"""The review log: its events, the file that keeps them, and which of them count."""

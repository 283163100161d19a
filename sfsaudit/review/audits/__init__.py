"""The checks, run again under what a log holds and on its earlier revisions."""

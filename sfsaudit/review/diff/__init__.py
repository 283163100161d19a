"""Two revisions compared: the text that changed, and what became of each finding."""

"""The terminal app behind `sfsaudit review`. All review logic is in `sfsaudit.review`."""

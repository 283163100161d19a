"""Commands that read reports and record nothing."""

"""What lint, parse and compare print: one module a format."""

"""Rules on the report as a form."""

"""A report as passages of text, laid out in lines for a window of some width."""

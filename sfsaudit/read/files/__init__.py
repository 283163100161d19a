"""Bytes to text: finds the report in a plain file, a zip, a mail or a PDF."""

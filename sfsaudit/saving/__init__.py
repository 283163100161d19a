"""The one way in which lint, export and the app write a file: whole, and over nothing of worth."""

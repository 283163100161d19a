"""A page whose tables are set in columns by blanks alone, as by a text browser or from a PDF."""

"""The lines of a table to rows of cells, by the page's layout."""

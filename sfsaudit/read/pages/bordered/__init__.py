"""Markdown, and other text with drawn tables, rendered with tabs between cells and a row a line."""

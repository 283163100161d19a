"""Text to a Page: tells the layout, and takes out markup and what printing or saving added."""

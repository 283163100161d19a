"""The listed drives, their totals, and what protection leaves of them."""

"""Which other places could give a figure, and by what steps. Nothing here sees its value."""

"""The models and the software that a report names, and whether it lists them."""

"""The logic of the rules: `memory.row-total` is `check` in `memory/row_total.py`."""

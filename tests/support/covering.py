"""Fewer cases than a cross-product, with every value of each side still among them."""


def covering(*sides):
    """Return as many tuples as the longest side has values; the shorter sides go round."""
    sides = [list(side) for side in sides]
    return [tuple(side[at % len(side)] for side in sides) for at in range(max(map(len, sides)))]


def each_with(rows, values):
    """Return `covering` for rows of parameters, each row with a value as its last."""
    return [(*row, value) for row, value in covering(rows, values)]

def weigh(
    tables: tuple[tuple[dict[str, float], ...], ...],
    rows: dict[str, object],
    features: tuple[str, ...],
    heads: tuple[str, ...] = ...,
    tails: tuple[str, ...] = ...,
    /,
) -> list[float]: ...

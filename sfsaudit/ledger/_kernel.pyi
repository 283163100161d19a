from typing import TypeAlias

# The likelihoods that nothing gives a figure, that a link bears it out, and that one allows it;
# then for each likely link its likelihood, term, way, fit and value.
Ranking: TypeAlias = tuple[float, float, float, list[tuple[float, int, int, int, float]]]

def links(
    programs: tuple[object, ...],
    lexicon: dict[str, tuple[float, int]],
    claims: tuple[object, ...],
    sources: tuple[object, ...],
    terms: tuple[object, ...],
    questions: tuple[object, ...],
    /,
) -> tuple[bytes, bytes, bytes]: ...
def ranked(
    network: bytes, traits: bytes, bag_ends: bytes, links: bytes, least: float, /
) -> list[Ranking]: ...
def judged(trees: bytes, signs: tuple[tuple[float, ...], ...], /) -> list[float]: ...

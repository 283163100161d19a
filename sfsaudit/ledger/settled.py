"""What became of one figure."""

from typing import NamedTuple

from sfsaudit.model.ledger import FigureStatus
from sfsaudit.prose.figures import Figure


class Settled(NamedTuple):
    """`sources` are the figures that bear on it.

    Its tie also ties those in `borne_out`, unless some working that fails has them `contested`.
    """

    status: FigureStatus
    working: str = ""
    sources: tuple[Figure, ...] = ()
    borne_out: tuple[Figure, ...] = ()
    contested: tuple[Figure, ...] = ()


def aside(reason: str) -> Settled:
    return Settled("aside", reason)

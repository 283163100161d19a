"""Links and judges the figures of a survey, by the weights that `make links` fits."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from sfsaudit.ledger import _kernel
from sfsaudit.ledger.judging.hearing import Heard, Hearing
from sfsaudit.ledger.judging.signs import signs_of
from sfsaudit.ledger.linking.links import Linker
from sfsaudit.system.observing.survey import Survey

WEIGHTS = Path(__file__).parents[1] / "weights"
# The fit scales a figure's suspicion to these. Under the first it may be tied.
DOUBTFUL, WRONG = -1.0, 0.0
# The rules that add up their tables settle these.
_ADDED_UP = ("memory size", "memory total", "memory total sum", "disks qty sum", "disks usable sum")


@dataclass(frozen=True)
class LedgerWeights:
    network: bytes
    trees: bytes


def weights_in(folder: Path) -> LedgerWeights:
    return LedgerWeights((folder / "network.bin").read_bytes(), (folder / "trees.bin").read_bytes())


@cache
def shipped_weights() -> LedgerWeights:
    return weights_in(WEIGHTS)


def linker_of(survey: Survey) -> Linker:
    claims = (one.claim for one in survey.of.values())
    return Linker(survey, [claim for claim in claims if claim.origin not in _ADDED_UP])


def hearing_of(survey: Survey, network: bytes) -> Hearing:
    linker = linker_of(survey)
    return Hearing(linker.ranked(network), linker.spellings)


def suspicions(heard: Sequence[Heard], hearing: Hearing, trees: bytes) -> dict[Heard, float]:
    signs = tuple([signs_of(one, hearing) for one in heard])
    return dict(zip(heard, _kernel.judged(trees, signs), strict=True))

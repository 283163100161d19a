"""What a report says of one property of the system, in one figure or worked out from several."""

from sfsaudit.model.frozen import entity
from sfsaudit.prose.amounts import Amount
from sfsaudit.prose.figures import Figure
from sfsaudit.system.claims import Claim

SIDES = frozenset(("client", "prime", "admin", "virtual", "standby", "metadata"))
_PLURALS = {"shelf": "shelves", "chassis": "chassis", "memory": "modules"}
_CAPITALS = (
    "cpu",
    "ssd",
    "hdd",
    "lun",
    "nic",
    "hba",
    "hca",
    "vm",
    "dimm",
    "fpga",
    "lg",
    "ip",
    "lu",
)


@entity
class Observation:
    """`stated` is for one `owner`, a kind of part, or for all if that is empty.

    `total` is for the whole system, where that is known. `said` and `working` show the two.
    `figures` are all that it rests on, its own first. `claim` has the words that go with it.
    `count` is the total of parts that can be counted, or else 0.
    """

    claim: Claim
    kind: str
    noun: str
    origin: str
    stated: Amount
    owner: str
    total: Amount | None
    said: str
    working: str
    figures: tuple[Figure, ...]
    words: frozenset[str]
    tags: frozenset[str]
    name: str

    def __post_init__(self) -> None:
        is_counted = self.kind == "count" and self.total and not self.total.value % 1
        self.count = int(self.total.value) if self.total and is_counted else 0
        self.sides = self.tags & SIDES


def named(count: float, head: str) -> str:
    """Write `6 controllers`."""
    word = head.lstrip("#~")
    word = word.upper() if word in _CAPITALS or head.startswith("#") else word
    if count != 1 and word and not word.endswith("ed"):
        is_hissing = word.endswith(("s", "x", "ch"))
        word = _PLURALS.get(word) or (
            word[:-1] + "ies"
            if word.endswith(("py", "ry"))
            else word + ("es" if is_hissing else "s")
        )
    return f"{number(count)} {word}".strip()


def number(value: float) -> str:
    return f"{value:.2f}".rstrip("0").rstrip(".") if abs(value) >= 1 else f"{value:.3g}"


def bracketed(working: str) -> str:
    return f"({working})" if " + " in working or " - " in working else working

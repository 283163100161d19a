"""What a report says of one property of the system, in one figure or worked out from several."""

from dataclasses import dataclass, field

from sfsaudit.prose.figures import Figure
from sfsaudit.system.observing.claims import Claim
from sfsaudit.system.observing.workings import Working, number

SIDES = frozenset(("client", "prime", "admin", "virtual", "standby", "metadata"))
_PLURALS = {
    "shelf": "shelves",
    "chassis": "chassis",
    "memory": "modules",
    "filesystem": "file systems",
}
_UNCOUNTED = {"mtu": "MTU {}", "ops": "{} ops/s", "op": "{} ops/s", "work": "a load of {}"}
_CAPITALS = frozenset(
    [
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
        "sp",
        "oss",
        "mds",
        "jbod",
        "dae",
        "isl",
        "nsd",
        "lif",
        "rg",
    ]
)


@dataclass(frozen=True, eq=False)
class Observation:
    """`stated` is for one `owner`, a kind of part, or for all if that is empty.

    `total` is for the whole system, where that is known; `other_totals` are less likely readings,
    by how each came about. `claim` has the words that go with it, and `name` is its own noun.
    """

    claim: Claim
    kind: str
    noun: str
    origin: str
    stated: Working
    owner: str
    total: Working | None
    words: frozenset[str]
    tags: frozenset[str]
    name: str
    other_totals: tuple[tuple[str, Working], ...] = ()
    count: int = field(init=False)
    sides: frozenset[str] = field(init=False)
    figures: tuple[Figure, ...] = field(init=False)

    def __post_init__(self) -> None:
        is_counted = self.kind == "count" and self.total and not self.total.value % 1
        vars(self).update(
            count=int(self.total.value) if self.total and is_counted else 0,
            sides=self.tags & SIDES,
            figures=(self.total or self.stated).figures,
        )


def named(count: float, head: str) -> str:
    """Write `6 controllers`."""
    if head in _UNCOUNTED:
        return _UNCOUNTED[head].format(number(count))
    return f"{number(count)} {plural(head) if count != 1 else spelled(head)}".strip()


def spelled(head: str) -> str:
    if head.lstrip("~").isdigit():  # a row that names no known thing goes by a number
        return "item"
    word = head.lstrip("#~").replace("filesystem", "file system").replace("vcpu", "vCPU")
    return word.upper() if word in _CAPITALS or head.startswith("#") else word


def plural(head: str) -> str:
    word = spelled(head)
    if not word or word.endswith("ed") or head in _PLURALS:
        return _PLURALS.get(head, word)
    if word.endswith(("py", "ry")):
        return word[:-1] + "ies"
    return word + ("es" if word.endswith(("s", "x", "ch")) else "s")

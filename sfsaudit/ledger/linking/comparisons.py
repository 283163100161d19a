"""The few ways in which the kernel can compare two fields of profiles, named as `role.field`.

The roles are the `claim` at hand, a `source` and the claim that `said` it, and the `operand` of a
step and the claim that `counted` it.
"""

from typing import NamedTuple

from sfsaudit.ledger.linking.profiles import OfClaim, OfSource

_KINDS = [
    "each",
    "cross",
    "shared",
    "only",
    "agree",
    "count",
    "overlap",
    "apart",
    "clash",
    "if",
    "unless",
    "lacking",
]
_ROLES: dict[str, type[OfClaim | OfSource]] = {
    "claim": OfClaim,
    "source": OfSource,
    "said": OfClaim,
    "operand": OfSource,
    "counted": OfClaim,
}
# A comparison may be kept `within` one of these classes of words.
CLASSES = {
    "roles": ("data", "metadata", "parity", "spare", "boot", "log", "cache"),
    "machines": ("client", "prime", "admin", "server"),
    "media": ("flash", "spinning"),
    "memories": ("nv", "ram", "flash"),
    "networks": ("front", "back", "trunk", "admin"),
    "uses": ("used", "unused", "installed"),
    "capacities": ("raw", "usable", "exported", "fileset"),
    "fabrics": ("ethernet", "fc", "infiniband", "sas", "sata"),
    "sides": ("client", "prime", "admin", "virtual", "standby", "metadata"),
    # By their first sign: models, sizes and speeds.
    "#": (),
    "$": (),
    "@": (),
}
BITS = {name: 1 << at for at, name in enumerate(CLASSES)}


class Comparison(NamedTuple):
    kind: int
    name: str
    our_role: int
    our_field: int
    their_role: int
    their_field: int
    within: int
    number: float


def compare(
    kind: str, ours: str, theirs: str = "", within: str = "", number: float = 6
) -> Comparison:
    """`number` is the most that is counted, or in a sum the comparison's weight.

    `each`, `shared` and `only` give a trait for each of our members: all, those that they have too,
    and those that they lack. `cross` gives one for each pair. `agree`, `count` and `overlap` tell
    whether they meet, in how many members, and in how rare ones. `lacking` counts what they lack.
    `clash`: both have members, and share none. `apart` is the distance of two numbers.
    """
    places: list[int] = []
    for field in (ours, theirs or ours):
        role, name = field.split(".")
        places += (list(_ROLES).index(role), _ROLES[role]._fields.index(name))
    label = f"{kind} {ours} {theirs} {within}"
    return Comparison._make((_KINDS.index(kind), label, *places, BITS.get(within, 0), number))


def each_of(role: str, fields: str) -> tuple[Comparison, ...]:
    return tuple(compare("each", f"{role}.{field}") for field in fields.split())


def provided(kind: str, ours: str, theirs: str, *then: Comparison) -> tuple[Comparison, ...]:
    """Make some comparisons only `if` two fields meet, or `unless` they do."""
    test = compare(kind, ours, theirs, number=len(then))
    return (test, *(one._replace(name=f"{test.name}: {one.name}") for one in then))

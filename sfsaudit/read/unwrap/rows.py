"""A table's rows as they can be guessed before the search, and a word's place in its row."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import count, pairwise

from sfsaudit.read.forms import Role
from sfsaudit.read.unwrap.traits import Traits, traits_of
from sfsaudit.read.unwrap.weights import Features

_EDGE = traits_of("|")


def item_starts(
    words: Sequence[str], roles: Sequence[Role], line_starts: Sequence[bool] | None
) -> list[int]:
    """Where the item numbers count up. One may be skipped, if it stands nowhere further on."""
    places: dict[int, list[int]] = {}
    for at, (word, following) in enumerate(pairwise(words)):
        is_number = word.isdecimal() and len(word) < 5 and (not line_starts or line_starts[at])
        if is_number and _may_follow_item(following, roles[1]):
            places.setdefault(int(word), []).append(at)
    starts, skipped = [0], 0
    for number in count(2):
        first = starts[-1] + len(roles) - 2
        start = next((at for at in places.get(number, ()) if at >= first), None)
        skipped = 0 if start else skipped + 1
        if start:
            starts.append(start)
        elif skipped > 1:
            break
    return starts


def _may_follow_item(word: str, role: Role) -> bool:
    if role == "count":
        return word.isdigit()
    return not word.islower() and traits_of(word).tag != "unit"


def place_features(
    words: Sequence[Traits], rows: Sequence[tuple[int, int]], spreads: Sequence[int], mode: str
) -> Iterator[Features]:
    """Yield each word's features. `spreads` has in how many rows each stands.

    A row's lead is its first name that is no general word. In a row of parts that is mostly the
    vendor, which other rows then share, and the house style shows in what follows it.
    """
    traits = [*words, _EDGE]
    leads = [next((at for at in range(*row) if traits[at].sort == "name"), -1) for row in rows]
    led = Counter(traits[at].bare for at in leads if at >= 0)
    numbers = sum(traits[at + 1].sort == "partno" for at in leads if at >= 0)
    style, is_long = mode + ("p" if 2 * numbers > len(rows) else "n"), len(rows) > 3
    for (start, end), lead in zip(rows, leads, strict=True):
        said: dict[str, int] = {}
        beginnings: set[str] = set()
        codes, last_of = 0, {traits[at].bare: at for at in range(start, end)}
        for at in range(start, end):
            left, own, right = traits[at - 1], traits[at], traits[at + 1]
            bare, sort = own.bare, own.sort
            if bare in said:
                echo = "again" + _nearness(at - said[bare])
            else:
                echo = "akin" if not own.stem and bare[:4] in beginnings else "new"
            past = min(at - lead, 5) if 0 <= lead <= at else -1
            others = min(led.get(bare, 0) - (at == lead), 2)
            yield (
                _row_features(style, sort, min(at - start, 9), past, others, min(codes, 2))
                + _echo_features(sort, echo, min(last_of[bare] - at, 6), spreads[at], is_long)
                + _neighbour_features(mode, left.sort, sort, right.sort, left.tag, right.tag)
            )
            said[bare] = at
            beginnings.add(bare[:4])
            codes += sort in ("code", "partno")


def _nearness(distance: int) -> str:
    return str(distance) if distance < 3 else "3" if distance < 6 else "6"


@cache
def _row_features(mode: str, sort: str, index: int, past: int, others: int, codes: int) -> Features:
    return (
        f"{mode[0]}#{index}{sort}",
        f"{mode}!{past}{sort}",
        f"{mode}!{min(past, 1)} led {others}",
        f"{mode}${codes}{sort}",
    )


@cache
def _echo_features(sort: str, echo: str, later: int, spread: int, is_long: bool) -> Features:
    return (
        f"{sort} {echo}",
        f"{sort} later{_nearness(later)}",
        f"{sort} in {min(spread, 3)}{is_long:d}",
    )


@cache
def _neighbour_features(
    mode: str, left: str, sort: str, right: str, left_tag: str, right_tag: str
) -> Features:
    return (
        f"{mode}<{left_tag} {sort}",
        f"{mode}>{sort} {right_tag}",
        f"{mode}:{left} {sort} {right}",
    )

"""A count that its own sentence splits up, as in `16 ports: 12 for clients, 4 for the filer`."""

from collections.abc import Iterator, Sequence

from sfsaudit.facts.claims import Claim, claims
from sfsaudit.facts.gathered import Facts
from sfsaudit.facts.mentions import MACHINES
from sfsaudit.model.frozen import frozen
from sfsaudit.prose.sentences import Sentence


@frozen
class Breakdown:
    """`wholes` are the counts before the parts. Unless `is_closed`, there may be more parts."""

    kind: str
    wholes: tuple[Claim, ...]
    parts: tuple[Claim, ...]
    is_closed: bool


def breakdowns(facts: Facts) -> list[Breakdown]:
    by_sentence: dict[Sentence, list[Claim]] = {}
    for found in facts.of(claims).values():
        for claim in found:
            if claim.count:
                by_sentence.setdefault(claim.sentence, []).append(claim)
    return [
        breakdown
        for sentence, found in by_sentence.items()
        if len(found) > 2 and not any(claim.supposed for claim in found)
        for breakdown in _in_sentence(sentence, sorted(found, key=lambda c: c.mention.first))
    ]


def _in_sentence(sentence: Sentence, found: Sequence[Claim]) -> Iterator[Breakdown]:
    tokens = sentence.tokens
    for at, opener in enumerate(tokens):
        wholes = [claim for claim in found if claim.mention.last < at]
        if opener.stem not in (":", "(", "which") or not wholes or at - wholes[-1].mention.last > 5:
            continue
        closers = (n for n in range(at, len(tokens)) if tokens[n].stem in (")", ";", "so", "while"))
        end = next(closers, len(tokens))
        parts = [claim for claim in found if at < claim.mention.first < end]
        kind = wholes[-1].mention.kind
        is_sum = not any(
            t.stem in ("each", "per", "every", "apiece", "(", "or") or t.kind == "times"
            for t in tokens[at + 1 : end]
        )
        if len(parts) > 1 and is_sum and all(_is_part_of(kind, part) for part in parts):
            yield Breakdown(kind, tuple(wholes[-2:]), tuple(parts), opener.stem != "which")


def _is_part_of(kind: str, part: Claim) -> bool:
    others = {"port": MACHINES | {"memory"}, "lun": {"drive"}}.get(kind, set())
    return part.mention.kind in {"", kind} | others and not (
        part.mention.size and not part.mention.kind
    )

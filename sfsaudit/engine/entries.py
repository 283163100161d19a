"""The ledger of an audit: an entry for each figure, with all that a reviewer needs to settle it."""

import hashlib
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence

from sfsaudit.engine.identity import normalised
from sfsaudit.engine.standing import Ruled, Standing
from sfsaudit.ledger.offers import likely_sources, restatements
from sfsaudit.model.ledger import Entry, Ledger, Offer
from sfsaudit.system.observing.claims import Claim

_NEIGHBOURS = 2


def ledger_of(standing: Standing) -> Ledger:
    claims, heard = standing.claims, standing.tie_out.heard
    ids = dict(zip((claim.figure for claim in claims), _ids(claims), strict=True))
    alike, entries = restatements(heard), []
    for claim in claims:
        figure, outcome = claim.figure, standing.of[claim.figure]
        if isinstance(outcome, Ruled):
            working, sources, finding = outcome.working, outcome.sources, outcome.finding
        else:
            working, finding = outcome.working(figure), ""
            sources = tuple(source.evidence() for source in outcome.sources(figure))
        likely = likely_sources(heard[figure]) if figure in heard else []
        offers = (Offer(said, tuple(ids[one] for one in used), fits) for said, used, fits in likely)
        same = tuple(ids[other] for other in alike.get(figure, ()) if other is not figure)
        told = (working, sources, standing.rule_of(claim), finding, tuple(offers), same)
        entries.append(Entry(ids[figure], figure.kind, outcome.status, figure.evidence(), *told))
    return Ledger(tuple(entries))


def _ids(claims: Sequence[Claim]) -> Iterator[str]:
    """An id is made of the figure and the words beside it, which no layout changes."""
    twins: Counter[str] = Counter()
    for claim in claims:
        figure, sentence = claim.figure, claim.figure.sentence
        if claim.is_typed and figure.kind != "term":
            row = sentence.row.cells[0].text if sentence.row and not claim.part else ""
            beside = [row, claim.noun.lstrip("~0123456789")]
        else:
            words = [(t.start, t.stem) for t in sentence.tokens if t.kind == "word"]
            before = bisect_left(words, (figure.start, ""))
            beside = [
                stem for _, stem in words[max(before - _NEIGHBOURS, 0) : before + _NEIGHBOURS]
            ]
        name = normalised("\0".join((sentence.section.key, sentence.key, figure.text, *beside)))
        twins[name] += 1
        yield hashlib.sha256(f"{name}\0{twins[name]}".encode("utf-8", "replace")).hexdigest()[:8]

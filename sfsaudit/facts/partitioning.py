"""Sentences that confine some load generators to some file systems or servers."""

from collections.abc import Iterator, Sequence

from sfsaudit.facts.claims import mentions
from sfsaudit.facts.gathered import Facts
from sfsaudit.facts.linking import filesystem_count
from sfsaudit.facts.mentions import Mention
from sfsaudit.facts.targets import targets
from sfsaudit.model.finding import Evidence
from sfsaudit.prose.vocabulary import Match, lexicon, word_set

_SECTIONS = ("uniform_access", "lg_notes", "testbed", "benchmark_network")
_GOALS = ("filesystem", "share", "volume")


def partitions(facts: Facts) -> Iterator[Evidence]:
    listed = {name for row in facts.of(targets) for name in row.names}
    has_one_goal = [tally.count for tally in filesystem_count(facts)] == [1]
    for sentence, found in facts.of(mentions).items():
        actor = next((m for m in found if m.kind == "client"), None)
        if actor is None or sentence.section.key not in _SECTIONS:
            continue
        cues = lexicon("access", "cues").matches(sentence.tokens)
        has_server = any(m.kind == "node" and m.first > actor.first for m in found)
        if not _tells_what_they_reach(actor, found, cues) or (has_one_goal and not has_server):
            continue
        has_goal = any(m.kind in _GOALS for m in found) or any(
            t.kind == "path" or t.text in listed for t in sentence.tokens
        )
        limit = next(
            (cue for cue in cues if cue.name == "confined" and cue.first > actor.first), None
        )
        if limit and (has_goal or has_server):
            first, last = sentence.tokens[limit.first], sentence.tokens[limit.last]
            yield sentence.evidence(first.mark("confines the load", last))
        elif has_goal and _are_some(actor) and _names_several(found):
            yield actor.evidence("some of the generators")


def _tells_what_they_reach(actor: Mention, found: Sequence[Mention], cues: Sequence[Match]) -> bool:
    """Whether a sentence affirms that clients reach something short of every file system."""
    reaching = [cue for cue in cues if cue.name == "reach"][:1]
    confining = [cue for cue in cues if cue.name == "confined"]
    if not reaching or any(actor.sentence.is_negated(cue.first) for cue in reaching + confining):
        return False
    # One process uses one file system in every run.
    if any(m.kind == "process" and m.first < actor.last + 3 for m in found) and not _are_some(
        actor
    ):
        return False
    return not any(
        m.determiner in ("all", "every", "both") or (m.is_each and m.first > actor.first)
        for m in found
        if m.kind in _GOALS
    )


def _are_some(actor: Mention) -> bool:
    """Whether the clients are named as `clients 1-6` or `half of the clients`."""
    found, head = actor.sentence.tokens, actor.last
    is_numbered = any(token.kind in ("range", "count") for token in found[head + 1 : head + 2])
    return is_numbered or any(
        t.stem in word_set("access", "some") for t in found[max(head - 4, 0) : head]
    )


def _names_several(found: Sequence[Mention]) -> bool:
    """Whether more is named than one set of clients and one goal, as a pairing takes."""
    named = sum(token.kind in ("range", "path") for token in found[0].sentence.tokens)
    return named + sum(mention.kind in ("client", *_GOALS) for mention in found) > 2

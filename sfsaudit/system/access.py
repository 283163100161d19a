"""How the load reaches the file systems: the statement, its paths, and what confines clients."""

from collections.abc import Iterator, Sequence

from sfsaudit.model.finding import Evidence
from sfsaudit.prose.nouns import Nouns, Phrase
from sfsaudit.prose.sentences import Sentence
from sfsaudit.prose.vocabulary import Match, lexicon, word_set
from sfsaudit.system.inventory.generators import Tally, field_tally
from sfsaudit.system.inventory.targets import targets
from sfsaudit.system.model import System

_SECTIONS = ("uniform_access", "lg_notes", "testbed", "benchmark_network")
_GOALS = ("filesystem", "volume")
_PATHS = {"mount": "mount point", "address": "address", "network": "path", "port": "port"}
_SPREAD_OVER = ("over", "across", "among", "to")


def statement(system: System) -> list[Sentence]:
    """The sentences of the uniform access or dataflow statement that say something."""
    empty = word_set("access", "empty")
    return [
        sentence
        for sentence in system.sentences
        if sentence.section.key in ("uniform_access", "dataflow")
        and any(token.kind == "word" and token.stem not in empty for token in sentence.tokens)
    ]


def tells_of_access(sentence: Sentence) -> bool:
    return bool(lexicon("access", "cues").names(sentence.tokens) & {"reach", "flow"})


def stated_paths(system: System) -> Iterator[tuple[str, Tally]]:
    """Yield the mount points, addresses or ports over which the statement spreads the processes."""
    for figure, one in system.survey.of.items():
        claim = one.claim
        if figure.sentence.section.key != "uniform_access" or not claim.statement:
            continue
        before = {claim.statement.nouns.stem(figure.at - step) for step in (1, 2)}
        is_all = "total" in claim.cues or (not one.owner and not before.isdisjoint(_SPREAD_OVER))
        is_plain = claim.how == "named" and claim.cues.isdisjoint(("hedged", "denied", "some"))
        has_processes = one.noun == "mount" or "process" in claim.context
        if one.noun in _PATHS and one.count > 1 and is_all and is_plain and has_processes:
            yield _PATHS[one.noun], Tally(one.count, figure.evidence(_PATHS[one.noun]))


def partitions(system: System) -> Iterator[Evidence]:
    """Yield the sentences that confine some load generators to some file systems or servers."""
    listed = {name for row in system.of(targets) for name in row.names}
    systems = field_tally(system, "filesystems", "")
    for sentence, nouns in system.nouns.items():
        found = nouns.phrases if sentence.section.key in _SECTIONS else []
        if not (actor := next((one for one in found if _is_actor(one)), None)):
            continue
        cues = lexicon("access", "cues").matches(sentence.tokens)
        has_server = any(one.noun in ("node", "pair") and one.first > actor.first for one in found)
        if not _tells_what_they_reach(nouns, actor, cues):
            continue
        if systems and systems.count == 1 and not has_server:
            continue
        has_goal = any(one.noun in _GOALS for one in found) or any(
            token.kind == "path" or token.text in listed for token in sentence.tokens
        )
        limits = (cue for cue in cues if cue.name == "confined" and cue.first > actor.first)
        if (limit := next(limits, None)) and (has_goal or has_server):
            first, last = sentence.tokens[limit.first], sentence.tokens[limit.last]
            yield sentence.evidence(first.mark("confines the load", last))
        elif has_goal and _are_some(nouns, actor) and _names_several(nouns):
            first, last = sentence.tokens[actor.first], sentence.tokens[actor.end - 1]
            yield sentence.evidence(first.mark("some of the generators", last))


def _is_actor(phrase: Phrase) -> bool:
    return phrase.noun == "client" or (phrase.noun == "mount" and "client" in phrase.tags)


def _tells_what_they_reach(nouns: Nouns, actor: Phrase, cues: Sequence[Match]) -> bool:
    """Whether a sentence affirms that clients reach something short of every file system."""
    reaching = [cue for cue in cues if cue.name == "reach"][:1]
    confining = [cue for cue in cues if cue.name == "confined"]
    if not reaching or any(nouns.sentence.is_negated(cue.first) for cue in reaching + confining):
        return False
    # One process uses one file system in every run.
    is_of_process = any(
        one.noun == "process" and one.first < actor.end + 2 for one in nouns.phrases
    )
    if is_of_process and not _are_some(nouns, actor):
        return False
    return not any(_are_all(nouns, one, actor) for one in nouns.phrases if one.noun in _GOALS)


def _are_all(nouns: Nouns, goal: Phrase, actor: Phrase) -> bool:
    before = {nouns.stem(at) for at in range(goal.first - 4, goal.first)}
    is_each = nouns.stem(goal.first - 1) in ("each", "per") and goal.first > actor.first
    return is_each or (
        goal.first >= actor.end
        and not before.isdisjoint(("all", "every", "both"))
        and not before & set(nouns.keys[actor.first : actor.end])
    )


def _are_some(nouns: Nouns, actor: Phrase) -> bool:
    """Whether the clients are named as `clients 1-6` or `half of the clients`."""
    found, end = nouns.tokens, actor.end
    is_numbered = any(token.kind in ("range", "count") for token in found[end : end + 1])
    before = found[max(end - 5, 0) : end - 1]
    return is_numbered or any(token.stem in word_set("access", "some") for token in before)


def _names_several(nouns: Nouns) -> bool:
    """Whether more is named than one set of clients and one goal, as a pairing takes."""
    named = sum(token.kind in ("range", "path") for token in nouns.tokens)
    return named + sum(one.noun in ("client", *_GOALS) for one in nouns.phrases) > 2

"""How the load reaches the file systems: the testbed's targets, the statement, and any partitioning."""

from collections.abc import Iterator, Sequence

from sfsaudit.facts.claims import counted, mentions
from sfsaudit.facts.gathered import Facts
from sfsaudit.facts.generators import generator_numbers
from sfsaudit.facts.linking import filesystem_count
from sfsaudit.facts.phrases import Token, tokens
from sfsaudit.facts.sentences import Sentence, cell_evidence, field_evidence
from sfsaudit.facts.tallies import Tally
from sfsaudit.facts.vocabulary import lexicon, word_set
from sfsaudit.model.finding import Evidence
from sfsaudit.model.frozen import frozen

_DIGITS = "0123456789"
_ACCESS_SECTIONS = ("uniform_access", "lg_notes", "testbed", "benchmark_network")


@frozen
class Targets:
    """The file systems that some load generators mount; none where the list is abridged or is prose."""

    generators: frozenset[int]
    names: frozenset[str]
    listed: int
    evidence: Evidence


def targets(facts: Facts) -> list[Targets]:
    found = []
    for section, row in facts.report.rows("testbed"):
        names = _names(row["targets"].text)
        # One file system may be listed once for each address that serves it.
        bare = frozenset(name.rpartition(":")[2].lstrip("\\").split("\\", 1)[-1] for name in names)
        evidence = cell_evidence(section, row, "targets", f"{len(bare)} targets" if names else "")
        found.append(Targets(frozenset(generator_numbers(row)), bare, len(names), evidence))
    return found


def processes(facts: Facts) -> Tally | None:
    for section, field in facts.report.fields("processes"):
        if number := field.value.number:
            return Tally(int(number), "process", (field_evidence(section, field, "per generator"),))
    return None


def stated_paths(facts: Facts) -> Iterator[Tally]:
    """Yield the mount points, addresses or ports over which the statement spreads the processes."""
    for claim in counted(facts, "mount", "path", "port"):
        mention, sentence = claim.mention, claim.sentence
        is_spread_over = claim.scope == "open" and mention.preposition in (
            "over",
            "across",
            "among",
            "to",
        )
        has_processes = mention.kind == "mount" or any(t.stem == "process" for t in sentence.tokens)
        is_all = claim.count > 1 and (claim.scope == "total" or is_spread_over)
        if sentence.section.key == "uniform_access" and is_all and has_processes:
            yield Tally(claim.count, mention.noun, (claim.evidence(),))


def statement(facts: Facts) -> list[Sentence]:
    """The sentences of the uniform access or dataflow statement that say something."""
    empty = word_set("access", "empty")
    return [
        sentence
        for sentence in facts.sentences
        if sentence.section.key in ("uniform_access", "dataflow")
        and any(token.kind == "word" and token.stem not in empty for token in sentence.tokens)
    ]


def tells_of_access(sentence: Sentence) -> bool:
    return bool(lexicon("access", "cues").names(sentence.tokens) & {"reach", "flow"})


def partitions(facts: Facts) -> Iterator[Evidence]:
    """Yield each sentence that confines some load generators to some file systems or servers."""
    listed = {name for row in facts.of(targets) for name in row.names}
    for sentence, found in facts.of(mentions).items():
        if sentence.section.key not in _ACCESS_SECTIONS:
            continue
        cues = list(lexicon("access", "cues").matches(sentence.tokens))
        actors = [m for m in found if m.kind == "client"]
        goals = [m for m in found if m.kind in ("filesystem", "share", "volume")]
        has_goal = goals or any(
            token.kind == "path" or token.text in listed for token in sentence.tokens
        )
        names = {cue.name for cue in cues}
        if not actors or "reach" not in names:
            continue
        is_about_processes = any(
            m.kind == "process" and m.first < actors[0].last + 3 for m in found
        ) and not _names_some(sentence.tokens, actors[0].last)
        reaches_all = any(
            m.determiner in ("all", "every", "both") or (m.is_each and m.first > actors[0].first)
            for m in goals
        )
        if (
            is_about_processes
            or reaches_all
            or any(sentence.is_negated(cue.first) for cue in cues if cue.name == "confined")
            or sentence.is_negated(next(cue.first for cue in cues if cue.name == "reach"))
        ):
            continue
        limits = [cue for cue in cues if cue.name == "confined" and cue.first > actors[0].first]
        has_server = any(m.kind == "node" and m.first > actors[0].first for m in found)
        is_one = [tally.count for tally in filesystem_count(facts)] == [1]
        if is_one and not has_server:
            continue
        if limits and (has_goal or has_server):
            yield sentence.evidence(
                sentence.tokens[limits[0].first].mark(
                    "confines the load", sentence.tokens[limits[0].last]
                )
            )
        elif (
            has_goal
            and _names_some(sentence.tokens, actors[0].last)
            and len(actors) + len(goals) + sum(t.kind in ("range", "path") for t in sentence.tokens)
            > 2
        ):
            yield actors[0].evidence("some of the generators")


def _names_some(found: Sequence[Token], head: int) -> bool:
    """Whether the clients are named as `clients 1-6` or `half of the clients`."""
    before = {token.stem for token in found[max(head - 4, 0) : head]}
    is_numbered = any(token.kind in ("range", "count") for token in found[head + 1 : head + 2])
    return is_numbered or bool(before & word_set("access", "some"))


def _names(cell: str) -> list[str]:
    """Return the names in a list, with `/fs1../fs8` spelled out; none if it is no plain list."""
    words = [token for token in tokens(cell) if token.kind == "word" and token.text.islower()]
    if any(token.stem in word_set("access", "prose") for token in words) or any(
        sign in cell for sign in "[{(*<"
    ):
        return []
    for dots in ("\u2026", "....", "...", " through ", " to ", " - ", "-/"):
        cell = cell.replace(dots, "../" if dots == "-/" else "..")
    items = cell.replace("..", " .. ").replace(",", " ").replace(";", " ").split()
    names: list[str] = []
    for at, item in enumerate(items):
        if item != "..":
            names.append(item.rstrip("."))
        elif not names or not (skipped := _between(names[-1], items[at + 1 : at + 2])):
            return []
        else:
            names += skipped[1:]
            items[at + 1] = names.pop()
    return names if not any(_is_range(name) for name in names) else []


def _is_range(name: str) -> bool:
    left, dash, right = name.rpartition("-")
    return (
        bool(dash)
        and left[-1:].isdigit()
        and (right.isdigit() or right.rstrip(_DIGITS) == left.rstrip(_DIGITS).rpartition("/")[2])
    )


def _between(first: str, following: list[str]) -> list[str]:
    last = following[0].rstrip(".") if following else ""
    stem = first.rstrip(_DIGITS)
    low, high = first[len(stem) :], last[len(last.rstrip(_DIGITS)) :]
    if (
        not low
        or not high
        or not stem.endswith(last.rstrip(_DIGITS))
        or not 0 < int(high[:6]) - int(low[:6]) < 10_000
    ):
        return []
    return [f"{stem}{number:0{len(low)}}" for number in range(int(low), int(high) + 1)]

"""How the load reaches the file systems: the processes, their paths, and the statement."""

from collections.abc import Iterator

from sfsaudit.facts.claims import counted
from sfsaudit.facts.gathered import Facts
from sfsaudit.facts.tallies import Tally
from sfsaudit.prose.sentences import Sentence, field_evidence
from sfsaudit.prose.vocabulary import lexicon, word_set

_SPREAD_OVER = ("over", "across", "among", "to")


def processes(facts: Facts) -> Tally | None:
    for section, field in facts.report.fields("processes"):
        if number := field.value.count:
            return Tally(number, "process", (field_evidence(section, field, "per generator"),))
    return None


def stated_paths(facts: Facts) -> Iterator[Tally]:
    """Yield the mount points, addresses or ports over which the statement spreads the processes."""
    for claim in counted(facts, "mount", "path", "port"):
        mention, sentence = claim.mention, claim.sentence
        is_spread_over = claim.scope == "open" and mention.preposition in _SPREAD_OVER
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

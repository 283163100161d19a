"""The part of disks.layout that compares protection schemes: `8+2` and RAID levels."""

from collections.abc import Iterator

from sfsaudit.facts import Facts
from sfsaudit.facts.phrases import Token
from sfsaudit.facts.protection import layouts, level, parity_of, split
from sfsaudit.facts.sentences import Sentence
from sfsaudit.facts.vocabulary import lexicon
from sfsaudit.model.finding import Failed, Outcome, Passed

_TABLES = ("storage", "disks")
_Stated = tuple[Sentence, Token]


def schemes(facts: Facts) -> Iterator[Outcome]:
    levels = [
        (sentence, token)
        for sentence in facts.sentences
        for at, token in enumerate(sentence.tokens)
        if token.kind == "raid" and not sentence.hedges and not sentence.is_negated(at)
    ]
    yield from _against_table(facts.of(layouts), "layout")
    yield from _against_table(levels, "RAID level")
    yield from _parities(facts.of(layouts))


def _meaning(token: Token) -> object:
    return split(token) if token.kind == "layout" else level(token)


def _against_table(stated: list[_Stated], what: str) -> Iterator[Outcome]:
    tabled = [(s, token) for s, token in stated if s.origin in _TABLES]
    of_data = [(s, token) for s, token in tabled if not _is_side_show(s)]
    for sentence, token in stated if of_data else ():
        if sentence.origin not in ("prose", "field"):
            continue
        same = next(((s, t) for s, t in tabled if _meaning(t) == _meaning(token)), None)
        table, theirs = same or of_data[0]
        evidence = (
            sentence.evidence(token.mark("stated")),
            table.evidence(theirs.mark("in the table")),
        )
        if same:
            yield Passed(f"the {what} {token.text} is the storage table's", evidence)
        elif not _is_side_show(sentence) and not _has_a_peer(sentence, stated, tabled):
            yield Failed(
                subject=f"{what} in {sentence.section.key}",
                message=f"the text gives the {what} as {token.text}, but the storage table has {theirs.text}",
                working=f"{token.text} against {theirs.text}",
                evidence=evidence,
                values=(token.text, theirs.text),
                cause=f"width:{sum(split(token))}" if token.kind == "layout" else "",
            )


def _is_side_show(sentence: Sentence) -> bool:
    """Whether a sentence is about something other than how the data drives are protected."""
    roles = lexicon("inventory", "roles").names(sentence.tokens)
    is_comparison = any(
        token.stem in ("equivalent", "similar", "like", "than", "comparable")
        for token in sentence.tokens
    )
    return (
        is_comparison
        or sentence.section.key == "product"
        or ("data" not in roles and bool(roles & {"boot", "log", "cache", "metadata", "client"}))
    )


def _has_a_peer(sentence: Sentence, stated: list[_Stated], tabled: list[_Stated]) -> bool:
    """Whether the sentence names the table's scheme too, so that this one is another layer."""
    meanings = {_meaning(token) for _, token in tabled}
    return any(s is sentence and _meaning(token) in meanings for s, token in stated) or any(
        token.kind == "raid" and level(token) == "0" for token in sentence.tokens
    )


def _parities(stated: list[_Stated]) -> Iterator[Outcome]:
    for sentence, layout in stated:
        at = sum(token.start < layout.start for token in sentence.tokens)
        near = [token for token in sentence.tokens[max(at - 2, 0) : at + 3] if token.kind == "raid"]
        if len(near) == 1 and (parity := parity_of(near[0])) and parity != split(layout)[1]:
            yield Failed(
                subject=f"parity in {sentence.section.key}",
                message=f"{near[0].text} has {parity} parity members, but {layout.text} has {split(layout)[1]}",
                working=f"{parity} against {split(layout)[1]}",
                evidence=(sentence.evidence(near[0].mark("level"), layout.mark("layout")),),
                values=(near[0].text, layout.text),
            )

"""What the words around a count say of its reach: whether it is of all the parts, or of some."""

from collections.abc import Collection, Iterable
from itertools import takewhile

from sfsaudit.facts.claims import Claim
from sfsaudit.facts.gathered import Facts
from sfsaudit.model.report import Row
from sfsaudit.prose.phrases import Token, stems
from sfsaudit.prose.vocabulary import word_set

_REACH = 8  # how many tokens after a count may still share it out


def words(name: str) -> frozenset[str]:
    """Return a list of `words/counting.toml`."""
    return word_set("counting", name)


def says(tokens: Iterable[Token], name: str) -> bool:
    """Whether a word of that list is among the tokens."""
    return not words(name).isdisjoint(token.stem for token in tokens)


def words_in(facts: Facts, rows: Iterable[Row]) -> set[str]:
    """Return the stems in all cells of some rows."""
    known, found = facts.of(_row_words), set[str]()
    for row in rows:
        if id(row) not in known:
            known[id(row)] = {word for cell in row.cells for word in stems(cell.text)}
        found |= known[id(row)]
    return found


def _row_words(facts: Facts) -> dict[int, set[str]]:
    """The words of each row by its `id`, filled in as they are asked for."""
    return {}


def words_of_filesystems(facts: Facts) -> frozenset[str]:
    """The adjectives that fit all of a report's file systems, such as their type."""
    types = (stems(field.value.text) for _, field in facts.report.fields("filesystem_type"))
    return words("any_filesystem").union(*types)


def is_plain(claim: Claim, known: Collection[str] = ()) -> bool:
    """Whether a claim has no adjective, outside `known`, that could single out some parts."""
    mention = claim.mention
    said = {token.stem for token in mention.tokens if token.kind == "word" and token.text.islower()}
    adjectives = said - word_set("inventory", "plain") - set(mention.noun.split())
    return all(word in known for word in adjectives)


def is_one_of_several(claim: Claim) -> bool:
    """Whether it is a lone `one`, after an `each` or an `a` that could repeat it."""
    before = claim.sentence.tokens[: claim.mention.first - 1]
    return claim.count == 1 and claim.scope != "each" and says(before, "one_of_several")


def counts_every_machine(claim: Claim) -> bool:
    """Whether it is `all 8 nodes` or `the cluster has 8 nodes`; not `the two nodes of a pair`."""
    determiner = claim.mention.determiner
    if determiner == "the":
        return not says(_following(claim)[:1], "within")
    return determiner in ("all", "each") or claim.scope == "total" or claim.is_of("whole")


def is_allotted(claim: Claim) -> bool:
    """Whether the parts are set aside for something, and so are only some of them."""
    return says(claim.sentence.tokens, "allotment")


def is_all_of_one_generator(claim: Claim) -> bool:
    """Whether it is `each client ran 64`, and not `each client ran 4 to each mount point`."""
    if claim.scope == "open":
        return claim.mention.determiner == "its"
    is_per_client = claim.scope == "each" and claim.is_of("client")
    return is_per_client and claim.complete and not _is_shared_out(claim)


def _is_shared_out(claim: Claim) -> bool:
    """Whether something besides its owner divides a count."""
    after = list(takewhile(lambda token: token.text not in ",;", _following(claim)))
    divisions = sum(token.stem in words("distributive") for token in after)
    if claim.owner and claim.owner.first > claim.mention.last:
        divisions -= 1
    return (
        divisions > 0
        or says(after[:1], "towards")
        or bool(claim.mention.understood)
        or any(rival.is_each for rival in claim.rivals)
    )


def _following(claim: Claim) -> tuple[Token, ...]:
    start = claim.mention.last + 1
    return claim.sentence.tokens[start : start + _REACH]

"""Figures and links as a reader would put them: `24 shelves x 24 drives / 6 controllers = 96`."""

from sfsaudit.ledger.linking.links import Link
from sfsaudit.prose.figures import MIRROR, Figure
from sfsaudit.prose.nouns import Phrase
from sfsaudit.prose.sentences import Sentence
from sfsaudit.system.observing.claims import Claim
from sfsaudit.system.observing.observations import named, spelled
from sfsaudit.system.observing.workings import number

_LONGEST_NAME = 40
_NAMING = ("name", "model", "description", "type", "component")
_OF_EACH = ("per", "near", "apiece", "each", "a", "possessive")
_PARITY = {0.1: "no protection", MIRROR: "a mirror", 1: "single parity", 2: "double parity"}


def working_of(claim: Claim, link: Link) -> str:
    working, proviso = link.working, _proviso(claim.figure, link) if link.fit > 0 else ""
    if working.sign:
        return f"{working} = {written_like(claim.figure, link.value, link.fit > 0)}{proviso}"
    return f"{link.figures[0].sentence.section.title} gives {working}{proviso}"


def _proviso(figure: Figure, link: Link) -> str:
    """Name the base of a size that agrees in only one."""
    if figure.kind != "size" or not figure.amount:
        return ""
    sides = [(figure, figure.amount, link.working.amount)]
    if not link.working.sign and link.figures and (theirs := link.figures[0].amount):
        sides.append((link.figures[0], theirs, figure.amount))
    for size, amount, other in sides:
        ends = (amount._replace(readings=(amount.readings[at],)) for at in (0, -1))
        is_decimal, is_binary = (end.meets(other) for end in ends)
        if is_decimal != is_binary and size.quantity:
            return f", if {size.text} is {'decimal' if is_decimal else 'binary'}"
    return ""


def written_like(figure: Figure, value: float, fits: bool = False) -> str:
    """Write a value in a figure's own unit. One that fits is the figure, in whatever base."""
    if figure.kind == "raid":
        return _PARITY.get(value, f"{number(value)} parity drives")
    if figure.kind == "layout":
        return "{}+{}".format(*divmod(round(value * 100), 100))
    printed, amount = figure.printed, figure.amount
    if figure.kind == "count" or not (printed and amount and amount.value):
        return number(value)
    ratios = [value / reading for reading in amount.readings]
    is_of_drives = abs(value / figure.scale % 0.01) > 1e-6 and not round(value) % 10**6
    ratio = min(ratios, key=lambda one: abs(one - 1)) if fits else ratios[0 if is_of_drives else -1]
    return f"{number(printed.value * ratio)} {printed.unit}".strip()


def said(claim: Claim) -> str:
    """Name a figure by its own words: `"10 data SSDs" for each server`."""
    figure, statement = claim.figure, claim.statement
    if not statement:
        if not figure.amount:
            return figure.text
        if figure.kind == "count" and claim.part and claim.noun[:1] not in ("", "~"):
            return named(figure.amount.value, claim.noun)
        return written_like(figure, figure.amount.readings[-1], True)
    tokens, phrase = figure.sentence.tokens, statement.phrase
    is_followed = claim.how == "named" and figure.amount and phrase.end > figure.at + 1
    end = tokens[phrase.end - 1].end if is_followed else figure.end
    words = f'"{figure.sentence.text.text[figure.start : end]}"'
    owner = claim.owners[0] if claim.owners and figure.amount else None
    if owner and owner.cue in _OF_EACH and owner.phrase.head[:1].isalpha() and not owner.is_batch:
        return f"{words} for each {_one_of(owner.phrase, figure.sentence)}"
    return words


def _one_of(phrase: Phrase, sentence: Sentence) -> str:
    """Name a single part by the report's words up to its noun, where those are in the singular."""
    tokens = sentence.tokens[phrase.first : phrase.end]
    noun = next((one for one in reversed(tokens) if one.stem == phrase.head), None)
    if noun and not noun.is_plural and noun.end - tokens[0].start < _LONGEST_NAME:
        return sentence.text.text[tokens[0].start : noun.end]
    return spelled(phrase.head)


def place_of(figure: Figure) -> str:
    """Name where a figure stands: its section, and the part that its row is of."""
    sentence = figure.sentence
    title, row = sentence.section.title, sentence.row
    if not row:
        return (
            f'the field "{sentence.place}"'
            if sentence.origin == "field" and sentence.place not in ("", "caption")
            else title
        )
    name = next((row[key].text for key in _NAMING if row[key].text), "")
    if sentence.place.startswith(("total row", "the point")) or not name:
        return f"{title}, {sentence.place.partition(',')[0]},"
    if len(name) > _LONGEST_NAME:
        name = name[:_LONGEST_NAME].rpartition(" ")[0].rstrip(",;:.") + "..."
    return f'the row "{name}" of {title}'

"""What the searches for unlisted equipment and for unlisted software share."""

from dataclasses import dataclass

from sfsaudit.prose.cues import Cue
from sfsaudit.prose.sentences import Sentence
from sfsaudit.prose.tokens.phrases import Token
from sfsaudit.prose.vocabulary import word_set
from sfsaudit.system.model import System
from sfsaudit.system.products import naming
from sfsaudit.system.products.models import BOMS
from sfsaudit.system.products.naming import squashed

NOT_NOTES = ("product", "other_report_notes", "title")


@dataclass(frozen=True)
class Unlisted:
    """`is_minor`: it may well be inside something that is listed, or outside the data path."""

    name: str
    cue: Cue
    is_minor: bool


def software_text(system: System) -> str:
    """Return all that lists software, squashed."""
    return " ".join(
        squashed(
            " ".join(cell.text for cell in sentence.row.cells)
            if sentence.row
            else sentence.text.text
        )
        for sentence in {id(s.row or s): s for s in system.of(naming.lines) if lists(s)}.values()
    )


def lists(sentence: Sentence) -> bool:
    sections = ("software", "load_generators", "title", *BOMS)
    return sentence.section.key in sections or sentence.key == "filesystem_type"


def may_be_name(token: Token) -> bool:
    generic = ("common", "standard", "filler", "technology")
    return token.kind == "word" and all(token.stem not in word_set("names", n) for n in generic)


def is_proper(token: Token) -> bool:
    return may_be_name(token) and token.text[0].isupper() and not token.text.isupper()

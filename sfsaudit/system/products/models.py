"""Model numbers: those that the bills of materials list, and those named anywhere else."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile

from sfsaudit.prose.cues import Cue
from sfsaudit.prose.sentences import Sentence
from sfsaudit.prose.tokens.phrases import Token, stem, tokens
from sfsaudit.prose.vocabulary import word_set
from sfsaudit.system.model import System
from sfsaudit.system.products import naming
from sfsaudit.system.products.naming import squashed
from sfsaudit.system.products.software import software

BOMS = ("bom", "test_bom")
_LONGEST = 40
_UNNAMING_FIELDS = (
    *("hardware_available", "software_available", "date_tested", "license_number"),
    *("licensee_locations", "filesystem_creation_options", "lg_type", "targets", "network"),
)


@dataclass(frozen=True)
class Model:
    """`code` is the number as written; `brand` is the capitalised word before it, if any."""

    cue: Cue
    code: str
    brand: str

    @cached_property
    def key(self) -> str:
        return squashed(self.code)

    @property
    def sentence(self) -> Sentence:
        return self.cue.sentence

    @property
    def name(self) -> str:
        return f"{self.brand} {self.code}" if self.code[0].isdigit() and self.brand else self.code

    @cached_property
    def family(self) -> str:
        """The letters that it starts with, or else its brand."""
        return "".join(takewhile(str.isalpha, self.key)) or self.brand.lower()

    @property
    def digits(self) -> str:
        return "".join(filter(str.isdigit, self.key))

    @property
    def is_processor(self) -> bool:
        """Whether it stands where the report declares its processors or a client's adapter."""
        in_table = self.sentence.origin == "processing" and self.sentence.key == "description"
        return in_table or self.sentence.key in ("processor_name", "network_type")

    @cached_property
    def shortenings(self) -> tuple[str, ...]:
        """Its key, and the keys of what is left as suffixes are dropped."""
        parts = self.code.split("-")
        keys = (squashed("".join(parts[:end])) for end in range(len(parts), 0, -1))
        return tuple(key for key in keys if not key.isalpha())

    def is_form_of(self, other: "Model") -> bool:
        """Whether one is the other with a prefix or suffix, as an order code is."""
        short, long = sorted((self.key, other.key), key=len)
        at = long.find(short)
        if at < 0 or short == long:
            return at == 0
        end = at + len(short)
        cuts_number = long[end - 1 : end + 1].isdigit() and end < len(long)
        is_shortening = short in self.shortenings and short in other.shortenings
        return not cuts_number or is_shortening or self.sentence.guessed or other.sentence.guessed


def models(system: System) -> list[Model]:
    """Return every model number, in reading order."""
    versions = {(release.cue.sentence, release.cue.first) for release in software(system)}
    return [
        model
        for sentence in system.of(naming.lines)
        if sentence.key not in _UNNAMING_FIELDS
        and (sentence.origin != "tuning" or sentence.key == "description")
        for model in _models_in(sentence)
        if (sentence, model.cue.last) not in versions
    ]


def listed_models(system: System) -> dict[str, Model]:
    """Return those of the bills of materials, by key; the Model/Name column comes first."""
    listed = [model for model in system.of(models) if model.sentence.origin in BOMS]
    found: dict[str, Model] = {}
    for model in sorted(listed, key=lambda model: model.sentence.key != "model"):
        found.setdefault(model.key, model)
    # "QX 4800" beside "QX-4800-32" is no model 4800 of its own.
    starts = {key for model in found.values() for key in model.shortenings}
    return {
        key: model
        for key, model in found.items()
        if not (key.isdigit() and model.brand and model.brand.lower() + key in starts)
    }


def bom_text(system: System) -> str:
    """Return the rows of the bills of materials, squashed."""
    rows = system.report.rows(*BOMS)
    return " ".join(squashed("".join(cell.text for cell in row.cells[2:])) for _, row in rows)


def _models_in(sentence: Sentence) -> Iterator[Model]:
    words = sentence.tokens
    for at, token in sentence.phrases:
        if token.kind not in ("model", "count") or not 2 < len(token.text) <= _LONGEST:
            continue
        brand = _brand(words, at)
        if _is_code(token) if token.kind == "model" else brand and _is_bare_number(words, at):
            first = at - 1 if brand and token.text[0].isdigit() else at
            yield Model(Cue(sentence, "model", first, at), token.text, brand)
            if sentence.origin in BOMS:
                yield from _halves(sentence, at)


def _halves(sentence: Sentence, at: int) -> Iterator[Model]:
    """Yield the two names that a code may be, where a cell's line was full between them."""
    token = sentence.tokens[at]
    for piece in sentence.text.pieces:
        cut = piece.at - token.start
        if 2 < cut < len(token.text) - 2 and token.text[cut].isupper():
            for half in (*tokens(token.text[:cut]), *tokens(token.text[cut:])):
                if half.kind == "model" and _is_code(half):
                    yield Model(Cue(sentence, "half", at, at), half.text, "")


def _brand(words: tuple[Token, ...], at: int) -> str:
    if at == 0 or words[at - 1].kind != "word" or words[at - 1].text.islower():
        return ""
    word = words[at - 1]
    generic = any(
        word.stem in word_set("names", name) for name in ("common", "not_model", "numbered")
    )
    is_processor = word.stem in ("xeon", "epyc", "opteron")
    return (
        ""
        if generic or (word.stem in word_set("names", "standard") and not is_processor)
        else word.text
    )


def _is_code(token: Token) -> bool:
    letters = "".join(takewhile(str.isalpha, token.stem))
    digits = sum(map(str.isdigit, token.text))
    if not word_set("names", "not_model").isdisjoint((stem(letters.upper()), token.stem)):
        return False
    if stem(letters) in word_set("names", "numbered") and digits < 3:
        return False
    if not letters:
        return digits >= 3 and "base" not in token.stem and "gb" not in token.stem
    if token.text.islower():
        is_instance_type = (
            token.text.endswith(("large", "xl", "metal")) or token.text.count("-") == 2
        )
        return len(letters) <= 3 and (is_instance_type or (digits >= 3 and len(letters) == 1))
    return len(letters) > 1 or digits > 1


def _is_bare_number(words: tuple[Token, ...], at: int) -> bool:
    text, following = words[at].text, words[at + 1 : at + 2]
    if not text.isdigit() or len(text) > 5 or 1990 <= int(text) <= 2035:
        return False
    counts = bool(following) and following[0].is_plural and following[0].stem != "switch"
    return not (counts and (len(text) == 3 or at == 1))

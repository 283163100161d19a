"""Literal phrases in the sections that a rule names."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from sfsaudit.model.finding import Evidence, Mark, NotApplicable, Unchecked
from sfsaudit.model.report import Report
from sfsaudit.model.text import Text
from sfsaudit.model.walking import texts_of
from sfsaudit.prose.sentences import place_of
from sfsaudit.read.forms import FORMS

_CONTEXT = 100  # characters quoted on each side of a phrase


class Scope:
    """The sections of one report that a rule looks in: all of them, unless it names some."""

    def __init__(self, report: Report, terms: Mapping[str, Any]) -> None:
        keys = terms.get("sections", ())
        titles = [s.title for s in FORMS[report.generation].sections if s.key in keys]
        self.sections = report.find(*keys) if keys else list(report.sections)
        self.name = " or ".join(titles) if keys else "the report"
        self.exemption = None
        if keys and not titles:
            self.exemption = NotApplicable(f"the {report.generation} form has no such section")
        self.doubt = None
        if report.is_damaged(*keys) if keys else report.problems:
            self.doubt = Unchecked(f"{self.name} could not be read in full")

    def find(self, phrase: str, label: str) -> Iterator[Evidence]:
        """Yield each place where a phrase stands as whole words, in any case and wrapping."""
        pattern = _pattern(phrase)
        for one in texts_of(self.sections):
            if one.role == "heading" or one.is_total:
                continue
            for match in pattern.finditer(one.text.text):
                quote, mark = _around(one.text, Mark(*match.span(), label))
                place = place_of(one.row) if one.row else one.title
                yield Evidence(one.section.title, quote, (mark,), place, one.guessed)


def quoted(phrases: Sequence[str], conjunction: str) -> str:
    return f" {conjunction} ".join(f'"{phrase}"' for phrase in phrases)


def place_in_words(terms: Mapping[str, Any]) -> str:
    keys = " or ".join(f"`{key}`" for key in terms.get("sections", ()))
    return f"the section {keys}" if keys else "the report"


def _pattern(phrase: str) -> re.Pattern[str]:
    phrase = " ".join(phrase.split())
    loose = {" ": r"\s+", "-": r"-\s?", "/": r"/\s?", "'": "['\u2019]"}
    body = "".join(loose.get(letter) or re.escape(letter) for letter in phrase)
    before = r"(?<!\w)" if phrase[0].isalnum() else ""
    after = r"(?!\w)" if phrase[-1].isalnum() else ""
    return re.compile(before + body + after, re.IGNORECASE)


def _around(text: Text, mark: Mark) -> tuple[Text, Mark]:
    start = text.text.rfind(" ", 0, max(mark.start - _CONTEXT, 0)) + 1
    end = text.text.find(" ", mark.end + _CONTEXT)
    quote = text.slice(start, end if end >= 0 else len(text.text))
    return quote, Mark(mark.start - start, mark.end - start, mark.label)

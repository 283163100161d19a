"""The dates of a report: its own, those of its fields, and those in prose."""

import re
from calendar import monthrange
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date

from sfsaudit.model.finding import Evidence, Mark
from sfsaudit.prose.cues import Cue, Cued
from sfsaudit.prose.sentences import Sentence, field_evidence
from sfsaudit.system.model import System

AVAILABILITY = ("hardware_available", "software_available")
_FIELDS = (*AVAILABILITY, "date_tested")
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_PART = re.compile(r"\d+:[\d:]+|q\d|[a-z]+|\d+")
_YEARS = range(1990, 2100)


@dataclass(frozen=True)
class Dated:
    """A printed date, which stands for every day from `first` to `last`."""

    text: str
    first: date
    last: date
    evidence: Evidence

    def overlaps(self, other: "Dated") -> bool:
        return self.first <= other.last and other.first <= self.last


def form_dates(system: System) -> dict[str, Dated]:
    """Return the readable dates by field key, and `generated` and `published`."""
    report = system.report
    printed = {
        key: field_evidence(section, field, field.title.lower())
        for key in _FIELDS
        for section, field in report.fields(key)
    }
    for key, text in (("generated", report.generated), ("published", report.published)):
        if text:
            section = "Footer" if text.spans else "The reviewer's date"
            printed[key] = Evidence(section, text, (Mark(0, len(text.text), key),))
    return {
        key: Dated(evidence.quote.text, *days, evidence)
        for key, evidence in printed.items()
        if (days := period(evidence.quote.text))
    }


def prose_dates(system: System) -> list[tuple[str, Dated]]:
    """Return other dates, each with its role: available, test, release or artefact."""
    return [
        found
        for sentence in system.sentences
        if sentence.key not in _FIELDS and sentence.section.key != "diagrams"
        for found in _dates_in(sentence)
    ]


def _dates_in(sentence: Sentence) -> Iterator[tuple[str, Dated]]:
    for at, token in sentence.phrases:
        if token.kind == "date" or (token.kind == "version" and _is_dotted_date(token.text)):
            written = token.text
        elif token.kind == "version" or (token.kind == "count" and len(token.text) == 8):
            written = next((part for part in _PART.findall(token.text) if len(part) == 8), "")
        else:
            continue
        cue = Cue(sentence, "date" if written == token.text else "version", at, at)
        if (days := period(written)) and (role := _role(cue)):
            yield role, Dated(written, *days, cue.evidence("dated"))


def _is_dotted_date(text: str) -> bool:
    return [len(part) for part in text.split(".")] == [2, 2, 4]


def _role(when: Cue) -> str | None:
    line = Cued(when.sentence, "dates")
    if when.name == "version":
        return "artefact"
    if line.nearest(when, "unrelated", reach=8):
        return None
    if line.nearest(when, "available", reach=8):
        return "available"
    if line.nearest(when, "ahead", reach=8):
        return None
    if nearest := line.nearest(when, "artefact", "test", reach=8):
        if nearest.name == "test":
            return None if line.has("part") else "test"
        return "artefact" if line.has("component") else "release"
    return "artefact" if when.sentence.section.key == "software" else None


def period(text: str) -> tuple[date, date] | None:
    """Return the first and last day that a date can mean, in whichever order it is written."""
    parts = [part for part in _PART.findall(text.lower()) if ":" not in part]
    numbers = [part for part in parts if part.isdigit() and len(part) <= 8]
    if len(numbers) == 1 and len(numbers[0]) in (6, 8):
        numbers = [part for part in (numbers[0][:4], numbers[0][4:6], numbers[0][6:]) if part]
    years = [int(number) for number in numbers if len(number) == 4 and int(number) in _YEARS]
    small = [int(number) for number in numbers if len(number) <= 2]
    months = [_MONTHS.index(part[:3]) + 1 for part in parts if part[:3] in _MONTHS]
    if not years and len(months) == len(small) == len(numbers) == 1 and text[-3:-2] in ("-", "'"):
        years, small = [2000 + small[0]], []
    if len(set(years)) != 1:
        return None
    if quarters := [int(part[1]) for part in parts if part[0] == "q" and part[1:].isdigit()]:
        return _days(years[0], [(3 * quarters[0] - 2, None), (3 * quarters[0], None)])
    readings = _readings(months, small, year_is_first=len(numbers[0]) == 4)
    return _days(years[0], readings)


def _readings(
    months: list[int], small: list[int], year_is_first: bool
) -> list[tuple[int, int | None]]:
    days: list[int | None] = [*small] or [None]
    if months:
        return [(month, day) for month in months for day in days]
    if len(small) == 2:
        in_order: list[tuple[int, int | None]] = [(small[0], small[1])]
        return in_order if year_is_first else [*in_order, (small[1], small[0])]
    return [(month, None) for month in small or (1, 12)]


def _days(year: int, readings: list[tuple[int, int | None]]) -> tuple[date, date] | None:
    days = []
    for month, day in readings:
        if 1 <= month <= 12:
            length = monthrange(year, month)[1]
            ends = (1, length) if day is None else (day,)
            days += [date(year, month, end) for end in ends if 1 <= end <= length]
    return (min(days), max(days)) if days else None

"""Finds the sections of a report: their headings, or their tables where a heading is lost."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice, pairwise

from sfsaudit.model.report import Variant
from sfsaudit.model.text import Span
from sfsaudit.read import limits
from sfsaudit.read.forms import PERFORMANCE, Form, SectionForm
from sfsaudit.read.pages.page import Line, Page
from sfsaudit.read.tables.headers import find_caption, find_headers, letters

_UNDERLINE = re.compile(r"[=-](?<!\S.)(?:={3,58}|-{3,58})(?!\S)")
_VARIANTS: dict[str, Variant] = {"physical": "physical", "virtual": "virtual"}
_LONGEST_TITLE = 70
_BOXED = ("product", "hardware_tuning", "software_tuning")


@dataclass(frozen=True, eq=False)
class Heading:
    """`span` covers the title, and the section's body starts at `body`."""

    form: SectionForm
    variant: Variant | None
    span: Span | None
    body: int

    @property
    def start(self) -> int:
        return self.span.start if self.span else self.body


# A heading, and the text under it.
Extent = tuple[Heading, Span]


class Titles:
    def __init__(self, form: Form) -> None:
        self._known: dict[str, tuple[SectionForm, Variant | None]] = {}
        for section in form.sections:
            self._known[letters(section.title)] = (section, None)
            if section.group:
                for word, variant in _VARIANTS.items():
                    self._known[letters(section.title) + word] = (section, variant)

    def heading(self, page: Page, span: Span, body: int) -> Heading | None:
        text = page[span]
        if (
            len(text) > _LONGEST_TITLE * (1 + text.count("\n"))
            or not text[:1].isupper()
            or text.endswith((".", ","))
        ):
            return None
        known = self._known.get(letters(text))
        return Heading(*known, span, body) if known else None


def find_sections(page: Page, form: Form, start: int, end: int) -> list[Extent]:
    titles = Titles(form)
    headings = (_underlined if page.is_ruled else _standalone)(page, titles, start, end)
    found = list(islice(headings, limits.SECTIONS + 1))
    limits.enforce(len(found), limits.SECTIONS, "sections")
    if page.layout in ("fixed", "squeezed"):
        keys = {heading.form.key for heading in found}
        bare = _standalone(page, titles, start, end, skipping=keys) if len(keys) < 20 else ()
        found = sorted([*found, *bare], key=lambda heading: heading.start)
    elif not page.is_ruled:
        found = _plausible(
            page, form, _set_as_headings(page, found) if page.is_converted else found
        )
    found = _from_performance(page, found, start)
    ends = [heading.start for heading in found[1:]] + [end]
    present = {heading.form.key for heading in found}
    pairs = zip(found, ends, strict=True)
    return _with_variants([one for pair in pairs for one in _recover(page, form, *pair, present)])


def _from_performance(page: Page, found: list[Heading], start: int) -> list[Heading]:
    """The curve comes first, and once. What stands between it and the headline is navigation."""
    first = next((at for at, heading in enumerate(found) if heading.form is PERFORMANCE), None)
    if first is None or re.search(r"\d\.\d+\s", page.text[start : found[first].start]):
        found, first = [Heading(PERFORMANCE, None, None, start), *found], 0
    return [found[first], *(h for h in found[first + 1 :] if h.form is not PERFORMANCE)]


def _underlined(page: Page, titles: Titles, start: int, end: int) -> Iterator[Heading]:
    text = page.text
    for count, rule in enumerate(_UNDERLINE.finditer(text, start, end)):
        limits.enforce(count, limits.SECTIONS * 10, "rulers")
        low = max(start, rule.start() - 3 * _LONGEST_TITLE)
        start = rule.end()
        if text[low : rule.start()].rstrip().endswith("--") or not text[low : rule.start()].strip():
            continue
        if text[rule.end() : rule.end() + 90].lstrip(" \t").startswith("---"):
            continue
        spans = _title_spans(page, low, rule)
        known = next(filter(None, (titles.heading(page, span, rule.end()) for span in spans)), None)
        exact = [span for span in spans if len(page.plain(span)) == len(rule[0])]
        if known:
            yield known
        elif exact and page[exact[0]][0].isupper():
            level = 1 if rule[0][0] == "=" else 2
            yield Heading(_unknown(page, exact[0], level), None, exact[0], rule.end())


def _title_spans(page: Page, low: int, rule: re.Match[str]) -> list[Span]:
    """What the rule may underline, likeliest first."""
    if page.layout != "flat":
        line = page.lines(low, rule.start())[-1]
        return [Span(line.start, line.end)] if page.starts_line(rule.start()) else []
    words = page.last_words(low, rule.start(), 9)
    spans = [Span(word.start, words[-1].end) for word in words]
    return sorted(spans, key=lambda span: abs(len(page.plain(span)) - len(rule[0])))[:3]


def _unknown(page: Page, span: Span, level: int) -> SectionForm:
    return SectionForm("unknown", page.plain(span), level)


def _standalone(
    page: Page, titles: Titles, start: int, end: int, skipping: set[str] | None = None
) -> Iterator[Heading]:
    marked = set(page.headings)
    lines = page.lines(start, end)
    for index, line in enumerate(lines):
        if line.end - line.start > _LONGEST_TITLE or line.start < start:
            continue
        span = Span(line.start, line.end)
        heading = titles.heading(page, span, line.end)
        if page.is_converted and (wrapped := _wrapped(page, titles, lines[index : index + 3])):
            heading, start = wrapped, wrapped.body
        following = (one for one in lines[index + 1 : index + 4] if one.start >= start)
        below = next(following, None)
        if skipping is not None:
            is_apart = line.after_gap and (not below or below.after_gap)
            if heading and is_apart and heading.form.key not in skipping:
                yield heading
        elif _is_caption(page, below) and not (heading and heading.form.key in _BOXED):
            continue
        elif heading:
            yield heading
        elif span in marked:
            yield Heading(_unknown(page, span, 1), None, span, line.end)


def _wrapped(page: Page, titles: Titles, lines: Sequence[Line]) -> Heading | None:
    """A title that a narrow page broke over lines."""
    for count in range(len(lines), 1, -1):
        span = Span(lines[0].start, lines[count - 1].end)
        if not any(line.after_gap for line in lines[1:count]) and (
            heading := titles.heading(page, span, span.end)
        ):
            return heading
    return None


def _set_as_headings(page: Page, found: list[Heading]) -> list[Heading]:
    """A wrapped cell may leave a title's words alone on a line. It is not set like the others."""
    marked = set(page.headings)

    def setting(span: Span) -> tuple[bool, bool, int]:
        above = page.lines(max(span.start - 400, 0), span.start + 1)[-1]
        indent = page.text[page.line_start(span.start) : span.start].count(" ")
        return (
            span in marked,
            above.after_gap or page.turns_between(span.start - 1, span.start),
            indent,
        )

    settings = {heading: setting(heading.span) for heading in found if heading.span}
    sure = [one for heading, one in settings.items() if len(heading.form.title.split()) > 2]
    if len(sure) < 4:
        return found
    marks, gaps, indents = zip(*sure, strict=True)
    stacked = {b for a, b in pairwise(found) if not page.text[a.body : b.start].strip()}
    has_variants = any(heading.variant for heading in found)
    return [
        heading
        for heading, (is_marked, after_gap, indent) in settings.items()
        if heading.variant
        or heading.form is PERFORMANCE
        or len(heading.form.title.split()) > 2
        or (
            (is_marked or not all(marks))
            and (after_gap or not all(gaps) or heading in stacked)
            and indent <= max(indents) + 1
            and not (has_variants and heading.form.group and heading.form.table)
        )
    ]


def _is_caption(page: Page, below: Line | None) -> bool:
    """Whether the line above `below` is the box over a table, which may hold any words."""
    start = page.text[below.start : below.start + 200] if below else ""
    return letters(start).startswith(("parameternamevalue", "testedby"))


def _plausible(page: Page, form: Form, found: Sequence[Heading]) -> list[Heading]:
    """Drop menu entries, and lines of prose that only repeat a title.

    The real headings are the longest series in the form's order, and any that stand only once.
    """
    groups = [section.group or section.key for section in form.sections]
    known = [heading for heading in found if heading.form.key != "unknown"]
    follows = dict(zip(found, [heading.start for heading in found[1:]], strict=False))
    ranks = [groups.index(heading.form.group or heading.form.key) for heading in known]
    best: list[tuple[float, int]] = []
    for index, heading in enumerate(known):
        has_body = bool(page.text[heading.body : follows.get(heading)].strip())
        before = [
            (best[earlier][0], earlier)
            for earlier in range(index)
            if ranks[earlier] < ranks[index] + bool(heading.form.group)
        ]
        score, previous = max(before, key=lambda pair: pair[0], default=(0.0, -1))
        best.append((score + (1 if has_body else 0.01), previous))
    kept, index = set(), max(range(len(best)), key=lambda at: best[at][0], default=-1)
    while index >= 0:
        kept.add(known[index])
        index = best[index][1]
    keys = {heading.form.key for heading in kept}
    return [h for h in found if h in kept or h.form.key not in keys]


def _recover(
    page: Page, form: Form, heading: Heading, end: int, present: set[str]
) -> Iterator[Extent]:
    """Split off the sections below a heading whose own headings were lost."""
    rank = form.ranks.get(heading.form.key, 0)
    for section in form.sections[max(rank - 2, 0) :]:
        if not section.table and not section.labels:
            continue
        repeats = bool(section.group) and section.group == heading.form.group
        is_lost = section.key not in present and form.ranks[section.key] > rank
        is_second = repeats and not heading.form.table and section.group != "tuning"
        if ((is_lost or is_second) and section.table is not heading.form.table) or (
            is_lost and section.labels
        ):
            at = _content_start(page, section, heading.body, end)
            if at is not None:
                yield heading, Span(heading.body, at)
                heading = Heading(section, None, None, at)
    yield heading, Span(heading.body, end)


def _content_start(page: Page, section: SectionForm, start: int, end: int) -> int | None:
    if section.table:
        headers = find_headers(page, section.table, start, end)
        return next((header.start for header in headers if header.is_titled), None)
    first, second = (re.escape(label.title) for label in section.labels[:2])
    labels = re.compile(rf"(?is)(?<!\S){first}\s.{{0,200}}?\s{second}\s")
    if not (match := labels.search(page.text, start, end)):
        return None
    box, caption = find_caption(page, start, match.start())
    is_box = caption and not re.fullmatch(
        r"[\d\s.,]+|.*Graph", page.text[caption[0][0] : caption[0][1]]
    )
    return box if is_box and section.labels[0].title == "Tested by" else match.start()


def _with_variants(extents: Sequence[Extent]) -> list[Extent]:
    """Give notes the variant of the section that they stand under."""
    result, parent = [], extents[0][0]
    for heading, body in extents:
        if heading.form.level == 1:
            parent = heading
        elif heading.form.key == f"{parent.form.key}_notes":
            heading = replace(heading, variant=heading.variant or parent.variant)
        result.append((heading, body))
    return result

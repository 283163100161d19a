"""The lines at the top of a report: benchmark, vendor, product and result."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice

from sfsaudit.model.cell_figures import FOOTNOTE
from sfsaudit.model.errors import UnreadableError
from sfsaudit.model.report import Cell, Generation, Headline
from sfsaudit.model.text import Span, Text
from sfsaudit.read import refusals
from sfsaudit.read.pages.page import Page
from sfsaudit.read.words import vocabulary
from sfsaudit.read.words.rejoining import Usage, bare

_MARK = r"(?:\s?(?:\((?:R|TM)\)|[®™\ufffd?]|Â®|â„¢))?"
_NAME = rf"SPEC{_MARK}\s?(?:sfs|storage){_MARK}\s?(?:Solution\s{{0,3}})?"
_BENCHMARK = re.compile(rf"(?i){_NAME}(?:(\d{{4}}){_MARK}(?:[_ ]SP\d)?_([\w.]*\w))?")
_NUMBER = r"\d{1,3}(?:[,'\u2019 ]\d{3})+(?:[.,]\d+)?|\d[\d.,]{0,20}|\.\d+"
_FIGURE = rf"(?:{_NUMBER})(?-i:\s?{FOOTNOTE})?"
_RESPONSE = re.compile(rf"(?i)Overall\s+Response\s+Time\s*=\s*({_FIGURE})(?:\s*(?:msec|ms)\b)?\)?")
_SCORE = re.compile(rf"=\s*({_FIGURE})\s+([A-Za-z][\w/]*)")
_WRAPPED_TAIL = re.compile(r"(?i)\s*(20\d\d)_(\w+)(?:\s+msec\))?")
_TITLE_END = re.compile(r"(?i)\s+Result\b:?(?:\s+={20,})?|={20,}")
_REACH, _MOST_MENTIONS = 600, 20
_VENDOR_WIDTH = 24


@dataclass(frozen=True)
class Opening:
    """`names` holds the vendor and the product, or one stretch with a colon between them."""

    generation: Generation
    benchmark: str
    workload: str
    value: Cell
    unit: str
    response_time: Cell
    names: tuple[Span, ...]
    span: Span


def read_opening(page: Page) -> Opening:
    """Find the result. Of several, as under a mail that quotes it, take that above the curve."""
    openings: list[Opening] = []
    for response in islice(_RESPONSE.finditer(page.text), _MOST_MENTIONS):
        if opening := _opening_at(page, response):
            if re.match(r"(?i)[\s=]*(?:Performance|Throughput|Business|\d)", _after(page, opening)):
                return opening
            openings.append(opening)
    if not openings:
        raise refusals.without_headline(page.text)
    return openings[0]


def refuse_second_report(page: Page, opening: Opening) -> None:
    """Reading only the first of two would pass the second unread."""
    second = _RESPONSE.search(page.text, opening.span.end)
    title = re.compile(r"(?i)Product\s+and\s+Test\s+Information")
    has_own_body = second and title.search(page.text, second.end())
    if second and has_own_body and title.search(page.text, opening.span.end, second.start()):
        raise UnreadableError("the file holds more than one report; save each on its own")


def _after(page: Page, opening: Opening) -> str:
    return page.text[opening.span.end : opening.span.end + _REACH]


def _opening_at(page: Page, response: re.Match[str]) -> Opening | None:
    text, low = page.text, max(response.start() - _REACH, 0)
    scores = list(_SCORE.finditer(text, low, response.start()))
    if not scores:
        return None
    score = scores[-1]
    mentions = list(_BENCHMARK.finditer(text, low, score.start()))
    if not mentions or "97" in text[mentions[-1].end() : score.start()][:2]:
        return None
    name, end = mentions[-1], response.end()
    if tail := _WRAPPED_TAIL.match(text, end):
        end = tail.end()
    named = next((match for match in (name, tail, *mentions) if match and match[1]), None)
    if not named:
        return None
    generation, benchmark, workload = _identify(named[1], named[2])
    start = _names_start(page, mentions, low)
    names = [Span(start, name.start())]
    if text[score.end() : response.start()].strip("( \t\n\f"):
        names.append(Span(score.end(), response.start()))
    value, time = page.cell_between(*score.span(1)), page.cell_between(*response.span(1))
    span = Span(start, end)
    return Opening(generation, benchmark, workload, value, score[2], time, tuple(names), span)


def _identify(year: str, workload: str) -> tuple[Generation, str, str]:
    workload = workload.lower()
    match year:
        case "2008":
            return "2008", f"SPECsfs2008_{workload}", workload
        case "2014":
            return "2014", f"SPEC SFS2014_{workload}", workload
        case "2020":
            return "2020", f"SPECstorage Solution 2020_{workload}", workload
    raise UnreadableError(f"a report of a {year} benchmark; 2008, 2014 and 2020 can be read")


def _names_start(page: Page, mentions: Sequence[re.Match[str]], low: int) -> int:
    """Where the vendor's name begins: below the title, and in the last group of lines."""
    text, end = page.text, mentions[-1].start()
    start = reach = low
    for mention in mentions[:-1]:
        if title := _TITLE_END.match(text, mention.end(), end):
            start = title.end()
    for rule in re.finditer(r"={20,}", text[start:end]):
        low = max(low, start + rule.end())
    lines = page.lines(max(start, low), end)
    if not lines:
        return end
    if page.layout == "flat" and max(start, low) > reach:
        return lines[0].start
    if not page.starts_line(end):
        return lines[-1].start
    for line in reversed(lines[-5:]):
        if re.search(r"\s:(?:\s|$)", page[line]):
            return line.start
    return lines[-1].start if start > low and len(lines) == 1 else end


def complete_headline(
    opening: Opening, usage: Usage, tester: Text | None, product: Text | None
) -> Headline:
    """Part vendor from product, helped by the report's other mentions of both."""
    page = usage.page
    if len(opening.names) == 2:
        vendor, name = (page.cell_between(*span) for span in opening.names)
    else:
        vendor, name = _part_at_colon(usage, opening.names[0], tester, product)
    return Headline(vendor, name, opening.value, opening.unit, opening.response_time)


def _part_at_colon(
    usage: Usage, names: Span, tester: Text | None, product: Text | None
) -> tuple[Cell, Cell]:
    page = usage.page
    colon = re.search(r"(?<!\S):(?!\S)", page[names]) or re.search(r":(?!\S)", page[names])
    if not colon:
        return Cell(""), page.cell_between(*names)
    at = names.start + colon.start()
    left, right = page.words(names.start, at), page.words(at + 1, names.end)
    moved = _wrapped_vendor_words(page, left, right, tester, product)
    vendor = _mended(usage, [*left, *moved], tester)
    name = _mended(usage, [word for word in right if word not in moved], product)
    guessed = bool(moved) and page.layout != "fixed"
    return replace(vendor, guessed=guessed), replace(name, guessed=guessed)


def _wrapped_vendor_words(
    page: Page, left: list[Span], right: list[Span], tester: Text | None, product: Text | None
) -> list[Span]:
    """The words of a long vendor name that its second line put among the product's."""
    if not left or not right:
        return []
    if page.layout == "fixed":
        colon = right[0].start - page.line_start(right[0].start) - 2
        return [word for word in right if word.end - page.line_start(word.start) <= colon]
    vendor, words = " ".join(page[word] for word in left), [page[word] for word in right]
    if product and Counter(product.text.split()) <= Counter(words):
        surplus = list((Counter(words) - Counter(product.text.split())).elements())
    elif tester and tester.text.startswith(vendor):
        surplus = tester.text[len(vendor) :].split()
    else:
        surplus = [word for word in words[-1:] if vocabulary.GROUP_OF.get(bare(word)) == "company"]
    if not surplus or len(vendor) + 1 + len(surplus[0]) <= _VENDOR_WIDTH:
        return []
    for first in range(len(words) - len(surplus), 0, -1):
        if words[first : first + len(surplus)] == surplus:
            return right[first : first + len(surplus)]
    return []


def _mended(usage: Usage, words: Sequence[Span], model: Text | None) -> Cell:
    page = usage.page
    parts, left = [], ""
    for word in words:
        joined = left + page[word]
        is_broken = page.is_ruled and len(left) > 1 and left[-1] in "-/"
        parts.append((*word, is_broken and (not model or joined in model.text)))
        left = page[word]
    return page.cell(parts)

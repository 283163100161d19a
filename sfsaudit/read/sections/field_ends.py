"""Where the last value of a run of labels ends, and the prose after it begins."""

import re
from collections.abc import Sequence

from sfsaudit.model.cell_figures import readings
from sfsaudit.model.text import Span
from sfsaudit.read.pages.page import Page
from sfsaudit.read.words import vocabulary
from sfsaudit.read.words.rejoining import Usage, bare
from sfsaudit.read.words.vocabulary import word_set

_BEFORE_PROSE = ("licensee_locations", "fileset")
_SIZE = re.compile(r"(?i)~?[\d.,']+(?: \d{3}(?:\.\d+)?)*(?: ?[KMGTP]i?B\b\.?)?(?: \([^()]*\))?|N/A")
_COUNTRY = re.compile(r"U\.?S\.?A?\.?|U\.?K\.?|P\.?R\.?C?\.?|[\d-]{4,10}|\(\w+\)")
_COUNTRIES = word_set(
    "australia austria belgium brazil canada china denmark england finland france germany india "
    "ireland israel italy japan korea netherlands norway poland russia scotland singapore spain "
    "sweden switzerland taiwan"
)
_PLACE_STARTS = word_set(
    "new north south west east united san santa los las saint st fort british rhode czech hong "
    "tel the republic of people's"
)


def last_value_end(usage: Usage, key: str, runs: Sequence[Sequence[Span]]) -> tuple[int, bool]:
    """How many words after the label's last line belong to the value, and if that is a guess."""
    page, words = usage.page, runs[-1]
    if not words:
        return 0, False
    if page.layout != "flat":
        return _lined_end(page, key, words), False
    if key not in _BEFORE_PROSE:
        return len(words), False
    before = [page[word] for run in runs[:-1] for word in run]
    texts = before + [page[word] for word in words[:40]]
    if key == "fileset":
        size = _SIZE.match(" ".join(texts))
        length = max(len(size[0].split()) if size else 0, _figure_length(texts))
        return max((length or 1) - len(before), 0), not length
    return max(_place_length(texts) - len(before), 0), True


def _figure_length(words: Sequence[str]) -> int:
    """The number of words in a size such as `at least 11 TB` or `11 TB (1)`."""
    counts = range(2, min(len(words), 7) + 1)
    ways = ((count, readings(" ".join(words[:count]))) for count in counts)
    return max((count for count, found in ways if found and found[0].unit), default=0)


def _lined_end(page: Page, key: str, words: Sequence[Span]) -> int:
    """A blank line ends the value. Where blank lines were lost, so does a line of prose."""
    lines = page.lines(words[0].start, words[-1].end)
    if page.starts_line(words[0].start):
        above = page.lines(max(words[0].start - 200, 0), words[0].end)
        if above[-1].after_gap or len(page[lines[0]]) > 60:
            return 0
    end = lines[0].end
    for line in lines[1:]:
        is_indented = page.text[line.start - 1] in " \t" and page.layout == "fixed"
        is_prose = (
            key == "fileset" or line.end - line.start > 60 or page.layout in ("html", "bordered")
        )
        if line.after_gap or (key in _BEFORE_PROSE and is_prose and not is_indented):
            break
        end = line.end
    return sum(word.end <= end for word in words)


def _place_length(words: Sequence[str]) -> int:
    """The number of words in `San Jose, CA USA`, at the start of flattened text."""
    commas = [index for index, word in enumerate(words[:4]) if word.endswith((",", ";"))]
    if commas and not any(_opens_prose(word) for word in words[1 : commas[0] + 1]):
        count = commas[0] + 1
    else:
        count = 1
    while count < len(words) and _continues_place(words, count):
        count += 1
    return count


def _opens_prose(word: str) -> bool:
    return vocabulary.GROUP_OF.get(bare(word)) in ("article", "helper") and not word.isupper()


def _continues_place(words: Sequence[str], at: int) -> bool:
    previous, word = words[at - 1], words[at]
    if previous.endswith((",", ";")) or previous in ("and", "&", "/", "-"):
        return True
    if bare(previous) in _PLACE_STARTS or word in ("and", "&", "/", "-"):
        return True
    if _COUNTRY.fullmatch(word.rstrip(",;")) or bare(word) in _COUNTRIES or word == "United":
        return True
    # A second place, from a line of its own: a name or two, a comma, and a state or country.
    return bool(
        (
            second := re.match(
                r"(?:[A-Z][\w.-]+ ){0,2}[A-Z][\w.-]+, (\S+)", " ".join(words[at : at + 4])
            )
        )
        and (re.fullmatch(r"[A-Z]{2},?", second[1]) or bare(second[1]) in _COUNTRIES)
    )

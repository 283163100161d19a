"""The queue's header, rows and details."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from rich.text import Text

from sfsaudit.batch.results import Refused
from sfsaudit.model.finding import SEVERITIES
from sfsaudit.tui.content.text import counted, joined, one_line, plain, sign
from sfsaudit.tui.listing import QueuedReport

Known = QueuedReport | Refused | None  # None: not read yet

_ALWAYS = {"Result": 18, "Undecided": 14, "Verdict": 17}
_BENCHMARK, _LEAST, _MOST_NAME, _BAR = 36, 12, 50, 20
_VERDICT_STYLES = {"draft": "muted", "stale": "warning", "split": "warning", "another's": "warning"}


def columns(longest_name: int, width: int) -> dict[str, int]:
    """Return the width of each column. Product and benchmark show only where there is room."""
    room = width - sum(_ALWAYS.values()) - len(_ALWAYS)
    name = min(max(longest_name + 1, _LEAST), max(room, _LEAST), _MOST_NAME)
    widths, spare = {"Report": name, **_ALWAYS}, room - name - 1
    if spare > 2 * _BENCHMARK:
        return widths | {"Product": spare - _BENCHMARK - 1, "Benchmark": _BENCHMARK}
    return widths | {"Product": spare} if spare > _LEAST else widths


def header(widths: dict[str, int]) -> Text:
    return plain("".join(f" {title:<{width}}" for title, width in widths.items()), "column")


def row(brace: str, name: str, known: Known, widths: dict[str, int]) -> Text:
    start, *titles = widths
    if isinstance(known, QueuedReport):
        counts = Counter(known.undecided)
        undecided = joined((sign(s, str(counts[s])) for s in SEVERITIES if counts[s]), " ")
        cells = {
            "Result": plain(known.result),
            "Undecided": undecided or plain("none", "muted"),
            "Verdict": plain(known.verdict, _VERDICT_STYLES.get(known.verdict, "subheading")),
            "Product": plain(known.product),
            "Benchmark": plain(known.benchmark, "muted"),
        }
        rest = [one_line(cells[title], width=widths[title]) for title in titles]
    else:
        told = sign("failed", f"unreadable: {known.reason}") if known else plain("…", "muted")
        rest = [one_line(told, width=sum(widths[title] + 1 for title in titles) - 1)]
    return Text(" ").join([plain(brace) + _tail(name, widths[start] - len(brace)), *rest])


def details(path: Path, known: Known, width: int) -> Iterator[Text]:
    yield _tail(str(path), width, "muted")
    if isinstance(known, Refused):
        yield sign("failed", known.reason)
    elif known:
        yield one_line(joined((plain(known.product, "subheading"), known.benchmark)), width=width)
        yield one_line(joined((known.progress, known.sign_off)), width=width)


def progress(known: list[QueuedReport | Refused], total: int) -> Text:
    refusals = Counter(one.unrelated for one in known if isinstance(one, Refused))
    parts = [plain(counted(len(known) - refusals.total(), "report"))]
    if len(known) < total:
        done = _BAR * len(known) // total
        bar = Text.assemble(("━" * done, "key"), ("─" * (_BAR - done), "rule"))
        parts = [Text.assemble(bar, f" read {len(known)} of {total}")]
    if refusals[False]:
        parts.append(sign("failed", f"{refusals[False]} unreadable"))
    if refusals[True]:
        parts.append(plain(f"{counted(refusals[True], 'other file')} passed over"))
    return joined(parts)


def _tail(path: str, width: int, style: str = "") -> Text:
    """Cut a long path at its start, since files differ at their ends."""
    kept = path if len(path) <= width else "…" + path[len(path) - width + 1 :]
    return one_line(plain(kept, style), width=width)

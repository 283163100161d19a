"""Small pieces that every pane writes with."""

from collections.abc import Iterable

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from sfsaudit.model.text import printable

# Each has a shape of its own, so that none depends on colour.
SIGNS = {
    "error": ("✖", "error"),
    "warning": ("▲", "warning"),
    "note": ("●", "note"),
    "failed": ("✖", "error"),
    "crashed": ("!", "error"),
    "passed": ("✔", "passed"),
    "unchecked": ("?", "warning"),
    "not-applicable": ("-", "muted"),
}
BLANK = Text()


def plain(text: str, style: str = "") -> Text:
    """Return text from a report, a log or a file name, safe to show."""
    # As a span: Textual looks a span's style up in the theme, but not that of a whole Text.
    return Text.assemble((printable(text.replace("\r\n", "\n").replace("\t", " ")), style))


def one_line(*parts: Text | str, width: int) -> Text:
    """Return parts cut or padded to a width."""
    line = Text.assemble(*(plain(part) if isinstance(part, str) else part for part in parts))
    line.plain = line.plain.replace("\n", " ")
    line.truncate(max(width, 1), overflow="ellipsis", pad=True)
    return line


def sign(kind: str, words: str = "") -> Text:
    """Return the sign of a severity or a status, with words in its colour."""
    shape, style = SIGNS[kind]
    return plain(f"{shape} {words}".rstrip(), style)


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def joined(parts: Iterable[Text | str], separator: str = " · ") -> Text:
    texts = (plain(part) if isinstance(part, str) else part for part in parts if part)
    return Text.assemble((separator, "muted")).join(texts)


def heading(title: str, width: int) -> Text:
    line = Text.assemble(plain(title, "heading"), " ", ("─" * width, "rule"))
    line.truncate(width, overflow="crop")
    return line


def labelled(rows: Iterable[tuple[Text | str, RenderableType]]) -> RenderableType:
    """Return lines that hang from their labels."""
    table = Table.grid(padding=(0, 1), expand=True)
    table.add_column(no_wrap=True)
    table.add_column(ratio=1, overflow="fold")
    for label, body in rows:
        table.add_row(
            plain(label, "label") if isinstance(label, str) else label,
            plain(body) if isinstance(body, str) else body,
        )
    return table if table.row_count else Group()


def press(key: str, purpose: str) -> Text:
    """Return a hint such as "Enter starts on the first finding"."""
    return Text.assemble((f" {key} ", "tab"), " ", plain(purpose))

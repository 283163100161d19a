"""The two themes, and the named text styles that follow whichever theme is in use."""

from collections.abc import Mapping

from rich.style import Style
from rich.theme import Theme as TextStyles
from textual.color import Color
from textual.theme import Theme

DARK = Theme(
    name="sfsaudit-dark",
    primary="#6cb6ff",
    secondary="#56d4c8",
    accent="#d2a8ff",
    warning="#f0b84d",
    error="#ff7b72",
    success="#6fd08c",
    foreground="#dde3ea",
    background="#12161c",
    surface="#1a2029",
    panel="#252d39",
)
LIGHT = Theme(
    name="sfsaudit-light",
    primary="#0b5cad",
    secondary="#0b7068",
    accent="#7a3fc0",
    warning="#8f5a00",
    error="#c2262e",
    success="#1a7336",
    foreground="#1f2630",
    background="#fcfcfa",
    surface="#f0f1f0",
    panel="#e1e5ea",
    dark=False,
)
_FOREGROUNDS = {
    "error": "error",
    "warning": "warning",
    "note": "primary",
    "passed": "success",
    "size": "secondary",
    "speed": "secondary",
    "duration": "secondary",
    "count": "primary",
    "layout": "primary",
    "version": "accent",
    "model": "accent",
    "date": "success",
}
_MARKDOWN = {
    **dict.fromkeys(("h1", "h2"), "heading"),
    **dict.fromkeys(("h3", "h4", "table.header"), "subheading"),
    **dict.fromkeys(("block_quote", "code", "code_block"), "size"),
    "table.border": "rule",
}


def text_styles(variables: Mapping[str, str], dark: bool) -> TextStyles:
    """Derive the styles from a theme's variables, so that Textual's own themes work too."""
    own = DARK if dark else LIGHT

    def colour(name: str) -> Color:
        parsed = Color.parse(variables[name])
        # The terminal's own colours cannot be blended.
        return parsed if parsed.ansi is None else Color.parse(getattr(own, name))

    def blend(name: str, share: float) -> str:
        return colour("background").blend(colour(name), share).hex6

    ink, paper, muted = blend("foreground", 1), blend("foreground", 0), blend("foreground", 0.64)
    primary = blend("primary", 1)
    styles = {name: Style(color=blend(source, 1)) for name, source in _FOREGROUNDS.items()}
    styles |= {
        "muted": Style(color=muted),
        "label": Style(color=muted),
        "rule": Style(color=blend("foreground", 0.24)),
        "heading": Style(color=primary, bold=True),
        "subheading": Style(bold=True),
        "caption": Style(italic=True),
        "column": Style(color=muted, bold=True),
        "total": Style(bold=True),
        "key": Style(color=primary, bold=True),
        "tab": Style(color=paper, bgcolor=primary, bold=True),
        "stripe": Style(bgcolor=blend("foreground", 0.05)),
        "cell": Style(bgcolor=blend("primary", 0.16)),
        "quote": Style(bgcolor=blend("warning", 0.14)),
        "mark": Style(color=paper, bgcolor=blend("warning", 1), bold=True),
        "other-mark": Style(color=ink, bgcolor=blend("warning", 0.3), bold=True, underline=True),
        "flagged": Style(underline=True, bold=True),
        "figure-open": Style(color=ink, bgcolor=blend("warning", 0.3), bold=True),
        "figure-conflict": Style(color=blend("error", 1), bold=True, reverse=True),
        "figure-ticked": Style(color=blend("success", 1), italic=True, underline=True),
        "figure-tied": Style(color=blend("success", 1), italic=True),
        "figure-aside": Style(color=muted),
        "carried": Style(color=blend("foreground", 0.42), dim=True),
        "match": Style(color=ink, bgcolor=blend("accent", 0.35), underline=True),
        "selection": Style(color=ink, bgcolor=blend("primary", 0.4)),
        "cursor": Style(color=paper, bgcolor=ink),
        "added": Style(color=blend("success", 1), bold=True, underline=True),
        "removed": Style(color=blend("error", 1), strike=True),
    }
    styles |= {f"markdown.{name}": styles[like] for name, like in _MARKDOWN.items()}
    return TextStyles(styles)

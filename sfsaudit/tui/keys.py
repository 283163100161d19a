"""One declaration of a key feeds the footer, the help page and the command palette."""

from textual.binding import Binding, BindingType

Keys = list[BindingType]

_NAMES = {"enter": "Enter", "escape": "Esc", "space": "Space", "tab": "Tab"}


def key(keys: str, action: str, hint: str = "", told: str = "", shown: str = "") -> Binding:
    """`hint` stands in the footer, `told` in the help and the palette; `shown` names the keys.

    Every key has priority: it then acts before the next is read, however fast they come.
    """
    return Binding(
        keys,
        action,
        hint,
        show=bool(hint),
        key_display=shown or _NAMES.get(keys.partition(",")[0]),
        priority=True,
        tooltip=told,
    )


COMMON = (
    key("t", "app.toggle_theme", told="Switch between the light and the dark theme"),
    key("q", "app.quit", "Quit", "Quit"),
    key("question_mark,f1", "help", "Help", "Show the keys"),
)

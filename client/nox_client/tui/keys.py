"""Declaring keys. One declaration makes a key work and lists it in the key bar."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from textual.binding import Binding, BindingType

_SHOWN_AS = {
    "question_mark": "?",
    "escape": "Esc",
    "space": "Space",
    "tab": "Tab",
    "ctrl+c": "Ctrl+C",
    "left": "←",
    "right": "→",
    "up": "↑",
    "down": "↓",
}


class KeyHint(NamedTuple):
    key: str
    label: str
    action: str
    unread: int = 0


def key(keys: str, action: str, label: str = "") -> Binding:
    """A letter works in either case. With a `label`, the first of `keys` is in the key bar."""
    names = keys.split(",")
    names += [name.upper() for name in names if len(name) == 1 and name.isalpha()]
    shown = _SHOWN_AS.get(names[0], names[0])
    # Priority keys are handled as they arrive, so that keys typed ahead keep their order.
    return Binding(",".join(names), action, label, key_display=shown, priority=True)


def hints(bindings: Iterable[BindingType], allowed: Callable[[str], bool]) -> tuple[KeyHint, ...]:
    return tuple(
        KeyHint(each.key_display or each.key, each.description, each.action)
        for each in bindings
        if isinstance(each, Binding) and each.description and allowed(each.action.partition("(")[0])
    )


COLOURS_KEY = key("d", "app.swap_colours")

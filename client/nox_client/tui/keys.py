"""Declaring keys. One declaration makes a key work and lists it in the key bar."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from textual.binding import Binding, BindingType
from textual.events import Key

from nox_client.keyboard_layouts import as_command_key

_SHOWN_AS = {
    "question_mark": "?",
    "comma": ",",
    "escape": "Esc",
    "space": "Space",
    "enter": "Enter",
    "tab": "Tab",
    "ctrl+c": "Ctrl+C",
    "left": "←",
    "right": "→",
    "up": "↑",
    "down": "↓",
}
_NAMES = {"?": "question_mark", ",": "comma", " ": "space"}


class KeyHint(NamedTuple):
    key: str
    label: str
    action: str
    unread: int = 0
    minor: bool = False
    """Only in the list of commands and the help."""

    @property
    def touch_label(self) -> str:
        arrow = f"{self.key} " * (self.key in ("←", "→", "↑", "↓"))
        return f"{arrow}{self.label}{f' {self.unread}' * bool(self.unread)}"


def key(keys: str, action: str, label: str = "", *, minor: bool = False) -> Binding:
    """A letter works in either case. With a `label`, the first of `keys` is in the key bar."""
    names = keys.split(",")
    names += [name.upper() for name in names if len(name) == 1 and name.isalpha()]
    shown = _SHOWN_AS.get(names[0], names[0])
    # Priority keys are handled as they arrive, so that keys typed ahead keep their order.
    return Binding(",".join(names), action, label, show=not minor, key_display=shown, priority=True)


def scroll_keys(action: str, *, labelled: bool = False) -> list[Binding]:
    steps = {"up": (1, "older"), "down": (-1, "newer"), "pageup": (8, ""), "pagedown": (-8, "")}
    return [key(name, f"{action}({n})", label * labelled) for name, (n, label) in steps.items()]


def meant_keys(event: Key, *, typing: bool) -> list[Key]:
    """What a key stands for, whatever the keyboard's layout and the link did to it."""
    if event.key.startswith("alt+"):
        # Esc and a key that arrive together look the same as that key with Alt.
        escape, after = Key("escape", None), Key(event.key.removeprefix("alt+"), event.character)
        if after.key == "enter":
            return [escape]
        # Closing the field by mistake would turn the rest of the line into commands.
        return [] if typing else [escape, *meant_keys(after, typing=False)]
    if not typing and event.character and event.is_printable:
        meant = as_command_key(event.character)
        if meant != event.character and len(meant) == 1:
            return [Key(_NAMES.get(meant, meant), meant)]
    return [event]


def hints(bindings: Iterable[BindingType], allowed: Callable[[str], bool]) -> tuple[KeyHint, ...]:
    return tuple(
        KeyHint(each.key_display or each.key, each.description, each.action, minor=not each.show)
        for each in bindings
        if isinstance(each, Binding) and each.description and allowed(each.action.partition("(")[0])
    )


COLOURS_KEY = key("d", "app.swap_colours")

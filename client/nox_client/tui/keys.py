"""Keys: how they are shown, and what a pressed one stands for."""

from typing import NamedTuple

from textual.binding import Binding
from textual.events import Key

from nox_client.keyboard_layouts import as_command_key
from nox_client.language import Language, Words, _, pgettext

_SHOWN_AS: dict[str, Words] = {
    "question_mark": "?",
    "comma": ",",
    "escape": "Esc",
    "f3": "F3",
    "space": pgettext("key", "Space"),
    "enter": "Enter",
    "tab": "Tab",
    "ctrl+c": pgettext("key", "Ctrl+C"),
    "home": pgettext("key", "Home"),
    "end": pgettext("key", "End"),
    "left": "←",
    "right": "→",
    "up": "↑",
    "down": "↓",
}
SCROLL_LINES = {"up": 1, "down": -1, "pageup": 8, "pagedown": -8}
_NAMES = {"?": "question_mark", ",": "comma", " ": "space"}


class KeyHint(NamedTuple):
    key: str
    label: str
    action: str
    """Textual's."""
    name: str = ""
    """Of its command."""
    unread: int = 0
    minor: bool = False
    """Only in the palette and the help."""
    dim: bool = False
    """It would be refused just now."""


def shown(name: str) -> Words:
    return _SHOWN_AS.get(name, name)


def adjusting_hints(language: Language) -> tuple[KeyHint, ...]:
    """For a form in the menu that has the keyboard."""
    return (
        KeyHint("←", language.plain(_("less")), "focused.adjust(-1)"),
        KeyHint("→", language.plain(pgettext("a higher value", "more")), "focused.adjust(1)"),
    )


def key(keys: str, action: str) -> Binding:
    """For a widget's own keys. A letter works in either case."""
    names = keys.split(",")
    names += [name.upper() for name in names if len(name) == 1 and name.isalpha()]
    # Priority keys are handled as they arrive, so that keys typed ahead keep their order.
    return Binding(",".join(names), action, priority=True)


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


COLOURS_KEY = key("d", "app.swap_colours")

"""The moves, the chat and the scores, in whatever room the layout has left for them."""

from textual.geometry import Region

from nox_client.tui.playfield.layout import Layout
from nox_client.tui.widgets.log import Log, LogScene
from nox_client.tui.widgets.standings import Race, Standings

_OVERLAY_ROWS = 7


class Panels:
    def __init__(self, chat: Log) -> None:
        self._moves, self._race, self._chat = self.widgets = Log(), Standings(), chat
        for widget in self.widgets:
            widget.add_class("panel")

    def show(
        self, layout: Layout, moves: LogScene, race: Race | None, *, chat: bool, typing: bool
    ) -> None:
        """Without a race, the moves take its room if that adjoins their own."""
        rooms = list(layout.panels)
        # The chat needs room only while it is open, so it may lie over the table.
        overlay = Region(0, 0, max(each.right for each in layout.kitties), _OVERLAY_ROWS)
        if typing and len(rooms) < 2:
            self._chat.place(rooms.pop() if rooms else overlay)
        else:
            self._chat.place(rooms.pop(1) if chat and len(rooms) > 1 else None)
        if race is None:
            rooms = _joined(rooms)[:1]
        self._moves.place(rooms.pop(0) if rooms else None)
        self._race.place(_joined(rooms)[0] if rooms else None)
        self._moves.show_lines(moves)
        if race is not None:
            self._race.show(race)


def _joined(rooms: list[Region]) -> list[Region]:
    """The first takes in each other one with which it forms a rectangle."""
    for other in rooms[1:]:
        if (both := rooms[0].union(other)).area == rooms[0].area + other.area:
            rooms = [both, *(room for room in rooms[1:] if room != other)]
    return rooms

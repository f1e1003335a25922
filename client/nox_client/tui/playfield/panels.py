"""The moves, the chat and the scores, in whatever room the layout has left for them."""

from textual.geometry import Region

from nox_client.tui.playfield.layout import Layout
from nox_client.tui.widgets.log import Log, LogScene
from nox_client.tui.widgets.standings import Race, Standings

_OVERLAY_ROWS = 7


class Panels:
    def __init__(self, chat: Log) -> None:
        self._moves, self._chat, self._race = self.widgets = Log(), chat, Standings()
        for widget in self.widgets:
            widget.add_class("panel")

    def show(
        self, layout: Layout, moves: LogScene, race: Race, *, chat: bool, typing: bool
    ) -> None:
        rooms = list(layout.panels)
        if typing and len(rooms) < 2:
            # The chat needs room only while it is open, so it may lie over the table.
            width = max(each.right for each in layout.kitties)
            self._chat.place(rooms.pop() if rooms else Region(0, 0, width, _OVERLAY_ROWS))
        else:
            self._chat.place(rooms.pop(1) if chat and len(rooms) > 1 else None)
        self._moves.place(rooms.pop(0) if rooms else None)
        if len(rooms) == 2 and (joined := rooms[0].union(rooms[1])).area == sum(
            r.area for r in rooms
        ):
            rooms = [joined]
        self._race.place(rooms[0] if rooms else None)
        self._moves.show_lines(moves)
        self._race.show(race)

"""The cards on the table, for a game, a replay and an exercise alike."""

import os
import time

from textual.app import ComposeResult
from textual.geometry import Region

from nox_client.exercises.lesson import Lesson
from nox_client.exercises.puzzles import Puzzles
from nox_client.language import COLON, _, joined
from nox_client.session.table import Table
from nox_client.sheets.board import Board, board_of
from nox_client.sheets.sheet import Action
from nox_client.sheets.situation import Advice, preview
from nox_client.tui.bodies.aiming import Aiming
from nox_client.tui.body import Body
from nox_client.tui.drawing.cells import clip
from nox_client.tui.drawing.palette import palette_of
from nox_client.tui.drawing.phrases import spans, wrap
from nox_client.tui.key_guards import GracePeriod, KeyHistory
from nox_client.tui.page import Page
from nox_client.tui.playfield import motion, scenes
from nox_client.tui.playfield.layout import Layout, arrange
from nox_client.tui.playfield.panels import Panels
from nox_client.tui.playfield.playfield import CardClicked, CardDragged, PlaceClicked, Playfield
from nox_client.tui.widgets.log import LogScene
from nox_client.tui.widgets.standings import Race
from nox_client.tui.widgets.ways_in import WaysIn, code_column
from nox_client.wording.narration import REMINDERS, named
from nox_protocol.wire.limits import NAME_CHARACTERS

_CHAT_CELLS = 56
_PANEL_MARGINS = (3, 2)


class BoardBody(Body):
    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self.board = self._read()
        self.aiming = Aiming(page, self.board, self._follow_aim)
        self._playfield, self._panels, self._ways_in = Playfield(), Panels(page.chat.log), WaysIn()
        self._ways_in.add_class("panel")
        self._grace = GracePeriod()
        self._turn_began = 0.0

    @property
    def table_layout(self) -> Layout | None:
        area, seats = self.page.body_size - (self._code_width, 0), len(self.board.view.seats)
        return arrange(area, seats, self.board.bottom, needs_panel=self.client.where == "lesson")

    def compose(self) -> ComposeResult:
        yield from (self._playfield, *self._panels.widgets, self._ways_in)

    def fits(self) -> bool:
        return self.table_layout is not None

    def shows_chat(self) -> bool:
        layout = self.table_layout
        return self._has_chat and layout is not None and len(layout.panels) > 1

    def update(self) -> None:
        before, board = self.board, self._read()
        self.board = board
        layout = self.table_layout
        self.aiming.follow(board)
        if (before.ended, before.text) != (board.ended, board.text):
            self._grace.restart()
        (width, height), column = self.page.body_size, self._code_width
        self._ways_in.place(Region(width - column, 0, column, height) if column else None)
        if column and self.client.lobby.invitation:
            self._ways_in.show(self.client.lobby.invitation)
        if layout is None:
            return
        if board.view.turn != before.view.turn:
            self._set_in_motion(before, layout)
        self._show_cards(layout)
        # At the end of a round the totals lie where the hand was.
        race = None if board.ended else Race.of(board.view)
        self._panels.show(
            layout, self._log_scene(layout), race, chat=self._has_chat, typing=self.page.chat.typing
        )

    def advise(self, advice: Advice) -> Advice:
        if move := self.aiming.move:
            return preview(self.board, move)
        board, layout = self.board, self.table_layout
        chat, place = self.client.chat, self.page.place
        if isinstance(place, Puzzles) and not self._text_fits(layout):
            return advice._replace(
                second=place.text if place.revealed else place.setting, second_tone="text"
            )
        if board.ended or advice.second_tone == "accent" or not isinstance(place, Table):
            return advice
        if chat.unread and chat.lines:
            latest = chat.lines[-1]
            said = named(board.view, latest.name), COLON, clip(latest.text, _CHAT_CELLS)
            return advice._replace(second=said, second_tone="text")
        if board.log and not (layout and layout.panels):
            return advice._replace(second=board.log[-1], second_tone="text")
        return advice

    def knows(self, key: str) -> bool:
        return self.aiming.knows(key)

    def take_key(self, key: str, history: KeyHistory, *, stray: bool) -> bool:
        self._playfield.stop_motion()
        if self.board.can_aim and (layout := self.table_layout):
            if key == "h" and not self.board.options:
                # So that an Enter on its way does not play a hint that has yet to be shown.
                self.aiming.put_back()
            return self.aiming.take_key(key, layout, repeated=history.repeated, stray=stray)
        if key == "enter" and (onward := self._onward):
            if self._grace.is_over() and not history.repeated:
                self.page.act(onward)
            return True
        return False

    def on_button_clicked(self) -> None:
        # The click that brings the window forward may land on it.
        if (onward := self._onward) and (self.board.ended or self.page.uncovered.is_over()):
            self.page.act(onward)
        elif self.page.uncovered.is_over() and self.aiming.move:
            self.aiming.confirm()

    def on_card_clicked(self, event: CardClicked) -> None:
        # If this was a stray click, the next one is meant.
        self.page.uncovered.end()
        if self.board.can_aim:
            self._close_chat()
            self.aiming.click_card(event.slot)

    def on_place_clicked(self, event: PlaceClicked) -> None:
        if self.page.chat.typing:
            self._close_chat()
        elif self.aiming.move:
            self.aiming.click_place(event.place)
        else:
            self.page.act(Action("stacks"))

    def on_card_dragged(self, event: CardDragged) -> None:
        if self.board.can_aim:
            self._close_chat()
            self.aiming.drag(event)

    def _close_chat(self) -> None:
        if self.page.chat.typing:
            self.page.chat.close()
            self.page.update()

    def _follow_aim(self) -> None:
        """Nothing else on the page has changed, and these are the keys that are pressed most."""
        if layout := self.table_layout:
            self._show_cards(layout)
        self.page.advise()

    def _show_cards(self, layout: Layout) -> None:
        board, aim = self.board, self.aiming.aim
        button = "" if self._onward is None else _("go on") if board.ended else _("next")
        self._playfield.set_table(
            layout, scenes.kitties_of(board, aim), scenes.hand_of(board, aim, button)
        )

    def _read(self) -> Board:
        board = board_of(self.page.place)
        assert board is not None
        return board

    @property
    def _has_chat(self) -> bool:
        return self.client.has_company and isinstance(self.page.place, Table)

    @property
    def _onward(self) -> Action | None:
        """What the hand's button and Enter do when there is no card to play."""
        if isinstance(self.page.place, Puzzles):
            return Action("puzzles") if self.page.place.revealed else None
        return Action("onward") if self.board.ended and self.client.where != "replay" else None

    @property
    def _code_width(self) -> int:
        """A screen for the room keeps a column for the QR code."""
        invitation = self.client.lobby.invitation if self.client.login.watch else None
        width = code_column(invitation)
        return width if self.page.body_size.width - width >= 80 else 0

    def _log_scene(self, layout: Layout) -> LogScene:
        board, place = self.board, self.page.place
        if isinstance(place, Puzzles) and not self._text_fits(layout):
            return LogScene(_("Your puzzles"), (place.standing,), prose=True)
        if board.options:
            return LogScene(_("Chance of winning"), (), ranked=board.options)
        if board.text:
            keys = place.task.keys if isinstance(place, Lesson) else ""
            return LogScene(board.title, (joined([board.text, keys]),), prose=True)
        if isinstance(place, Table):
            return LogScene(board.title, board.log, _("No moves yet."), notes=REMINDERS)
        return LogScene(board.title, board.log, _("A new deal."))

    def _text_fits(self, layout: Layout | None) -> bool:
        """If a puzzle's does not, it changes places with the rating, since the prompt can grow."""
        panel = layout.panels[0] if layout and layout.panels else Region()
        width, height = panel.size - _PANEL_MARGINS
        line = spans(self.board.text, palette_of(self.app), names=NAME_CHARACTERS)
        return bool(panel.area) and len(wrap(line, width)) <= height

    def _set_in_motion(self, before: Board, layout: Layout) -> None:
        step, now = self.board.step, time.monotonic()
        unhurried, self._turn_began = now - self._turn_began >= motion.LONGEST_SECONDS, now
        self._playfield.stop_motion()
        wanted = (
            self.client.preferences.motion
            and os.environ.get("TEXTUAL_ANIMATIONS", "").lower() != "none"
        )
        if (
            step
            and wanted
            and unhurried
            and self.is_mounted
            and self.board.view.turn == before.view.turn + 1
        ):
            by = step.played.by
            own = by == self.board.view.you
            start = layout.hand_slot(self.aiming.played_slot) if own else layout.kitties[by]
            self._playfield.start_motion(motion.frames_of(step, start, layout))

"""A puzzle: the table takes one move, and then shows it beside the best."""

from textual.geometry import Region

from nox_client.backends.backend import Challenge
from nox_client.browser import worded
from nox_client.session.client import Client
from nox_client.session.puzzles import challenge_of
from nox_client.session.table import Table
from nox_client.tui.dialogs.help import TABLE_KEYS
from nox_client.tui.drawing.palette import palette_of
from nox_client.tui.drawing.phrases import spans, wrap
from nox_client.tui.intent import Settling
from nox_client.tui.keys import key
from nox_client.tui.playfield import scenes
from nox_client.tui.playfield.hand import HandScene
from nox_client.tui.screens import table_text
from nox_client.tui.screens.aiming import AIM_KEYS, AimingPage
from nox_client.tui.screens.page import HELP_KEY
from nox_client.tui.widgets.log import LogScene
from nox_client.tui.widgets.prompt import Advice
from nox_client.tui.widgets.standings import Race
from nox_client.tui.widgets.status import Status
from nox_protocol.wire import requests
from nox_protocol.wire.limits import NAME_CHARACTERS

_PANEL_MARGINS = (3, 2)


class PuzzleScreen(AimingPage):
    BINDINGS = [
        *AIM_KEYS,
        key("enter", "confirm"),
        key("space", "next", "next puzzle"),
        key("i", "inspect", "unseen"),
        HELP_KEY,
        key("q", "leave", "leave"),
    ]
    KEYS_IN_HELP = (*TABLE_KEYS[:5], ("i", "unseen cards"), ("Space q", "the next puzzle, leave"))

    def __init__(self, client: Client, table: Table) -> None:
        super().__init__(client, table)
        self._challenge = challenge_of(client) or Challenge("", ())
        self._settling = Settling()

    def status(self) -> Status:
        title, attempt = self._challenge.title, self._challenge.attempt
        place = title if self.narrow else f"{title} · {self.view.deck} to draw"
        if attempt is None:
            return Status(place, "YOUR TURN", "badge")
        return (
            Status(place, "SOLVED", "good") if attempt.solved else Status(place, "MISSED", "alarm")
        )

    def advice(self) -> Advice:
        challenge = self._challenge
        if (move := self.aim.move(self.table.position)) is not None:
            return table_text.advice(self.table, move, hint=None, log_shown=True)
        in_panel = self._text_fits_panel()
        if (attempt := challenge.attempt) is not None:
            second = (challenge.standing,) if in_panel else challenge.text
            return Advice(attempt.verdict, second, "good" if attempt.solved else "bad", "text")
        ask = worded("Find the best move. Pick a card: 1, 2, 3.", "Find the best move. Tap a card.")
        return Advice(
            (ask,), (challenge.standing if in_panel else challenge.setting,), "accent", "text"
        )

    def allows(self, action: str) -> bool:
        if action in ("pick", "step", "cycle", "next"):
            return (self._challenge.attempt is not None) == (action == "next")
        return super().allows(action)

    def update_body(self) -> None:
        if (latest := challenge_of(self.client)) and latest is not self._challenge:
            self._challenge = latest
            self._settling.restart()
        if (layout := self.table_layout) is None:
            return
        challenge, kitties = self._challenge, scenes.in_play(self.table, self.aim, {})
        if (attempt := challenge.attempt) is None:
            hand = self.hand_scene("play", lit=True)
        else:
            marks = [*[(attempt.made, "made")] * (not attempt.solved), (attempt.best, "best")]
            kitties = tuple(
                kitty._replace(compared=tuple(m for m in marks if m[0].seat == kitty.seat))
                for kitty in kitties
            )
            hand = HandScene(self.view.hand, button="next")
        self._playfield.set_table(layout, kitties, hand)
        if self._text_fits_panel():
            log = LogScene("Why" if attempt else "The game so far", (challenge.text,), prose=True)
        else:
            log = LogScene("Your puzzles", ((challenge.standing,),), prose=True)
        self._panels.show(layout, log, Race.of(self.view), chat=False, typing=False)

    def action_pick(self, slot: int) -> None:
        # Taps and drags come here without asking `allows`.
        if self._challenge.attempt is None:
            super().action_pick(slot)

    def on_button_clicked(self) -> None:
        if self.uncovered.is_over():
            self.action_confirm()

    def action_confirm(self) -> None:
        if self._challenge.attempt is None:
            self.confirm()
        # A second press of what played the card must not skip the explanation.
        elif self._settling.is_over():
            self.action_next()

    def action_next(self) -> None:
        self.client.send(requests.Rematch())

    def _text_fits_panel(self) -> bool:
        """If not, it changes places with the rating, because the prompt can grow."""
        layout, palette = self.table_layout, palette_of(self.app)
        panel = layout.panels[0] if layout and layout.panels else Region()
        width, height = panel.size - _PANEL_MARGINS
        line = spans(self._challenge.text, palette, palette.text, NAME_CHARACTERS)
        return bool(panel.area) and len([*wrap(line, width)]) <= height

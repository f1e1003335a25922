"""A costly move, tried again with only what its player could see; and playing on from a replay."""

from nox_client.browser import worded
from nox_client.errors import ClientError
from nox_client.replay import second_try
from nox_client.replay.replay import Replay
from nox_client.session import playing_on
from nox_client.session.client import Client
from nox_client.session.shuffle_check import ShuffleCheck
from nox_client.session.table import Table
from nox_client.tui.keys import key
from nox_client.tui.playfield import scenes
from nox_client.tui.playfield.aim import Aim
from nox_client.tui.screens.aiming import AIM_KEYS, AimingPage
from nox_client.tui.screens.page import HELP_KEY, Page
from nox_client.tui.widgets.log import LogScene
from nox_client.tui.widgets.prompt import Advice
from nox_client.tui.widgets.standings import Race
from nox_client.tui.widgets.status import Status
from nox_client.wording import narration
from nox_protocol.wire.archive import Mistake

PLAY_ON_KEY = key("p", "play_on", "play on")


def offer_to_play_on(page: Page, replay: Replay) -> None:
    def begin() -> None:
        page.client.start(playing_on.begin(page.client, replay))

    try:
        warning = playing_on.warning(page.client, replay)
    except ClientError as error:
        page.complain(str(error))
        return
    if warning is None:
        begin()
    else:
        page.ask_first(warning, "Yes, play on against bots", begin)


class SecondTryScreen(AimingPage):
    BINDINGS = [
        *AIM_KEYS,
        key("enter", "confirm"),
        PLAY_ON_KEY,
        key("i", "inspect", "unseen"),
        HELP_KEY,
        key("q", "back", "back"),
    ]

    def __init__(self, client: Client, replay: Replay, mistake: Mistake) -> None:
        view = replay.view_at(mistake)
        super().__init__(client, Table(view, ShuffleCheck(view, client.name, client.profile)))
        self._replay, self._mistake = replay, mistake
        self._judgement: second_try.Judgement | None = None

    def can_chat(self) -> bool:
        return False

    def chat_visible(self) -> bool:
        return False

    def status(self) -> Status:
        place = f"Move {self._mistake.turn + 1} · to {self.view.target_points}"
        harsh = "" if self.view.variant == "standard" else f" · {self.view.variant}"
        return Status(place + harsh, "SECOND TRY", "badge")

    def advice(self) -> Advice:
        position = self.table.position
        if (move := self.aim.move(position)) is not None:
            effect, more = narration.foretell_move(self.view, move, position.outcome(move))
            usage = worded("Enter tries it · Esc puts it back", "Tap a place, and then try.")
            return Advice(effect, more or (usage,), second_tone="accent" if more else "muted")
        if self._judgement is not None:
            return Advice(self._judgement.text, (), "good" if self._judgement.good else "text")
        pick = worded("Pick a card: 1, 2, 3 or a click.", "Tap a card.")
        return Advice((f"Find the best move. {pick}",), (), "accent")

    def update_body(self) -> None:
        if (layout := self.table_layout) is None:
            return
        kitties = scenes.in_play(self.table, self.aim, {})
        self._playfield.set_table(layout, kitties, self.hand_scene("try", lit=True))
        moves = LogScene("Moves", tuple(self._replay.moves_so_far()), "A new deal.")
        self._panels.show(layout, moves, Race.of(self.view), chat=False, typing=False)

    def confirm(self) -> None:
        if (move := self.aim.move(self.table.position)) is None:
            super().confirm()
        else:
            self._judgement = second_try.judge(self._replay, self._mistake, move)
            self.take_aim(Aim(self.aim.slot))

    def on_button_clicked(self) -> None:
        if self.aim.place is not None:
            self.confirm()

    def action_confirm(self) -> None:
        self.confirm()

    def action_play_on(self) -> None:
        offer_to_play_on(self, self._replay)

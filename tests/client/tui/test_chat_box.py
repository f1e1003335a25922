from textual.events import Paste

from nox_protocol.game.move import Move
from nox_protocol.wire.events import Chat
from nox_protocol.wire.requests import Say
from tests.support.positions import game_with
from tests.support.scenes import ON_TURN, WAITING
from tests.support.views import view_of, waiting_view

GAME = game_with((15, 14), (11, 12, 13, 7, 4), hand=(1, 7, 13))


async def test_typing_never_plays_and_nothing_takes_the_half_typed_line(showing):
    async with showing(waiting_view("North", "East", you=1, game=1)) as east:
        await east.press("c", "1", "q")
        for game, shown in ((GAME, "North's turn"), (GAME.play(Move(1, 1)), "Press Space")):
            await east.gets(view_of(game, seat=1))
            await east.sees(shown)
            await east.press("space", "2")
        await east.press("enter", "1", "enter")
        await east.sees("Press Space")
        assert east.sent == [Say("1q 2 2", lobby=False), Say("1", lobby=False)]
        await east.press("escape", "space")
        await east.sees("Pick a card")


async def test_unread_chat_is_marked_and_muting_hides_it_for_good(showing, profile):
    async with showing(view_of(GAME), Chat("East", "[b]hello"), Chat("East", "again")) as north:
        await north.sees("c chat 2")
        await north.press("c")
        await north.sees("East: [b]hello")
        await north.press(*"/mute", "space", *"EAST", "enter", "escape")
        await north.gets(Chat("East", "spam"))
        await north.sees("c chat  ")
    assert profile.preferences().muted == ("east",)


async def test_good_news_does_not_turn_into_an_error_on_the_next_page(showing):
    async with showing(WAITING) as north:
        await north.press("c", *"/mute", "space", *"East", "enter")
        await north.sees("East is muted")
        await north.gets(ON_TURN)
        await north.sees("Round 1", "East is muted")
        assert north.app.page.notice.good


async def test_a_paste_of_two_lines_keeps_both_and_sends_neither(showing):
    async with showing(ON_TURN) as north:
        await north.press("c", *"so:")
        north.app.post_message(Paste("first line\r\nsecond line\n"))
        await north.sees("so:first line second line")
        assert north.sent == []
        await north.press("enter")
        assert north.sent == [Say("so:first line second line", lobby=False)]

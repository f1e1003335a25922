import pytest
import segno

from nox_protocol.wire.events import Chat, Tables
from tests.support.scenes import ON_TURN, WAITING, WATCHING

LONGEST = "https://192.168.178.123:7180/123456789012/"
SIZES = [(80, 24), (100, 30), (120, 36), (200, 55)]


def dark_halves(seat):
    """The screen as rows of half cells, with a 1 where it is pure black."""
    for strip in seat.app.screen._compositor.render_strips():
        cells = [(cell, each.style) for each in strip for cell in each.text]
        for lower in (False, True):
            inks = (look.color if lower and cell == "▄" else look.bgcolor for cell, look in cells)
            yield "".join(str(int(ink.get_truecolor() == (0, 0, 0))) for ink in inks)


def shows_code(seat, link):
    screen = list(dark_halves(seat))
    for scale in (1, 2):
        code = ["".join(map(str, row)) for row in segno.make_qr(link).matrix_iter(scale, 2)]
        for y in range(len(screen) - len(code) + 1):
            x = screen[y + 2 * scale].find(code[2 * scale])
            if x >= 0 and code == [row[x : x + len(code)] for row in screen[y : y + len(code)]]:
                return True
    return False


@pytest.mark.parametrize("size", SIZES, ids=str)
async def test_a_waiting_room_shows_its_own_link_even_when_people_chat(showing, size):
    async with showing(WAITING, Chat("East", "Hello"), size=size, web=LONGEST) as north:
        await north.sees("Scan to play", "Start the game", "East: Hello")
        await north.pilot.pause()
        assert shows_code(north, LONGEST + WAITING.table), north.text


@pytest.mark.parametrize(
    ("happening", "size"),
    [*((Tables(()), size) for size in SIZES), *((ON_TURN, size) for size in SIZES[2:])],
)
async def test_a_screen_for_the_room_shows_the_servers_link(showing, happening, size):
    async with showing(WATCHING, happening, size=size, web=LONGEST) as north:
        await north.sees("Scan to play")
        await north.pilot.pause()
        assert shows_code(north, LONGEST), north.text


@pytest.mark.parametrize("keys", [(), ("i",)])
@pytest.mark.parametrize("size", SIZES, ids=str)
async def test_the_address_and_the_key_stand_beside_the_code(showing, size, keys):
    async with showing(
        *((WAITING,) if keys else (WATCHING, Tables(()))), size=size, web=LONGEST
    ) as north:
        await north.press(*keys)
        await north.sees("key", "1234 5678 9012", "https://192.168.178.123:7180/")

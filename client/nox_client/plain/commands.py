"""Commands that only say what a screen shows all the time."""

from nox_client.commands.call import Call
from nox_client.commands.command import ANYWHERE, AT_TABLE, EXERCISES, command
from nox_client.commands.playing import BOARDS, no_cards
from nox_client.language import BETWEEN_SENTENCES, _, joined, labelled
from nox_client.plain import position
from nox_client.wording import narration
from nox_client.wording.typed_moves import spell


@command("hand", _("your cards"), *BOARDS, unless=[no_cards])
async def hand(call: Call) -> None:
    call.choose("", (), position.hand(call.board.view))


@command("table", _("who is here, and every kitty"), *AT_TABLE, "replay", *EXERCISES)
async def table(call: Call) -> None:
    view = call.board.view
    # An exercise has no score sheet to tell them.
    totals = [position.totals(view)] if call.client.where in EXERCISES else []
    call.choose("", (), *totals, *position.table(view, call.board.hands))


@command("moves", _("list your legal moves"), *BOARDS, unless=[no_cards])
async def moves(call: Call) -> None:
    now = (view := call.board.view).position()
    effects = {m: narration.foretell_move(view, m, now.outcome(m)) for m in now.legal_moves()}
    told = (
        labelled(spell(move), joined(effect, BETWEEN_SENTENCES)) for move, effect in effects.items()
    )
    call.choose("", (), *told)


@command("wait", _("read no more until it is your turn, for scripts"), *ANYWHERE)
async def wait(call: Call) -> None:
    client = call.client

    def is_due() -> bool:
        if client.table is None or client.table.view.winners:
            return not client.is_entrant
        return client.table.my_turn

    await client.until(is_due)

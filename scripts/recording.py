"""Sends every kind of request to a server that `pin_release` has set up, and notes the answers."""

import asyncio

from nox_protocol.wire.server_proof import label_of
from tests.support.peer import Peer, any_move

# A request may set off commits at other tables. If a step ended before them, its replay would race.
_SETTLING_SECONDS = 0.3
# Wording, clocks and the bots' judgement are free to change.
_FREE = {
    "error": {"message", "details"},
    "pong": {"version", "certificate_proof"},
    "view": {"seconds_left", "clock_in"},
    "invitation": {"command"},
    "seat_code": {"code"},
    "hint": {"move", "chance", "other", "other_chance", "moves"},
    "review": {"chances", "mistakes", "loss", "luck"},
    "luck": {"seats"},
    "ladder": {"standings"},
}


class Recorder:
    def __init__(self, address):
        self.address, self.peers, self.steps = address, {}, []
        self._names = {}

    async def send(self, who, kind, **fields):
        """Returns the last message that `who` got for it."""
        if who not in self.peers:
            self.peers[who] = await Peer.connect(self.address)
        self.peers[who].send(kind, **fields)
        await asyncio.sleep(_SETTLING_SECONDS)
        got = {name: await _heard(self.peers[name]) for name in {who: None} | self.peers}
        self.steps.append({"from": who, "sent": {"type": kind, **fields}, "got": got})
        return got[who][-1] if got[who] else None

    def by_chance(self, **values):
        """These will be different each time."""
        self._names |= {value: f"${name}" for name, value in values.items()}

    def finish(self):
        for step in self.steps:
            step["got"] = {
                who: _without_passing_views(got) for who, got in step["got"].items() if got
            }
        return self._named(self.steps)

    def _named(self, value):
        if isinstance(value, dict):
            free = {*_FREE.get(value.get("type"), ()), "stand_in_seconds"}
            return {k: "*" if k in free else self._named(each) for k, each in value.items()}
        if isinstance(value, list):
            return list(map(self._named, value))
        return self._names.get(value, value)


def _without_passing_views(messages):
    last = next((each for each in reversed(messages) if each["type"] == "view"), None)
    return [each for each in messages if each["type"] != "view" or each is last]


async def _heard(peer):
    """Answers keep their order, so all that is due comes before a pong that says nothing."""
    peer.send("ping")
    messages = []
    while (message := await peer.receive()) not in (None, {"type": "pong"}):
        messages.append(message)
    return messages


async def record_conversation(address, tokens):
    recorder = Recorder(address)
    await _get_in(recorder, tokens)
    record = await _look_back(recorder)
    await _play_on(recorder)
    await _set_up_tables(recorder)
    await _hold_a_tournament(recorder)
    await _practise(recorder, record)
    return recorder.finish()


async def _get_in(recorder, tokens):
    send = recorder.send
    await send("North", "ping", identify=True)
    await send("North", "ping", label=label_of(tokens["North"]), challenge="a challenge")
    await send("North", "list")
    await send("Prover", "confirm", confirmation="0" * 64)
    await send("Prover", "prove", share="0" * 66)
    for name, token in tokens.items():
        await send(name, "hello", protocol=1, name=name, token=token)
    await send("South", "hello", protocol=1, name="north")
    await send("South", "hello", protocol=1, name="North", code="2222-2222")
    await send("South", "hello", protocol=1, name="South", attempt="a" * 32, unknown="ignored")
    await send("South", "list", follow=True)
    await send("South", "recall")
    await send("South", "chat", text="Good evening", lobby=True)


async def _look_back(recorder):
    send = recorder.send
    (game,) = (await send("South", "history"))["games"]
    record = (await send("South", "record", game=game["game"]))["record"]
    await send("South", "review", record=record, seat=0)
    await send("South", "luck")
    await send("South", "review_moves", earlier=0, moves=record["moves"][:2])
    await send("South", "review", record=record | {"moves": record["moves"][2:]}, seat=0, earlier=2)
    await send("South", "ladder")
    await send("South", "past_tournaments")
    await send("South", "past_tournament", tournament="NONE")
    await send("South", "player", name="north")
    return record


async def _play_on(recorder):
    send, north = recorder.send, recorder.peers["North"]
    await send("South", "watch", table=north.view["table"])
    await send("North", "recall")
    await send("North", "moves")
    await send("South", "moves", skip=1)
    await send("Éast", "chat", text="Your move?")
    for paused in (True, False):
        await send("North", "pause", paused=paused)
    mover, other = (
        seat["name"] for seat in north.view["seats"][:: -1 if north.view["active"] else 1]
    )
    move = any_move(recorder.peers[mover].view)
    await send(mover, "hint", turn=move["turn"])
    await send(mover, "play", **move | {"turn": 0})
    await send(other, "play", **move)
    await send(mover, "play", **move | {"seat": 5})
    while north.view["phase"] == "playing":
        mover = north.view["seats"][north.view["active"]]["name"]
        view = recorder.peers[mover].view
        await send(mover, "play", **any_move(view), onto=None)
    rematch = await send("North", "rematch")
    recorder.by_chance(rematch=rematch["table"], rematch_commitment=rematch["commitment"])
    await send("North", "leave")


async def _set_up_tables(recorder):
    send, waiting = recorder.send, recorder.peers["West"].view
    await send("South", "leave")
    await send("South", "join", table="NONE")
    opened = await send("South", "create", variant="standard", seats=2)
    recorder.by_chance(table=opened["table"], commitment=opened["commitment"])
    await send("North", "join", table=opened["table"])
    await send("South", "add_bot", level="easy")
    await send("South", "remove", name="North")
    await send("South", "readmit", name="North")
    await send("West", "configure", seats=3, target=200, timer=0)
    await send("West", "add_bot", level="medium")
    await send("West", "contribute", commitment=waiting["commitment"], randomness="5" * 64)
    await send("West", "start")
    await send("North", "watch", table=waiting["table"])
    await send("North", "ask_for_seat", seat=1)
    await send("West", "answer_applicant", name="North", agree=True)
    await send("North", "call_clock")


async def _hold_a_tournament(recorder):
    send = recorder.send
    await send("South", "who")
    await send("South", "remember", topic="settings", text="{}")
    await send("South", "memory")
    await send("South", "invitation")
    await send("South", "seat_code")
    await send("South", "sign_out_others")
    await send("South", "rename", name="South")
    opened = await send("South", "open_tournament", variant="harsh", games=2, target=50)
    code = opened["tournament"]
    recorder.by_chance(tournament=code)
    await send("West", "follow_tournament", tournament=code)
    await send("North", "enter", tournament=code)
    await send("South", "configure_tournament", tournament=code, name="Cup", seats=4, timer=30)
    await send("South", "hand_over", tournament=code, name="North")
    await send("North", "withdraw", tournament=code)
    await send("South", "remove_entrant", tournament=code, name="North")
    await send("South", "readmit_entrant", tournament=code, name="North")
    await send("South", "pause_tournament", tournament=code, paused=True)
    # It is refused, with one entrant. Who would sit where is a matter of chance.
    await send("South", "begin", tournament=code)
    await send("South", "end_tournament", tournament=code)


async def _practise(recorder, record):
    send = recorder.send
    # It is refused, because South has a seat. The cards would be a matter of chance.
    await send("South", "practise", variant="harsh", bots=["easy"], target=50, speed="fast")
    await send("South", "leave")
    view = await send("South", "play_on", record=record | {"moves": record["moves"][:4]}, seat=0)
    recorder.by_chance(practice=view["table"])
    await send("South", "configure", speed="slow")
    await send("South", "take_back")
    await send("South", "abandon")

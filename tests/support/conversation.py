"""A protocol conversation as lines of JSON: who sent what, and what each connection then got.

"*" stands for any value. A text that starts with "$" stands for the value first seen in its place.
"""

import asyncio
import json
from contextlib import suppress

from tests.support.peer import PATIENCE


def read_conversation(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def matches(recorded, value, names):
    """A map may have gained keys. Adds to `names` what they stand for."""
    if isinstance(recorded, dict):
        return isinstance(value, dict) and all(
            matches(each, value.get(key), names) for key, each in recorded.items()
        )
    if isinstance(recorded, list):
        return (
            isinstance(value, list)
            and len(value) == len(recorded)
            and all(matches(*pair, names) for pair in zip(recorded, value, strict=True))
        )
    if recorded == "*":
        return value is not None
    if isinstance(recorded, str) and recorded.startswith("$"):
        return value is not None and names.setdefault(recorded, value) == value
    return (type(recorded), recorded) == (type(value), value)


async def replay(steps, connect):
    """Other messages may come between the recorded ones, as the protocol allows."""
    peers, names = {}, {}
    for step in steps:
        if step["from"] not in peers:
            peers[step["from"]] = await connect()
        fields = {
            key: names.get(value, value) if isinstance(value, str) else value
            for key, value in step["sent"].items()
        }
        peers[step["from"]].send(fields.pop("type"), **fields)
        for who, messages in step["got"].items():
            for recorded in messages:
                await _find(recorded, peers[who], names)


async def _find(recorded, peer, names):
    skipped = []
    # For the whole search, because pings would keep each single wait alive.
    with suppress(TimeoutError):
        async with asyncio.timeout(PATIENCE):
            while (message := await peer.receive()) is not None:
                if matches(recorded, message, learnt := dict(names)):
                    return names.update(learnt)
                skipped.append(message)
    raise AssertionError(f"{recorded} never came, only {skipped}")

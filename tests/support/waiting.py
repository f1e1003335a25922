"""Waiting on a condition that announces nothing when it comes true."""

import asyncio

from tests.support.peer import PATIENCE


async def until(holds, explain=lambda: ""):
    try:
        async with asyncio.timeout(PATIENCE):
            while not (result := holds()):
                await asyncio.sleep(0.005)
    except TimeoutError:
        raise AssertionError(f"the condition never held\n{explain()}") from None
    return result

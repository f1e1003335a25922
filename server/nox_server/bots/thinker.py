"""Turns a bot's level and position into a move."""

from collections.abc import Callable
from random import Random

from nox_protocol.game.move import Move
from nox_protocol.game.position import Position
from nox_protocol.wire.message import Level
from nox_server.bots.simple import easy, medium

BOTS: dict[Level, Callable[[Position, Random], Move]] = {"easy": easy, "medium": medium}


class Thinker:
    def __init__(self, random: Random) -> None:
        self._random = random

    def choose(self, level: Level, position: Position, chosen: Callable[[Move], None]) -> None:
        chosen(BOTS[level](position, self._random))

"""What a page asks of the door. Whatever is not as declared here is a bad request."""

from collections.abc import Mapping
from typing import Annotated, Literal

import msgspec
from aiohttp import web
from msgspec import Meta, Struct


class Answers(Struct, frozen=True):
    """The body of a knock."""

    name: str | None = None
    key: str = ""
    password: str = ""

    @staticmethod
    def read(body: bytes) -> "Answers":
        try:
            return msgspec.json.decode(body, type=Answers)
        except (msgspec.MsgspecError, UnicodeError, RecursionError):
            raise web.HTTPBadRequest from None


class Wishes(Struct, frozen=True):
    """The query of a socket."""

    tab: Annotated[str, Meta(max_length=32)] = ""
    mode: Literal["touch", "mouse", "plain"] = "mouse"
    columns: Annotated[int, Meta(ge=1)] = 80
    lines: Annotated[int, Meta(ge=1)] = 24
    table: Annotated[str, Meta(pattern=r"\A[A-Za-z]{0,16}\Z")] = ""
    unasked: bool = False
    """The page is reconnecting by itself, which must not take over from another tab."""

    @staticmethod
    def read(query: Mapping[str, str]) -> "Wishes":
        try:
            return msgspec.convert(dict(query), Wishes, strict=False)
        except (msgspec.MsgspecError, UnicodeError):
            raise web.HTTPBadRequest from None

"""All that a phone can send. None names a move: it can only press, or type at a menu."""

from typing import Literal

import msgspec


class _Sent(msgspec.Struct, frozen=True, tag=str.lower):
    pass


class Hello(_Sent, frozen=True):
    token: str = ""


class Ask(_Sent, frozen=True):
    seat: str


class Press(_Sent, frozen=True):
    serial: int
    """Of the list of buttons that the phone was showing."""
    button: int


class Words(_Sent, frozen=True):
    serial: int
    text: str


class Unseat(_Sent, frozen=True):
    """It gives up its own seat."""


class Query(_Sent, frozen=True):
    about: Literal["mine", "standing"]


class Gone:
    """The connection has ended. No phone sends this."""


Message = Hello | Ask | Press | Words | Unseat | Query

"""A .cas tape image: the tape's bytes, with a marker wherever it has a leader tone."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

MARKER = bytes.fromhex("1fa6debacc137d74")


class Block(NamedTuple):
    data: bytes
    is_header: bool = False  # and so has the longer leader


def read(image: bytes) -> list[bytes]:
    return image.split(MARKER)


def record(image: bytes, blocks: Iterable[Block]) -> bytes:
    """Other emulators look for a marker only at a multiple of its own length."""
    pieces = [image, *(MARKER + block.data for block in blocks)]
    return b"".join(piece + bytes(-len(piece) % len(MARKER)) for piece in pieces)

"""What a snapshot needs to know of a block that is running. The rest is in RAM, or is compiled again."""

from __future__ import annotations

from typing import NamedTuple

from basic.core.variables import Reference


class Turbo(NamedTuple):
    start: int  # the position of its first statement
    types: bytes  # DEFTBL, as it was before the block's own DEFINT and the like
    passed: tuple[
        Reference, ...
    ]  # the variables that it shares with the interpreter; an array's first element
    frames: int  # how many the interpreter had on its stack
    resume: int | None  # the position after _RUN

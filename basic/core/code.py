"""Compiled code, as the run loop sees it. `basic.compiler` provides it."""

from __future__ import annotations

from collections.abc import Callable
from typing import Protocol

from basic.core.syntax import Spelling
from basic.core.variables import Name, Reference

Block = Callable[[], int]  # runs some statements, and gives the position to go on from


class Blocks(Protocol):
    joined: set[int]  # the statements after THEN, before which a slice may not end

    def __getitem__(self, position: int, /) -> Block: ...


class Code(Protocol):
    def blocks(self, single: bool = False) -> Blocks:
        """Those for the dialect's present mode. With `single`, each is one statement."""

    def forget(self) -> None:
        """The program has changed."""

    def forget_direct(self) -> None:
        """There is a new direct statement."""

    def rewrite_line(self, index: int, before: bytes, after: bytes) -> None:
        """A POKE has changed the tokens of this line."""


class CompiledVariables(Protocol):
    """The variables of a program that an extension has compiled, for a debugger."""

    def name(self, spelling: Spelling) -> Name: ...

    def simple(self) -> list[Name]: ...

    def arrays(self) -> dict[Name, tuple[int, ...]]:
        """Each with its sizes."""

    def __getitem__(self, reference: Reference) -> float | bytes: ...

    def __setitem__(self, reference: Reference, value: float | bytes) -> None:
        """It raises Type mismatch."""

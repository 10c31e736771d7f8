"""Work that outlasts a statement boundary: waiting for a key, for a voice, for machine code."""

from __future__ import annotations

from abc import ABC, abstractmethod
from enum import Enum, auto
from typing import Any, ClassVar, Generic, TypeVar

Basic = TypeVar("Basic")


class Progress(Enum):
    DONE = auto()
    BUSY = auto()  # it has used time and wants more
    BLOCKED = auto()  # nothing will change before the next interrupt or key


class Task(ABC, Generic[Basic]):
    """Subclasses are dataclasses of plain values, so that a snapshot can hold one half done."""

    gives: ClassVar[Any] = None  # for a function: the annotation of what it leaves in `basic.result`
    wants_key: ClassVar[bool] = False  # when blocked, only the keyboard can help it
    breakable: ClassVar[bool] = True  # the interpreter watches the Stop key for it

    @abstractmethod
    def step(self, basic: Basic) -> Progress:
        """Go on, until `clock.due` at the latest. Being blocked must cost no time and change nothing."""

    def abandon(self, basic: Basic) -> None:
        """The Stop key has ended it."""

"""All that the core asks of a dialect: its numbers, its messages, and where the languages differ."""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections.abc import Hashable
from typing import Any, ClassVar

from basic.core.costs import Costs
from basic.core.errors import Fault
from basic.core.pointers import Pointers
from basic.core.syntax import Syntax
from basic.core.words import Type


class Dialect(ABC):
    syntax: ClassVar[Syntax]
    costs: ClassVar[Costs]
    pointers: ClassVar[Pointers]
    reply_item: ClassVar[re.Pattern[bytes]]
    redo_message: ClassVar[bytes]
    extra_message: ClassVar[bytes]
    parameters_are_global: ClassVar[bool]  # a user function's parameter is an ordinary variable meanwhile
    empty_reply_ends_input: ClassVar[bool] = False  # even the further reply that ?? asks for

    @abstractmethod
    def check_events(self) -> bool:
        """Between statements: act on the Stop key and on traps. True while the program is paused."""

    @abstractmethod
    def enter(self, typed: bytes) -> None:
        """Store or run a line from the prompt."""

    @abstractmethod
    def read_reply(self) -> bytes | None:
        """A reply to INPUT, once it has been entered. Abandoning it stops the program."""

    def question(self, further: bool) -> bytes:
        """What INPUT asks with. It asks `further` when a reply has too few items."""
        return b"?? " if further else b"? "

    def check_redo(self) -> None:  # noqa: B027
        """A reply has a bad item. Raise, if that is an error and not a reason to ask again."""

    def ignore_extra(self) -> None:
        """A reply has too many items."""
        self.print(self.extra_message)

    @abstractmethod
    def ready(self) -> None:
        """Return to direct mode."""

    @abstractmethod
    def halt(self, broken: bool) -> None:
        """END, or STOP."""

    @abstractmethod
    def fail(self, fault: Fault | int) -> None:
        """Trap or report an error in the statement at `current`."""

    @abstractmethod
    def give_up(self, reason: str) -> None:
        """Stop, because the program wants something that is not provided."""

    @abstractmethod
    def print(self, text: bytes) -> None:
        """Send this to where PRINT now goes."""

    @abstractmethod
    def mode(self) -> Hashable:
        """All that compiled code depends on, besides the program."""

    @abstractmethod
    def type_of(self, letters: str, suffix: str) -> Type: ...

    @abstractmethod
    def convert(self, number: Any, kind: Type) -> Any:
        """A number as a variable of this type holds it."""

    @abstractmethod
    def read_number(self, text: bytes, at: int) -> tuple[Any, int]:
        """The number that starts here in DATA or in a reply, and where it ends."""

    @abstractmethod
    def bad_data(self, position: int) -> Fault:
        """The error for the DATA item here, which READ cannot use."""

    @abstractmethod
    def program_limit(self) -> int:
        """The highest address that the program may reach."""

    @abstractmethod
    def make_room(self, strend: int) -> None:
        """Raise Out of memory unless the variables can grow to this address."""

    def has_slow_interval(self) -> bool:
        """Whether a subroutine of the program's is called by the clock, at most once a second."""
        return False

    @abstractmethod
    def flush_files(self) -> None:
        """Give the drives what has been written to files that are still open."""

    def trace(self, number: int) -> None:
        self.print(b"[%d]" % number)

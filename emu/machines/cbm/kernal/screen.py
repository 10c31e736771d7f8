"""The text screen, as the console and the editor use it.

The machines differ in how they link rows into logical lines, and so in every move of the cursor. All the
state is in RAM, where programs POKE it.
"""

from __future__ import annotations

from abc import ABC, abstractmethod

BLANK = 0x20


class Screen(ABC):
    @abstractmethod
    def reset(self) -> None:
        """Its part of CINT."""

    @abstractmethod
    def codes(self) -> bytes | bytearray:
        """The screen codes of all the rows."""

    # Characters

    @abstractmethod
    def room(self) -> int:
        """How many characters can go side by side from the cursor on, with nothing else happening."""

    @abstractmethod
    def put_run(self, codes: bytes) -> None:
        """Show screen codes for which there is `room`, and step past them."""

    @abstractmethod
    def put(self, code: int) -> None:
        """Show any one screen code, and step past it."""

    @abstractmethod
    def skip_columns(self, count: int) -> int:
        """Do as many of these moves to the right as do nothing else, and say how many those were."""

    @abstractmethod
    def skip_rows(self, count: int) -> int:
        """Likewise down."""

    # Control codes

    @abstractmethod
    def plot(self, column: int, row: int) -> None: ...

    @abstractmethod
    def home(self) -> None: ...

    @abstractmethod
    def clear(self) -> None: ...

    @abstractmethod
    def new_line(self) -> None: ...

    @abstractmethod
    def up(self) -> None: ...

    @abstractmethod
    def down(self) -> None: ...

    @abstractmethod
    def left(self) -> object: ...

    @abstractmethod
    def right(self) -> None: ...

    @abstractmethod
    def delete(self) -> None: ...

    @abstractmethod
    def insert(self) -> None: ...

    # Reading a line

    @abstractmethod
    def show_cursor(self) -> None: ...

    @abstractmethod
    def hide_cursor(self) -> None:
        """A key has come."""

    @abstractmethod
    def enter_line(self) -> None:
        """Find where the line ends, put the cursor where it begins, and set CRSW."""

    @abstractmethod
    def enter_rest(self) -> None:
        """Likewise for the screen as a file: the line starts at the cursor, and has its trailing blanks."""

    @abstractmethod
    def take(self) -> int | None:
        """The screen code under the cursor, which moves on. None at the end of the entered line."""

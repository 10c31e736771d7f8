"""Why a file cannot be used."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple


class Cause(NamedTuple):
    """`row` and `column` count from 1, and are None unless a place in a text is at fault."""

    text: str  # without a full stop. Unless there is a column, it names any row itself
    row: int | None = None
    column: int | None = None
    file: str = ""  # an included one

    def __str__(self) -> str:
        place = f"{self.file}, " * bool(self.file) + f"line {self.row}, column {self.column}: "
        return place * bool(self.column) + self.text

    @property
    def sentence(self) -> str:
        return self.text + "." * (not self.text.endswith("?"))


class LoadError(Exception):
    """A file cannot be used. The message is one sentence for each cause, which names the file."""

    def __init__(self, message: str, *causes: Cause) -> None:
        super().__init__(message)
        self.causes = causes or (Cause(message.removesuffix(".")),)


class FormatError(Exception):
    """What a reader or a writer raises. It does not know the file's name, which `LoadError` adds."""

    def __init__(self, text: str, row: int | None = None, column: int | None = None) -> None:
        self.cause = Cause(text, row, column)
        super().__init__(str(self.cause))


class NotAProgramError(FormatError):
    """The file is sound, as far as anyone can tell, but is something else. A search passes over it."""


class ForeignError(NotAProgramError):
    """It is a program for a machine that Tenliner lacks."""


class CharacterError(ValueError):
    """A character or an escape cannot be typed. `index` is its place in the line."""

    def __init__(self, cause: object, index: int) -> None:
        super().__init__(str(cause))
        self.index = index


@contextmanager
def naming(path: object, verb: str = "used") -> Iterator[None]:
    """Turn whatever goes wrong with this file into a `LoadError`."""
    try:
        yield
    except FormatError as error:
        cause = error.cause
    except IsADirectoryError:
        cause = Cause("it is a folder")
    except OSError as error:
        cause = Cause((error.strerror or str(error)).lower())
    else:
        return
    raise LoadError(f"{path} cannot be {verb}: {cause}.", cause) from None

"""Why a file cannot be used."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager


class _PlacedError(Exception):
    """`row` and `column` count from 1, and are None unless a place in a listing is at fault."""

    def __init__(self, message: str, row: int | None = None, column: int | None = None) -> None:
        super().__init__(message)
        self.row = row
        self.column = column


class LoadError(_PlacedError):
    """A file cannot be used. The message is one sentence that names the file and the cause."""


class FormatError(_PlacedError):
    """What a reader or a writer raises. It does not know the file's name, which `LoadError` adds."""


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
        raise LoadError(f"{path} cannot be {verb}: {error}.", error.row, error.column) from None
    except IsADirectoryError:
        raise LoadError(f"{path} cannot be {verb}: it is a folder.") from None
    except OSError as error:
        raise LoadError(f"{path} cannot be {verb}: {(error.strerror or str(error)).lower()}.") from None

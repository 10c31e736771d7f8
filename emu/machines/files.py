"""What is particular to a machine's files.

Every machine's is consulted to tell whose a file is, so whatever needs the dialect's tokenizer is kept in
its `Notation`, which is imported only when it is used.
"""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple
from urllib.parse import unquote_to_bytes

from basic.core.storage import Kind
from emu.media.volume import Format

if TYPE_CHECKING:
    from emu.machines.notation import Notation

_UNSAFE = rb"""(?x) [^A-Z0-9 !#$&'()+.@^_{}~-] | ^\. | [. ]\Z
    | ^(?=(?:CON|PRN|AUX|NUL|COM\d|LPT\d)[ ]*(?:\.|\Z)).  # the names of devices, on Windows"""


@dataclass(frozen=True)
class Clues:
    """What shows that a listing is for one machine. The patterns are regular expressions."""

    title: str
    names: str  # by which people call it, in lower case
    statements: str = ""  # how its own statements start, in any case
    words: str = ""  # what else its code has, in any case
    spellings: str = ""  # and where case matters
    in_strings: str = ""
    unless: str = ""  # what in its code makes all these count for nothing
    addresses: Mapping[range, int] = field(default_factory=dict)  # that it POKEs, and how telling each is
    lower_case: bool = False  # its listings mostly are


class Capacity(NamedTuple):
    """Of a blank disk. A run may add no more than that to a folder."""

    block_size: int
    blocks: int
    files: int


class Naming(ABC):
    """The names by which a machine sees a folder's files.

    Its capitals are the host's small letters. A character that is not safe in a file name on every host is
    written %XX, so no name can hold a separator, and none can be "." or "..".
    """

    @abstractmethod
    def seen_as(self, host: str) -> tuple[bytes, Kind | None]:
        """The name may not yet be one that `fits`."""

    @abstractmethod
    def fits(self, name: bytes) -> bool: ...

    @abstractmethod
    def alias(self, name: bytes, number: int) -> bytes:
        """For a name that does not fit, or is taken."""

    @abstractmethod
    def host_name(self, name: bytes, kind: Kind | None) -> str: ...

    @abstractmethod
    def also_answers(self, host: str, name: bytes) -> bool:
        """Whether reading this name, which is not in the directory, is to find this file."""

    def renamed(self, host: str, name: bytes) -> str:
        return self.host_name(name, self.seen_as(host)[1])

    @staticmethod
    def escaped(name: bytes) -> str:
        return re.sub(_UNSAFE, lambda found: b"%%%02X" % found[0][0], name).decode().lower()

    @staticmethod
    def unescaped(host: str) -> bytes:
        return unquote_to_bytes(re.sub(r'[^ -~]|[",:*?]', "_", host).upper())


@dataclass(frozen=True)
class Files:
    images: tuple[Format, ...]  # the usual disk and the usual tape come first
    tokenised: str  # the extension of a program as it lies in memory, which loses nothing
    is_tokenised: Callable[[bytes], bool]  # whether a file starts as one of those does
    notation: Callable[[], Notation]
    clues: Clues
    relatives: tuple[Clues, ...]  # machines that Tenliner lacks, whose programs look like this one's
    naming: Naming
    capacity: Capacity

    def format_of(self, data: bytes) -> Format | None:
        return next((each for each in self.images if each.recognises(data)), None)

    def format_for(self, extension: str) -> Format | None:
        """The one that is written under this extension."""
        return next((each for each in self.images if each.extension == extension and each.is_written), None)

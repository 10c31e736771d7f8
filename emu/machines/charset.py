"""A machine's character codes and Unicode."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple


class Charset(NamedTuple):
    encode: Callable[[str], bytes]  # as keystrokes. A ValueError names a character that has no code.
    decode: Callable[[bytes], str]  # control codes stay as they are
    glyphs: Sequence[str]  # what each shape of the font stands for, in the order of `Machine.characters`

"""Programs and keystrokes as Unicode, for the terminal, the clipboard and the authoring tools."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from emu import models

if TYPE_CHECKING:
    from emu.machines.notation import Notation


def notation(machine: str) -> Notation:
    return models.named(machine).files().notation()


def as_text(machine: str, stored: bytes, charset: str = "") -> str:
    """A program's listing, which loads as the same bytes."""
    from emu.machines.notation import Program

    return notation(machine).text(Program(stored, charset=charset))


def keystrokes(machine: str, text: str) -> bytes:
    """Pasted text as keys, read as a listing is. A character or an escape with no key is a ValueError."""
    text = re.sub(r"\r\n?", "\n", text.removeprefix("\ufeff")).replace("\t", " ")
    return notation(machine).keystrokes(text)


def shown(machine: str, codes: bytes) -> str:
    return notation(machine).shown(codes)

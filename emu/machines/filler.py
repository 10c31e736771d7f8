"""What stands in a ROM's place where the real one holds code."""

from __future__ import annotations

from hashlib import shake_128


def filler(area: range) -> bytes:
    """Listings read the ROM's code as random numbers, or show it as a picture. Zeros would not do."""
    return shake_128(area.start.to_bytes(2, "little")).digest(len(area))

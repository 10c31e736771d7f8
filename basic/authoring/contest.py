"""The BASIC 10Liner contest's categories."""

from __future__ import annotations

from collections.abc import Collection

MOST_LINES = 10

# The characters that each allows in a line, from the tightest
CATEGORIES = {"PUR-80": 80, "PUR-120": 120, "EXTREM-256": 256, "SCHAU": 256, "PLUS": 256}
GAMES: tuple[str, ...] = ("PUR-80", "PUR-120", "EXTREM-256")
PLAIN = "PUR-80"  # it allows only the BASIC that the machine was sold with


def category_named(name: str) -> str:
    """The organiser's spelling, for one in any case and with or without its hyphen."""
    plain = name.upper().replace("-", "").replace("EXTREME", "EXTREM")
    for category in CATEGORIES:
        if plain == category.replace("-", ""):
            return category
    raise ValueError(f"there is no category called {name}: choose from {', '.join(CATEGORIES)}")


def fits(lengths: Collection[int], limit: int) -> bool:
    return len(lengths) <= MOST_LINES and max(lengths, default=0) <= limit


def room(lengths: Collection[int], limit: int) -> int:
    """The characters that are still free, in the lines that there are and in those not yet used."""
    return MOST_LINES * limit - sum(lengths)

"""The bundled programs. `shelf.toml` describes them."""

from __future__ import annotations

import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

FOLDER = Path(__file__).parent


@dataclass(frozen=True)
class Bundled:
    name: str
    machine: str
    title: str
    description: str
    controls: str
    pose: str  # the `--type` text that leads to its picture

    @property
    def path(self) -> Path:
        source = FOLDER / f"{self.name}.ten"
        return source if source.exists() else source.with_suffix(".bas")

    @property
    def picture(self) -> Path:
        return FOLDER / "pictures" / f"{self.name}.png"


@cache
def shelf() -> dict[str, Bundled]:
    entries = tomllib.loads((FOLDER / "shelf.toml").read_text(encoding="utf-8"))
    return {name: Bundled(name, **entry) for name, entry in entries.items()}

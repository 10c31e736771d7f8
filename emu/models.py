"""The registry of machines. Adding one takes a package in `emu.machines`, and its name here."""

from __future__ import annotations

from importlib import import_module

from emu.machines.model import Model

# A file that would suit several is given to the first of them.
NAMES = (
    "msx",
    "plus4",
    "c64",
    "vic20",
)


def everything() -> list[Model]:
    return [named(name) for name in NAMES]


def named(name: str) -> Model:
    """The model with this name or alias."""
    if name in NAMES:
        model: Model = import_module(f"emu.machines.{name}.model").MODEL
        return model
    for model in everything():
        if name in model.aliases:
            return model
    raise ValueError(f"there is no machine called {name!r}: choose {' or '.join(map(repr, NAMES))}")

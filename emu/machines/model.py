"""A model: the description of one kind of machine. Whoever needs to know about a machine asks its model."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from emu.machines.machine import Machine, Setup

if TYPE_CHECKING:
    from basic.authoring.dialect import Dialect
    from emu.machines.files import Files
    from emu.machines.keys import Keys
    from emu.machines.state import State


@dataclass(frozen=True, eq=False)
class Model:
    """Each part is a function that imports it, so that a run imports only what it uses."""

    name: str
    title: str
    short_title: str

    build: Callable[[Setup], Machine]
    keys: Callable[[], Keys]
    files: Callable[[], Files]
    dialect: Callable[[], Dialect]  # as check and pack see it
    state: Callable[[], State]  # what a snapshot holds

    ram_sizes: tuple[int, ...] = ()  # what `Setup.ram` may be, the usual one first
    aliases: Mapping[str, int] = field(default_factory=dict)  # other names, each for one of those sizes
    has_disk_basic: bool = False

    def setup(self, name: str, ntsc: bool = False, ram: int | None = None, disk_basic: bool = False) -> Setup:
        """The choices for a machine that was asked for by this name. A ValueError says which it lacks."""
        sizes = [self.aliases[name]] if name in self.aliases else self.ram_sizes
        if ram is not None and ram not in sizes:
            choice = f"it can be {' or '.join(map(str, sizes))}" if sizes else "it has one size"
            title = name.upper() if name in self.aliases else self.title
            raise ValueError(f"the memory of the {title} cannot be {ram} KB: {choice}")
        if disk_basic and not self.has_disk_basic:
            raise ValueError(f"the {self.title} has no Disk BASIC")
        return Setup(ntsc, next(iter(sizes), None) if ram is None else ram, disk_basic)

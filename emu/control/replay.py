"""A whole run, as a small text file: how it started, and then one event to a line.

Version 2 added the lines `ram` and `disk-basic`, which are left out when they do not apply.
"""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import cast

from emu import models
from emu.control.events import Action, Event
from emu.machines.machine import Setup
from emu.media.errors import LoadError

HEADER = "tenliner replay"
VERSION = 2
LARGEST = 1 << 24  # bytes

_START = (
    r"machine (?P<machine>\w+)\nvideo (?P<video>pal|ntsc)\n(?:ram (?P<ram>\d{1,4})\n)?(?P<disk>disk-basic\n)?"
    r"program (?P<program>\w+)\nseed (?P<seed>\d{1,9})\n"
)
_EVENT = (
    r"(\d{1,18}) (?:(press|release) (\S+)|(type|enter) ((?:[0-9a-f]{2})+)"
    r"|(repeat) (own|off|once)|(wait|forget))"
)


@dataclass
class Replay:
    machine: str
    setup: Setup
    program: str  # a checksum, or "none"
    seed: int
    events: list[Event]
    name: str = "That"  # for messages

    def to_bytes(self) -> bytes:
        ntsc, ram, disk_basic = self.setup
        lines = [f"{HEADER} {VERSION}", f"machine {self.machine}", f"video {'ntsc' if ntsc else 'pal'}"]
        lines += [f"ram {ram}"] * (ram is not None) + ["disk-basic"] * disk_basic
        lines += [f"program {self.program}", f"seed {self.seed}"]
        lines += [f"{time} {action} {detail}".rstrip() for time, action, detail in self.events]
        return "\n".join([*lines, ""]).encode()


def read(data: bytes, name: str) -> Replay:
    header, *lines = [" ".join(line.split()) for line in data.decode("utf-8-sig", "replace").split("\n")]
    if not header.startswith(HEADER):
        raise LoadError(f"{name} is not a replay.")
    if header not in (f"{HEADER} {version}" for version in range(1, VERSION + 1)):
        raise LoadError(f"{name} is a replay from a later version of Tenliner.")
    start = re.match(_START, "\n".join([*lines, ""]))
    if not start or len(data) >= LARGEST:
        raise LoadError(f"{name} is a damaged replay.")
    try:
        model = models.named(start["machine"])
        ram = int(start["ram"]) if start["ram"] else None
        setup = model.setup(model.name, start["video"] == "ntsc", ram, bool(start["disk"]))
        first = start[0].count("\n")
        events = [
            _event(line, row, model.keys().names)
            for row, line in enumerate(lines, 2)
            if row > first + 1 and line
        ]
    except ValueError as error:
        raise LoadError(f"{name} is a damaged replay: {error}.") from None
    events.sort(key=lambda event: event.time)
    return Replay(model.name, setup, start["program"], int(start["seed"]), events, name)


def _event(line: str, row: int, keys: frozenset[str]) -> Event:
    if not (found := re.fullmatch(_EVENT, line)):
        raise ValueError(f"line {row} is not an event")
    time, action, *detail = filter(None, found.groups())
    if action in ("press", "release") and detail[0] not in keys:
        raise ValueError(f"there is no key {detail[0]!r}")
    return Event(int(time), cast(Action, action), *detail)

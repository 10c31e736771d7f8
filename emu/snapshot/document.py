"""Taking a snapshot, and putting one back."""

from __future__ import annotations

import json
import zlib
from collections import deque
from dataclasses import dataclass
from operator import attrgetter
from typing import Any

from basic.core.memory import set_word
from emu import models
from emu.machines.machine import Machine, Setup
from emu.machines.model import Model
from emu.media.errors import LoadError
from emu.snapshot import LARGEST, MAGIC, VERSION
from emu.snapshot.values import Values


def take(machine: Machine, model: Model) -> bytes:
    variables, state = machine.basic.variables, model.state()
    values = Values(state.classes, variables)
    document = {
        "machine": model.name,
        **machine.setup._asdict(),
        "state": {key: values.to_json(attrgetter(path)(machine)) for key, path in state.attributes.items()},
        "tables": [variables.start, variables.middle, variables.end],
        "variables": values.to_json([variable.value for variable in variables.variable_table]),
        "arrays": values.to_json([array.values for array in variables.array_table]),
    }
    return b"%b%d\n" % (MAGIC, VERSION) + zlib.compress(json.dumps(document).encode(), 1)


@dataclass
class Snapshot:
    model: Model
    setup: Setup
    version: int
    document: dict[str, Any]
    subject: str  # of a sentence about it

    def put_into(self, machine: Machine) -> None:
        """The machine must be new."""
        state = self.model.state()
        try:
            if state.migrate and self.version < VERSION:
                state.migrate(self.version, self.document["state"])
            values = Values(state.classes, machine.basic.variables)
            for key, data in self.document["state"].items():
                _set(machine, state.attributes[key], values.from_json(data))
            machine.restored()
            self._put_variables(machine, values)
        except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError):
            raise LoadError(f"{self.subject} is damaged.") from None

    def _put_variables(self, machine: Machine, values: Values) -> None:
        """Their names and sizes are read from RAM, and their values from the snapshot."""
        basic, ram = machine.basic, bytes(machine.ram)
        start, middle, end = self.document["tables"]
        basic.program.index()
        basic.code.forget()
        set_word(machine.ram, basic.pointers.vartab, start)
        basic.mirror.read_tables(middle, end)
        machine.ram[:] = ram
        for variable, value in zip(basic.variables.variable_table, self.document["variables"], strict=False):
            variable.value = values.from_json(value)
        for array, elements in zip(basic.variables.array_table, self.document["arrays"], strict=False):
            array.values = values.from_json(elements)


def _set(machine: Machine, path: str, value: Any) -> None:
    """Memories and lists are filled in place, because several parts share them."""
    owner_path, _, name = path.rpartition(".")
    owner = attrgetter(owner_path)(machine) if owner_path else machine
    present = getattr(owner, name)
    if isinstance(present, bytearray) and present and len(value) != len(present):
        raise ValueError(path)
    if isinstance(present, bytearray | list | deque):
        present.clear()
        present.extend(value)
    else:
        setattr(owner, name, value)


def read(data: bytes, name: str = "") -> Snapshot:
    subject = f"The snapshot {name}" if name else "The snapshot"
    header, _, packed = bytes(data).partition(b"\n")
    if not header.startswith(MAGIC):
        raise LoadError(f"{name or 'That'} is not a snapshot.")
    versions = {b"%b%d" % (MAGIC, version): version for version in range(1, VERSION + 1)}
    if header not in versions:
        raise LoadError(f"{subject} is from a later version of Tenliner.")
    try:
        unpacker = zlib.decompressobj()
        document = json.loads(unpacker.decompress(packed, LARGEST))
        if unpacker.eof:
            model = models.named(document["machine"])
            choices = bool(document["ntsc"]), document.get("ram"), bool(document.get("disk_basic"))
            return Snapshot(model, model.setup(model.name, *choices), versions[header], document, subject)
    except (zlib.error, LookupError, RecursionError, TypeError, ValueError):
        pass
    raise LoadError(f"{subject} is damaged.")

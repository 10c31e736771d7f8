"""The C64, as the rest of Tenliner knows it."""

from importlib import import_module

from emu.machines.model import Model

MODEL = Model(
    name="c64",
    title="Commodore 64",
    short_title="C64",
    build=lambda setup: import_module("emu.machines.c64.system").C64(setup),
    keys=lambda: import_module("emu.machines.c64.keys").KEYS,
    files=lambda: import_module("emu.machines.c64.files").FILES,
    dialect=lambda: import_module("basic.cbm.v2.authoring").C64,
    state=lambda: import_module("emu.machines.c64.state").STATE,
)

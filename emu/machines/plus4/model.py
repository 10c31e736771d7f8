"""The Plus/4, as the rest of Tenliner knows it."""

from importlib import import_module

from emu.machines.model import Model

MODEL = Model(
    name="plus4",
    title="Commodore Plus/4",
    short_title="Plus/4",
    build=lambda setup: import_module("emu.machines.plus4.system").Plus4(setup),
    keys=lambda: import_module("emu.machines.plus4.keys").KEYS,
    files=lambda: import_module("emu.machines.plus4.files").FILES,
    dialect=lambda: import_module("basic.cbm.v35.authoring").DIALECT,
    state=lambda: import_module("emu.machines.plus4.state").STATE,
    ram_sizes=(64, 16),
    aliases={"c16": 16},
)

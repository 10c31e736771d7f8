"""The VIC-20, as the rest of Tenliner knows it."""

from importlib import import_module

from emu.machines.model import Model

MODEL = Model(
    name="vic20",
    title="Commodore VIC-20",
    short_title="VIC-20",
    build=lambda setup: import_module("emu.machines.vic20.system").Vic20(setup),
    keys=lambda: import_module("emu.machines.vic20.keys").KEYS,
    files=lambda: import_module("emu.machines.vic20.files").FILES,
    dialect=lambda: import_module("basic.cbm.v2.authoring").VIC20,
    state=lambda: import_module("emu.machines.vic20.state").STATE,
    ram_sizes=(0, 3, 8, 16, 24),  # of the expansion
)

"""The MSX, as the rest of Tenliner knows it."""

from importlib import import_module

from emu.machines.model import Model

MODEL = Model(
    name="msx",
    title="MSX",
    short_title="MSX",
    build=lambda setup: import_module("emu.machines.msx.system").Msx(setup),
    keys=lambda: import_module("emu.machines.msx.keys").KEYS,
    files=lambda: import_module("emu.machines.msx.files").FILES,
    dialect=lambda: import_module("basic.msx.authoring").DIALECT,
    state=lambda: import_module("emu.machines.msx.state").STATE,
    has_disk_basic=True,
)

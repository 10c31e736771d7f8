"""Files as users bring them. A machine is named as `emu.models` names it.

`opening` takes a path, a zip or some bytes to `choice`, which finds the program, with `guess` to tell its
machine. The machine's `Notation` reads it. `saving` is the way back.
"""

from emu.loading.choice import Choice
from emu.loading.opening import choose, install, machine_of_image, named_files, open_volume, read
from emu.loading.saving import TEXT_EXTENSIONS, Written, formats, save, save_typed, write
from emu.loading.text import as_text, keystrokes, notation, shown
from emu.media.errors import LoadError

__all__ = [
    "TEXT_EXTENSIONS",
    "Choice",
    "LoadError",
    "Written",
    "as_text",
    "choose",
    "formats",
    "install",
    "keystrokes",
    "machine_of_image",
    "named_files",
    "notation",
    "open_volume",
    "read",
    "save",
    "save_typed",
    "shown",
    "write",
]

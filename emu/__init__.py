"""8-bit home computers that need no ROMs. What is exported here is the whole public API."""

from emu.computer import Computer
from emu.loading.source import detect
from emu.media.errors import LoadError

__all__ = ["Computer", "LoadError", "detect"]

"""The VIC-20's keys, for the front ends."""

from emu.machines.cbm.classic.keys import for_front_ends
from emu.machines.vic20.layout import LAYOUT

KEYS = for_front_ends(LAYOUT, joysticks=(1,))

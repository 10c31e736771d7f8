"""The C64's keys, for the front ends."""

from emu.machines.c64.layout import LAYOUT
from emu.machines.cbm.classic.keys import for_front_ends

KEYS = for_front_ends(LAYOUT, joysticks=(2, 1))

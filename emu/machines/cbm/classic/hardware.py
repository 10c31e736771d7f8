"""What the VIC-20's and the C64's KERNAL needs besides: colour RAM, and a timer for its interrupt."""

from __future__ import annotations

from abc import abstractmethod

from emu.machines.cbm.hardware import Hardware


class ClassicHardware(Hardware):
    colour_ram: bytearray  # 1 KB of four-bit colours
    watches_memory = False

    # What the KERNAL's test of memory finds.
    memory: range  # for BASIC
    screen: int  # the address of screen memory

    @abstractmethod
    def reset_video(self, screen: int) -> None:
        """Set up the video chip, as CINT leaves it for a screen at this address."""

    def before_printing(self) -> None:
        """The editor is about to change the screen, or while `watches_memory`, a POKE to change the RAM."""

    @abstractmethod
    def only_timer_interrupts(self) -> bool:
        """Whether no source is enabled but the KERNAL's timer, which may be stopped or masked."""

    @abstractmethod
    def timer_requests(self, after: int, until: int) -> int:
        """How many that timer makes later than `after`, up to and including `until`."""

    @abstractmethod
    def acknowledge_timer(self, time: int) -> None:
        """Clear its request, as the KERNAL's handler does last."""

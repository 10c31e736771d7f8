"""The interrupt of the VIC-20 and the C64: a timer's, which also blinks the cursor."""

from __future__ import annotations

from emu.machines.cbm.classic.hardware import ClassicHardware
from emu.machines.cbm.classic.screen import LinkedScreen
from emu.machines.cbm.classic.workarea import AREA, BLNON, BLNSW, GDCOL
from emu.machines.cbm.kernal.edition import CINV
from emu.machines.cbm.kernal.interrupts import NEVER, Interrupts
from emu.machines.cbm.kernal.keyboard import BUFFER_SIZE, Keyboard


class TimerInterrupts(Interrupts):
    variables = (
        *(AREA.stkey, AREA.lstx, AREA.sfdx, AREA.mode, GDCOL),
        *range(AREA.time, AREA.time + 3),
        *range(BLNSW, BLNON + 1),
        *range(AREA.keyd, AREA.keyd + BUFFER_SIZE),
        *range(AREA.xmax, AREA.lstshf + 1),
    )
    deadline_variables = (BLNSW,)
    vectors = (CINV, AREA.keylog)

    hardware: ClassicHardware

    def __init__(self, keyboard: Keyboard, screen: LinkedScreen) -> None:
        super().__init__(screen.hardware, keyboard, screen.kernal)
        self.screen = screen

    def serve(self, time: int) -> None:
        hardware = self.hardware
        ticks = 1 + hardware.timer_requests(self.due, time)
        hardware.acknowledge_timer(time)
        self.due = hardware.next_interrupt(time) or NEVER
        self.count_jiffies(ticks)
        self.screen.blink(ticks)
        self.keyboard.scan(ticks)

    def next_deadline(self) -> int | None:
        return self.due if self.keyboard.active and self.due != NEVER else None

    def affects(self, address: int) -> bool:
        return self.keyboard.active or address >> 8 == self.kernal.io_base >> 8

    def resume(self, time: int) -> bool:
        self.due = self.hardware.next_interrupt(time) or NEVER
        return self.hardware.only_timer_interrupts()

    def restore_source(self) -> None:
        if not self.hardware.only_timer_interrupts():
            self.hardware.reset_video(self.ram[AREA.hibase] << 8)
        self.hardware.reset()

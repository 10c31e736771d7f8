"""The ROM routines that the Plus/4 has besides those of every Commodore."""

from __future__ import annotations

from basic.cbm.v35.graphics.modes import scnclr
from basic.cbm.v35.protocols import TEXT, TedBasic
from basic.cbm.v35.statements.monitor import monitor
from basic.core.memory import word
from emu.chips.mos6502 import CARRY, Registers
from emu.machines.cbm.routines import basic, channels, console, system
from emu.machines.cbm.routines.table import Routines
from emu.machines.plus4.firmware.edition import KERNAL
from emu.machines.plus4.firmware.kernal import Plus4Firmware
from emu.machines.plus4.firmware.workarea import AREA, ITIME, SAVEA, SCBOT, SCLF

at = Routines[Plus4Firmware](basic.at, channels.at, console.at, system.at)

# The interrupt, in the parts that a program's own handler jumps to


@at("SERVE_IRQ")
def _serve_irq(machine: Plus4Firmware, cpu: Registers) -> int | str:
    return word(machine.ram, ITIME) if machine.interrupts.acknowledge() else "LEAVE_IRQ"


@at("TICK")
def _tick(machine: Plus4Firmware, cpu: Registers) -> int | str:
    machine.interrupts.tick()
    return console.after_scan(machine, cpu, "LEAVE_IRQ")


@at("SWITCH_MODE")
def _switch_mode(machine: Plus4Firmware, cpu: Registers) -> None:
    machine.interrupts.switch_mode()


@at("COUNT_FRAME")
def _count_frame(machine: Plus4Firmware, cpu: Registers) -> None:
    machine.interrupts.count_frames(1)


@at("TIME_SOUNDS")
def _time_sounds(machine: Plus4Firmware, cpu: Registers) -> None:
    machine.interrupts.time_sounds(1, machine.clock.time)


@at("POLL_TAPE", "ACIA_IN", "ACIA_OUT")
def _poll_idle_device(machine: Plus4Firmware, cpu: Registers) -> None:
    """Handlers that stand in for the KERNAL's call these, which find nothing to do."""


@at("READ_MATRIX")
def _read_matrix(machine: Plus4Firmware, cpu: Registers) -> None:
    """The keys and the joystick switches on the lines that A selects."""
    switches = machine.hardware.switches
    switches.select = cpu.a
    cpu.give(switches.latch(cpu.a))


# The screen editor


@at("PRIMM")
def _primm(machine: Plus4Firmware, cpu: Registers) -> int:
    """Print the text that follows the call, up to a zero."""
    start = cpu.pull_address(machine.ram) + 1
    text = bytes(machine.ram[start : start + 0x100]).partition(b"\0")[0]
    machine.channels.write(text, own=True)
    return start + len(text) + 1 & 0xFFFF


@at("POINT_AT_CURSOR")
def _point_at_cursor(machine: Plus4Firmware, cpu: Registers) -> None:
    """Listings call it after they have POKEd the cursor's row."""
    cpu.x = machine.ram[AREA.tblx]
    machine.screen.point_at(cpu.x)


@at("POINT_AT_ROW")
def _point_at_row(machine: Plus4Firmware, cpu: Registers) -> None:
    machine.screen.point_at(cpu.x)


@at("CLEAR_ROW")
def _clear_row(machine: Plus4Firmware, cpu: Registers) -> None:
    screen = machine.screen
    screen.link(cpu.x, False)
    screen.point_at(cpu.x)
    screen.erase(cpu.x, machine.ram[SCLF])


@at("SCROLL")
def _scroll(machine: Plus4Firmware, cpu: Registers) -> None:
    """Unlike ESC V, it takes the cursor along, and leaves the next character bound for the bottom row."""
    ram = machine.ram
    ram[AREA.tblx] = ram[AREA.tblx] - machine.screen.scroll_up() & 0xFF
    machine.screen.point_at(ram[SCBOT])


@at("FULL_WINDOW")
def _full_window(machine: Plus4Firmware, cpu: Registers) -> None:
    machine.screen.reset_window()


@at("ESCAPE")
def _escape(machine: Plus4Firmware, cpu: Registers) -> None:
    machine.console.escape(cpu.a)


@at(*(name for name in KERNAL.entries if name.startswith("ESC_")))
def _one_escape(machine: Plus4Firmware, cpu: Registers) -> None:
    machine.console.escape(ord(KERNAL.name_at[cpu.pc][-1]))


# The monitor's helpers


@at("PRINT_WORD")
def _print_word(machine: Plus4Firmware, cpu: Registers) -> None:
    machine.channels.write(b"%02X%02X " % (cpu.x, cpu.a))


@at("PRINT_BYTE")
def _print_byte(machine: Plus4Firmware, cpu: Registers) -> None:
    machine.channels.write(b"%02X" % cpu.a)


@at("PRINT_SPACE", "PRINT_RETURN")
def _print_gap(machine: Plus4Firmware, cpu: Registers) -> None:
    cpu.give(ord(" " if cpu.pc == KERNAL.entries["PRINT_SPACE"] else "\r"))
    machine.channels.write(bytes((cpu.a,)))


@at("SAVE_REGISTERS")
def _save_registers(machine: Plus4Firmware, cpu: Registers) -> None:
    machine.ram[SAVEA : SAVEA + 3] = cpu.a, cpu.y, cpu.x


@at("RECALL_REGISTERS")
def _recall_registers(machine: Plus4Firmware, cpu: Registers) -> None:
    cpu.a, cpu.y, cpu.x = machine.ram[SAVEA : SAVEA + 3]


# BASIC 3.5's own


@at("FETCH")
def _fetch(machine: Plus4Firmware, cpu: Registers) -> None:
    """The byte of RAM that the zero-page pointer at A, plus Y, leads to."""
    address, carry = word(machine.ram, cpu.a) + cpu.y & 0xFFFF, cpu.carry
    cpu.give(machine.peek(address))
    cpu.flag(CARRY, carry)


def _basic(machine: Plus4Firmware) -> TedBasic:
    assert isinstance(machine.basic, TedBasic)
    return machine.basic


@at("SCNCLR")
def _scnclr(machine: Plus4Firmware, cpu: Registers) -> None:
    scnclr(_basic(machine))


@at("TEXT_MODE")
def _text_mode(machine: Plus4Firmware, cpu: Registers) -> None:
    _basic(machine).graphics.show(TEXT)


@at.leaving("MONITOR")
def _monitor(machine: Plus4Firmware, cpu: Registers) -> None:
    monitor(machine.basic)

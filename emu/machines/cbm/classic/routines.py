"""The ROM routines that the VIC-20 and the C64 have besides those of every Commodore."""

from __future__ import annotations

from basic.cbm.workarea import CURLIN
from basic.core.memory import word
from emu.chips.mos6502 import CARRY, Registers
from emu.machines.cbm.classic.firmware import ClassicFirmware
from emu.machines.cbm.classic.workarea import AREA, BLNCT, LDTB1, NMINV, SAL
from emu.machines.cbm.kernal.console import COLOURS
from emu.machines.cbm.kernal.devices import KEYBOARD, SCREEN
from emu.machines.cbm.processor import Job
from emu.machines.cbm.routines import basic, channels, console, system
from emu.machines.cbm.routines.table import Routines

at = Routines[ClassicFirmware](basic.at, channels.at, console.at, system.at)

_MILLISECOND = 950  # cycles

# The interrupt, in the parts that a program's own handler jumps to


@at("SERVE_IRQ")
def _serve_irq(machine: ClassicFirmware, cpu: Registers) -> str:
    machine.interrupts.count_jiffies(1)
    return "BLINK"


@at("BLINK")
def _blink(machine: ClassicFirmware, cpu: Registers) -> str:
    """Listings point the vector here, so that Run/Stop is never seen. The clock stops too."""
    machine.screen.blink(1)
    return "SCAN_AND_LEAVE"


@at("POLL_TAPE", "SCAN_AND_LEAVE")
def _scan_and_leave(machine: ClassicFirmware, cpu: Registers) -> int | str:
    machine.keyboard.scan()
    return console.after_scan(machine, cpu, "ACKNOWLEDGE")


@at("ACKNOWLEDGE")
def _acknowledge(machine: ClassicFirmware, cpu: Registers) -> str:
    machine.hardware.acknowledge_timer(machine.clock.time)
    return "LEAVE_IRQ"


@at("RTI", "END_OF_IRQ")
def _rti(machine: ClassicFirmware, cpu: Registers) -> int:
    cpu.p = cpu.pull(machine.ram)
    return cpu.pull_address(machine.ram)


# RESTORE and BRK


@at("NMI")
def _nmi(machine: ClassicFirmware, cpu: Registers) -> int:
    return word(machine.ram, NMINV)


@at("SERVE_NMI")
def _serve_nmi(machine: ClassicFirmware, cpu: Registers) -> str:
    machine.keyboard.check_stop()
    if not machine.stop_key_seen():
        return "RTI"
    machine.keyboard.flush()
    return "BREAK"


@at("BREAK")
def _break(machine: ClassicFirmware, cpu: Registers) -> int:
    """Even a handler may leave for BASIC this way, since the vectors no longer lead to it."""
    machine.processor.job, machine.processor.owed = Job.BASIC, 0
    machine.restore_vectors(machine.kernal.vectors)
    machine.reset_chips()
    machine.reset_editor()
    machine.basic.warm_start()
    return cpu.pc


# Setting up


@at("RAMTAS")
def _ramtas(machine: ClassicFirmware, cpu: Registers) -> None:
    machine.reset_memory()


at.leading("RESET_EDITOR", "CINT")


@at("RESET_WITH_INK")
def _reset_with_ink(machine: ClassicFirmware, cpu: Registers) -> None:
    """The end of CINT, which clears the screen for the colour in A."""
    machine.ram[AREA.color] = cpu.a
    machine.screen.clear()


@at("RESET_KEEPING_MEMORY")
def _reset_keeping_memory(machine: ClassicFirmware, cpu: Registers) -> str:
    machine.restore_vectors(machine.kernal.vectors)
    return "RESET_KEEPING_VECTORS"


@at("RESET_KEEPING_VECTORS")
def _reset_keeping_vectors(machine: ClassicFirmware, cpu: Registers) -> str:
    machine.reset_editor()
    return "INIT"


@at("RESET_VIDEO")
def _reset_video(machine: ClassicFirmware, cpu: Registers) -> None:
    machine.ram[AREA.dfltn], machine.ram[AREA.dflto] = KEYBOARD, SCREEN
    machine.hardware.reset_video(machine.hardware.screen)


at.in_turn("RESET_VIDEO_AND_HOME", "RESET_VIDEO", "HOME")


# The screen editor


@at("SETTLE_CURSOR")
def _settle_cursor(machine: ClassicFirmware, cpu: Registers) -> None:
    """Listings call it after they have POKEd the cursor's row and column."""
    machine.clock.now += machine.kernal.costs.PLACE_CURSOR
    machine.screen.settle()
    _leave_next_line(machine, cpu)


def _leave_next_line(machine: ClassicFirmware, cpu: Registers) -> None:
    """SYS keeps the registers, so a PLOT that follows gets these unless the listing sets them again."""
    cpu.x = machine.screen.rows.last(machine.ram[AREA.tblx]) + 1 & 0xFF
    cpu.y = machine.ram[LDTB1 + cpu.x & 0xFF]


@at("SETTLE_AND_READ_CURSOR")
def _settle_and_read_cursor(machine: ClassicFirmware, cpu: Registers) -> None:
    _settle_cursor(machine, cpu)
    cpu.x, cpu.y = machine.ram[AREA.tblx], machine.column


@at("HOME")
def _home(machine: ClassicFirmware, cpu: Registers) -> None:
    machine.ram[AREA.tblx] = machine.ram[AREA.pntr] = 0
    _settle_cursor(machine, cpu)


@at("CLEAR_SCREEN")
def _clear_screen(machine: ClassicFirmware, cpu: Registers) -> None:
    machine.screen.clear()
    _leave_next_line(machine, cpu)
    cpu.flag(CARRY, True)


@at("TAKE_KEY")
def _take_key(machine: ClassicFirmware, cpu: Registers) -> None:
    cpu.give(machine.keyboard.take() or 0)


@at("NEXT_LINE")
def _next_line(machine: ClassicFirmware, cpu: Registers) -> None:
    column = machine.column
    machine.screen.new_line()
    machine.ram[AREA.pntr] = column


@at("ADVANCE")
def _advance(machine: ClassicFirmware, cpu: Registers) -> None:
    machine.screen.advance()


@at("PREVIOUS_LINE")
def _previous_line(machine: ClassicFirmware, cpu: Registers) -> None:
    machine.screen.previous_line()


@at("SCROLL")
def _scroll(machine: ClassicFirmware, cpu: Registers) -> None:
    """The next character is bound for the bottom row, wherever the cursor is."""
    ram = machine.ram
    cpu.x = ram[AREA.tblx] = ram[AREA.tblx] + 1 - machine.screen.rows.scroll_up() & 0xFF
    cpu.flag(CARRY, True)  # so a PLOT that follows it only reads the cursor


@at("OPEN_ROW")
def _open_row(machine: ClassicFirmware, cpu: Registers) -> None:
    """Listings scroll the rows below the cursor down with it."""
    machine.screen.open_row(machine.ram[AREA.tblx])


@at("OPEN_ROW_AT")
def _open_row_at(machine: ClassicFirmware, cpu: Registers) -> None:
    machine.screen.open_row(cpu.x)


@at("SCROLL_DOWN")
def _scroll_down(machine: ClassicFirmware, cpu: Registers) -> None:
    machine.screen.insert_row(machine.ram[machine.kernal.lintmp])


@at("COPY_ROW")
def _copy_row(machine: ClassicFirmware, cpu: Registers) -> None:
    """To the cursor's line, from the row whose page is in A and whose low byte is in SAL."""
    ram, screen = machine.ram, machine.screen
    ram[SAL + 1] = cpu.a & 3 | ram[AREA.hibase]
    screen.cells.copy(word(ram, SAL), screen.line, screen.width)
    machine.clock.now += screen.width * screen.costs.CELL_SCROLLED


@at("POINT_AT_ROW")
def _point_at_row(machine: ClassicFirmware, cpu: Registers) -> None:
    machine.screen.rows.point_at(cpu.x)


@at("POINT_AT_COLOURS")
def _point_at_colours(machine: ClassicFirmware, cpu: Registers) -> None:
    machine.screen.rows.point_at_colours()


@at("CLEAR_ROW")
def _clear_row(machine: ClassicFirmware, cpu: Registers) -> None:
    machine.screen.rows.erase(cpu.x)
    cpu.y = 0xFF


@at("CLEAR_ROW_TO")
def _clear_row_to(machine: ClassicFirmware, cpu: Registers) -> None:
    """Only up to the column in Y."""
    machine.screen.rows.erase_start(cpu.x, cpu.y % 0x80 + 1)


@at("PUT_AND_BLINK")
def _put_and_blink(machine: ClassicFirmware, cpu: Registers) -> str:
    machine.ram[BLNCT] = 2
    return "PUT"


@at("PUT")
def _put(machine: ClassicFirmware, cpu: Registers) -> None:
    """The screen code in A and the colour in X go under the cursor, which stays."""
    machine.screen.cells.write(machine.screen.cell, bytes((cpu.a,)), cpu.x)


@at("SET_COLOUR")
def _set_colour(machine: ClassicFirmware, cpu: Registers) -> None:
    """If A is a colour's control code."""
    if (colour := COLOURS.find(cpu.a, 0, machine.kernal.colours)) >= 0:
        machine.ram[AREA.color] = colour


# Waiting


@at("MILLISECOND")
def _millisecond(machine: ClassicFirmware, cpu: Registers) -> None:
    machine.clock.now += _MILLISECOND * machine.hardware.cycle_nanoseconds // 1000


@at("PAUSE")
def _pause(machine: ClassicFirmware, cpu: Registers) -> str:
    """The C64's wait after it has found a file on tape. Listings call it to wait for Space."""
    cpu.a = cpu.a + 2 + cpu.carry & 0xFF
    return "GO_ON_PAUSING"


@at("GO_ON_PAUSING")
def _go_on_pausing(machine: ClassicFirmware, cpu: Registers) -> str | None:
    """Until a key on the Stop key's line is down, or the clock's middle byte is A."""
    if machine.ram[AREA.stkey] != 0xFF or machine.ram[AREA.time + 1] == cpu.a:
        return None
    _millisecond(machine, cpu)
    return "GO_ON_PAUSING"


# BASIC 2's own


def _through_vector(name: str) -> None:
    at.by_name[f"BASIC_{name}"] = lambda machine, cpu: word(machine.ram, machine.kernal.vector_of[name])


for _name in "CHROUT", "CHRIN", "CHKOUT", "CHKIN", "GETIN":
    _through_vector(_name)


@at("INPRT")
def _print_in_line(machine: ClassicFirmware, cpu: Registers) -> str:
    machine.basic.print(b" IN ")
    return "PRINT_LINE_NUMBER"


@at("PRINT_LINE_NUMBER")
def _print_line_number(machine: ClassicFirmware, cpu: Registers) -> str:
    cpu.x, cpu.a = machine.inspect(CURLIN, 2)
    return "LINPRT"


at.leading("NEXT_BYTE", "COMBYT")
at.leading("BEFORE_READY", "READY")

"""The KERNAL's calls for keys, lines and printing."""

from __future__ import annotations

from basic.core.memory import set_word, word
from emu.chips.mos6502 import CARRY, INTERRUPT_DISABLE, ZERO, Registers
from emu.machines.cbm.kernal.devices import KEYBOARD, SCREEN
from emu.machines.cbm.layout import NO_KEY
from emu.machines.cbm.machine import Commodore
from emu.machines.cbm.routines.table import WAITING, Routines

at = Routines[Commodore]()

# The keyboard


@at("SCNKEY")
def _scnkey(machine: Commodore, cpu: Registers) -> int | None:
    machine.clock.now += machine.kernal.costs.EMPTY_SCAN
    machine.keyboard.scan()
    return _go_to_decoder(machine, cpu) if machine.keyboard.awaits_decoder else None


def after_scan(machine: Commodore, cpu: Registers, entry: str) -> int | str:
    """The interrupt goes on at this entry, by way of the program's own decoder if that has a key to see."""
    if not machine.keyboard.awaits_decoder:
        return entry
    cpu.push(machine.ram, *divmod(machine.kernal.entries[entry] - 1, 256))
    return _go_to_decoder(machine, cpu)


def _go_to_decoder(machine: Commodore, cpu: Registers) -> int:
    ram, area = machine.ram, machine.area
    set_word(ram, area.keytab, machine.kernal.key_tables[0])
    cpu.give(ram[area.sfdx])
    return word(ram, area.keylog)


@at("DECODE_KEY")
def _decode_key(machine: Commodore, cpu: Registers) -> None:
    machine.keyboard.decode(min(machine.ram[machine.area.sfdx], NO_KEY), machine.ram[machine.area.shflag])


@at("LOOK_UP_KEY")
def _look_up_key(machine: Commodore, cpu: Registers) -> None:
    """In the table that the program has chosen."""
    number = machine.ram[machine.area.sfdx]
    address = word(machine.ram, machine.area.keytab) + number & 0xFFFF
    machine.keyboard.take_in(number, machine.memory.read(address, machine.hardware.map[address]))


@at("END_OF_SCAN", "RTS")
def _return(machine: Commodore, cpu: Registers) -> None:
    """Listings point KEYLOG here to disable the keyboard."""


@at("GETIN")
def _getin(machine: Commodore, cpu: Registers) -> str | None:
    if machine.channels.input_device != KEYBOARD:
        return "CHRIN"
    key = machine.keyboard.take()
    if key is not None:
        cpu.flag(INTERRUPT_DISABLE, False)
    cpu.give(key or 0)
    return None


@at("CHRIN")
def _chrin(machine: Commodore, cpu: Registers) -> str | None:
    from_keyboard = machine.channels.input_device == KEYBOARD
    if (code := machine.editor.read_keyboard() if from_keyboard else machine.channels.read()) is None:
        return WAITING
    cpu.give(code)
    return None


@at("STOP")
def _stop(machine: Commodore, cpu: Registers) -> None:
    cpu.a, down = machine.ram[machine.area.stkey], machine.kernal.stop_down
    cpu.flag(ZERO, cpu.a == down)
    cpu.flag(CARRY, cpu.a >= down)
    if cpu.a == down:
        machine.channels.restore_defaults()
        machine.keyboard.flush()


# The screen


@at("CHROUT")
def _chrout(machine: Commodore, cpu: Registers) -> str | None:
    if machine.ram[machine.area.dflto] == SCREEN:
        return "PRINT"
    machine.channels.write(bytes((cpu.a,)))
    cpu.give(cpu.a)
    return None


@at("PRINT")
def _print(machine: Commodore, cpu: Registers) -> None:
    machine.show(bytes((cpu.a,)))
    cpu.flag(INTERRUPT_DISABLE, False)
    cpu.give(cpu.a)


@at("CLEAR_SCREEN")
def _clear_screen(machine: Commodore, cpu: Registers) -> None:
    machine.screen.clear()


@at("HOME")
def _home(machine: Commodore, cpu: Registers) -> None:
    machine.clock.now += machine.kernal.costs.PLACE_CURSOR
    machine.screen.home()


@at("SCREEN")
def _screen(machine: Commodore, cpu: Registers) -> None:
    cpu.x, cpu.y = machine.kernal.columns, machine.kernal.rows


@at("PLOT")
def _plot(machine: Commodore, cpu: Registers) -> None:
    if not cpu.carry:
        _set_cursor(machine, cpu)
    cpu.y, cpu.x = machine.column, machine.ram[machine.area.tblx]


@at("SET_CURSOR")
def _set_cursor(machine: Commodore, cpu: Registers) -> None:
    """PLOT, past its look at the carry."""
    machine.clock.now += machine.kernal.costs.PLACE_CURSOR
    machine.plot(cpu.y, cpu.x)

"""The routines of the BASIC ROM that listings call: to manage the program, and to start again."""

from __future__ import annotations

from basic.cbm.workarea import BUF, DATPTR, INDEX, LINNUM, LOWTR, VARTAB
from basic.core.errors import BasicError, Fault, UnsupportedError
from basic.core.memory import set_word, word
from basic.core.program import END_MARK
from emu.chips.mos6502 import CARRY, NEGATIVE, ZERO, Registers
from emu.machines.cbm.machine import Commodore
from emu.machines.cbm.routines import arguments, numbers, statements
from emu.machines.cbm.routines.table import Routines
from emu.machines.cbm.vectors import DORES

at = Routines[Commodore](arguments.at, numbers.at, statements.at)

_HIGHDS, _HIGHTR = 0x58, 0x5A  # for BLTU: the ends of the target and of the source, which starts at LOWTR
_BYTE_MOVED = 16  # cycles

# The program


def _move(machine: Commodore, source_end: int, target_end: int, count: int) -> None:
    """From the last byte down, so a block can move up over itself."""
    memory, kinds = machine.memory, machine.hardware.map
    for back in range(1, count + 1):
        source, target = source_end - back & 0xFFFF, target_end - back & 0xFFFF
        memory.write(target, memory.read(source, kinds[source]), kinds[target])
    machine.clock.now += count * _BYTE_MOVED * machine.hardware.cycle_nanoseconds // 1000


@at("BLTU")
def _move_block(machine: Commodore, cpu: Registers) -> None:
    target, end, start = (word(machine.ram, pointer) for pointer in (_HIGHDS, _HIGHTR, LOWTR))
    _move(machine, end, target, end - start & 0xFFFF)


@at("MOVE_PAGES")
def _move_pages(machine: Commodore, cpu: Registers) -> None:
    """BLTU's loop: Y bytes from its two pointers on, and one page less than X below them."""
    part, ram = cpu.y or 256, machine.ram
    _move(machine, word(ram, _HIGHTR) + part, word(ram, _HIGHDS) + part, part + 256 * (cpu.x - 1 & 0xFF))


@at("RESTORE")
def _restore(machine: Commodore, cpu: Registers) -> None:
    set_word(machine.ram, DATPTR, machine.basic.program.start - 1)


@at("RESET_VECTORS")
def _reset_vectors(machine: Commodore, cpu: Registers) -> None:
    machine.restore_vectors(machine.kernal.basic_vectors)


@at("LNKPRG")
def _link(machine: Commodore, cpu: Registers) -> None:
    machine.basic.program.link()
    machine.basic.code.forget()
    set_word(machine.ram, INDEX, machine.basic.program.end - len(END_MARK))


@at("SET_VARTAB")
def _end_program_here(machine: Commodore, cpu: Registers) -> None:
    """Follows LNKPRG, which leaves the place of the end mark in INDEX."""
    set_word(machine.ram, VARTAB, word(machine.ram, INDEX) + len(END_MARK))


@at("CLR")
def _clr(machine: Commodore, cpu: Registers) -> None:
    machine.basic.clear()


@at("STXTPT")
def _rewind(machine: Commodore, cpu: Registers) -> None:
    """BASIC will go on from the start of the program."""
    basic = machine.basic
    basic.follow_program()
    set_word(machine.ram, basic.area.txtptr, basic.program.start - 1)


at.in_turn("RUNC", "CLR", "STXTPT")
at.in_turn("RUN", "CLR", "STXTPT")


@at("NEWSTT")
def _next_statement(machine: Commodore, cpu: Registers) -> str:
    return "AFTER_SYS"


@at("GOTO")
def _goto(machine: Commodore, cpu: Registers) -> None:
    """To the line in LINNUM."""
    basic = machine.basic
    set_word(machine.ram, basic.area.txtptr, basic.program.position_of(word(machine.ram, LINNUM)))


at.in_turn("GOTO_STATEMENT", "LINGET", "GOTO")


@at("FNDLIN")
def _find_line(machine: Commodore, cpu: Registers) -> None:
    """LOWTR is left at the first line from the one in LINNUM on. The carry says that it is that one."""
    program, number = machine.basic.program, word(machine.ram, LINNUM)
    set_word(machine.ram, LOWTR, program.address_of(program.first_from(number)))
    cpu.flag(CARRY, program.find(number) is not None)


@at("GARBAG")
def _collect_garbage(machine: Commodore, cpu: Registers) -> None:
    machine.basic.heap.collect()


@at("NEW_STATEMENT")
def _new_if_alone(machine: Commodore, cpu: Registers) -> str | None:
    """The zero flag says that nothing follows the keyword."""
    return "SCRTCH" if cpu.p & ZERO else None


# Where BASIC's vectors lead


@at.leaving("NMAIN")
def _read_line(machine: Commodore, cpu: Registers) -> None:
    machine.hooks.pass_on("NMAIN")
    machine.basic.prompt()


@at.leaving("NGONE", "EXECUTE")
def _execute(machine: Commodore, cpu: Registers) -> None:
    machine.vectors.execute_statement(before_it=cpu.pc == machine.kernal.entries["NGONE"])


@at("NCRNCH")
def _tokenise(machine: Commodore, cpu: Registers) -> None:
    tokens = machine.vectors.crunch(word(machine.ram, machine.basic.area.txtptr)) + b"\0"
    machine.ram[BUF : BUF + len(tokens)] = tokens


@at("NQPLOP")
def _list_token(machine: Commodore, cpu: Registers) -> None:
    code = bytes((cpu.a,))
    machine.basic.print(code if machine.ram[DORES] & NEGATIVE else machine.basic.syntax.detokenise(code))


at.in_turn("LIST_CHARACTER", "OUTDO")


@at("NESCLK", "NESCPR")
def _answer(machine: Commodore, cpu: Registers) -> None:
    """BASIC takes the code's answer from the registers."""


@at("NESCEX")
def _execute_added(machine: Commodore, cpu: Registers) -> str:
    """If the keyword is the program's, its code has pushed the address at which to go on."""
    return "SYNTAX_ERROR" if cpu.carry else "CHRGET"


# The ways out, which never return


@at.leaving("READY", "READY_DIRECTLY")
def _ready(machine: Commodore, cpu: Registers) -> None:
    machine.hooks.pass_on("NERROR")
    machine.basic.ready()


@at.leaving("MAIN")
def _prompt(machine: Commodore, cpu: Registers) -> None:
    machine.basic.prompt()


@at.leaving("SCRTCH")
def _new(machine: Commodore, cpu: Registers) -> None:
    machine.basic.install(END_MARK)
    machine.basic.ready()


@at.leaving("WARM_START", "PANIC")
def _warm_start(machine: Commodore, cpu: Registers) -> None:
    machine.basic.warm_start()


@at.leaving("COLD_START", "INIT")
def _cold_start(machine: Commodore, cpu: Registers) -> None:
    machine.reset_basic_area()
    machine.screen.clear()
    machine.basic.cold_start()


@at.leaving("RESET", "START")
def _reset(machine: Commodore, cpu: Registers) -> None:
    machine.reset_chips()
    machine.reset_firmware()
    machine.basic.cold_start()


@at("ERROR", "NERROR")
def _error(machine: Commodore, cpu: Registers) -> str:
    """X has its number, or else says that there is none."""
    if cpu.pc == machine.kernal.entries["NERROR"]:
        machine.hooks.pass_on("NERROR")
    if cpu.x & NEGATIVE:
        return "READY"
    if cpu.x not in machine.basic.messages:
        raise UnsupportedError(f"there is no error number {cpu.x}")
    raise BasicError(cpu.x)


def _raising(name: str, fault: Fault) -> None:
    @at(name)
    def routine(machine: Commodore, cpu: Registers) -> None:
        raise BasicError(fault)


_raising("SYNTAX_ERROR", Fault.SYNTAX)
_raising("ILLEGAL_QUANTITY", Fault.ILLEGAL_QUANTITY)
_raising("OVERFLOW", Fault.OVERFLOW)
_raising("DIVISION_BY_ZERO", Fault.DIVISION_BY_ZERO)
_raising("TYPE_MISMATCH", Fault.TYPE_MISMATCH)
_raising("OUT_OF_MEMORY", Fault.OUT_OF_MEMORY)
_raising("UNDEFINED_STATEMENT", Fault.UNDEFINED_LINE)

"""MONITOR: the commands that work on memory. Listings feed it keys, mostly to copy the font with T.

Left out: the assembler and disassembler, running code, and files. The registers shown are always zero.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from basic.cbm.interpreter import CbmBasic
from basic.cbm.v35 import costs
from basic.cbm.v35.workarea import RAMROM
from basic.core.costs import Costs
from basic.core.errors import UnsupportedError
from basic.core.memory import MEMORY_SIZE
from basic.core.tasks import Progress, Task
from basic.core.words import Vocabulary

words = Vocabulary[Costs]()

_ROM = range(0x8000, 0xFD00), range(0xFF40, MEMORY_SIZE)  # on either side of the chips
_SHOWS_RAM = 0x80  # in RAMROM
_ROW = 8  # bytes
_USUAL_ROWS = 12
_LEFT_OUT = b"ADGLSV.;"
_REGISTERS = b"\r   PC  SR AC XR YR SP\r; 0000 00 00 00 00 F9 "
_REVERSE_ON = b"\x12"
_BACK_A_ROW = b"\x1bO\x91"  # cancel the editor's modes, and go up
_NUMBER = re.compile(rb"[0-9A-F]+")


class _MistakeError(Exception):
    """The monitor's only complaint is a question mark."""


@dataclass
class Monitor(Task[CbmBasic]):
    """Waiting for a command."""

    wants_key = True
    breakable = False

    def step(self, basic: CbmBasic) -> Progress:
        line = basic.machine.read_line()
        if line is None:
            return Progress.BLOCKED
        line = line.partition(b":")[0].strip()
        if line.startswith(b"X"):
            basic.warm_start()
            return Progress.DONE
        try:
            if line:
                _obey(basic, line[:1], line[1:])
        except _MistakeError:
            basic.print(b"?")
        _ask(basic)
        return Progress.BUSY


@words.rule(last=True)
def monitor(basic: CbmBasic, /) -> None:
    basic.print(b"\rMONITOR\r" + _REGISTERS)
    _ask(basic)
    basic.begin(Monitor())


def _ask(basic: CbmBasic) -> None:
    basic.print(b"\r")
    basic.machine.start_line(reply=False)


def _obey(basic: CbmBasic, letter: bytes, rest: bytes) -> None:
    if letter in _LEFT_OUT:
        raise UnsupportedError(f"the monitor's {letter.decode()} command is not provided")
    if letter not in _COMMANDS:
        raise _MistakeError
    numbers, _, text = rest.partition(b"'") if letter == b"H" else (rest, b"", b"")
    fields = numbers.replace(b",", b" ").split()
    least, command = _COMMANDS[letter]
    if len(fields) + len(text) < least or not all(map(_NUMBER.fullmatch, fields)):
        raise _MistakeError
    command(basic, [*(int(field, 16) % MEMORY_SIZE for field in fields), *text])


def _read(basic: CbmBasic, address: int) -> int:
    address %= MEMORY_SIZE
    if not basic.ram[RAMROM] & _SHOWS_RAM and any(address in part for part in _ROM):
        return basic.machine.rom[address]
    return basic.machine.peek(address)


def _write(basic: CbmBasic, address: int, value: int) -> None:
    basic.machine.poke(address % MEMORY_SIZE, value & 0xFF)


def _addresses(basic: CbmBasic, first: int, last: int) -> range:
    """Those that a command is to go through, and is charged for."""
    if last < first:
        raise _MistakeError
    basic.clock.now += costs.MONITOR_BYTE * (last + 1 - first)
    return range(first, last + 1)


def _list(basic: CbmBasic, addresses: Iterable[int]) -> None:
    basic.print(b"\r")
    for address in addresses:
        basic.print(b"%04X " % address)


def _show_row(basic: CbmBasic, address: int) -> None:
    values = bytes(_read(basic, address + offset) for offset in range(_ROW))
    text = re.sub(rb"[\0-\x1f]", b".", bytes(value & 0x7F for value in values))
    digits = values.hex(" ").upper().encode()
    basic.print(b"\r>%04X %b :%b%b" % (address % MEMORY_SIZE, digits, _REVERSE_ON, text))


def _show_memory(basic: CbmBasic, numbers: list[int]) -> None:
    first = numbers[0] if numbers else 0
    last = numbers[1] if len(numbers) > 1 else first + _ROW * (_USUAL_ROWS - 1)
    for address in _addresses(basic, first, last)[::_ROW]:
        _show_row(basic, address)


def _set_memory(basic: CbmBasic, numbers: list[int]) -> None:
    for address, value in enumerate(numbers[1 : 1 + _ROW], numbers[0]):
        _write(basic, address, value)
    basic.print(_BACK_A_ROW)
    _show_row(basic, numbers[0])


def _fill(basic: CbmBasic, numbers: list[int]) -> None:
    for address in _addresses(basic, *numbers[:2]):
        _write(basic, address, numbers[2])


def _transfer(basic: CbmBasic, numbers: list[int]) -> None:
    """Upwards, even where the copy overlaps its source. It lists what it cannot read back."""

    def fails(target: int, source: int) -> bool:
        _write(basic, target, value := _read(basic, source))
        return _read(basic, target) != value

    pairs = enumerate(_addresses(basic, *numbers[:2]), numbers[2])
    _list(basic, (source for target, source in pairs if fails(target, source)))


def _compare(basic: CbmBasic, numbers: list[int]) -> None:
    pairs = enumerate(_addresses(basic, *numbers[:2]), numbers[2])
    _list(basic, (source for other, source in pairs if _read(basic, source) != _read(basic, other)))


def _hunt(basic: CbmBasic, numbers: list[int]) -> None:
    def matches(start: int) -> bool:
        return all(_read(basic, at) == value & 0xFF for at, value in enumerate(numbers[2:], start))

    _list(basic, filter(matches, _addresses(basic, *numbers[:2])))


# Each with the fewest numbers that it can do with.
_COMMANDS: dict[bytes, tuple[int, Callable[[CbmBasic, list[int]], None]]] = {
    b">": (1, _set_memory),
    b"C": (3, _compare),
    b"F": (3, _fill),
    b"H": (3, _hunt),
    b"M": (0, _show_memory),
    b"R": (0, lambda basic, _: basic.print(_REGISTERS)),
    b"T": (3, _transfer),
}

"""Remarks that instruct the compiler: '#I for machine code, '#N for NEXT, and '#C for clipping."""

from __future__ import annotations

import re

from basic.core.errors import BasicError, Fault, UnsupportedError
from basic.core.memory import word_bytes
from basic.core.syntax import Spelling
from basic.core.words import Vocabulary
from basic.msx.xbasic.text import read_number
from basic.msx.xbasic.unit import Unit

words = Vocabulary[None]()

_DIRECTIVE = re.compile(rb" *:?\x8f\xe6? *#(?:[Ii](?P<code>[^\0]*)|[Nn](?P<check>[-+]))")
_NAME = re.compile(r"([A-Z][A-Z0-9]*)([%!#$]?)")

RET, LD_HL, STORE_HL = b"\xc9", b"\x21", b"\x22"
CALLS = frozenset([0xCD, *range(0xC4, 0x100, 8)])


@words.generator
def rem(unit: Unit) -> None:
    """'#C is accepted and does nothing: only the MSX2's screens are ever drawn without clipping."""
    unit.following = unit.basic.syntax.end_of_line(unit.basic.ram, unit.statement.start)
    found = _DIRECTIVE.match(unit.basic.ram, unit.statement.start)
    if found and found["check"]:
        unit.scope.checks_overflow = found["check"] == b"+"
    elif found:
        _run_inline_code(unit, unit.following, found["code"])


def _run_inline_code(unit: Unit, end: int, items: bytes) -> None:
    """The code of the lines that follow at once belongs to it: a jump or a register may reach into them."""
    scope, program = unit.scope, unit.scope.basic.program
    exit_slot = scope.symbols.reserve(2)  # holds the position to go on from
    while not program.ends_at(end) and (found := _DIRECTIVE.match(unit.basic.ram, program.text_at(end))):
        if found["code"] is None:
            break
        items, end = items + b"," + found["code"], found.end()
    code = b""
    for item in items.upper().split(b","):
        code += _assemble(unit, item.strip(), code, exit_slot)
    start = unit.scope.symbols.place(code + _exit(end, exit_slot))
    scope.has_code = True
    unit.wait(f"basic.start_inline_code({start})")
    unit.leave(f"return basic.word({exit_slot})")


def _assemble(unit: Unit, item: bytes, before: bytes, exit_slot: int) -> bytes:
    """A number is a byte. A variable stands for its address, and @ with a number for that line's."""
    symbols = unit.scope.symbols
    if name := _NAME.fullmatch(item.decode("latin-1").replace(" ", "")):
        return word_bytes(symbols.variable(symbols.name(Spelling(*name.groups()))))
    number, end = read_number(unit.scope.folding, item, item.startswith(b"@"))
    if end < len(item):
        raise BasicError(Fault.SYNTAX)
    if not item.startswith(b"@"):
        return bytes([int(number) & 0xFF])
    if before and before[-1] in CALLS:
        raise UnsupportedError("Machine code can jump to a line but not call one")
    return word_bytes(unit.scope.symbols.place(_exit(unit.position_of(int(number)), exit_slot)))


def _exit(position: int, exit_slot: int) -> bytes:
    return LD_HL + word_bytes(position) + STORE_HL + word_bytes(exit_slot) + RET

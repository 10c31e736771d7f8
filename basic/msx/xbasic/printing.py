"""PRINT, INPUT and READ in compiled code."""

from __future__ import annotations

from dataclasses import dataclass

from lark import Token, Tree

from basic.compiler.emitter import Value
from basic.core.errors import BasicError
from basic.core.memory import set_word
from basic.core.syntax import Node
from basic.core.tasks import Progress, Task
from basic.core.words import Handler, Type, Vocabulary
from basic.msx import workarea as area
from basic.msx.channels import PRINTER
from basic.msx.interpreter import MsxBasic
from basic.msx.xbasic import costs
from basic.msx.xbasic.numbers import Arithmetic
from basic.msx.xbasic.strings import str_text
from basic.msx.xbasic.targets import target
from basic.msx.xbasic.text import read_number
from basic.msx.xbasic.unit import Unit
from basic.statements import data

words = Vocabulary[None]()

NEWLINE, TAB = b"\r\n", b"\t"
QUESTION = b"? "


def _print(unit: Unit, code: str) -> None:
    unit.charge(costs.PRINT_ITEM)
    unit.emit(f"basic.print({code})")


@words.generator
def print_(unit: Unit, *items: Node) -> None:
    for item in items:
        unit.value(item)
    if not items or items[-1].data == "print_item":
        _print(unit, unit.bind(NEWLINE))


@words.generator
def lprint(unit: Unit, *items: Node) -> None:
    unit.emit(f"basic.channels.select({PRINTER})")
    print_(unit, *items)
    unit.emit("basic.channels.select(None)")


@words.generator
def print_item(unit: Unit, tree: Node) -> None:
    """Unlike the interpreter, it lets a number run over the end of the line."""
    value = unit.value(tree)
    _print(unit, value.code if value.is_string else f"{str_text(unit, value).code} + {unit.bind(b' ')}")


@words.generator
def tab(unit: Unit) -> None:
    _print(unit, unit.bind(TAB))


@dataclass
class InputLine(Task[MsxBasic]):
    """The whole line is one value. Ctrl-Stop ends the block, and not the program."""

    numeric: bool
    wants_key = True
    breakable = False

    def step(self, basic: MsxBasic) -> Progress:
        line = basic.machine.read_line()
        if line is None:
            return Progress.BLOCKED
        basic.listener.printed(NEWLINE)
        basic.result = line
        if basic.editor.abandoned:
            basic.run_off()
        elif self.numeric:
            basic.result, end = read_number(Arithmetic(basic.clock), line)
            if end < len(line):
                _ask(basic, basic.redo_message, numeric=True)
                return Progress.BUSY
        return Progress.DONE


def _ask(basic: MsxBasic, prompt: bytes, numeric: bool) -> InputLine:
    basic.print(prompt + QUESTION)
    basic.machine.start_line(reply=True)
    return InputLine(numeric)


def _kind(unit: Unit, variable: Tree[Token]) -> Type:
    token = variable.children[0]
    assert isinstance(token, Token)
    return Type.STRING if unit.scope.symbols.name(token.value).type is Type.STRING else Type.SINGLE


@words.generator
def input_(unit: Unit, prompt: Token | None, variable: Node) -> None:
    kind = _kind(unit, variable)
    unit.wait(
        unit.call(_ask, "basic", unit.bind(b"" if prompt is None else prompt.value), kind is Type.SINGLE)
    )
    reply = Value(unit.hold("basic.result"), kind)
    target(unit, variable).assign(unit, reply)


def _next_item(basic: MsxBasic) -> int:
    pointer = basic.word(area.DATPTR)
    if basic.ram[pointer] != data.COMMA:
        now, start = basic.clock.now, pointer
        pointer = data.next_data(basic, pointer)
        basic.clock.now = now + costs.SKIP_BYTE * (pointer - start)
    return pointer + 1


def _read_string(basic: MsxBasic, /) -> bytes:
    item = data.ITEM.match(basic.ram, _next_item(basic))
    assert item, "the pattern matches nothing at worst"
    set_word(basic.ram, area.DATPTR, data.after_spaces(basic.ram, item.end()))
    basic.clock.now += costs.READ_STRING_CHARACTER * len(item[0])
    return bytes(item[item.lastindex or 0])


def _read_number(basic: MsxBasic, floats: Arithmetic, /) -> float:
    number, end = read_number(floats, basic.ram, _next_item(basic))
    set_word(basic.ram, area.DATPTR, end)
    if basic.ram[end] not in data.SEPARATORS:
        raise BasicError(basic.bad_data(end - 1))
    return number


@words.generator
def read_item(unit: Unit, variable: Node) -> None:
    reader = _read_string if _kind(unit, variable) is Type.STRING else _read_number
    item = unit.invoke(Handler(reader, costs.READ), [])
    target(unit, variable).assign(unit, item)


@words.generator
def restore(unit: Unit, line: Token | None) -> None:
    """The DATA may lie outside the block."""
    program = unit.basic.program
    unit.charge(costs.CONSTANT + costs.ASSIGN)
    position = program.start - 1 if line is None else program.position_of(line.value)
    unit.emit(unit.call(set_word, "ram", area.DATPTR, position))

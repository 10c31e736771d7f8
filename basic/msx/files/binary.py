"""BLOAD and BSAVE: a stretch of memory or of video memory, after its start, end and entry addresses."""

from __future__ import annotations

from dataclasses import dataclass
from struct import Struct

from lark import Token, Tree

from basic.compiler.unit import Unit, value_of
from basic.core.costs import Costs
from basic.core.errors import BasicError, Fault, UnsupportedError
from basic.core.memory import MEMORY_SIZE
from basic.core.storage import Kind
from basic.core.syntax import Node, Spelling
from basic.core.tasks import Progress, Task
from basic.core.words import Address, Vocabulary
from basic.msx import costs, errors
from basic.msx.files.names import CAS, DISK, FileSpec
from basic.msx.interpreter import MsxBasic
from basic.msx.startup import RAM_START
from basic.msx.xbasic.installer import installs_x_basic

words = Vocabulary[Costs]()

HEADER = Struct("<BHHH")
BINARY = 0xFE  # a file's first byte
RET = b"\xc9"
RUN, SCREEN = "R", "S"


def _option(argument: Node | None, *letters: str) -> Token | None:
    """The parser has taken the letter for a variable."""
    match argument:
        case Tree(data="variable", children=[Token(value=Spelling(letter, ""))]) if letter in letters:
            return Token("OPTION", letter)
    return None


@words.generator
def bload(unit: Unit, name: Node, first: Node | None, second: Node | None) -> None:
    option = _option(first, RUN, SCREEN)
    if second and not option:
        raise BasicError(Fault.SYNTAX)
    value_of(unit, Tree("load_memory", [name, option, second if option else first]))


@words.generator
def bsave(unit: Unit, name: Node, start: Node, end: Node, last: Node | None) -> None:
    option = _option(last, SCREEN)
    value_of(unit, Tree("save_memory", [name, start, end, option, None if option else last]))


@dataclass
class LoadedCode(Task[MsxBasic]):
    breakable = False
    wants_key = True

    def step(self, basic: MsxBasic) -> Progress:
        return basic.processor.run()


def _file_spec(basic: MsxBasic, name: bytes, option: str | None) -> FileSpec:
    spec = basic.devices.parse(name)
    if option == SCREEN and spec.device == CAS:
        raise UnsupportedError("The S option needs a disk")
    basic.channels.check_unused(spec, errors.FILE_ALREADY_OPEN)
    return spec


@words.rule(costs.OPEN, last=True)
def load_memory(
    basic: MsxBasic, /, name: bytes, option: str | None, offset: Address | None
) -> LoadedCode | None:
    data = basic.devices.read(_file_spec(basic, name, option), Kind.BINARY)
    if len(data) < HEADER.size or data[0] != BINARY:
        raise BasicError(errors.BAD_FILE_MODE)
    start, end, entry = ((address + (offset or 0)) % MEMORY_SIZE for address in HEADER.unpack_from(data)[1:])
    contents = data[HEADER.size :][: (end - start) % MEMORY_SIZE + 1]
    if option != SCREEN and installs_x_basic(contents):  # which is here already
        start, contents = entry, RET
    machine, vram = basic.machine, basic.video.vram
    machine.catch_up()
    for address, value in enumerate(contents, start):
        if option == SCREEN:
            vram[address % len(vram)] = value
        else:
            machine.poke(address % MEMORY_SIZE, value)
    if option != RUN:
        return None
    basic.processor.start(entry, a=0, de=0, hl=entry)
    return LoadedCode()


@words.rule(costs.OPEN)
def save_memory(
    basic: MsxBasic, /, name: bytes, start: Address, end: Address, option: str | None, entry: Address | None
) -> None:
    spec, machine, vram = _file_spec(basic, name, option), basic.machine, basic.video.vram
    if spec.device == DISK and (end < start or (start < RAM_START and option != SCREEN)):
        raise BasicError(Fault.ILLEGAL_QUANTITY)
    addresses = range(start, max(start, end) + 1)
    if option == SCREEN:
        contents = bytes(vram[address % len(vram)] for address in addresses)
    else:
        contents = bytes(map(machine.peek, addresses))
    header = HEADER.pack(BINARY, start, end, start if entry is None else entry)
    basic.devices.write(spec, Kind.BINARY, header + contents)

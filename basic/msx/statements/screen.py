"""Screen modes, colours, the cursor, and direct access to the VDP."""

from __future__ import annotations

from typing import Annotated

from basic.core.clock import Clock
from basic.core.costs import Costs
from basic.core.errors import BasicError, Fault, below
from basic.core.memory import set_word, word
from basic.core.protocols import Machine
from basic.core.words import Address, Byte, Integer, Span, Vocabulary
from basic.msx import costs
from basic.msx import workarea as area
from basic.msx.files.programs import BAUD_RATES
from basic.msx.graphics.modes import VRAM_SIZE, Colour
from basic.msx.hooks import ADDRESSES
from basic.msx.protocols import Console, Hooks, Screen, Video
from basic.msx.workarea import ATRBYT

words = Vocabulary[Costs]()

MODES = 4
SPRITE_SIZES = 4
VDP_REGISTERS = 8
SPRITE_SIZE_BITS = 0x03
TABLES = 5  # of each mode: names, colours, patterns, sprite attributes, sprite patterns
TABLE_ALIGNMENTS = (0x400, 0x40, 0x800, 0x80, 0x800)
BITMAP_TABLES = (11, 12)  # SCREEN 2's colours and patterns
BITMAP_ALIGNMENT = 0x2000
MODE_AFTER_BASE = (0, 2, 3, 3)  # a fault of the firmware: in SCREEN 1 and 2 it sets up the next mode
ESCAPE = b"\x1b"
ZONE = 14

# The tape timings in the work area: for 1200 baud, for 2400, and the one in use
CS1200 = 0xF3FC
LOW = 0xF406
TIMING_SIZE = 5

Mode = Annotated[Byte, Span(0, MODES - 1)]
Register = Annotated[Byte, Span(0, VDP_REGISTERS - 1)]
Table = Annotated[Byte, Span(0, MODES * TABLES - 1)]
VideoAddress = Annotated[Integer, Span(0, VRAM_SIZE - 1)]


@words.rule(costs.CLS)
def cls(screen: Screen, /) -> None:
    screen.clear()


@words.rule(costs.LOCATE)
def locate(
    console: Console,
    ram: bytearray,
    /,
    column: Byte | None,
    row: Byte | None = None,
    cursor: Byte | None = None,
) -> None:
    if cursor is not None:
        console.write(ESCAPE + (b"y5" if cursor else b"x5"))
    console.locate(
        ram[area.CSRY] if row is None else row + 1, ram[area.CSRX] if column is None else column + 1
    )


@words.rule(costs.SYSTEM_VALUE)
def csrlin(ram: bytearray, /) -> Integer:
    return ram[area.CSRY] - 1


@words.rule(costs.WIDTH)
def width(hooks: Hooks, console: Console, ram: bytearray, /, columns: Annotated[Byte, Span(1, 40)]) -> None:
    if hooks.call(ADDRESSES["WIDT"], a=columns, de=columns)[0]:
        return
    below(columns - 1, 32 if ram[area.OLDSCR] else 40)
    if columns != ram[area.LINLEN]:
        console.write(b"\f")
        ram[area.LINLEN] = ram[area.LINL32 if ram[area.OLDSCR] else area.LINL40] = columns
        ram[area.CLMLST] = (columns // ZONE - 1) * ZONE & 0xFF
        console.write(b"\f")


@words.rule(costs.COLOR)
def color(
    ram: bytearray,
    clock: Clock,
    screen: Screen,
    /,
    ink: Colour | None = None,
    paper: Colour | None = None,
    border: Colour | None = None,
) -> None:
    given = {area.FORCLR: ink, area.BAKCLR: paper, area.BDRCLR: border}
    colours = {address: colour for address, colour in given.items() if colour is not None}
    for address, colour in colours.items():
        ram[address] = colour
    clock.now += costs.COLOR_GIVEN * len(colours)
    ram[ATRBYT] = ram[area.FORCLR]
    screen.change_colours()


@words.rule(costs.SCREEN)
def screen(
    screen: Screen,
    ram: bytearray,
    /,
    mode: Mode | None,
    sprites: Byte | None = None,
    click: Byte | None = None,
    baud: Byte | None = None,
    printer: Byte | None = None,
) -> None:
    if mode is not None:
        screen.change_mode(mode)
    if sprites is not None:
        ram[area.RG0SAV + 1] = ram[area.RG0SAV + 1] & ~SPRITE_SIZE_BITS | below(sprites, SPRITE_SIZES)
        screen.clear_sprites()
    if click is not None:
        ram[area.CLIKSW] = click
    if baud is not None:
        timing = CS1200 + TIMING_SIZE * below(baud - 1, BAUD_RATES)
        ram[LOW : LOW + TIMING_SIZE] = ram[timing : timing + TIMING_SIZE]
    if printer is not None:
        ram[area.NTMSXP] = printer


@words.rule(costs.VPOKE)
def vpoke(video: Video, /, address: VideoAddress, value: Byte) -> None:
    video.write_byte(address, value)


@words.function("VPEEK", costs.VPEEK)
def vpeek(video: Video, /, address: VideoAddress) -> Byte:
    return video.read_byte(address)


@words.rule(costs.VPOKE)
def set_vdp(video: Video, /, register: Register, value: Byte) -> None:
    video.write_register(register, value)


@words.function("VDP", costs.VPEEK)
def vdp(machine: Machine, /, register: Annotated[Byte, Span(0, VDP_REGISTERS)]) -> Byte:
    """The copies of the registers are followed by a copy of the status."""
    return machine.peek(area.RG0SAV + register)


@words.function("BASE", costs.BASE)
def base(ram: bytearray, /, table: Table) -> Address:
    return word(ram, area.TXTNAM + 2 * table)


@words.rule(costs.VPOKE)
def set_base(ram: bytearray, screen: Screen, /, table: Table, address: VideoAddress) -> None:
    mode, kind = divmod(table, TABLES)
    if address % (BITMAP_ALIGNMENT if table in BITMAP_TABLES else TABLE_ALIGNMENTS[kind]):
        raise BasicError(Fault.ILLEGAL_QUANTITY)
    set_word(ram, area.TXTNAM + 2 * table, address)
    if mode == ram[area.SCRMOD]:
        screen.set_registers(MODE_AFTER_BASE[mode])

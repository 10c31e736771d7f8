import numpy as np
import pytest

from emu.chips import ted, ted_picture

INK, B0, B1, B2, B3, BORDER = 0x2A, 0x71, 0x12, 0x13, 0x14, 0x6E
ATTRIBUTES, CODES = 0x0800, 0x0C00
PATTERN = 0b00_01_10_11


def make_registers(control_1=0, control_2=0):
    """The start-up text screen with these bits flipped."""
    registers = bytearray(ted.REGISTER_COUNT)
    registers[ted.CONTROL_1], registers[ted.CONTROL_2] = 0x1B ^ control_1, 0x08 ^ control_2
    registers[ted.CURSOR_HIGH], registers[ted.CURSOR_LOW] = 3, 0xFF
    registers[ted.BITMAP_BASE : ted.BORDER + 1] = [0x0C, 0xD0, 0x08, B0, B1, B2, B3, BORDER]
    return registers


def render(*bands, code=1, attribute=INK, flash_on=True):
    """The top left cell has PATTERN as its first line in ROM, and its opposite in RAM."""
    ram, rom = bytearray(0x10000), bytearray(0x10000)
    ram[CODES], ram[ATTRIBUTES] = code, attribute
    rom[0xD008] = rom[0x2000] = PATTERN
    ram[0xD008] = PATTERN ^ 0xFF
    return ted_picture.render(ram, rom, bands, flash_on)


def fine(zero, one):
    return [one if bit == "1" else zero for bit in f"{PATTERN:08b}"]


def coarse(*inks):
    return [ink for ink in inks for _ in range(2)]


@pytest.mark.parametrize(
    ("control_1", "control_2", "code", "attribute", "pixels"),
    [
        pytest.param(0, 0, 1, INK, fine(B0, INK), id="text"),
        pytest.param(0, 0, 1, 0x70, fine(B0, 0), id="black has no luminance"),
        pytest.param(0, 0, 0x81, INK, fine(INK, B0), id="reverse"),
        pytest.param(0, ted.REVERSE_OFF, 0x81, INK, [B0] * 8, id="256 characters"),
        pytest.param(0, ted.MULTICOLOUR, 1, 0x2A, coarse(B0, B1, B2, 0x22), id="multicolour cell"),
        pytest.param(0, ted.MULTICOLOUR, 1, 0x22, fine(B0, 0x22), id="plain cell in multicolour"),
        pytest.param(ted.EXTENDED_COLOUR, 0, 0xC1, INK, fine(B3, INK), id="extended colour"),
        pytest.param(ted.BITMAP, 0, 0x89, 0x34, fine(0x39, 0x48), id="bitmap"),
        pytest.param(ted.BITMAP, ted.MULTICOLOUR, 0x89, 0x34, coarse(B0, 0x48, 0x39, B1), id="multi bitmap"),
        pytest.param(ted.BITMAP | ted.EXTENDED_COLOUR, 0, 1, INK, [0] * 8, id="no such mode"),
        pytest.param(ted.DISPLAY_ENABLE, 0, 1, INK, [BORDER] * 8, id="blank"),
    ],
)
def test_modes(control_1, control_2, code, attribute, pixels):
    picture = render((0, make_registers(control_1, control_2)), code=code, attribute=attribute)
    assert picture[0, :8].tolist() == pixels


def test_characters_in_ram():
    registers = make_registers()
    registers[ted.BITMAP_BASE] &= ~ted.FETCH_FROM_ROM
    assert render((0, registers))[0, :8].tolist() == fine(INK, B0)


@pytest.mark.parametrize(
    ("cursor", "flash_on", "pixels"),
    [(1, True, fine(B0, INK)), (1, False, [B0] * 8), (0, True, fine(INK, B0)), (0, False, fine(B0, INK))],
)
def test_a_flashing_character_and_the_cursor(cursor, flash_on, pixels):
    registers = make_registers()
    registers[ted.CURSOR_HIGH], registers[ted.CURSOR_LOW] = 0, cursor
    picture = render((0, registers), attribute=ted_picture.FLASH | INK, flash_on=flash_on)
    assert picture[0, :8].tolist() == pixels


def test_fine_scrolling():
    picture = render((0, make_registers(control_1=4, control_2=5)))
    assert picture[4, :13].tolist() == [B0] * 5 + fine(B0, INK)


def test_the_smaller_window():
    inside = np.argwhere(render((0, make_registers(ted.ROWS_25, ted.COLUMNS_40))) != BORDER)
    assert [inside[0].tolist(), inside[-1].tolist()] == [[4, 8], [195, 311]]


def test_registers_change_part_way_down():
    lower = make_registers()
    lower[ted.BACKGROUND_0] = B1
    assert render((0, make_registers()), (77, lower))[:, 100].tolist() == [B0] * 77 + [B1] * 123


def test_the_palette_has_121_colours():
    assert (len(ted_picture.PALETTE), len(set(ted_picture.PALETTE))) == (128, 121)

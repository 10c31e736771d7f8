import subprocess
import sys

import numpy as np
import pytest

from emu.chips import tms9918 as vdp
from emu.chips import tms9918_picture
from tests.places import ROOT

NAMES, COLOURS, ATTRIBUTES, SPRITE_PATTERNS = 0x1800, 0x2000, 0x1B00, 0x3800
BACKDROP = 4
SOLID, LEFT_HALF, RIGHT_HALF = 0, 4, 8
EARLY = 0x80


def make_chip(*sprites, mode=0):
    """Graphics I with these sprites, each (y, x, name, colour)."""
    chip = vdp.Tms9918()
    chip.registers[:] = [0, vdp.RAM_16K | vdp.DISPLAY_ENABLE | mode, 6, 0x80, 0, 0x36, 7, 0xF0 | BACKDROP]
    table = [byte for sprite in sprites for byte in sprite] + [208]
    chip.vram[ATTRIBUTES : ATTRIBUTES + len(table)] = table
    chip.vram[SPRITE_PATTERNS : SPRITE_PATTERNS + 96] = b"\xff" * 32 + b"\xf0" * 32 + b"\x0f" * 32
    return chip


def picture(chip):
    return tms9918_picture.render(chip.vram, chip.registers)


def frame_status(chip):
    chip.end_frame()
    return chip.read_status()


def control(chip, *values):
    for value in values:
        chip.write_control(value)


def test_the_chips_start_without_numpy():
    code = "import sys, emu.chips.tms9918, emu.chips.ted, emu.chips.ay8910; sys.exit('numpy' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], cwd=ROOT, check=True)


def test_writes_wrap_round_the_end_of_memory():
    chip = vdp.Tms9918()
    control(chip, 0xFF, vdp.VRAM_WRITE | 0x3F)
    chip.write_data(1)
    chip.write_data(2)
    assert (chip.vram[0x3FFF], chip.vram[0], chip.address) == (1, 2, 1)


def test_reads_are_fetched_ahead():
    chip = vdp.Tms9918()
    chip.vram[0x1234:0x1236] = b"AB"
    control(chip, 0x34, 0x12)
    chip.vram[0x1234] = 0
    assert bytes([chip.read_data(), chip.read_data()]) == b"AB"
    chip.write_data(7)
    assert chip.read_data() == 7


def test_reading_the_status_forgets_half_a_command():
    chip = vdp.Tms9918()
    chip.write_control(0x55)
    chip.read_status()
    control(chip, 0xF1, vdp.REGISTER_WRITE | vdp.COLOURS)
    assert chip.registers[vdp.COLOURS] == 0xF1


def test_the_frame_flag_interrupts_until_it_is_read():
    chip = make_chip(mode=vdp.INTERRUPT_ENABLE)
    chip.end_frame()
    assert chip.interrupt_pending
    assert [chip.read_status(), chip.read_status()] == [vdp.FRAME, 0]
    assert not chip.interrupt_pending


@pytest.mark.parametrize(
    ("sprites", "mode", "touching"),
    [
        pytest.param([(10, 10, SOLID, 1), (17, 17, SOLID, 1)], 0, True, id="corners"),
        pytest.param([(10, 10, SOLID, 1), (10, 18, SOLID, 1)], 0, False, id="side by side"),
        pytest.param([(10, 10, LEFT_HALF, 1), (10, 10, RIGHT_HALF, 1)], 0, False, id="interlocked"),
        pytest.param([(10, 10, SOLID, 0), (10, 10, SOLID, 0)], 0, True, id="transparent"),
        pytest.param([(41, 41, SOLID, 1), (10, 10, SOLID, 1)], vdp.SIZE | vdp.MAG, True, id="largest"),
        pytest.param([(10, 24, SOLID, EARLY)] * 2, 0, False, id="in the left border"),
        pytest.param([(10, 252, RIGHT_HALF, 1)] * 2, 0, False, id="in the right border"),
        pytest.param([(209, 10, SOLID, 1)] * 2, 0, False, id="below the picture"),
        pytest.param([(10, x, SOLID, 1) for x in (0, 10, 20, 30, 30)], 0, False, id="a fifth sprite"),
        pytest.param([(10, 10, SOLID, 1)] * 2, vdp.M1, False, id="text mode"),
    ],
)
def test_coincidence(sprites, mode, touching):
    assert bool(frame_status(make_chip(*sprites, mode=mode)) & vdp.COINCIDENCE) == touching


@pytest.mark.parametrize("address", [ATTRIBUTES + 1, SPRITE_PATTERNS + LEFT_HALF * 8])
def test_a_change_to_memory_is_noticed(address):
    chip = make_chip((10, 10, LEFT_HALF, 1), (10, 10, RIGHT_HALF, 1))
    assert not frame_status(chip) & vdp.COINCIDENCE
    chip.vram[address] = 15
    assert frame_status(chip) & vdp.COINCIDENCE


def test_the_fifth_sprite_reported_is_the_highest_on_the_screen():
    chip = make_chip(*[(y, 20 * n, SOLID, 1) for y in (100, 50) for n in range(5)])
    assert frame_status(chip) == vdp.FRAME | vdp.FIFTH_SPRITE | 9


def test_a_fifth_sprite_loses_only_the_crowded_lines():
    chip = make_chip(*[(9, 20 * n, SOLID, 0) for n in range(4)], (13, 100, SOLID, 7))
    assert np.flatnonzero(picture(chip)[:, 100] == 7).tolist() == [18, 19, 20, 21]


def test_sprites_are_clipped_and_the_first_is_in_front():
    shown = picture(make_chip((251, 28, SOLID, EARLY | 7), (255, 0, SOLID, 8)))
    assert (shown[:4, :4] == 7).all()
    assert [(shown == colour).sum() for colour in (7, 8)] == [16, 48]


@pytest.mark.parametrize(
    ("mode", "first_pixels"),
    [
        pytest.param(0, [9, 4, 9, 4, 4, 4, 9, 9], id="graphics 1"),
        pytest.param(vdp.M2, [10] * 4 + [3] * 4, id="multicolour"),
        pytest.param(vdp.M1, [4] * 9 + [15, 4, 15, 4, 4, 4, 4, 4], id="text"),
        pytest.param(vdp.M1 | vdp.M2, [4] * 8 + [15, 15, 15, 15, 4, 4] * 2, id="bars"),
    ],
)
def test_modes(mode, first_pixels):
    chip = make_chip(mode=mode)
    chip.vram[NAMES], chip.vram[9 * 8], chip.vram[COLOURS + 1] = 9, 0xA3, 0x90
    assert picture(chip)[0, : len(first_pixels)].tolist() == first_pixels


@pytest.mark.parametrize(("colour_register", "thirds"), [(0xFF, [2, 3, 5]), (0x9F, [2, 2, 2])])
def test_graphics_2_table_masks(colour_register, thirds):
    chip = make_chip()
    chip.registers[vdp.CONTROL_0], chip.registers[vdp.COLOUR_TABLE] = vdp.M3, colour_register
    chip.vram[COLOURS : COLOURS + 0x1800 : 0x800] = [2, 3, 5]
    assert picture(chip)[::64, 0].tolist() == thirds


def test_a_blank_screen_with_a_transparent_backdrop_is_black():
    assert (picture(vdp.Tms9918()) == 1).all()
    assert tms9918_picture.PALETTE[1::14] == ((0, 0, 0), (255, 255, 255))

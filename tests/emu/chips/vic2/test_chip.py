import pytest

from emu.chips.vic2 import picture
from emu.chips.vic2 import registers as reg
from emu.chips.vic2.chip import Vic2
from tests.emu.chips.recordings import digest, recorded
from tests.emu.chips.vic2.scenes import scene

at_line = reg.PAL.time_of_line


def chip_with(bank, colours, registers):
    chip = Vic2(lambda: (bank, colours), reg.PAL)
    for register, value in enumerate(registers):
        chip.write(register, value, 0)
    return chip


@pytest.mark.parametrize(("seed", "seen", "sprites", "background"), recorded("vic2-scenes")["scenes"])
def test_a_random_scene_looks_and_collides_as_on_vice(seed, seen, sprites, background):
    bank, colours, registers = scene(seed)
    assert digest(picture.render(bank, colours, [(0, registers)], reg.PAL)[24:-24, 32:-32]) == seen
    chip = chip_with(bank, colours, registers)
    assert chip.read(reg.BACKGROUND_COLLISION, 50_000) == background
    assert sprites in (None, chip.read(reg.SPRITE_COLLISION, 50_000))


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("register", [reg.SPRITE_COLLISION, reg.BACKGROUND_COLLISION])
def test_looking_often_finds_the_same_collisions_as_looking_once(seed, register):
    often, found = chip_with(*scene(seed)), 0
    for line in range(0, 313, 3):
        found |= often.read(register, at_line(line))
    assert found == chip_with(*scene(seed)).read(register, at_line(312))


@pytest.fixture
def touching():
    """Two solid sprites, both from raster line 101 down."""
    registers = bytearray(reg.REGISTER_COUNT)
    registers[:4], registers[reg.SPRITE_ENABLE] = (100, 100, 110, 100), 3
    return chip_with(b"\xff" * reg.BANK_SIZE, bytes(1024), registers)


def test_a_collision_waits_for_the_beam_and_a_read_clears_it(touching):
    reads = [touching.read(reg.SPRITE_COLLISION, at_line(line)) for line in (101, 102, 200, 300)]
    assert reads == [0, 3, 3, 0]


def test_a_collision_is_kept_after_the_sprites_have_parted(touching):
    touching.write(reg.SPRITE_X, 200, at_line(150))
    assert touching.inspect(reg.SPRITE_COLLISION, at_line(2000)) == 3
    assert touching.read(reg.SPRITE_COLLISION, at_line(2000)) == 3


def test_a_collision_interrupts_when_its_first_line_ends(touching):
    touching.write(reg.INTERRUPT_ENABLE, reg.SPRITE_COLLISION_IRQ, 0)
    assert touching.next_interrupt(0) == at_line(102)
    assert [touching.interrupt_pending(at_line(102) + late) for late in (-1, 0)] == [False, True]


def test_the_raster_interrupts_once_a_frame_until_it_is_answered(touching):
    touching.write(reg.CONTROL_1, reg.RASTER_HIGH, 0)
    touching.write(reg.RASTER, 4, 0)
    touching.write(reg.INTERRUPT_ENABLE, reg.RASTER_IRQ, 0)
    assert touching.next_interrupt(0) == at_line(260)
    assert touching.interrupt_pending(at_line(300))
    touching.write(reg.INTERRUPT_REQUEST, reg.RASTER_IRQ, at_line(300))
    assert not touching.interrupt_pending(at_line(301))
    assert touching.next_interrupt(at_line(301)) == at_line(260 + 312)

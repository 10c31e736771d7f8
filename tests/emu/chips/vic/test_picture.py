import pytest

from emu.chips.vic import chip as vic
from emu.chips.vic import picture
from emu.machines.picture import Picture
from tests.emu.chips.recordings import digest, recorded
from tests.emu.chips.vic.scenes import scene


@pytest.mark.parametrize(("seed", "seen"), recorded("vic-scenes")["scenes"])
def test_a_random_scene_looks_as_on_vice(seed, seen):
    memory, colours, registers = scene(seed)
    codes = picture.render(memory, colours, [(0, registers)], vic.PAL)
    assert digest(Picture(codes, picture.PALETTE, picture.BORDER_WIDTH, picture.BORDER_HEIGHT).inner) == seen


def test_the_border_changes_colour_from_a_line_down():
    memory, colours, above = scene(0)
    above[vic.COLUMNS], above[vic.COLOURS] = 0, 2
    below = above[: vic.COLOURS] + b"\5"
    codes = picture.render(memory, colours, [(-76, above), (10, below)], vic.PAL)
    assert codes[:, 0].tolist() == [2] * (picture.BORDER_HEIGHT + 10) + [5] * 222

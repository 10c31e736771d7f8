import random

import pytest

from emu import Computer


@pytest.mark.parametrize("pokes", ["", "POKE65286,11", "POKE65299,PEEK(65299)OR2"])
@pytest.mark.parametrize("ntsc", [False, True])
def test_now_at_finds_the_first_cost_at_which_it_is_that_time(pokes, ntsc):
    computer = Computer("plus4", ntsc=ntsc)
    computer.type(pokes + "\n")
    assert computer.run_until_idle(5)
    clock, chance = computer._machine.clock, random.Random(1)
    start = clock.time
    for time in (start + chance.randrange(10**power) for power in range(1, 12) for _ in range(200)):
        clock.now = clock.now_at(time)
        assert clock.time >= time
        clock.now -= 1
        assert clock.time < time

"""A write to a VDP register shows from the beam's place down, and the debugger's views of video memory."""

import numpy as np

from emu import Computer


def running(*lines):
    computer = Computer("msx")
    computer.type("".join(f"{line}\r" for line in lines) + "RUN\r")
    computer.run(2)
    return computer


def test_changing_the_backdrop_makes_bands_through_the_border_too():
    codes = running("10 SCREEN 1", "20 VDP(7)=1:VDP(7)=8:GOTO 20")._machine.picture().codes
    assert (codes[:, 0] == codes[:, -1]).all()
    heights = np.diff(np.nonzero(np.diff(codes[:, 0]))[0])
    assert set(codes[:, 0]) == {1, 8}
    assert 20 < heights.min() <= heights.max() < 40  # each statement takes about 2 ms, and a line 64 us


def test_the_picture_is_blank_while_the_mode_changes():
    computer = running("10 COLOR 15,4,1:A$=INPUT$(1):SCREEN 2", "20 GOTO 20")
    computer.type(" ")
    computer.run(0.1)
    assert (computer.frame() == 1).all()
    computer.run(0.5)
    assert (computer.frame() == 4).all()


def test_a_waiting_machine_shows_its_last_write_at_once():
    computer = Computer("msx")
    computer.type("COLOR ,6\r")
    computer.run_until_idle(1)
    assert computer.frame()[0, 0] == 6


def test_characters_and_sprites():
    machine = running("10 SCREEN 1,2:SPRITE$(1)=SPACE$(17):PUT SPRITE 3,(0,0),9,1:VPOKE 9,&H81")._machine
    assert machine.characters()[1, 1].tolist() == [1, 0, 0, 0, 0, 0, 0, 1]
    sprite = machine.sprites()[3]
    assert (sprite[:, 2] == 10).all()
    assert np.count_nonzero(sprite) == 17
    assert sprite[0, 10] == 10

"""Where the beam is, for sprite collisions.

Two sprites collide as their lines are drawn, and the interrupt finds that at the bottom of the picture.
So a sprite that is moved away can still be reported once more, and one that is moved onto another just
behind the beam is not reported until the next frame. Left out: the same for patterns and the fifth sprite.
"""

from __future__ import annotations

from emu.chips.tms9918 import COINCIDENCE, Tms9918
from emu.chips.tms9918_sprites import HEIGHT

LINE_TIME = 63.695  # microseconds


class Beam:
    def __init__(self, vdp: Tms9918) -> None:
        self.vdp = vdp
        self.followed = False  # the program has shown that it cares about collisions
        self.watched = False  # it has read the sprite flags, and may again
        self.line = 0  # the collisions above this line are already in the VDP's status

    def advance(self, time_to_interrupt: int) -> None:
        """Draw the lines that have passed, because a sprite is about to change."""
        first, end = self.line, HEIGHT - int(time_to_interrupt / LINE_TIME)
        if end <= first:
            return
        self.line = end
        if self.vdp.status & COINCIDENCE or not self.vdp.shows_sprites:
            return
        if self.vdp.check_sprites()[1] & (1 << end) - (1 << first):
            self.vdp.status |= COINCIDENCE

    def end_frame(self) -> None:
        vdp, before = self.vdp, self.vdp.status
        vdp.end_frame()
        if self.line and vdp.status & ~before & COINCIDENCE and not vdp.check_sprites()[1] >> self.line:
            vdp.status &= ~COINCIDENCE
        self.line = 0

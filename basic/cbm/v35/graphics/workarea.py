"""Where the drawing statements keep their settings, under Commodore's names."""

COLSEL = 0x84  # the colour source in use, 0 to 3
SCXMAX = 0x87  # the width that SCALE works to, in eights of pixels
SCYMAX = 0x88  # the height, likewise; drawing is also cut off there
XPOS = 0x02AD  # the pixel cursor: a word for x, then one for y
SCALEM = 0x02E6
WIDTH = 0x02E7  # makes lines two pixels wide; only POKE sets it
FILFLG = 0x02E8  # the same, until the next BOX

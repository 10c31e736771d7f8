"""What a machine shows."""

from __future__ import annotations

from dataclasses import dataclass
from io import BytesIO
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from emu.chips.standard import Standard
from emu.machines.raster import Band, Raster

if TYPE_CHECKING:
    from PIL.Image import Image

BORDER_WIDTH, BORDER_HEIGHT = 32, 24


@dataclass(frozen=True, eq=False)
class Picture:
    codes: NDArray[np.uint8]  # colour codes, with the border
    palette: NDArray[np.uint8]  # red, green and blue for each code
    border_width: int = BORDER_WIDTH
    border_height: int = BORDER_HEIGHT
    pixel_width: int = 1  # as a multiple of its height

    @property
    def inner(self) -> NDArray[np.uint8]:
        """Without the border."""
        return self.codes[self.border_height : -self.border_height, self.border_width : -self.border_width]

    def image(self, scale: int = 2) -> Image:
        from PIL.Image import fromarray

        image = fromarray(self.codes.repeat(scale, axis=0).repeat(scale * self.pixel_width, axis=1))
        image.putpalette(self.palette.tobytes())
        return image

    def png(self, scale: int = 2) -> bytes:
        self.image(scale).save(file := BytesIO(), "PNG", optimize=True)
        return file.getvalue()

    def looks_like(self, other: Picture | None) -> bool:
        return other is not None and np.array_equal(self.codes, other.codes)


def last_bands(
    notes: Raster, registers: bytearray, standard: Standard, time: int, lines: range
) -> list[Band]:
    """Those of the last frame that was complete at `time`. The first of `lines` is raster line 0."""
    frames, length = (standard.line_at(time) - len(lines)) // standard.lines, standard.cycles_per_line
    # A write in the second half of a line is first seen on the next.
    origin = (frames * standard.lines - lines.start) * length - length // 2
    return notes.bands(registers, lambda at: (standard.cycle_at(at) - origin) // length, lines)


def with_border(codes: NDArray[np.uint8], colour: int) -> NDArray[np.uint8]:
    height, width = codes.shape
    whole = np.full((height + 2 * BORDER_HEIGHT, width + 2 * BORDER_WIDTH), colour, np.uint8)
    whole[BORDER_HEIGHT:-BORDER_HEIGHT, BORDER_WIDTH:-BORDER_WIDTH] = codes
    return whole

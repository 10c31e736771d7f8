"""Draw each font as a PNG sheet, for judging a change to a `font.txt`.

Usage: python -m tools.font_sheet FOLDER
"""

from __future__ import annotations

import argparse
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path

from PIL import Image

from emu.machines.cbm import petscii
from emu.machines.font import GLYPH_SIZE, read_font
from emu.machines.msx import charset as msx

ZOOM = 3
MARGIN = 8
CHART_COLUMNS = 32
CHART_PITCH = GLYPH_SIZE + 2
INK, CELL, PAPER = "#f4f0e0", "#34447c", "#1c2444"

MSX_SAMPLE = """\
The quick brown fox jumps over the lazy dog.
SPHINX OF BLACK QUARTZ, JUDGE MY VOW! 0O 1lI 5S 8B
10 IF A$<>"q" THEN X=(Y+2)*3/4:PRINT#1,Z%;&H7F
¿Mañana? Fête à Zürich, São João, où ça? £9 ½ π²
┌─┬─┐ ╱╲╱╲ ▗▄▖ 🭯🭯 🮘🮘🮙🮙 🮖🮖 ⌠ ♠♥♦♣
├─┼─┤ ╲╳╳╱ ▐█▌ 🭭🭭 🮘🮘🮙🮙 🮖🮖 ⌡ ☺☻♪♫
└─┴─┘  ╲╱  ▝▀▘"""

COMMODORE_SAMPLE = """\
The quick brown fox jumps over the dog.
SPHINX OF BLACK QUARTZ, JUDGE MY VOW!
10 IF A$<>"Q" THEN X=(Y+2)*3/4↑π:?#1,Z%;
0O 1lI 5S 8B & lazy £6.79 [@] ←─ ✓
┌─┬─┐ ╭🭸╮ ╱╲╱╲ 🭽▔🭾 ▗▄▖ ▒▒🮌 🮘🮘🮙🮙 ♠♥♦♣
├─┼─┤ 🭲•│ ╲╳╳╱ ▏○▕ ▝▚▘ ▒▒🮌 🮘🮘🮙🮙 ◥◤
└─┴─┘ ╰─╯  ╲╱  🭼▁🭿 ▔🭶🭷🭸🭺🭻▁ ▏🭰🭱🭲🭴🭵▕"""


@dataclass(frozen=True)
class Sheet:
    package: str  # in emu.machines
    characters: str  # in the font's order
    sample: str
    cell_widths: tuple[int, ...]  # the sample is set once in each


SHEETS = (
    Sheet("msx", msx.GLYPHS, MSX_SAMPLE, (6, 8)),
    Sheet("cbm", "".join(petscii.GLYPHS), COMMODORE_SAMPLE, (8,)),
    Sheet("vic20", "".join(petscii.GLYPHS), COMMODORE_SAMPLE, (8,)),
)


def draw(sheet: Sheet) -> Image.Image:
    """A chart of every glyph, with the sample text below it."""
    font = read_font(files("emu.machines") / sheet.package / "font.txt")
    glyphs = [
        Image.frombytes("1", (GLYPH_SIZE, GLYPH_SIZE), font[start : start + GLYPH_SIZE])
        for start in range(0, len(font), GLYPH_SIZE)
    ]
    lines = sheet.sample.splitlines()
    chart_height = len(glyphs) // CHART_COLUMNS * CHART_PITCH
    sample_height = MARGIN + len(lines) * GLYPH_SIZE
    width = 2 * MARGIN + max(CHART_COLUMNS * CHART_PITCH, max(map(len, lines)) * GLYPH_SIZE)
    height = 2 * MARGIN + chart_height + len(sheet.cell_widths) * sample_height
    image = Image.new("RGB", (width, height), PAPER)

    for code, glyph in enumerate(glyphs):
        row, column = divmod(code, CHART_COLUMNS)
        x, y = MARGIN + column * CHART_PITCH, MARGIN + row * CHART_PITCH
        image.paste(CELL, (x, y, x + GLYPH_SIZE, y + GLYPH_SIZE))
        image.paste(INK, (x, y), glyph)

    for index, cell_width in enumerate(sheet.cell_widths):
        top = 2 * MARGIN + chart_height + index * sample_height
        for row, line in enumerate(lines):
            for column, character in enumerate(line):
                visible = glyphs[sheet.characters.index(character)].crop((0, 0, cell_width, GLYPH_SIZE))
                image.paste(INK, (MARGIN + column * cell_width, top + row * GLYPH_SIZE), visible)

    return image.resize((width * ZOOM, height * ZOOM), Image.Resampling.NEAREST)


def main() -> None:
    parser = argparse.ArgumentParser(description="Draw each font as a PNG sheet.")
    parser.add_argument("folder", type=Path, help="where to write the sheets")
    folder = parser.parse_args().folder
    folder.mkdir(parents=True, exist_ok=True)
    for sheet in SHEETS:
        path = folder / f"{sheet.package}-font.png"
        draw(sheet).save(path)
        print(path)


if __name__ == "__main__":
    main()

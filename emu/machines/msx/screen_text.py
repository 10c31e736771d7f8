"""The text screen in Unicode."""

from __future__ import annotations

from basic.core.memory import word
from emu.machines.msx.firmware.console import CURSOR, Console
from emu.machines.msx.firmware.text_screen import ROWS
from emu.machines.msx.firmware.workarea import CODSAV, GRAPHICS, NAMBAS, SCRMOD


def screen_text(console: Console, glyphs: str) -> str:
    """Without the margins, unless something has been put in them. Empty in a graphics mode."""
    ram, vram, stride = console.ram, console.video.vram, console.stride
    if ram[SCRMOD] >= GRAPHICS:
        return ""
    start = word(ram, NAMBAS)
    codes = [vram[(start + offset) % len(vram)] for offset in range(ROWS * stride)]
    under_cursor = console.address(*console.cursor) - start
    if codes[under_cursor : under_cursor + 1] == [CURSOR]:
        codes[under_cursor] = ram[CODSAV]
    text = "".join(glyphs[code] for code in codes)
    rows = [text[at : at + stride].rstrip() for at in range(0, len(text), stride)]
    margin = min([console.address(1, 1) - start] + [len(row) - len(row.lstrip()) for row in rows if row])
    return "\n".join(row[margin:] for row in rows).rstrip()

"""The characters that a machine has and a PC's keyboard lacks, for the editor's picker."""

from __future__ import annotations

import unicodedata

from emu import loading
from emu.control.session import Plan, Session
from emu.machines.model import Model
from emu.web.worker.service import Data

LINE_ENDS = (b"\n", b"\r")
AFTER_A_PREFIX = range(0x41, 0x60)


def groups(model: Model) -> list[Data]:
    notation, prefix = loading.notation(model.name), model.dialect().silent_prefix
    codes = [prefix + bytes([code]) for code in AFTER_A_PREFIX if prefix]
    codes += [code for number in range(1, 0x100) if (code := bytes([number])) not in (prefix, *LINE_ENDS)]
    shapes = _shapes(model)
    graphics: dict[str, Data] = {}
    controls: list[Data] = []
    for code in codes:
        text, glyph = notation.decode(code), notation.on_screen(code)
        if len(glyph) != 1 or unicodedata.category(glyph) == "Cc":
            controls.append(
                {"text": text, "shown": text.strip("{}"), "shape": None, "name": f"{text}, code {code[-1]}"}
            )
        elif not glyph.isascii() and not glyph.isspace():
            name = f"{unicodedata.name(glyph, 'graphic').capitalize()}: {text}"
            graphics.setdefault(
                glyph, {"text": text, "shown": glyph, "shape": shapes.get(glyph), "name": name}
            )
    # Where control codes have names, those without one do nothing.
    named = [control for control in controls if not control["shown"].startswith("$")]
    return [
        {"title": "Graphics", "characters": list(graphics.values())},
        {"title": "Control codes", "characters": named or controls},
    ]


def _shapes(model: Model) -> dict[str, bytes]:
    """The machine's own pixels, a byte for each, since few fonts have all of these characters."""
    machine = Session(Plan(model.name)).machine
    font = machine.characters()
    pairs = zip(machine.charset.glyphs, () if font is None else font, strict=False)
    return {glyph: pixels.tobytes() for glyph, pixels in pairs}

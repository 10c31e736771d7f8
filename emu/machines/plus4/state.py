"""What a snapshot of the Plus/4 holds."""

from __future__ import annotations

from base64 import b64decode
from math import ceil
from typing import Any

from basic.cbm.v35.records import RECORDS
from emu.chips import ted
from emu.machines.cbm.state import COMMODORE_RECORDS, COMMODORE_STATE
from emu.machines.plus4.hardware.video import PICTURE_REGISTERS
from emu.machines.state import State, attributes


def _migrate(version: int, state: dict[str, Any]) -> None:
    """Version 1 kept all the registers for each line that changed one, not a note of each change.

    Its clock ran evenly, and is counted afresh from the viewer's time, so that a drawing shows as it did.
    """
    state["clock.work_then"] += ceil((state["machine.time"] - state["clock.time_then"]) * state["clock.pace"])
    state["clock.time_then"] = state["machine.time"]
    state.setdefault("editor.waiting", state["editor.covered"] is not None)
    history = [
        (line, b64decode(values["bytes"]))
        for line, values in (each["tuple"] for each in state.pop("video.history", ()))
    ]
    standard = (
        ted.NTSC if b64decode(state["ted.registers"]["bytearray"])[ted.CONTROL_2] & ted.NTSC_MODE else ted.PAL
    )
    state["video.notes"] = [
        {"tuple": [standard.time_of_line(line) - 1, register, values[register]]}
        for line, values in history
        for register in PICTURE_REGISTERS
    ]


STATE = State(
    {
        **COMMODORE_STATE,
        **attributes("machine", "", "paused"),
        **attributes("ted", "hardware.ted.", "registers settled stopped timer_1_reload"),
        **attributes("keyboard", "hardware.switches.", "keys sticks select"),
        **attributes("memory", "hardware.", "rom_visible user_port"),
        "interrupts.frame": "interrupts.frame",
        "video.notes": "hardware.video.raster.notes",
        "screen.scrolls": "screen.scrolls",
        "editor.covered": "screen.covered",
    },
    {**COMMODORE_RECORDS, **RECORDS, "Scroll": "emu.machines.plus4.firmware.scrolling:WindowScroll"},
    _migrate,
)

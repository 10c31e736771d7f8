"""What a snapshot holds of every Commodore."""

from emu.machines.state import SHARED_RECORDS, SHARED_STATE, attributes, classes

COMMODORE_STATE = {
    **SHARED_STATE,
    **attributes("channels", "channels.", "drive on_tape talking listening remembered"),
    **attributes("interrupts", "interrupts.", "ordinary due"),
    **attributes("6502", "processor.", "registers job owed nanoseconds nmi"),
    "6502.next_request": "interrupts.next_request",
    "keyboard.active": "keyboard.active",
    "editor.waiting": "editor.waiting",
}
COMMODORE_RECORDS = {
    **SHARED_RECORDS,
    **classes("emu.chips.mos6502", "Registers"),
    **classes("emu.machines.cbm.dos.drive", "Drive"),
    **classes("emu.machines.cbm.dos.streams", "Stream"),
    **classes("emu.machines.cbm.processor", "Job"),
}

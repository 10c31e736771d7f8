"""The classes that a snapshot of BASIC 3.5 can hold, by the names that it gives them."""

from basic.cbm.records import SHARED_RECORDS, classes

RECORDS = {
    **SHARED_RECORDS,
    **classes("v35.interpreter", "TrappedStop"),
    **classes("v35.relocation", "Moved"),
    **classes("v35.graphics.box", "Sweep"),
    **classes("v35.graphics.circle", "Arc"),
    **classes("v35.graphics.paint", "Flood"),
    **classes("v35.graphics.shapes", "Stamp"),
    **classes("v35.statements.disk", "Command"),
    **classes("v35.statements.editing", "Listing"),
    **classes("v35.statements.keyboard", "Key"),
    **classes("v35.statements.monitor", "Monitor"),
    **classes("v35.statements.sound", "Note"),
}

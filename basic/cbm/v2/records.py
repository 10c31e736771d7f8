"""The classes that a snapshot of BASIC 2 can hold, by the names that it gives them."""

from basic.cbm.records import SHARED_RECORDS, classes

RECORDS = {
    **SHARED_RECORDS,
    **classes("v2.statements", "Listing"),
}

"""The statements and functions that both BASICs have."""

from basic.cbm.statements import (
    control,
    formulas,
    hardware,
    keyboard,
    listing,
    machine_code,
    maths,
    mistakes,
    printing,
    programs,
    sequential,
    strings,
)
from basic.core.words import Vocabulary
from basic.statements.vocabulary import SHARED

_MODULES = (
    control,
    formulas,
    hardware,
    keyboard,
    listing,
    machine_code,
    maths,
    mistakes,
    printing,
    programs,
    sequential,
    strings,
)
COMMODORE = Vocabulary.join(SHARED, *(module.words for module in _MODULES))

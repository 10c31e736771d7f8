"""What an error leaves in the work area, for ERR, ERL, RESUME and CONT."""

from __future__ import annotations

from basic.core.interpreter import Interpreter
from basic.core.memory import set_word
from basic.core.program import DIRECT
from basic.msx.syntax import MsxSyntax
from basic.msx.tokens import TOKENS
from basic.msx.workarea import DOT, ERRFLG, ERRLIN, ERRTXT, KBFMIN, KBUF, OLDLIN, OLDTXT


def note_error(basic: Interpreter, syntax: MsxSyntax, number: int) -> None:
    ram = basic.ram
    basic.current = _whole_statement(basic, syntax, basic.current)
    ram[ERRFLG] = number
    set_word(ram, ERRLIN, basic.line_number)
    set_word(ram, ERRTXT, basic.program.restart_of(basic.current))
    if basic.line_number != DIRECT:
        set_word(ram, DOT, basic.line_number)
        set_word(ram, OLDLIN, basic.line_number)
        set_word(ram, OLDTXT, basic.current)


def _whole_statement(basic: Interpreter, syntax: MsxSyntax, position: int) -> int:
    """For RESUME and CONT, the statement straight after THEN or ELSE is part of its IF."""
    if not basic.ram.startswith((TOKENS["THEN"], TOKENS["ELSE"], TOKENS["GOTO"]), position):
        return position
    line = basic.program.line_at(position)
    start, text = (line.position, line.text) if line else (KBFMIN, KBUF)
    return syntax.deciding_if(basic.ram, text, position) or start

"""Direct mode: what becomes of a line that is entered at the prompt, and the numbers that AUTO offers."""

from __future__ import annotations

from basic.core.errors import BasicError
from basic.core.interpreter import Interpreter
from basic.core.memory import set_word
from basic.msx import costs, errors
from basic.msx.hooks import call
from basic.msx.protocols import Hooks
from basic.msx.tokens import LAST_LINE_NUMBER
from basic.msx.workarea import AUTFLG, AUTINC, AUTLIN, BUF, DOT, KBUF_SIZE

MOST_TOKENS = KBUF_SIZE - 4
LINE_EXISTS = b"*"  # AUTO's warning, in place of the space after the number


def offer_number(basic: Interpreter) -> None:
    if basic.ram[AUTFLG]:
        number = basic.word(AUTLIN)
        basic.machine.write(b"%d%b" % (number, LINE_EXISTS if basic.program.find(number) else b" "))


def enter(basic: Interpreter, hooks: Hooks, typed: bytes) -> None:
    ram = basic.ram
    ram[BUF : BUF + len(typed) + 1] = typed + b"\0"
    basic.follow_program()
    basic.clock.now += costs.ENTER + costs.TOKENISE_CHARACTER * len(typed)
    number, text = basic.syntax.split_number(typed)
    if number is not None and ram[AUTFLG]:
        text = text.removeprefix(LINE_EXISTS)
    if text.strip():
        call(hooks, "CRUN CRUS ISRE NTFN NOTR DIRD", hl=BUF + len(typed) - len(text))
    tokens = basic.syntax.tokenise(text)
    if len(tokens) > MOST_TOKENS:
        raise BasicError(errors.LINE_BUFFER_OVERFLOW)
    if number is None and tokens.strip():
        basic.run_direct(tokens)
        return
    if number is not None:
        _store_line(basic, number, tokens if tokens.strip() else b"")
        call(hooks, "FINI FINE")
    basic.prompt()


def _store_line(basic: Interpreter, number: int, tokens: bytes) -> None:
    """A bare number deletes its line, which must exist, unless it was AUTO that offered it."""
    ram = basic.ram
    set_word(ram, DOT, number)
    automatic = ram[AUTFLG]
    if automatic:
        following = number + basic.word(AUTINC)
        set_word(ram, AUTLIN, following)
        ram[AUTFLG] = automatic * (following <= LAST_LINE_NUMBER)
    if tokens or not automatic:
        if not tokens:
            basic.program.position_of(number)
        basic.edit(number, tokens)

"""Parsing while a program's own code is at the vector for operands, IEVAL.

Only that code knows where one of its operands ends, such as `$FF`. So before a statement is compiled the
code is offered each operand in turn, and the values that it gives go into the tree as constants.
"""

from __future__ import annotations

from contextlib import suppress

from lark import Token
from lark.exceptions import UnexpectedToken

from basic.cbm.core import CbmCore
from basic.cbm.numbers.floats import Number
from basic.cbm.scratch import read_result
from basic.cbm.tokens import PI
from basic.cbm.workarea import FACMO, VALTYP
from basic.core.syntax import Statement, Text

_OPERANDS = "IDENTIFIER", "NUMBER", "TEXT", "FUNCTION", "MID$", "FN", "NOT"
_AMBIGUOUS = "(", "+", "-"  # these can also follow an operand


def parse(basic: CbmCore, text: Text, start: int, rule: str) -> Statement:
    """Each operand that the code gives is a node `given`."""
    if not basic.machine.vectors.takes_operands:
        return basic.syntax.parse(text, start, rule)
    text = bytearray(text)
    values = _offer_operands(basic, text, start, rule)
    statement = basic.syntax.parse(text, start, rule)
    for node in statement.tree.find_data("number"):
        (token,) = node.children
        if isinstance(token, Token) and token.start_pos in values:
            node.data, token.value = "given", values[token.start_pos]
    return statement


def _offer_operands(basic: CbmCore, text: bytearray, start: int, rule: str) -> dict[int, Number | bytes]:
    """Gives the values by their addresses. In the text, each is replaced by π, which the grammar knows."""
    syntax, values = basic.syntax, {}
    terminals, parser = syntax.terminals, syntax.lark.parse_interactive("", rule)
    operands, ambiguous = ({terminals.get(kind, kind) for kind in kinds} for kinds in (_OPERANDS, _AMBIGUOUS))
    tokens, previous = syntax.tokens(text, start), ""
    with suppress(UnexpectedToken):
        while previous != "THEN" and (token := next(tokens, None)) is not None:
            previous, at = token.type, token.start_pos or 0
            choices = parser.choices()  # type: ignore[no-untyped-call]
            token.type = kind = terminals.get(token.type, token.type)
            begins = kind in operands or kind not in choices
            begins |= kind in ambiguous and terminals["*"] not in choices
            if begins and "NUMBER" in choices and basic.machine.vectors.operand(at):
                end = max(basic.word(basic.area.txtptr), at + 1)
                values[at], text[at:end] = _result(basic), bytes([PI]).ljust(end - at)
                tokens, token.type = syntax.tokens(text, end), "NUMBER"
            parser.feed_token(token)
    return values


def _result(basic: CbmCore) -> Number | bytes:
    if not basic.ram[VALTYP]:
        return read_result(basic.ram)
    descriptor = basic.word(FACMO)
    basic.expose(descriptor, 3)
    length, low, high = basic.ram[descriptor : descriptor + 3].ljust(3, b"\0")
    return bytes(basic.ram[high << 8 | low :][:length])

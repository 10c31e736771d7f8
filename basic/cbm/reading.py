"""What machine code has BASIC read for it: a formula, an operand, a variable, or the rest of a statement.

Each starts at TXTPTR, which moves past it.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, cast

from basic.cbm import operands
from basic.cbm.core import CbmCore
from basic.cbm.numbers.floats import Number
from basic.compiler.emitter import Value
from basic.compiler.targets import target
from basic.compiler.unit import Unit, value_of
from basic.core.errors import BasicError, Fault
from basic.core.memory import set_word
from basic.core.syntax import Node, Statement
from basic.core.variables import Reference
from basic.statements.data import after_spaces
from basic.statements.functions import build_formula


def formula(basic: CbmCore) -> Number | bytes:
    def parse(start: int) -> Statement:
        return operands.parse(basic, basic.ram, start, "formula")

    return cast(Number | bytes, _read(basic, b"formula", parse, value_of))


def operand(basic: CbmCore) -> Number | bytes:
    return cast(Number | bytes, _read(basic, b"operand", lambda at: _one_operand(basic, at), value_of))


def variable(basic: CbmCore) -> Reference:
    """Or an element. It is created if need be."""

    def find(unit: Unit, tree: Node) -> Value:
        if tree.data not in ("variable", "element"):
            raise BasicError(Fault.SYNTAX)
        return Value(target(unit, tree).reference, None)

    return cast(Reference, _read(basic, b"variable", lambda at: _one_operand(basic, at), find))


def statement(basic: CbmCore, keyword: str) -> None:
    """Carry out one that does not jump, as if its keyword stood just before TXTPTR."""

    def parse(start: int) -> Statement:
        text = basic.ram.copy()
        text[start - 1] = basic.syntax.token_of[keyword]
        return operands.parse(basic, text, max(start - 1, 0), "statement")

    _read(basic, keyword.encode(), parse, value_of)


def _one_operand(basic: CbmCore, start: int) -> Statement:
    """It ends before the first operator outside brackets, whatever follows that."""
    depth, end, begun = 0, start, False
    for token in basic.syntax.tokens(basic.ram, start):
        if begun and not depth and token.type not in ("(", "IDENTIFIER"):
            break
        depth += (token.type == "(") - (token.type == ")")
        end, begun = token.end_pos or 0, token.type not in ("+", "-", "NOT")
    parsed = basic.syntax.parse(basic.ram[:end], start, "formula")
    if parsed.fault_at == end:
        parsed.fault_at = after_spaces(basic.ram, end)
    return parsed


def _read(
    basic: CbmCore, kind: bytes, parse: Callable[[int], Statement], generate: Callable[[Unit, Node], Value]
) -> Any:
    start, blocks = basic.word(basic.area.txtptr), basic.code.blocks()
    key = b"%s at %d" % (kind, start)
    # The text can be anywhere, and change unseen.
    text = bytes(basic.ram[start : basic.syntax.end_of_statement(basic.ram, start)])
    known, run, end = blocks.definitions.get(key, (None, None, 0))
    if known != text or basic.machine.vectors.takes_operands:
        parsed = parse(start)
        if parsed.tree.data == "broken":
            raise BasicError(Fault.SYNTAX)
        parsed.fault, end = None, parsed.fault_at
        unit = Unit(basic, basic.code.language, parsed, start)
        unit.can_wait = False
        value = generate(unit, cast(Node, parsed.tree.children[0]))
        run = build_formula(unit, blocks, (blocks.mode, key), [], value)
        blocks.definitions[key] = None if basic.machine.vectors.takes_operands else text, run, end
    result = run()
    set_word(basic.ram, basic.area.txtptr, end & 0xFFFF)
    basic.settle()
    return result

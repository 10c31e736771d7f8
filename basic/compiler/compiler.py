"""A machine's compiled code: the blocks for each mode that its program has run in."""

from __future__ import annotations

from collections.abc import Hashable
from typing import Any

from basic.compiler.blocks import Blocks
from basic.compiler.calls import generator_for
from basic.compiler.language import Flow, Language
from basic.compiler.operators import Operators
from basic.compiler.unit import Unit, value_of
from basic.core.errors import BasicError, Fault
from basic.core.interpreter import Interpreter
from basic.core.syntax import Statement
from basic.core.words import Vocabulary

MOST_MODES = 32  # modes whose blocks are kept
MOST_SET_ASIDE = 300  # earlier texts of rewritten lines whose blocks are kept


class Compiler:
    """It implements `core.code.Code`."""

    def __init__(self, basic: Interpreter, words: Vocabulary[Any], operators: Operators, flow: Flow) -> None:
        self.basic = basic
        generators = {rule: generator_for(handler) for rule, handler in words.rules.items()}
        self.language = Language(words, generators | words.generators, operators, flow)
        self._blocks: dict[Hashable, Blocks] = {}

    def blocks(self, single: bool = False) -> Blocks:
        mode = self.basic.mode(), single
        if (blocks := self._blocks.get(mode)) is None:
            if len(self._blocks) >= MOST_MODES:
                self.forget()
            self._blocks[mode] = blocks = Blocks(self.basic, self._compile, mode, single)
        return blocks

    def forget(self) -> None:
        self._blocks.clear()
        variables = self.basic.variables
        for cell in *variables.variables.values(), *variables.arrays.values():
            cell.costs.clear()
        self.basic.clock.end_slice()

    def forget_direct(self) -> None:
        for blocks in self._blocks.values():
            blocks.forget_line(None)

    def rewrite_line(self, index: int, before: bytes, after: bytes) -> None:
        for blocks in self._blocks.values():
            blocks.rewrite_line(index, before, after)
        if any(len(blocks.set_aside) > MOST_SET_ASIDE for blocks in self._blocks.values()):
            self.forget()

    def _compile(self, position: int) -> Unit:
        basic = self.basic
        return self.compile(basic.syntax.parse(basic.ram, basic.program.text_at(position)), position)

    def compile(self, statement: Statement, position: int) -> Unit:
        basic, ram = self.basic, self.basic.ram
        new_line = basic.program.starts_line(position)
        unit = Unit(basic, self.language, statement, position)
        spaces = basic.syntax.spaces(ram, statement.start, statement.end)
        unit.charge(basic.costs.STATEMENT + basic.costs.SPACE * spaces + basic.costs.LINE * new_line)
        unit.flow.begin_statement(unit, new_line)
        try:
            value_of(unit, statement.tree)
            unit.flow.leave_scratch(unit)
            if statement.fault and unit.following is not None:
                raise BasicError(statement.fault)
        except BasicError as error:
            unit.leave(unit.raising(error.fault))
        except RecursionError:
            unit.leave(unit.raising(Fault.OUT_OF_MEMORY))
        return unit

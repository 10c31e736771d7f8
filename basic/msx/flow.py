"""Code for MSX-BASIC's jumps, and its rules for loops and tracing."""

from __future__ import annotations

from typing import Any

from lark import Token

from basic.compiler.emitter import Emitter
from basic.compiler.language import Flow
from basic.core.errors import BasicError, Fault
from basic.core.words import Type
from basic.msx import costs
from basic.msx import workarea as area
from basic.msx.hooks import emit_calls
from basic.msx.program import MsxProgram
from basic.msx.protocols import Hooks
from basic.msx.tokens import LINE_NUMBER


class MsxFlow(Flow):
    def __init__(self, program: MsxProgram, hooks: Hooks) -> None:
        self._hooks = hooks
        self._program = program

    def jump_code(self, unit: Emitter, line: Any) -> list[str]:
        if not isinstance(line, Token):
            return [unit.raising(Fault.SYNTAX)]
        at = line.start_pos or 0
        found = self._program.find(self._program.target_at(at))
        if found is None:
            return [unit.raising(Fault.UNDEFINED_LINE)]
        search = unit.call(self._program.make_pointer, at, found.position)
        return [
            f"if ram[{at}] == {LINE_NUMBER}: clock.now += {search}",
            unit.charging(costs.GOTO),
            *unit.going(found.position),
        ]

    def check_counter(self, kind: Type) -> None:
        if kind is Type.STRING:
            raise BasicError(Fault.TYPE_MISMATCH)

    def begin_statement(self, unit: Emitter, new_line: bool) -> None:
        if new_line and unit.basic.ram[area.TRCFLG]:
            unit.emit(f"basic.trace({self._program.line_number_at(unit.position)})")
        emit_calls(unit, self._hooks)

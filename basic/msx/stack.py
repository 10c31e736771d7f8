"""MSX-BASIC's stack of loops and subroutines."""

from __future__ import annotations

from typing import Any

from basic.core.clock import Clock
from basic.core.errors import BasicError, Fault
from basic.core.stack import Call, Loop, Stack
from basic.core.variables import Variable, Variables
from basic.core.words import INTEGER, Type
from basic.msx import costs, value_costs
from basic.msx import workarea as area
from basic.msx.memory import convert
from basic.msx.numbers.arithmetic import Arithmetic
from basic.msx.numbers.bcd import Number, to_integer
from basic.msx.operators import SIX_DIGITS

LOOP_SIZE = 25
CALL_SIZE = 7
FUNCTION_SIZE = 160  # about what each level of DEF FN takes, and enough to keep Python's own stack safe
STACK_MARGIN = 153  # that must stay free below the stack

_INTEGER = Type.INTEGER  # an enumeration is slow to look in


class MsxStack(Stack):
    def __init__(self, ram: bytearray, clock: Clock, variables: Variables, arithmetic: Arithmetic) -> None:
        super().__init__(clock)
        self._ram = ram
        self._variables = variables
        self._arithmetic = arithmetic

    def depth_with(self, size: int) -> int:
        """The depth with this much more on it, if there is room."""
        depth = self.frames[-1].depth + size
        if (
            depth + self._variables.end + STACK_MARGIN
            > self._ram[area.STKTOP] | self._ram[area.STKTOP + 1] << 8
        ):
            raise BasicError(Fault.OUT_OF_MEMORY)
        return depth

    def push_call(self, position: int, trap: int | None = None) -> None:
        self.frames.append(Call(position, self.depth_with(CALL_SIZE), trap))

    def push_loop(self, variable: Variable, position: int, limit: Any, step: Any = 1) -> None:
        frames = self.frames
        if type(frames[-1]) is Loop and (index := self.find_loop(variable, position)):
            del frames[index:]
        depth, kind = self.depth_with(LOOP_SIZE), variable.name.type
        if kind is _INTEGER and step:
            low, high = (INTEGER.low, limit) if step > 0 else (limit, INTEGER.high)
            frames.append(Loop(position, depth, variable, limit, step, low, high, costs.STEP_INTEGER))
            return
        frames.append(loop := Loop(position, depth, variable, limit, step))
        if type(step) is int and step:
            loop.set_range(SIX_DIGITS, value_costs.float_turn(kind, variable.value, limit, step))

    def step_loop(self, loop: Loop) -> bool:
        variable = loop.variable
        if (kind := variable.name.type) is _INTEGER:
            self.clock.now += costs.STEP_INTEGER
            count: Number = to_integer(variable.value + loop.step)
        else:
            self.clock.now += costs.STEP_SINGLE if kind is Type.SINGLE else costs.STEP_FLOAT
            count = convert(self._arithmetic.add(loop.step, variable.value), kind)
        variable.value = count
        return not (count > loop.limit if loop.step > 0 else loop.step < 0 and count < loop.limit)

    def enter_function(self) -> None:
        self.depth_with(FUNCTION_SIZE * (self.function_depth + 1))
        self.function_depth += 1

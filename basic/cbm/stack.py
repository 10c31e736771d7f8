"""The stack of loops and subroutines."""

from __future__ import annotations

from abc import abstractmethod
from functools import lru_cache
from typing import Any, ClassVar

from basic.cbm.costs import CbmCosts
from basic.cbm.numbers.arithmetic import Arithmetic
from basic.cbm.numbers.floats import Number
from basic.cbm.operators import EXACT
from basic.core.stack import Call, Loop, Stack, plain_counts
from basic.core.variables import Variable

LOOP_SIZE = 18
TURN_SAMPLES = 8


@lru_cache(maxsize=1024)
def _whole_loop(costs: CbmCosts, first: Number, limit: Number, step: int) -> tuple[int, int, int]:
    """A `Loop`'s low, high and cost. That is a mean, since the step is shifted to line up with the count."""
    counts = (int(first + (limit - first) * (sample + 0.5) / TURN_SAMPLES) for sample in range(TURN_SAMPLES))
    shifts = [divmod(abs(count.bit_length() - step.bit_length()), 8) for count in counts]
    cost = costs.STEP_WHOLE + costs.STEP_DOWN * (step < 0)
    shifting = sum(costs.STEP_BYTE * whole_bytes + costs.STEP_BIT * bits for whole_bytes, bits in shifts)
    return *plain_counts(limit, step, EXACT), cost + shifting // TURN_SAMPLES


class CbmStack(Stack):
    call_size: ClassVar[int]

    def __init__(self, arithmetic: Arithmetic, costs: CbmCosts) -> None:
        super().__init__(arithmetic.clock)
        self._arithmetic = arithmetic
        self._costs = costs

    @abstractmethod
    def depth_with(self, size: int) -> int:
        """The stack's depth with a frame of this size on it. If there is no room, OUT OF MEMORY."""

    def push_call(self, position: int) -> None:
        self.frames.append(Call(position, self.depth_with(self.call_size)))

    def push_loop(self, variable: Variable, position: int, limit: Any, step: Any = 1) -> None:
        frames = self.frames
        if type(frames[-1]) is Loop and (index := self.find_loop(variable)):
            del frames[index:]
        whole = _whole_loop(self._costs, variable.value, limit, step) if type(step) is int and step else ()
        frames.append(Loop(position, self.depth_with(LOOP_SIZE), variable, limit, step, *whole))

    def step_loop(self, loop: Loop) -> bool:
        """It ends when the count is on the step's side of the limit, or with no step, on the limit."""
        self.clock.now += self._costs.STEP_FLOAT
        loop.variable.value = count = self._arithmetic.step(loop.variable.value, loop.step)
        return bool((count > loop.limit) - (count < loop.limit) != (loop.step > 0) - (loop.step < 0))

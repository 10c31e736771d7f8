"""The open FOR loops, subroutines and DO loops."""

from __future__ import annotations

from abc import ABC, abstractmethod
from dataclasses import dataclass
from math import ceil, floor
from typing import Any, TypeVar

from basic.core.clock import Clock
from basic.core.errors import BasicError, Fault
from basic.core.variables import Variable
from basic.core.words import Span


@dataclass(slots=True, eq=False)
class Frame:
    """On its own, the bottom of the stack."""

    position: int  # where the program goes back to
    depth: int  # the bytes that the real stack holds, with this frame on top

    def advance(self, stack: Stack, variable: Variable | None) -> int:
        """NEXT. The position of the loop's body, or zero when it has ended."""
        raise BasicError(Fault.NEXT_WITHOUT_FOR)


@dataclass(slots=True, eq=False)
class Call(Frame):
    trap: int | None = None  # the trap that made this call


@dataclass(slots=True, eq=False)
class Do(Frame):
    pass


@dataclass(slots=True, eq=False)
class Loop(Frame):
    variable: Variable
    limit: Any
    step: Any
    # While the count is whole and between these, NEXT is a plain addition at this cost.
    low: int = 0
    high: int = -1
    cost: int = 0

    def set_range(self, exact: Span, cost: int) -> None:
        """The step is whole, and sums within `exact` need no rounding."""
        self.low, self.high = plain_counts(self.limit, self.step, exact)
        self.cost = cost

    def advance(self, stack: Stack, variable: Variable | None) -> int:
        counter = self.variable
        if variable is not None and variable is not counter:
            return stack.unwind_to(variable).advance(stack, variable)
        count = counter.value
        if type(count) is int and self.cost and self.low <= (count := count + self.step) <= self.high:
            counter.value = count
            stack.clock.now += self.cost
            return self.position
        if stack.step_loop(self):
            return self.position
        stack.frames.pop()
        return 0


def plain_counts(limit: Any, step: int, exact: Span) -> tuple[int, int]:
    """The least and the greatest count within `exact` for which a loop goes on."""
    limit = min(max(limit, exact.low - 1), exact.high + 1)
    return (
        (exact.low, min(floor(limit), exact.high)) if step > 0 else (max(ceil(limit), exact.low), exact.high)
    )


Kind = TypeVar("Kind", bound=Frame)


class Stack(ABC):
    def __init__(self, clock: Clock) -> None:
        self.clock = clock
        self.frames = [Frame(0, 0)]
        self.function_depth = 0  # user functions that are being worked out

    @abstractmethod
    def push_call(self, position: int) -> None: ...

    @abstractmethod
    def push_loop(self, variable: Variable, position: int, limit: Any, step: Any = 1) -> None: ...

    @abstractmethod
    def step_loop(self, loop: Loop) -> bool:
        """Add the step in full precision. True if the loop goes on."""

    @abstractmethod
    def enter_function(self) -> None:
        """Add one to `function_depth`, or raise if the real stack would be full."""

    @property
    def depth(self) -> int:
        return self.frames[-1].depth

    def clear(self) -> None:
        del self.frames[1:]

    def find_loop(self, variable: Variable, position: int | None = None) -> int | None:
        """The index of an open loop on this variable. The search stops at any other kind of frame."""
        index = len(self.frames) - 1
        while isinstance(frame := self.frames[index], Loop):
            if frame.variable is variable and position in (None, frame.position):
                return index
            index -= 1
        return None

    def unwind_to(self, variable: Variable) -> Frame:
        index = self.find_loop(variable)
        if index is None:
            raise BasicError(Fault.NEXT_WITHOUT_FOR)
        del self.frames[index + 1 :]
        return self.frames[index]

    def pop(self, kind: type[Kind], fault: Fault | int) -> Kind:
        """Take the newest frame of this kind, and drop what lies above it."""
        frames = self.frames
        if type(top := frames[-1]) is kind:
            del frames[-1]
            return top
        for index in range(len(frames) - 1, 0, -1):
            if isinstance(frame := frames[index], kind):
                del frames[index:]
                return frame
        raise BasicError(fault)

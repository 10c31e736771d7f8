"""Fit a machine's costs to the recorded cases, and rewrite its `*costs.py` modules.

    python -m tools.fit_costs FOLDER [--write]

Every `took` in tests/conformance is one equation. The constants are replaced by numbers that remember
what they were summed from, so one run of a case gives how often each was charged. Least squares then moves
the constants no further than it must: one that no case exercises stays as it is. A suite called
held-out is measured but never fitted to.
"""

from __future__ import annotations

import argparse
import re
import sys
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import lsq_linear

from basic.core.clock import Clock
from tests.conformance import cases

HELD_OUT = "/held-out/"
FIELD = 48  # bits for each constant's count
PARTS = 8  # of one count
NOISE = 0.015  # the share of a case's time that the model is not expected to explain
SHORTEST = 0.25  # seconds: below this a recording is mostly the polling of the machine that made it
MOST_IDLE = 0.2  # a case that waits for more of its time than this says nothing about costs
LEEWAY = 0.5  # how far the interpreter's own constants are expected to be out
MEASURED_LEEWAY = 0.08  # and the others, which were measured routine by routine
NOT_FITTED = "not fitted"  # a module whose docstring says so is left as it is

Vector = NDArray[np.float64]


class Counted(int):
    """A time, and how many of each constant went into it. The counts are packed into one long integer."""

    counts: int

    def __new__(cls, value: int, counts: int) -> Counted:
        self = super().__new__(cls, value)
        self.counts = counts
        return self

    def __add__(self, other: int) -> Counted:
        return Counted(int(self) + int(other), self.counts + getattr(other, "counts", 0))

    def __mul__(self, times: Any) -> Any:
        if isinstance(times, float):  # one machine's costs scaled for another, which does not fit them
            return int(self) * times
        return Counted(int(self) * times, self.counts * times)

    def __sub__(self, other: int) -> Any:
        return self + other * -1

    def __rsub__(self, other: int) -> Any:
        return self * -1 + other

    def __floordiv__(self, divisor: int) -> Counted:
        """A mean of `PARTS` samples stays counted."""
        return Counted(int(self) // divisor, self.counts // divisor if divisor == PARTS else 0)

    def __neg__(self) -> Any:
        return self * -1

    __radd__ = __add__
    __rmul__ = __mul__


def unpacked(counts: int, length: int) -> Vector:
    """A `Counted`'s counts. They can be negative."""
    half = 1 << FIELD - 1
    counts += sum(half << FIELD * at for at in range(length))
    return np.array([(counts >> FIELD * at) % (2 * half) - half for at in range(length)], float)


@dataclass
class Constant:
    module: ModuleType
    name: str
    value: int
    leeway: float


def timed_cases(folder: str) -> list[cases.Case]:
    return [
        case for case in cases.read([cases.HERE / folder]) if any("took" in step for step in case["steps"])
    ]


def cost_modules(folder: str) -> dict[str, float]:
    """The modules of costs that these cases use, each with its leeway."""
    from emu import Computer

    case = timed_cases(folder)[0]
    computer = Computer(case["machine"])
    list(cases.play(computer, case))
    modules = {
        name: each for name, each in sys.modules.items() if re.fullmatch(r"(basic|emu)\..*costs", name)
    }
    if folder != case["machine"]:  # an extension, whose package has the folder's name
        return {name: LEEWAY for name in modules if folder in name.split(".")}
    own = computer._machine.basic.costs
    return {name: LEEWAY if module is own else MEASURED_LEEWAY for name, module in modules.items()}


def instrument(folder: str) -> list[Constant]:
    """Make the constants count, before anything that reads them is imported."""
    with ProcessPoolExecutor(1) as elsewhere:
        modules = elsewhere.submit(cost_modules, folder).result()
    constants: list[Constant] = []
    for path, leeway in modules.items():
        module = import_module(path)
        for name, value in list(vars(module).items()):
            if name.isupper() and type(value) is int:
                setattr(module, name, Counted(value, PARTS << FIELD * len(constants)))
                constants.append(
                    Constant(module, name, value, 0 if NOT_FITTED in str(module.__doc__) else leeway)
                )
    return constants


@dataclass
class Equation:
    name: str
    recorded: float
    seen: float
    slope: Vector  # seconds for a microsecond more of each constant


class Stopwatch:
    """Keeps the costs of a computer's last `run_until_idle`, and how long it waited in that time."""

    def __init__(self, computer: Any) -> None:
        self.costs = self.waited = 0
        clock, run_until_idle = computer._machine.clock, computer.run_until_idle

        def timed(limit: float) -> Any:
            before, self.waited = clock.now, 0
            idle = run_until_idle(limit)
            self.costs = clock.now - before
            return idle

        def wait(clock: Clock) -> None:
            rest = max(int(clock.due) - int(clock.now), 0)
            clock.now += rest
            self.waited += rest

        computer.run_until_idle = timed
        Clock.idle = wait  # type: ignore[assignment, method-assign]


def measure(folder: str, constants: list[Constant]) -> list[Equation]:
    from emu import Computer

    equations = []
    for case in timed_cases(folder):
        stopwatch = Stopwatch(computer := Computer(case["machine"]))
        for step, kind, seen in cases.play(computer, case):
            total = int(stopwatch.costs)
            if kind != "took" or step["took"] < SHORTEST or stopwatch.waited > MOST_IDLE * total:
                continue
            counts = unpacked(getattr(stopwatch.costs, "counts", 0), len(constants)) / PARTS
            if counts @ [constant.value for constant in constants] > 1.01 * total:
                counts[:] = 0  # the clock was put back for an interrupt handler, so they mean nothing
            equations.append(Equation(case["name"], step["took"], seen, counts * seen / total))
    return equations


def solve(equations: list[Equation], constants: list[Constant]) -> Vector:
    """The change to each constant. None goes below zero."""
    values = np.array([constant.value for constant in constants], float)
    spread = np.array([constant.leeway * (constant.value + 20) for constant in constants]) + 1e-9
    weights = np.array([1 / (NOISE * each.recorded + 0.004) for each in equations])
    slopes = np.array([each.slope for each in equations]) * weights[:, None] * spread
    errors = np.array([each.recorded - each.seen for each in equations]) * weights
    # The unknowns count in spreads, and one more equation for each says that it should be zero.
    system = np.vstack([slopes, np.eye(len(values))]), np.concatenate([errors, np.zeros(len(values))])
    change: Vector = lsq_linear(*system, bounds=(-values / spread, np.inf), method="bvls").x * spread
    return change


def report(equations: list[Equation], change: Vector, worst: int) -> None:
    before = np.array([each.seen / each.recorded - 1 for each in equations])
    after = before + np.array([each.slope @ change / each.recorded for each in equations])
    for index in np.argsort(-abs(after))[:worst]:
        print(f"{before[index]:+7.1%} now {after[index]:+7.1%} fitted  {equations[index].name}")
    for label, errors in ("now", abs(before)), ("fitted", abs(after)):
        print(f"{label}: {len(errors)} timings, mean error {errors.mean():.1%}, worst {errors.max():.1%}")


def rewrite(constants: list[Constant], change: Vector) -> None:
    for constant, difference in zip(constants, change, strict=True):
        path = Path(constant.module.__file__ or "")
        value = max(round(constant.value + difference), 0)
        line = re.compile(rf"^{constant.name} = [\d_]+\b", re.MULTILINE)
        path.write_text(line.sub(f"{constant.name} = {value}", path.read_text()))


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    folders = sorted({suite.parent.name for suite in cases.HERE.glob("*/*.json")})
    parser.add_argument("folder", choices=folders, help="of tests/conformance: a machine, or an extension")
    parser.add_argument("--write", action="store_true", help="rewrite the constants")
    parser.add_argument("--worst", type=int, default=15, help="how many of the worst cases to list")
    options = parser.parse_args()
    constants = instrument(options.folder)
    measured = measure(options.folder, constants)
    equations = [each for each in measured if HELD_OUT not in each.name]
    change = solve(equations, constants)
    report(equations, change, options.worst)
    if held_out := [each for each in measured if HELD_OUT in each.name]:
        print("Held out:")
        report(held_out, change, worst=3)
    if options.write:
        rewrite(constants, change)


if __name__ == "__main__":
    main()

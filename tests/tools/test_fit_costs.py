"""The arithmetic of the tool that fits costs."""

import numpy as np
import pytest

pytest.importorskip("scipy")

from tools.fit_costs import FIELD, Constant, Counted, Equation, solve, unpacked


def test_a_sum_remembers_how_often_each_cost_went_into_it():
    first, second = Counted(100, 1), Counted(7, 1 << FIELD)
    total = 5 + first * 3 - second * 2
    assert total == 291
    assert list(unpacked(total.counts, 2)) == [3, -2]


def test_the_fit_moves_only_what_it_must_and_nothing_below_zero():
    constants = [Constant(None, name, 100, leeway) for name, leeway in zip("ABCD", (5, 5, 5, 0), strict=True)]
    equations = [
        Equation("a is 150", 15.0, 10.0, np.array([0.1, 0, 0, 0])),
        Equation("b would have to be negative", 5.0, 20.0, np.array([0, 0.1, 0, 0.1])),
    ]
    assert solve(equations, constants) == pytest.approx([50, -100, 0, 0], abs=0.1)

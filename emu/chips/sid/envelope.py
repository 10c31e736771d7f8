"""A SID voice's envelope: attack, decay, sustain and release, as a level from 0 to 255.

It moves on by any number of cycles in a few steps. The chip's known faults are kept, because they
decide whether a short note is heard. Left out: the delays of a cycle or two between its stages.
"""

from __future__ import annotations

from typing import NamedTuple

PEAK = 0xFF

# Stages.
ATTACK, DECAY, RELEASE, FINISHED = range(4)

# The cycles from one tick to the next, for each value of attack, decay or release.
PERIODS = (9, 32, 63, 95, 149, 220, 267, 313, 392, 977, 1954, 3126, 3907, 11720, 19532, 31251)

_COUNTER_RANGE = 0x7FFF
_SUSTAIN_STEP = 0x11
# On reaching one of these levels, from either side, a fall changes to this many ticks for each step.
_DIVIDERS = {PEAK: 1, 93: 2, 54: 4, 26: 8, 14: 16, 6: 30, 0: 1}
_CORNER_AT_OR_BELOW = [max(corner for corner in _DIVIDERS if corner <= level) for level in range(PEAK + 1)]


class Envelope(NamedTuple):
    stage: int = FINISHED
    level: int = 0
    cycles: int = 0  # since the last tick
    ticks: int = 0  # since the last step down
    divider: int = 1

    def gated(self, on: bool) -> Envelope:
        """After the gate bit has changed."""
        if self.stage == FINISHED and not on:
            return self
        return self._replace(stage=ATTACK if on else RELEASE)

    def after(self, elapsed: int, attack_decay: int, sustain_release: int, gate: bool) -> Envelope:
        """The state `elapsed` cycles later, with these registers."""
        stage, level, cycles, ticks, divider = self
        if stage == ATTACK:
            period = PERIODS[attack_decay >> 4]
            due, cycles = _count(cycles, elapsed, period)
            # An attack from the peak wraps round to 0, and stays there.
            steps = min(due, PEAK - level or 1)
            if steps == 0:
                return Envelope(stage, level, cycles, ticks, divider)
            start, level, ticks = level, level + steps & PEAK, 0
            if level == 0 or _CORNER_AT_OR_BELOW[level] > start:
                divider = _DIVIDERS[_CORNER_AT_OR_BELOW[level]]
            if 0 < level < PEAK:
                return Envelope(stage, level, cycles, ticks, divider)
            stage, elapsed, cycles = DECAY if level else FINISHED, (due - steps) * period + cycles, 0

        due, cycles = _count(cycles, elapsed, PERIODS[(attack_decay if gate else sustain_release) & 0x0F])
        if stage == FINISHED:
            return Envelope(stage, level, cycles)
        ticks += due
        if stage == RELEASE and level == 0 and ticks:  # the attack had not begun: it wraps round to the peak
            level, ticks = PEAK, ticks - 1
        sustain = (sustain_release >> 4) * _SUSTAIN_STEP
        floor = sustain if gate and sustain <= level else 0  # a fall never goes back up to a new sustain
        while level > floor and ticks >= divider:
            steps = min(ticks // divider, level - max(floor, _CORNER_AT_OR_BELOW[level - 1]))
            level, ticks = level - steps, ticks - steps * divider
            divider = _DIVIDERS.get(level, divider)
            if level == 0:
                return Envelope(FINISHED, level, cycles)
        return Envelope(stage, level, cycles, ticks % divider, divider)


def _count(cycles: int, elapsed: int, period: int) -> tuple[int, int]:
    """The ticks in that time, and the cycles since the last.

    A counter that is already past a new, shorter period must go all the way round, which can hold a
    note back by a thirtieth of a second.
    """
    if cycles >= period:
        cycles -= _COUNTER_RANGE
    cycles += elapsed
    return divmod(cycles, period) if cycles >= 0 else (0, cycles + _COUNTER_RANGE)

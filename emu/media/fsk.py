"""The sound of a tape whose bytes a .cas holds.

A 0 is one cycle at the baud rate, and a 1 is two cycles in the same time. A byte is a 0, eight bits from
the lowest, and two 1s. A block starts with a leader of 1s, from which the reader learns the tape's speed.

Like the machine, the reader heeds only the moments at which the signal crosses zero, so volume and
polarity do not matter. It times whole cycles, because a worn head makes their halves unequal.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from emu.media.cas import Block

Samples = NDArray[Any]
Times = NDArray[np.float64]  # in bits of the nominal baud rate

BAUD_RATES = (1200, 2400)
PASS_BAND = (0.35, 2.8)  # in multiples of the baud rate: hum lies below and hiss above
FILTER_BITS = 3  # the filter's length
ENOUGH_RATE = 40_000
PIECE = 1 << 20  # samples filtered at a time, to bound memory

SPEED_RANGE = 1.4  # either way; the two baud rates' ranges just fail to meet
SHORTEST_LEADER = 400  # crossings
LONGEST_PAUSE = 60  # crossings between two bytes
BYTE_CROSSINGS = 4 * 10
LEAD_IN = 6
SHORTEST_BLOCK = 7  # bytes
LONGEST_CLICK = 150  # crossings: a break in a leader that is too short to be a block
MOST_JITTER = 0.11  # of a leader's cycles: more is noise that happens to be near the right pitch

# In bits. A 1's cycles are 0.5 and a 0's is 1, or at 2400 baud from the real firmware 1.13.
SHORTEST_CYCLE, LONG_CYCLE, LONGEST_CYCLE = 0.33, 0.75, 1.5

LOUDNESS = 100
HEADER_LEADER, DATA_LEADER = 6.7, 1.7  # seconds, as the firmware writes them
GAP = 1.0


def demodulate(samples: Samples, rate: int) -> list[bytes]:
    """The blocks on a tape, in order. Each ends where its signal does, or at the first garbled byte.

    A block that is garbled from its start is given as empty, so that its file is known to be damaged.
    """
    found = []
    for baud in BAUD_RATES:
        if rate > 4 * baud:
            crossings = _crossings(samples, rate, baud)
            found += [(time / baud, baud, block) for time, block in _blocks(crossings)]
    blocks, current = [], 0
    for _, baud, block in sorted(found):
        if len(block) >= SHORTEST_BLOCK or baud == current:  # else it is the other rate's tone, leaking in
            blocks.append(block)
            current = baud
    return blocks


def _band_pass(bit: float) -> NDArray[np.float32]:
    """A windowed sinc for bits of this many samples. It is symmetrical, so it moves no crossing."""
    reach = round(bit * FILTER_BITS / 2)
    time = np.arange(-reach, reach + 1) / bit
    low, high = (np.sinc(2 * min(edge, bit / 2) * time) * np.hanning(len(time)) for edge in PASS_BAND)
    return np.asarray(high / high.sum() - low / low.sum(), np.float32)


def _crossings(samples: Samples, rate: int, baud: int) -> Times:
    step = max(rate // ENOUGH_RATE, 1)
    samples, bit = samples[::step], rate / step / baud
    kernel = _band_pass(bit)
    pieces = [np.empty(0)]
    for start in range(0, len(samples), PIECE):
        with np.errstate(all="ignore"):  # floating-point samples may hold anything
            piece = samples[start : start + PIECE + len(kernel)].astype(np.float32)
            if start + PIECE >= len(samples):
                piece = np.pad(piece, (0, len(kernel)), "mean")  # or the filter would swallow the last byte
            signal = np.convolve(piece, kernel, "valid")[: PIECE + 1]
            at = np.flatnonzero(np.diff(signal > 0))
            pieces.append((start + at + signal[at] / (signal[at] - signal[at + 1])) / bit)
    return np.concatenate(pieces)


def _blocks(crossings: Times) -> Iterator[tuple[float, bytes]]:
    cycles = crossings[2:] - crossings[:-2]  # the one that starts at each crossing
    steady = (cycles > 0.5 / SPEED_RANGE) & (cycles < 0.5 * SPEED_RANGE)
    runs = np.flatnonzero(np.diff(steady, prepend=False, append=False)).reshape(-1, 2)
    leaders = runs[runs[:, 1] - runs[:, 0] >= SHORTEST_LEADER]
    for end, following in zip(leaders[:, 1], [*leaders[1:, 0], len(cycles)], strict=False):
        tone = cycles[end - SHORTEST_LEADER : end]
        if following - end > LONGEST_CLICK and tone.std() < MOST_JITTER * tone.mean():
            signal = cycles[end - LEAD_IN : following + BYTE_CROSSINGS] / (2 * tone.mean())
            yield crossings[end], bytes(_bytes(signal.tolist()))


def _bytes(cycles: list[float]) -> Iterator[int]:
    cycles += [0.0] * (LONGEST_PAUSE + 2 * BYTE_CROSSINGS)
    at = 0
    while (start := _start_bit(cycles, at)) is not None:
        at, bits = start, 0
        for place in range(9):
            one = SHORTEST_CYCLE < cycles[at] < LONG_CYCLE and SHORTEST_CYCLE < cycles[at + 2] < LONG_CYCLE
            if not one and not LONG_CYCLE <= cycles[at] < LONGEST_CYCLE:
                return
            bits |= one << place
            at += 4 if one else 2
        if cycles[at] >= LONG_CYCLE:  # no stop bit
            return
        yield bits >> 1
        at += 4


def _start_bit(cycles: list[float], at: int) -> int | None:
    """A cycle that is half stop bit and half start bit is longish too, so take the sharper step up."""
    for index in range(max(at, 2), at + LONGEST_PAUSE):
        if cycles[index] >= LONG_CYCLE:
            return max(index, index + 1, key=lambda start: cycles[start] - cycles[start - 2])
    return None


def modulate(blocks: Iterable[Block], rate: int, baud: int) -> NDArray[np.int8]:
    phase = np.arange(rate // baud) * 4 * baud // rate  # in quarters of a bit
    shapes = np.where([phase // 2, phase % 2], LOUDNESS, -LOUDNESS).astype(np.int8)
    gap = np.zeros(round(GAP * rate), np.int8)
    pieces = [gap]
    for block in blocks:
        leader = np.ones(round((HEADER_LEADER if block.is_header else DATA_LEADER) * baud), np.uint8)
        framed = np.tile(np.array([0] * 9 + [1, 1], np.uint8), (len(block.data), 1))
        framed[:, 1:9] = np.unpackbits(np.frombuffer(block.data, np.uint8)[:, None], 1, bitorder="little")
        pieces += [shapes[leader].ravel(), shapes[framed].ravel(), gap]
    return np.concatenate(pieces)

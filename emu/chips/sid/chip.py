"""The SID (6581) as the CPU sees it: three voices, of which the third can be read back.

Nothing ticks. Each oscillator and envelope is stored as it stood at the last write to it, and worked out
from the time when it is read or heard. Time is in microseconds since power-on.

Left out: the paddles (they read as unplugged), the external input, and chains of sync: a voice that is
itself synchronised restarts the next one at its own free pitch. A value that nothing drives any more
drops to 0 at once, where the chip loses it bit by bit.
"""

from __future__ import annotations

from dataclasses import dataclass

from emu.chips.sid import noise
from emu.chips.sid.envelope import FINISHED, Envelope
from emu.chips.sid.waveforms import (
    BITS,
    GATE,
    NOISE,
    PULSE,
    RING_MODULATION,
    SAWTOOTH,
    SYNC,
    TEST,
    TOP_BIT,
    WAVEFORMS,
    Numbers,
    pulse_is_high,
    shape,
)
from emu.chips.standard import Standard

BASE = 0xD400
REGISTER_COUNT = 0x20
VOICES = 3
VOICE_SIZE = 7

# A voice's registers. `waveforms` names the bits of CONTROL.
FREQUENCY = 0  # a low byte and then a high byte
PULSE_WIDTH = 2  # likewise, of 12 bits
CONTROL = 4
ATTACK_DECAY = 5
SUSTAIN_RELEASE = 6

# The other registers.
CUTOFF_LOW = 0x15  # three bits
CUTOFF_HIGH = 0x16
RESONANCE_ROUTING = 0x17  # the resonance is the upper four bits; bit 0 sends voice 1 through the filter
MODE_VOLUME = 0x18
PADDLE_X = 0x19
PADDLE_Y = 0x1A
OSCILLATOR_3 = 0x1B
ENVELOPE_3 = 0x1C

# MODE_VOLUME.
VOICE_3_OFF = 0x80
HIGH_PASS = 0x40
BAND_PASS = 0x20
LOW_PASS = 0x10
VOLUME = 0x0F

# An oscillator adds its frequency to a 24-bit accumulator in every cycle.
_ACCUMULATOR_RANGE = 1 << 24
_ACCUMULATOR_TOP_BIT = 1 << 23
_NOISE_CLOCK_BIT = 1 << 19
_PHASE_SHIFT = 24 - BITS

# How many cycles a value lasts when nothing drives it, as reSID lists them.
_BUS_LASTS = 7_400
_OUTPUT_LASTS = 182_000
_NOISE_LASTS = 35_000  # under the test bit, after which the register is all ones


@dataclass(slots=True)
class Oscillator:
    settled: int = 0  # the cycle at which the next three were true
    accumulator: int = 0x555555  # as found at power-on
    shift_register: int = noise.ALL_ONES - 1
    shifts_owed: int = 0  # to the shift register, which is brought up to date only when it is needed
    tested_at: int = 0  # the cycle at which the test bit was set
    held: int = 0  # the output when the last waveform was switched off
    held_until: int = 0


class Sid:
    def __init__(self, standard: Standard) -> None:
        self.standard = standard
        self.registers = bytearray(REGISTER_COUNT)
        self.written_at = 0  # the cycle of the last change: nothing before it can be worked out
        self.oscillators = [Oscillator() for _ in range(VOICES)]
        self.envelopes = [Envelope()] * VOICES
        self.envelopes_settled = [0] * VOICES
        self.bus = 0  # the last byte to pass, which a write-only register reads as
        self.bus_until = 0

    def read(self, register: int, time: int) -> int:
        value = self.inspect(register, time)
        if PADDLE_X <= register <= ENVELOPE_3:
            self.bus, self.bus_until = value, self.cycle_at(time) + _BUS_LASTS
        return value

    def inspect(self, register: int, time: int) -> int:
        cycle = self.cycle_at(time)
        if register == OSCILLATOR_3:
            return self.output(2, cycle) >> BITS - 8
        if register == ENVELOPE_3:
            return self.envelope(2, cycle).level
        if register in (PADDLE_X, PADDLE_Y):
            return 0xFF
        return self.bus if cycle < self.bus_until else 0

    def write(self, register: int, value: int, time: int) -> None:
        cycle = self.cycle_at(time)
        self.bus, self.bus_until = value, cycle + _BUS_LASTS
        if value == self.registers[register]:
            return
        self.written_at = cycle
        voice, offset = divmod(register, VOICE_SIZE)
        if voice < VOICES:
            if offset < PULSE_WIDTH:
                self._settle_oscillator(voice, cycle)
            elif offset >= CONTROL:
                self.envelopes[voice], self.envelopes_settled[voice] = self.envelope(voice, cycle), cycle
            if offset == CONTROL:
                self._change_control(voice, value, cycle)
        self.registers[register] = value

    def is_sounding(self, time: int) -> bool:
        """Whether the volume is up and a voice with a waveform has not died away."""
        return bool(self.registers[MODE_VOLUME] & VOLUME) and any(
            self.control(voice) & WAVEFORMS
            and not self.is_switched_off(voice)
            and self.envelope(voice, self.cycle_at(time)).stage != FINISHED
            for voice in range(VOICES)
        )

    def cycle_at(self, time: int) -> int:
        return max(self.standard.cycle_at(time), self.written_at)

    # Registers

    def control(self, voice: int) -> int:
        return self.registers[voice * VOICE_SIZE + CONTROL]

    def frequency(self, voice: int) -> int:
        """The test bit stops the oscillator."""
        return 0 if self.control(voice) & TEST else self._word(voice * VOICE_SIZE + FREQUENCY)

    def pulse_width(self, voice: int) -> int:
        return self._word(voice * VOICE_SIZE + PULSE_WIDTH) % (1 << BITS)

    def is_filtered(self, voice: int) -> bool:
        return bool(self.registers[RESONANCE_ROUTING] >> voice & 1)

    def is_switched_off(self, voice: int) -> bool:
        """VOICE_3_OFF cuts only the way round the filter."""
        return voice == 2 and bool(self.registers[MODE_VOLUME] & VOICE_3_OFF) and not self.is_filtered(voice)

    def _word(self, register: int) -> int:
        return self.registers[register] | self.registers[register + 1] << 8

    # A voice at any cycle since the last write

    def envelope(self, voice: int, cycle: int) -> Envelope:
        first = voice * VOICE_SIZE
        control, attack_decay, sustain_release = self.registers[first + CONTROL : first + VOICE_SIZE]
        elapsed = cycle - self.envelopes_settled[voice]
        return self.envelopes[voice].after(elapsed, attack_decay, sustain_release, bool(control & GATE))

    def output(self, voice: int, cycle: int) -> int:
        """The waveform's 12 bits."""
        control, oscillator = self.control(voice), self.oscillators[voice]
        if not control & WAVEFORMS:
            return oscillator.held if cycle < oscillator.held_until else 0
        if control & NOISE:
            register = 0 if _spoils_noise(control) else self.shift_register(voice, cycle)
            return noise.output(register) << BITS - 8
        if control & PULSE and not self.pulse(voice, cycle):
            return 0
        return int(shape(control & WAVEFORMS, self.phase(voice, cycle)))

    def phase(self, voice: int, cycle: Numbers) -> Numbers:
        """Ring modulation turns the triangle over while the voice before is in its first half."""
        phase = self._accumulator(voice, cycle) >> _PHASE_SHIFT
        if self.control(voice) & (RING_MODULATION | SAWTOOTH) == RING_MODULATION:
            return phase ^ ~self._accumulator(_before(voice), cycle) >> _PHASE_SHIFT & TOP_BIT
        return phase

    def pulse(self, voice: int, cycle: Numbers) -> Numbers:
        phase = self._accumulator(voice, cycle) >> _PHASE_SHIFT
        return pulse_is_high(self.control(voice), phase, self.pulse_width(voice))

    def shift_register(self, voice: int, cycle: int) -> int:
        control, oscillator = self.control(voice), self.oscillators[voice]
        if control & TEST and cycle >= oscillator.tested_at + _NOISE_LASTS:
            return noise.ALL_ONES
        shifts = self.noise_shifts(voice, cycle)
        if _spoils_noise(control):
            return noise.spoilt(noise.shifted(oscillator.shift_register, oscillator.shifts_owed), shifts)
        return noise.shifted(oscillator.shift_register, oscillator.shifts_owed + shifts)

    def noise_shifts(self, voice: int, cycle: Numbers) -> Numbers:
        """How often the noise register has shifted since the oscillator was settled."""
        oscillator, frequency = self.oscillators[voice], self.frequency(voice)
        start, elapsed = oscillator.accumulator, cycle - oscillator.settled
        if not self._is_synchronised(voice):
            return _rises(_NOISE_CLOCK_BIT, start, frequency * elapsed)
        restarts, latest = self._restarts(voice, elapsed)
        first = self._top_bit_rises_after(_before(voice), 1)
        period = _ACCUMULATOR_RANGE // self.frequency(_before(voice))
        earlier = _rises(_NOISE_CLOCK_BIT, start, frequency * first)
        earlier += _rises(_NOISE_CLOCK_BIT, 0, frequency * period) * (restarts - 1)
        since = _rises(_NOISE_CLOCK_BIT, start * (restarts == 0), frequency * (elapsed - latest))
        return earlier * (restarts > 0) + since

    def _accumulator(self, voice: int, cycle: Numbers) -> Numbers:
        oscillator = self.oscillators[voice]
        start, elapsed = oscillator.accumulator, cycle - oscillator.settled
        if self._is_synchronised(voice):
            restarts, latest = self._restarts(voice, elapsed)
            start, elapsed = start * (restarts == 0), elapsed - latest
        return start + self.frequency(voice) * elapsed & _ACCUMULATOR_RANGE - 1

    # Sync: a voice restarts whenever the top bit rises in the voice before

    def _is_synchronised(self, voice: int) -> bool:
        return bool(self.control(voice) & SYNC and self.frequency(_before(voice)))

    def _restarts(self, voice: int, elapsed: Numbers) -> tuple[Numbers, Numbers]:
        """How many there are in these cycles, and after how many cycles the latest comes, or 0."""
        source = _before(voice)
        distance = self.frequency(source) * elapsed
        restarts = _rises(_ACCUMULATOR_TOP_BIT, self.oscillators[source].accumulator, distance)
        return restarts, self._top_bit_rises_after(source, restarts) * (restarts > 0)

    def _top_bit_rises_after(self, voice: int, count: Numbers) -> Numbers:
        """The cycles from when the oscillator was settled until it has risen `count` times."""
        past_rise = self.oscillators[voice].accumulator ^ _ACCUMULATOR_TOP_BIT
        return -((past_rise - count * _ACCUMULATOR_RANGE) // self.frequency(voice))

    # Writes

    def _settle_oscillator(self, voice: int, cycle: int, new_control: int = 0) -> None:
        """Store what has happened so far. With sync in use, all three are stored at the same cycle."""
        first, second, third = self.registers[CONTROL:CUTOFF_LOW:VOICE_SIZE]
        voices = range(VOICES) if (first | second | third | new_control) & SYNC else (voice,)
        moves = [(each, self._accumulator(each, cycle), self.noise_shifts(each, cycle)) for each in voices]
        for each, accumulator, shifts in moves:
            oscillator = self.oscillators[each]
            if _spoils_noise(self.control(each)):
                before = noise.shifted(oscillator.shift_register, oscillator.shifts_owed)
                oscillator.shift_register, oscillator.shifts_owed = noise.spoilt(before, shifts), 0
            else:
                oscillator.shifts_owed += shifts
            oscillator.accumulator, oscillator.settled = accumulator, cycle

    def _change_control(self, voice: int, control: int, cycle: int) -> None:
        before, oscillator = self.control(voice), self.oscillators[voice]
        if (control ^ before) & GATE:
            self.envelopes[voice] = self.envelopes[voice].gated(bool(control & GATE))
        if (control ^ before) & ~GATE:
            self._settle_oscillator(voice, cycle, control)
        if before & WAVEFORMS and not control & WAVEFORMS:
            oscillator.held, oscillator.held_until = self.output(voice, cycle), cycle + _OUTPUT_LASTS
        if control & ~before & TEST:
            oscillator.accumulator, oscillator.tested_at = 0, cycle
        elif before & ~control & TEST:
            oscillator.shift_register = noise.restarted(self.shift_register(voice, cycle))
            oscillator.shifts_owed = 0


def _spoils_noise(control: int) -> bool:
    """Whether noise is combined with another waveform."""
    return control & WAVEFORMS > NOISE


def _before(voice: int) -> int:
    """The voice that synchronises or modulates this one."""
    return (voice - 1) % VOICES


def _rises(bit: int, start: Numbers, distance: Numbers) -> Numbers:
    """How often a bit of the accumulator goes from 0 to 1 over this distance."""
    return ((start + bit) % (2 * bit) + distance) // (2 * bit)

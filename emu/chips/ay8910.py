"""The AY-3-8910 sound generator as the CPU sees it: sixteen registers, and an envelope that runs.

Left out: the pins of the two I/O ports, which are stored bytes here (the machine knows what is wired
to them), and the latch that holds a register number. `ay8910_sound` makes the sound.
"""

from __future__ import annotations

CLOCK = 1_789_772.5  # in hertz, as an MSX drives it
CHANNELS = 3
RAMP_STEPS = 16  # of the envelope

# Registers.
TONE_PERIOD = 0  # a fine byte and a coarse byte for each channel
NOISE_PERIOD = 6
MIXER = 7
AMPLITUDE = 8  # one for each channel
ENVELOPE_PERIOD = 11  # a fine byte and a coarse byte
ENVELOPE_SHAPE = 13
PORT_A = 14
PORT_B = 15

# MIXER. The first two are channel A's; shift them left for B and C.
TONE_OFF = 0x01
NOISE_OFF = 0x08

# AMPLITUDE.
USE_ENVELOPE = 0x10
LEVEL = 0x0F

# ENVELOPE_SHAPE.
CONTINUE = 0x08
ATTACK = 0x04
ALTERNATE = 0x02
HOLD = 0x01

_USED_BITS = bytes.fromhex("ff0f ff0f ff0f 1f ff 1f1f1f ffff 0f ffff")


class Ay8910:
    def __init__(self) -> None:
        self.registers = bytearray(16)
        self.envelope_starts = 0  # writing a shape restarts the envelope, even the same shape
        self.envelope_steps = float(RAMP_STEPS)  # how far it had got at `envelope_time`
        self.envelope_time = 0

    def write(self, register: int, value: int, time: int = 0) -> None:
        """`time` is in microseconds."""
        if ENVELOPE_PERIOD <= register <= ENVELOPE_SHAPE:
            self.envelope_steps, self.envelope_time = self.envelope_at(time), time
        self.registers[register] = value & _USED_BITS[register]
        if register == ENVELOPE_SHAPE:
            self.envelope_starts += 1
            self.envelope_steps = 0.0

    def read(self, register: int) -> int:
        return self.registers[register]

    @property
    def envelope_rate(self) -> float:
        """Steps a second. A tone's or the noise's period 0 acts as 1, but the envelope's as half of that."""
        return (
            CLOCK / 16 / (self.registers[ENVELOPE_PERIOD] | self.registers[ENVELOPE_PERIOD + 1] << 8 or 0.5)
        )

    def envelope_at(self, time: int) -> float:
        """The steps that the envelope has taken since its shape was written."""
        return self.envelope_steps + max(time - self.envelope_time, 0) * self.envelope_rate / 1e6

    def is_sounding(self, time: int) -> bool:
        """Whether the output will vary if the registers stay as they are."""
        shape = self.registers[ENVELOPE_SHAPE]
        moves = shape & (CONTINUE | HOLD) == CONTINUE or self.envelope_at(time) < RAMP_STEPS
        ends_high = shape in (CONTINUE | ALTERNATE | HOLD, CONTINUE | ATTACK | HOLD)
        for channel, amplitude in enumerate(self.registers[AMPLITUDE : AMPLITUDE + CHANNELS]):
            has_source = ~self.registers[MIXER] >> channel & (TONE_OFF | NOISE_OFF)
            if (
                (moves or (ends_high and has_source))
                if amplitude & USE_ENVELOPE
                else amplitude and has_source
            ):
                return True
        return False

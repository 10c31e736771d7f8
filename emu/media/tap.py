"""A Commodore tape as its pulses, in the KERNAL's own encoding. Turbo loaders' blocks are kept, but not read.

Pulses are short, medium or long. A byte is a long and a medium one, then eight bits from the lowest and a
parity bit: short then medium is 0, and the reverse is 1. A block is a leader of short pulses, a countdown,
its bytes and their checksum, and is recorded twice. A file is a header block and then its contents.
The image's layout follows the VICE manual.
"""

from __future__ import annotations

import re
import struct
from collections.abc import Iterator
from dataclasses import dataclass
from functools import reduce
from operator import xor

from basic.core.storage import File, Kind, StorageError, Trouble
from emu.media.errors import FormatError
from emu.media.volume import Format, StoredFile, Volume

OLD_PAUSES, HALF_WAVES = 0, 2  # versions of the image
PAUSE = b"\0" + (400_000).to_bytes(3, "little")  # in clock cycles
SPEED_RANGE = 1.2  # either way

RELOCATABLE, DATA, ABSOLUTE, DATA_HEADER = 1, 2, 3, 4  # the first byte of a header or a block of data
BUFFER_SIZE = 192
BUFFER_ADDRESSES = 0x033C, 0x03FC  # what a data file's header holds in their place
NAME_SIZE = 16
FIRST_COUNTDOWN, SECOND_COUNTDOWN = bytes(range(0x89, 0x80, -1)), bytes(range(9, 0, -1))
BYTE_PULSES = 20

_IMAGE = struct.Struct("<12sBBxxI")  # signature, version, platform, size
_HEADER = struct.Struct("<BHH16s")  # type, start, end, name
_BLOCK = re.compile(rb"(?:L[ML][SML]{18}){10,}")
_GARBLED = -1
_KINDS = {RELOCATABLE: Kind.PROGRAM, ABSOLUTE: Kind.BINARY}


def _pulses_of(value: int) -> bytes:
    bits = [value >> place & 1 for place in range(8)] + [1 - value.bit_count() % 2]
    return b"LM" + b"".join(b"MS" if bit else b"SM" for bit in bits)


_PULSES = [_pulses_of(value) for value in range(0x100)]
_VALUES = {pulses: value for value, pulses in enumerate(_PULSES)}


@dataclass(frozen=True)
class Recorder:
    """How one machine writes a tape, and how its images start."""

    signature: bytes
    version: int
    platform: int
    lengths: tuple[int, int, int]  # of a short, a medium and a long pulse, in eights of clock cycles
    leaders: tuple[int, int, int]  # in pulses: before a header, before contents, and before a second copy
    block_end: bytes
    also_reads: tuple[int, ...] = ()  # other platforms

    def format(self) -> Format:
        return Format(".tap", "a tape", self._recognises, self._read, record=self._record, is_tape=True)

    def _recognises(self, data: bytes) -> bool:
        if len(data) < _IMAGE.size or not data.startswith(self.signature):
            return False
        return _IMAGE.unpack_from(data)[2] in (self.platform, *self.also_reads)

    def _read(self, image: bytes) -> Volume:
        readings = (tuple(_files(_blocks(self._classified(each)))) for each in _waves(image))
        files = max(readings, key=lambda files: (sum(not file.damage for file in files), len(files)))
        if not files and len(image) > _IMAGE.size:
            raise FormatError("no file is recorded on it, unless for a turbo loader")
        return Volume(files)

    def _classified(self, waves: bytes) -> bytes:
        """As the letters S, M and L. The commonest short pulse gives the tape's speed."""
        short, medium, long = self.lengths
        speed = max(range(round(short / SPEED_RANGE), round(short * SPEED_RANGE)), key=waves.count) / short
        limits = {"?": short * 0.6, "S": (short + medium) / 2, "M": (medium + long) / 2, "L": long * 1.4}
        letters = (next((k for k, v in limits.items() if length < v * speed), "?") for length in range(0x100))
        return waves.translate("".join(letters).encode())

    def _record(self, image: bytes, file: File) -> bytes:
        image = image or _IMAGE.pack(self.signature, self.version, self.platform, 0)
        version, added = _IMAGE.unpack_from(image)[1], b""
        for index, block in enumerate(_blocks_of(file)):
            block += bytes([reduce(xor, block, 0)])
            first, second = (
                b"".join(_PULSES[value] for value in countdown + block) + self.block_end
                for countdown in (FIRST_COUNTDOWN, SECOND_COUNTDOWN)
            )
            gap = b"S" * self.leaders[2]
            letters = b"S" * self.leaders[bool(index)] + first + gap + second + gap
            added += self._sounded(letters, version)
        added = image[_IMAGE.size :] + added
        return image[: _IMAGE.size - 4] + struct.pack("<I", len(added)) + added

    def _sounded(self, letters: bytes, version: int) -> bytes:
        if version == HALF_WAVES:
            halves = [bytes([length // 2, length - length // 2]) for length in self.lengths]
            waves = dict(zip(b"SML", halves, strict=True))
            return PAUSE * 2 + b"".join(waves[letter] for letter in letters)
        pause = PAUSE[:1] if version == OLD_PAUSES else PAUSE
        return pause + letters.translate(bytes.maketrans(b"SML", bytes(self.lengths)))


def _waves(image: bytes) -> Iterator[bytes]:
    """The lengths of the whole waves. Half waves can be paired in two ways."""
    version, lengths = _IMAGE.unpack_from(image)[1], image[_IMAGE.size :]
    if version != OLD_PAUSES:
        lengths = re.sub(rb"(?s)\0...", lambda pause: bytes([_long_pulse(pause[0])]), lengths)
    if version != HALF_WAVES:
        yield lengths
        return
    import numpy as np

    halves = np.frombuffer(lengths, np.uint8).astype(np.uint16)
    sums = np.minimum(halves[1:] + halves[:-1], 0xFF).astype(np.uint8)
    yield from (sums[first::2].tobytes() for first in (0, 1))


def _long_pulse(escape: bytes) -> int:
    return min(int.from_bytes(escape[1:], "little") // 8, 0xFF)


def _blocks(letters: bytes) -> Iterator[bytes | None]:
    """Each block, without its checksum. A garbled byte is taken from the other copy; None if both fail."""
    copies: list[list[list[int]]] = []
    awaits_second = False
    for found in _BLOCK.finditer(letters):
        starts = range(found.start(), found.end(), BYTE_PULSES)
        values = [_VALUES.get(letters[at : at + BYTE_PULSES], _GARBLED) for at in starts]
        is_first, is_second = (
            sum(map(int.__eq__, values, countdown)) > len(countdown) // 2
            for countdown in (FIRST_COUNTDOWN, SECOND_COUNTDOWN)
        )
        if is_second and awaits_second:
            copies[-1].append(values[len(SECOND_COUNTDOWN) :])
        elif is_first or is_second:
            copies.append([values[len(FIRST_COUNTDOWN) :]])
        awaits_second = is_first or (awaits_second and not is_second)
    for both in copies:
        mended = [max(values) for values in zip(*both, strict=False)]
        attempts = sorted([*both, mended], key=len, reverse=True)
        good = (each for each in attempts if _GARBLED not in each and not reduce(xor, each))
        yield next((bytes(each[:-1]) for each in good), None)


def _files(blocks: Iterator[bytes | None]) -> Iterator[StoredFile]:
    broken = "the recording breaks off inside a file"
    block = next(blocks, b"")
    while block != b"":
        header, block = block, next(blocks, b"")
        if header is None or len(header) != BUFFER_SIZE:
            continue
        kind, start, end, name = _HEADER.unpack_from(header)
        name = name.rstrip(b" \xa0\0")
        if kind in _KINDS:
            data, size = block or b"", (end - start) % 0x10000
            yield StoredFile(name, header[1:3] + data[:size], _KINDS[kind], broken * (len(data) < size))
            if len(data) >= size:
                block = next(blocks, b"")
        elif kind == DATA_HEADER:
            data = b""
            while block and block[0] == DATA and len(block) == BUFFER_SIZE:
                data, block = data + block[1:], next(blocks, b"")
            damage = broken * (block is None and 0 not in data)
            yield StoredFile(name, data.partition(b"\0")[0], Kind.SEQUENTIAL, damage)


def _blocks_of(file: File) -> list[bytes]:
    name = file.name[:NAME_SIZE].ljust(NAME_SIZE)
    if file.kind is Kind.SEQUENTIAL:
        data, size = file.data + b"\0", BUFFER_SIZE - 1
        blocks = [_HEADER.pack(DATA_HEADER, *BUFFER_ADDRESSES, name)]
        blocks += [bytes([DATA]) + data[at : at + size] for at in range(0, len(data), size)]
        return [block.ljust(BUFFER_SIZE) for block in blocks]
    start, contents = int.from_bytes(file.data[:2], "little"), file.data[2:]
    if not contents:
        raise StorageError(Trouble.FAILED)
    kind = ABSOLUTE if file.kind is Kind.BINARY else RELOCATABLE
    header = _HEADER.pack(kind, start, (start + len(contents)) % 0x10000, name)
    return [header.ljust(BUFFER_SIZE), contents]

"""An MSX tape as blocks of bytes, which is what a .cas stores and a .wav sounds.

A file is a header block, which gives its kind and name, and then its contents: one block, or for text
as many blocks of 256 bytes as it takes. See chapter 5 of the MSX2 Technical Handbook.
"""

from __future__ import annotations

import struct
from collections.abc import Iterable, Iterator

from basic.core.storage import File, Kind
from emu.machines.msx.formats import marks
from emu.media import cas
from emu.media.cas import Block
from emu.media.errors import FormatError
from emu.media.listing import END_OF_TEXT
from emu.media.volume import Format, StoredFile, Volume

SIGNATURES = {Kind.PROGRAM: b"\xd3" * 10, Kind.SEQUENTIAL: b"\xea" * 10, Kind.BINARY: b"\xd0" * 10}
SIGNATURE_SIZE = 10
NAME_SIZE = 6
TEXT_BLOCK = 256
RUN_OUT = bytes(7)  # CLOAD stops after ten zeros, of which the program's end gives three

_KINDS = {signature: kind for kind, signature in SIGNATURES.items()}
_ADDRESSES = struct.Struct("<HHH")  # first, last and entry


def volume_of(blocks: Iterable[bytes]) -> Volume:
    """Blocks with no header of their own are for a game's own loader, and are passed over."""
    groups: list[list[bytes]] = []
    for block in blocks:
        if block[:SIGNATURE_SIZE] in _KINDS and len(block) < TEXT_BLOCK:
            groups.append([block])
        elif groups:
            groups[-1].append(block)
    if not groups:
        raise FormatError("no MSX file is recorded on it")
    return Volume(tuple(_file(*group) for group in groups))


def _file(header: bytes, *blocks: bytes) -> StoredFile:
    kind = _KINDS[header[:SIGNATURE_SIZE]]
    name = header[SIGNATURE_SIZE:][:NAME_SIZE].rstrip(b" \0")
    if kind is Kind.SEQUENTIAL:
        data = _text(blocks)
    else:
        data = (_tokenised if kind is Kind.PROGRAM else _binary)(b"".join(blocks[:1]))
    return StoredFile(name, data or b"", kind, "" if data else "the recording breaks off inside a file")


def _tokenised(block: bytes) -> bytes | None:
    from basic.core.program import stored_size
    from basic.msx.syntax import MsxSyntax

    size = stored_size(block, MsxSyntax())
    return None if size is None else marks.TOKENISED + block[:size]


def _text(blocks: Iterable[bytes]) -> bytes | None:
    text = b""
    for block in blocks:
        last, end, _ = block[:TEXT_BLOCK].partition(END_OF_TEXT)
        text += last + end
        if end:
            return text
        if len(block) < TEXT_BLOCK:
            break
    return None


def _binary(block: bytes) -> bytes | None:
    if len(block) < _ADDRESSES.size:
        return None
    first, last, _entry = _ADDRESSES.unpack_from(block)
    size = _ADDRESSES.size + (last - first) % 0x10000 + 1
    return marks.BINARY + block[:size] if len(block) >= size else None


def blocks_of(file: File) -> Iterator[Block]:
    kind = file.kind or Kind.SEQUENTIAL
    yield Block(SIGNATURES[kind] + file.name[:NAME_SIZE].ljust(NAME_SIZE), is_header=True)
    if kind is Kind.SEQUENTIAL:
        text = file.data.partition(END_OF_TEXT)[0] + END_OF_TEXT
        for at in range(0, len(text), TEXT_BLOCK):
            yield Block(text[at : at + TEXT_BLOCK].ljust(TEXT_BLOCK, END_OF_TEXT))
    else:
        yield Block(file.data[1:] + (RUN_OUT if kind is Kind.PROGRAM else b""))


def _read_sound(image: bytes) -> Volume:
    from emu.media import wav

    return volume_of(wav.read(image))


def _record_sound(image: bytes, file: File) -> bytes:
    from emu.media import wav

    return wav.record(image, blocks_of(file))


CAS = Format(
    ".cas",
    "a tape",
    recognises=lambda data: data.startswith(cas.MARKER),
    read=lambda image: volume_of(cas.read(image)),
    record=lambda image, file: cas.record(image, blocks_of(file)),
    is_tape=True,
)
WAV = Format(
    ".wav",
    "a tape's sound, for a real machine",
    recognises=lambda data: data.startswith(b"RIFF") and data.startswith(b"WAVE", 8),
    read=_read_sound,
    record=_record_sound,
    is_tape=True,
)

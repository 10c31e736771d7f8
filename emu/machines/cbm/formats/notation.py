"""A Commodore program as a file: a .prg, which is a load address and then memory as it was saved, or text."""

from __future__ import annotations

import re
from collections.abc import Collection
from itertools import islice
from string import ascii_uppercase

from basic.cbm.syntax import CbmSyntax
from basic.core.memory import word, word_bytes
from basic.core.program import stored_size
from basic.core.storage import File, Kind, StorageError, Trouble
from emu.machines.cbm import petscii
from emu.machines.cbm.formats import clues, escapes, naming
from emu.machines.cbm.formats.text import PI, PIECE, CbmTypist, code_of
from emu.machines.notation import ImageFile, Notation, Program, Typist
from emu.media.errors import FormatError, NotAProgramError
from emu.media.volume import StoredFile

ADDRESS_SIZE = 2
TYPES: dict[Kind | None, str] = {Kind.SEQUENTIAL: "seq", Kind.USER: "usr", Kind.RELATIVE: "rel"}
C128_START = 0x1C01
STARTS = (0x0401, 0x0801, 0x1001, 0x1201, C128_START, 0x4001)  # where the Commodores keep BASIC
OWN_ADDRESS, FOREIGN_TOKEN = 4, 10  # how telling each is

_C128_TOKEN = re.compile(rb"\xfe[\x02-\x26]")


class CbmNotation(Notation):
    room = 0xFD00 - 0x1001  # up to the Plus/4's chips
    syntax: CbmSyntax

    def __init__(
        self, syntax: CbmSyntax, starts: Collection[int], *, ted_colours: bool, disk_load: str
    ) -> None:
        """The first of `starts` is where a program usually lies."""
        self.syntax = syntax
        self._starts = starts
        self._ted_colours = ted_colours
        self._disk_load = disk_load
        rem, data = syntax.token_of["REM"], syntax.token_of["DATA"]
        text = rb'(?<=%c).*|(?<=%c)(?:"[^"]*"?|[^:])*|"[^"]*"?' % (rem, data)
        self._parts = re.compile(rb"(?s)(?P<token>[%c%c])?(?P<text>%b)|." % (rem, data, text))

    def start(self, ram: int | None) -> int:
        return next(iter(self._starts))

    # Characters

    def typist(self, lines: list[str], native: bool = False) -> Typist:
        return CbmTypist(self.syntax, self._ted_colours, lines, native)

    def shown(self, codes: bytes, character_set: str = "") -> str:
        return "".join(map(self._shown, codes))

    def _shown(self, code: int) -> str:
        if chr(code ^ escapes.SHIFT) in ascii_uppercase:
            return chr(code ^ escapes.SHIFT)
        if 0x20 <= code < 0x60:
            return chr(code).lower()
        return "~" if code in PI else escapes.names(self._ted_colours).get(code) or escapes.by_number(code)

    def on_screen(self, codes: bytes) -> str:
        return petscii.decode(codes, lower_case=False)

    def encode(self, text: str) -> bytes:
        codes = b""
        for piece in PIECE.finditer(text):
            escape = piece["escape"]
            typed = (
                code_of(piece[0]) if escape is None else escapes.Escapes([escape], self._ted_colours)[escape]
            )
            is_exact = escape is not None and escape.startswith("$")
            codes += typed if is_exact else typed.replace(bytes([petscii.PI]), PI)  # as the editor does
        if 0 in codes:
            raise ValueError("no BASIC line can hold a zero byte")
        return codes

    def decode(self, codes: bytes) -> str:
        def character(code: int) -> str:
            text = self._shown(code)
            ways = [text.upper(), f"{{shift-{text.lower()}}}"] if text.isalpha() else [text]
            return next((way for way in ways if self.encode(way) == bytes([code])), escapes.by_number(code))

        return "".join(map(character, codes))

    # Reading

    def read_file(self, file: StoredFile) -> Program:
        """What follows the program's end is kept: it may be the program's machine code."""
        if file.kind not in (None, Kind.PROGRAM, Kind.BINARY):
            raise NotAProgramError("it is not BASIC but machine code or data")
        if len(file.data) <= ADDRESS_SIZE:
            raise NotAProgramError("it is too short to be a program")
        address, stored = self.split(file.data)
        if address % 0x100 != 1 or not self._is_chained(stored, address):
            raise NotAProgramError(f"it is not BASIC but machine code or data, for address ${address:04X}")
        return Program(self.fitting(self.whole(stored)[0]))

    @staticmethod
    def split(data: bytes) -> tuple[int, bytes]:
        address, stored = word(data, 0), data[ADDRESS_SIZE:]
        if address + 1 in STARTS and stored.startswith(b"\0"):  # saved from the zero before the program
            return address + 1, stored[1:]
        return address, stored

    def _is_chained(self, stored: bytes, address: int) -> bool:
        """Whether the first links fit their lines, at this address or another, or are all one dummy value."""
        first = list(islice(self.spans(stored), 2))
        origins = [word(stored, at) - following for at, following in first]
        if len(first) < 2:
            return origins == [address] or address in STARTS
        return origins[0] in (address, origins[1]) or stored.startswith(stored[:2], first[1][0])

    def _code(self, stored: bytes) -> bytes:
        parts = (part for _, tokens in self.lines(stored) for part in self._parts.finditer(tokens))
        return b"".join(part[0] for part in parts if part["text"] is None)

    def affinity(self, file: StoredFile) -> int:
        """Tools write one machine's load address for another's program, so a token counts for more."""
        address, stored = self.split(file.data)
        is_foreign = max(self._code(stored).replace(PI, b""), default=0) > max(self.syntax.table)
        return OWN_ADDRESS * (address in self._starts) - FOREIGN_TOKEN * is_foreign

    def relative(self, file: StoredFile) -> str:
        address, stored = self.split(file.data)
        return clues.C128.title if address == C128_START or _C128_TOKEN.search(self._code(stored)) else ""

    def describe(self, file: StoredFile) -> str:
        return TYPES.get(file.kind, "prg")

    def as_saved(self, host_name: str, data: bytes) -> bytes:
        if not naming.is_listing(host_name) or 0 in data:
            return data
        try:
            return self.tokenised_file(self.read_text(data))
        except FormatError as error:
            raise StorageError(Trouble.FAILED) from error

    # Writing

    def text(self, program: Program) -> str:
        """In lower case, with petcat's names. A line that no typing could give is written code by code."""
        lines = self.lines(program.stored)
        texts = [f"{number} {self._spelt(tokens)}" for number, tokens in lines]
        typist = self.typist(texts)
        for index, (number, tokens) in enumerate(lines):
            if number <= self.syntax.last_line_number and typist.tokenise(texts[index]) != (number, tokens):
                texts[index] = f"{number} {''.join(map(escapes.by_number, tokens))}"
        return "".join(text + "\n" for text in texts)

    def _spelt(self, tokens: bytes) -> str:
        keywords, text = self.syntax.table, ""
        for part in self._parts.finditer(tokens):
            if part["text"] is not None:
                text += "".join(keywords[token].lower() for token in part["token"] or b"") + self.shown(
                    part["text"]
                )
            else:
                text += keywords.get(part[0][0], "").lower() or self.shown(part[0])
        # Typing would take a leading digit into the line number, and drop a space at either end.
        return re.sub(r"^[0-9 ]| \Z", lambda found: escapes.by_number(ord(found[0])), text)

    def text_file(self, program: Program, extension: str) -> bytes:
        if program.stored[stored_size(program.stored, self.syntax) :].strip(b"\0\x1a"):
            raise FormatError("text would lose the machine code or data after the last line, so use .prg")
        return self.text(program).encode()

    def typed_file(self, lines: list[bytes], stored: bytes, extension: str) -> bytes:
        """A listing's conventions are read off its code, and abbreviations can leave too little of that."""
        text = "".join(self.shown(line) + "\n" for line in lines).encode()
        return self.text(Program(stored)).encode() if self.changed_line(stored, text) else text

    def tokenised_file(self, program: Program) -> bytes:
        start = self.start(self.ram_for(program, ""))
        return word_bytes(start) + self.linked(program.stored, start)

    def for_image(self, program: Program, name: bytes, is_tape: bool) -> ImageFile:
        file = File(name[: naming.NAME_SIZE].strip(), self.tokenised_file(program), Kind.PROGRAM)
        return ImageFile(file, f"Start it with {'LOAD' if is_tape else self._disk_load}, and then RUN.")

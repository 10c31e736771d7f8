"""An MSX-BASIC program as a file: tokenised, or as text in Unicode or in the machine's own characters."""

from __future__ import annotations

import re
from contextlib import suppress

from basic.core.memory import word, word_bytes
from basic.core.program import stored_program
from basic.core.storage import File, Kind
from basic.msx.syntax import MsxSyntax
from basic.msx.tokenizer import split_number
from basic.msx.tokens import LINE_NUMBER, POINTER
from emu.machines.machine import Machine
from emu.machines.msx import charset
from emu.machines.msx.formats import disk_basic, marks
from emu.machines.msx.formats.marks import START
from emu.machines.notation import ImageFile, Lines, Notation, Program, Typist
from emu.media.errors import CharacterError, ForeignError, FormatError, NotAProgramError
from emu.media.listing import END_OF_TEXT, is_text
from emu.media.volume import StoredFile

SYNTAX = MsxSyntax()
JAPANESE = "japanese"
AUTOEXEC = b"AUTOEXEC.BAS"
LISTINGS = (".bas", ".asc")
NOT_UTF8 = b"\xff"

_PARTS = re.compile(
    r"""(?P<text>"[^"]*"?|DATA(?:"[^"]*"?|[^:])*)|(?P<remark>(?:REM|').*)|(?P<code>.)""", re.I | re.S
)
_CHARACTER = re.compile(r".[\u0300-\u036f\u3099\u309a]*", re.DOTALL)  # with its accents
_JAPANESE_TEXT = re.compile(r"[\u3000-\u30ff\u4e00-\u9fff\uff01-\uff9f]")
_CODE = re.compile(rb"\x01[\x41-\x5f]|.", re.DOTALL)
_BY_NUMBER = re.compile(r"\{\$([0-9a-fA-F]{2})\}")
# What an MSX can load as text: no line longer than its buffer, and no code that would end or edit one.
_TYPABLE = re.compile(rb"[\x01\t\x20-\x7e\x80-\xff]{,255}")


class _Typist(Typist):
    def __init__(self, lines: list[str], native: bool) -> None:
        super().__init__()
        self._native = native
        text = "" if native else "\n".join(line for line in lines if not line.isascii())
        divides = any(part["code"] == "¥" for line in text.split("\n") for part in _PARTS.finditer(line))
        if _JAPANESE_TEXT.search(text) or (divides and text.replace("¥", "").isascii()):
            self.charset = JAPANESE

    def keys(self, line: str) -> bytes:
        return self._codes(line, is_program=False)

    def tokenise(self, line: str) -> tuple[int | None, bytes]:
        number, typed = split_number(self._codes(line, is_program=True), from_file=True)
        return number, SYNTAX.tokenise(typed)

    def _codes(self, line: str, is_program: bool) -> bytes:
        if self._native or line.isascii():  # byte for byte, because strings hold sprite patterns
            return line.encode("latin-1")
        codes = b""
        for part in _PARTS.finditer(line := line.replace("\xa0", " ")):
            for found in _CHARACTER.finditer(line, *part.span()):
                try:
                    codes += self._code(found[0], in_code=is_program and bool(part["code"]))
                except ValueError as error:
                    if not part["remark"]:
                        raise CharacterError(error, found.start()) from None
                    self.unknown.append(found[0])
                    codes += b"?"
        return codes

    def _code(self, character: str, in_code: bool) -> bytes:
        if in_code and character == "¥":
            return b"\\"
        codes = charset.encode(character, self.charset == JAPANESE)
        if in_code and (not codes.isascii() or len(codes) > 1):  # the tokenizer would drop it
            raise ValueError(f"{character!r} means nothing outside a string")
        return codes


class MsxNotation(Notation):
    syntax = SYNTAX
    room = 0xF380 - START  # up to the work area

    def typist(self, lines: list[str], native: bool = False) -> Typist:
        return _Typist(lines, native)

    def shown(self, codes: bytes, character_set: str = "") -> str:
        return charset.decode(codes, character_set == JAPANESE)

    on_screen = shown

    def encode(self, text: str) -> bytes:
        pieces = _BY_NUMBER.split(text.replace("\xa0", " "))
        codes = b"".join(
            bytes.fromhex(each) if at % 2 else charset.encode(each) for at, each in enumerate(pieces)
        )
        if 0 in codes:
            raise ValueError("no BASIC line can hold a zero byte")
        return codes

    def decode(self, codes: bytes) -> str:
        def character(code: bytes) -> str:
            text = charset.decode(code)
            return text if text.isprintable() or not text.isascii() else f"{{${code.hex()}}}"

        parts = ("".join(map(character, _CODE.findall(part))) for part in codes.split(b"{$"))
        return "{$7b}$".join(parts)  # or that would be taken for an escape

    def use_charset(self, machine: Machine, charset: str) -> None:
        from emu.machines.msx.system import Msx

        if isinstance(machine, Msx) and charset == JAPANESE:
            machine.use_japanese()

    # Reading

    def read_file(self, file: StoredFile) -> Program:
        if marks.is_tokenised(file.data) and file.kind in (None, Kind.PROGRAM):
            stored, size = self.whole(
                file.data.removeprefix(b"" if marks.lacks_mark(file.data) else marks.TOKENISED)
            )
            if word(stored, 0) < START:
                raise ForeignError("it is a tokenised program for another computer, probably GW-BASIC's")
            return Program(self.fitting(stored[:size]))
        if self.describe(file) != "ascii" or not is_text(file.data):
            raise NotAProgramError("it is not BASIC but machine code or data")
        # The machine would never take it for UTF-8.
        return self.read_text(file.data.rstrip(b"\0"), native=True)._replace(places={}, replaced={})

    def describe(self, file: StoredFile) -> str:
        first = b"" if file.kind is Kind.SEQUENTIAL else file.data[:1]
        return {marks.TOKENISED: "tokenised", marks.BINARY: "binary"}.get(first, "ascii")

    def precedence(self, file: StoredFile) -> int:
        """Notes and data may start with a number too, so .BAS files go before other text."""
        is_program = self.describe(file) == "tokenised" or file.name.endswith((b".BAS", b".ASC"))
        return 0 if file.name == AUTOEXEC else 1 if is_program or b"." not in file.name else 2

    def as_saved(self, host_name: str, data: bytes) -> bytes:
        if not host_name.lower().endswith(LISTINGS) or data.isascii():
            return data
        if marks.lacks_mark(data):
            return marks.TOKENISED + data
        with suppress(ValueError):
            lines = data.decode("utf-8-sig").split("\n")
            typist = _Typist(lines, native=False)
            return b"\n".join(typist._codes(line, is_program=True) for line in lines)
        return data

    def lines(self, stored: bytes) -> Lines:
        """In a program that has run, jumps hold pointers. SAVE makes them line numbers again."""
        numbers = {START + at - 1: word(stored, at + 2) for at, _ in self.spans(stored)}

        def restored(piece: bytes) -> bytes:
            if piece[0] == POINTER and len(piece) == 3 and word(piece, 1) in numbers:
                return bytes([LINE_NUMBER]) + word_bytes(numbers[word(piece, 1)])
            return piece

        return [
            (number, b"".join(restored(piece[0]) for piece in SYNTAX.pieces(tokens, 0)))
            for number, tokens in super().lines(stored)
        ]

    # Writing

    def _listed(self, stored: bytes) -> list[bytes]:
        """Typing drops the space after every line number but 0, so that one gets none."""
        lines = self.lines(stored)
        return [(b"%d " % number if number else b"0") + SYNTAX.detokenise(tokens) for number, tokens in lines]

    def text(self, program: Program) -> str:
        japanese = program.charset == JAPANESE
        return "".join(charset.decode(line, japanese) + "\n" for line in self._listed(program.stored))

    def text_file(self, program: Program, extension: str) -> bytes:
        return (
            _as_save_writes(self._listed(program.stored))
            if extension in LISTINGS
            else self.text(program).encode()
        )

    def typed_file(self, lines: list[bytes], stored: bytes, extension: str) -> bytes:
        if any(re.search(rb"[\r\n\x1a]", line) for line in lines):
            raise FormatError("a string has a code in it that would end its line, so use .tok")
        if extension in LISTINGS:
            return _as_save_writes(lines)
        return "".join(charset.decode(line) + "\n" for line in lines).encode()

    def tokenised_file(self, program: Program) -> bytes:
        return marks.TOKENISED + self.linked(stored_program(self.lines(program.stored)), START)

    def for_image(self, program: Program, name: bytes, is_tape: bool) -> ImageFile:
        tokenised, lines = self.tokenised_file(program), self._listed(program.stored)
        if not is_tape:
            warning = disk_basic.warning(len(tokenised), lines)
            return ImageFile(File(AUTOEXEC, tokenised), "Switch on with the disk in the drive.", warning)
        # Only a program recorded as text can be started by a single command.
        text = _as_save_writes(lines)
        if all(map(_TYPABLE.fullmatch, lines)) and not self.changed_line(program.stored, text):
            return ImageFile(File(name, text, Kind.SEQUENTIAL), 'Start it with RUN"CAS:".')
        return ImageFile(File(name, tokenised, Kind.PROGRAM), "Start it with CLOAD, and then RUN.")


def _as_save_writes(lines: list[bytes]) -> bytes:
    """Should the text pass for UTF-8, a byte after its end shows that it is not."""
    text = b"".join(line + b"\r\n" for line in lines) + END_OF_TEXT
    ambiguous = not text.isascii() and text.decode(errors="ignore").encode() == text
    return text + NOT_UTF8 * ambiguous


NOTATION = MsxNotation()

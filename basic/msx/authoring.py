"""MSX-BASIC, as the tools see it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from decimal import Decimal
from functools import partial

from basic.authoring.dialect import POSITION, Compiler, Dialect, Dots, Trial, choice_of, four_operators
from basic.authoring.lines import Clause, Line
from basic.authoring.ten.art import CELL, row_by_row, tiles
from basic.core.clock import Clock
from basic.core.words import BYTE, INTEGER, Span
from basic.msx import tokenizer, tokens
from basic.msx.direct import MOST_TOKENS
from basic.msx.files.programs import BAUD_RATES
from basic.msx.files.sequential import MOST_FILES
from basic.msx.graphics import circles, draw
from basic.msx.graphics.modes import HEIGHT, WIDTH
from basic.msx.interpreter import MsxBasic
from basic.msx.numbers import maths
from basic.msx.numbers.arithmetic import Arithmetic
from basic.msx.operators import NARROWERS
from basic.msx.sound import score
from basic.msx.startup import RAM_START
from basic.msx.statements.screen import SPRITE_SIZES
from basic.msx.vocabulary import WORDS
from basic.msx.xbasic import syntax as xbasic

MSX2 = "needs an MSX2, and this is an MSX1"
LARGE_SPRITE = 16
CALL = rb"(?:_|CALL) *"

_ARITHMETIC = Arithmetic(Clock())
_ANGLE = Trial(partial(circles.end_at, _ARITHMETIC, 0), "in radians, from -6.283 to 6.283")


def _abbreviations(stored: bytes) -> Iterator[bytes]:
    if stored == tokens.TOKENS["PRINT"]:
        yield b"?"
    elif stored[0] in (tokens.SINGLE, tokens.DOUBLE) and len(stored) == 1 + tokens.NUMBER_SIZES[stored[0]]:
        value = Decimal(tokenizer.stored_value(stored)).normalize()
        _, digits, exponent = value.as_tuple()
        plain, mantissa = f"{value:f}".lstrip("0") or "0", "".join(map(str, digits))
        for text in plain, f"{plain}!", f"{plain}#", f"{mantissa}E{exponent}", f"{mantissa}D{exponent}":
            yield text.encode()


def _sprite(bits: Dots) -> bytes:
    """Art that is 8 dots high has small sprites. A large one is stored as its left half, then its right."""
    size = CELL if len(bits) == CELL else LARGE_SPRITE
    return b"".join(
        row_by_row(half) for sprite in tiles(bits, size, size) for half in tiles(sprite, CELL, size)
    )


def _refusal(line: Line, clause: Clause) -> str | None:
    statement = xbasic.SYNTAX.parse(line.stored + b"\0", clause.start)
    if statement.fault and clause.rule != "else" and clause.stray is None:
        return "syntax error: X-BASIC cannot compile this statement"
    functions = (
        token.type for token in clause.tokens if xbasic.SYNTAX.terminals.get(token.type) == "FUNCTION"
    )
    lacking = next((name for name in functions if name not in xbasic.FUNCTIONS), None)
    return lacking and f"syntax error: X-BASIC has no {lacking}"


X_BASIC = Compiler(
    name="X-BASIC",
    starts=re.compile(CALL + rb"(?:TURBO *ON|RUN)\b"),
    takes_all=re.compile(CALL + rb"RUN\b"),
    ends=re.compile(CALL + rb"TURBO *OFF\b"),
    directives=re.compile(rb" *#(?:I(?![A-Z]{2})|[CN] *[-+])", re.IGNORECASE),
    refusal=_refusal,
)

DIALECT = Dialect(
    name="MSX-BASIC",
    syntax=MsxBasic.syntax,
    words=WORDS,
    help_files=("msx/keywords.toml",),
    abbreviations=_abbreviations,
    remark=b"'",
    longest_typed=254,
    longest_stored=MOST_TOKENS,
    silent_prefix=b"\x01",
    typable=frozenset(range(0x20, 0xFF)) - set(b'"\x7f'),
    signatures={
        "if": "#?>?",
        "play": "$$$>?",
        "replace_middle": "$##$>?",
        "varptr": "?>#",
        "line_constant": "?>#",
        "VAL": "$>#",
        "INSTR": "?$[$>#",
        **dict.fromkeys(["FIX", "CINT", "CSNG", "CDBL"], "#>#"),
    },
    narrowers=NARROWERS,
    arithmetic=_ARITHMETIC,
    operators={**four_operators(Arithmetic), "^": maths.power},
    limits={
        "screen": {1: choice_of(SPRITE_SIZES), 3: choice_of(BAUD_RATES, first=1)},
        "maxfiles": {0: choice_of(MOST_FILES + 1)},
        "circle": {3: _ANGLE, 4: _ANGLE, 5: Trial(partial(circles.aspect_of, _ARITHMETIC), "more than 0")},
        "paint position": {0: (INTEGER, Span(0, WIDTH - 1)), 1: (INTEGER, Span(0, HEIGHT - 1))},
        "INSTR": {0: POSITION},
        "CINT": {0: (INTEGER,)},
        "replace_middle": {1: POSITION, 2: (BYTE,)},
        "STRING$": {1: (BYTE,)},
    },
    macros={"DRAW": draw.mistake, "PLAY": score.mistake},
    integer_counters=True,
    reuses_counters=True,
    rom=[range(RAM_START)],
    zero_is_off=frozenset(["on_error", "resume", "on_trap", "on_interval"]),
    longest_sum=64,  # there are 200 bytes of string space, and a sum needs its old value beside its new one
    foreign={
        r"SCREEN *([4-9]|1[0-2])\b": f"a SCREEN above 3 {MSX2}",
        r"WIDTH *(4[1-9]|[5-7]\d|80)\b": f"a WIDTH above 40 {MSX2}",
        r"SET *(PAGE|ADJUST|BEEP|TIME|DATE|VIDEO|SCREEN|SCROLL|TITLE|PROMPT|PASSWORD)": f"SET {MSX2}",
        r"COLOR *(=|SPRITE)": f"this form of COLOR {MSX2}",
        r"COPY *(\(|SCREEN|.*TO *\()": f"COPY for pictures {MSX2}",
        r"VDP *\( *(9|[1-4]\d) *\) *=": f"a VDP register above 8 {MSX2}",
        r"(SCNCLR|GETKEY|SYS|DO|LOOP)\b[^=]*$": "this is a Commodore's BASIC",
        r"(_|CALL)(?! *(TURBO|RUN|BC))": "CALL needs a cartridge that adds the statement, and there is none",
    },
    compiler=X_BASIC,
    phrases=r"INTERVAL|OUTPUT|APPEND|AS|INPUT\$|SPRITE\$|PUTSPRITE|MAXFILES|(DEF)?USR\d?",
    reserved="AS|BF|GO",
    verbatim=frozenset(["CALL", "_"]),
    sprite=_sprite,
)

"""What the tools must know of a dialect, beyond its grammar and its handlers."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from inspect import Parameter
from typing import Annotated, Any, NamedTuple, get_args, get_origin

from basic.authoring.lines import Clause, Line
from basic.compiler.calls import alternatives
from basic.core.syntax import Syntax
from basic.core.words import BYTE, Ordinal, Span, Vocabulary

Dots = Sequence[Sequence[int]]  # a picture's rows, of bits
Limits = tuple[Span, ...]  # as an annotation has them: BYTE, INTEGER or ADDRESS, and then any narrower
FirstMistake = Callable[[bytes], int | None]  # the index of the first command that is refused

POSITION: Limits = get_args(Ordinal)[1:]  # in a string


def choice_of(count: int, first: int = 0) -> Limits:
    return BYTE, Span(first, first + count - 1)


class Trial(NamedTuple):
    """For an argument whose limits are not those of a whole number."""

    routine: Callable[[Any], object]  # the interpreter's, which raises BasicError for what it refuses
    wanted: str  # as in "this must be more than 0"


def four_operators(arithmetic: Any) -> dict[str, Callable[..., Any]]:
    """The methods of this class, by their signs."""
    return {"+": arithmetic.add, "-": arithmetic.subtract, "*": arithmetic.multiply, "/": arithmetic.divide}


class Compiler(NamedTuple):
    """An extension that compiles part of a program. The patterns match the start of a listed statement."""

    name: str
    starts: re.Pattern[bytes]
    takes_all: re.Pattern[bytes]  # those of `starts` that compile from the first line
    ends: re.Pattern[bytes]  # nothing may follow this in its line
    directives: re.Pattern[bytes]  # the text of the remarks that it reads
    refusal: Callable[[Line, Clause], str | None]  # why it cannot compile a statement


@dataclass(frozen=True, eq=False, kw_only=True)
class Dialect:
    name: str
    syntax: Syntax
    words: Vocabulary[Any]
    help_files: tuple[str, ...]  # within `basic`; see keywords.py

    # Typing
    abbreviations: Callable[[bytes], Iterable[bytes]]  # likely ways to type one stored keyword or number
    remark: bytes = b"REM"  # the shortest way to begin one
    longest_typed: int  # what the real editor takes as one line
    longest_stored: int
    silent_prefix: bytes = b""  # a byte that is stored with some characters, and is not typed
    typable: frozenset[int]  # the codes that can be typed in a string, and that LIST shows

    # Meaning
    signatures: Mapping[str, str]  # of rules that have no handler to tell; see checking/kinds.py
    narrowers: Mapping[Span, Callable[[Any], int]]  # how a number becomes a Byte, an Integer or an Address
    arithmetic: object  # for working out constant formulas, on a clock of its own
    operators: Mapping[str, Callable[..., Any]]  # by sign; each takes `arithmetic` and two numbers
    limits: Mapping[str, Mapping[int, Limits | Trial]]  # see checking/ranges.py
    macros: Mapping[str, FirstMistake] = field(default_factory=dict)  # keywords that take command strings
    integer_counters: bool  # FOR's variable may be an integer
    reuses_counters: bool = False  # a FOR leaves open another FOR's loop on its variable
    rom: Sequence[range]
    pairs_else: bool = True  # each ELSE belongs to one IF; otherwise a false IF takes the first that it finds
    zero_is_off: frozenset[str] = frozenset()  # rules in which line 0 means "no line"
    zero_is_implied: bool = False  # GOTO with no number goes to line 0
    sign_matters: frozenset[str] = frozenset()  # rules that look at how their expression begins
    longest_sum: int = 255  # characters that strings can be joined to, in the memory that there is at first
    foreign: Mapping[str, str]  # patterns for listed statements from a related BASIC, and what to say
    compiler: Compiler | None = None
    may_golf: bool = True  # not in a program that turns the compiler on, which reads formulas in its own way

    # In a .ten source. The first two are patterns.
    phrases: str  # the words that are not names, though no single token stands for them
    reserved: str  # the names that mean something to the machine
    verbatim: frozenset[str] = frozenset()  # keywords after which a name is not a variable's
    sprite: Callable[[Dots], bytes] | None = None  # a ValueError says which sizes there are
    has_multicolour: bool = False  # art can have two bits to a dot

    @property
    def has_else(self) -> bool:
        return "ELSE" in self.syntax.keywords

    def limits_of(self, parameter: Parameter) -> Limits:
        """Empty unless a handler takes it as a whole number."""
        kind = alternatives(parameter.annotation)[0]
        spans: Limits = kind.__metadata__ if get_origin(kind) is Annotated else ()
        return spans if spans and spans[0] in self.narrowers else ()

    def advice_on(self, listed: str) -> str | None:
        """For a statement that belongs to another BASIC."""
        return next((advice for pattern, advice in self.foreign.items() if re.match(pattern, listed)), None)

    def is_directive(self, remark: bytes) -> bool:
        return bool(self.compiler and self.compiler.directives.match(remark))

    def width(self, typed: bytes) -> int:
        """How many characters this is on the screen."""
        return len(typed.replace(self.silent_prefix, b""))

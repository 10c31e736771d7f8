"""A statement that is being compiled, what it shares with the rest of its block, and the conversions."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from inspect import Parameter
from types import NoneType
from typing import Annotated, Any, NamedTuple, get_origin

from lark import Token

from basic.compiler.calls import alternatives, result_of
from basic.compiler.emitter import Emitter, Value, going, whole
from basic.core.errors import BasicError, Fault
from basic.core.syntax import Statement
from basic.core.variables import Name
from basic.core.words import INTEGER, Handler, Span, Type, Vocabulary
from basic.msx.interpreter import MsxBasic
from basic.msx.xbasic import costs
from basic.msx.xbasic.numbers import Arithmetic
from basic.msx.xbasic.variables import Memory, Symbols

NOTHING = Value("None", None)


class Loop(NamedTuple):
    """A FOR. Each NEXT belongs to the last one before it in the text, whatever has run."""

    body: int
    limit: Value
    step: Value


@dataclass
class Scope:
    basic: MsxBasic
    words: Vocabulary[Any]
    symbols: Symbols
    memory: Memory
    floats: Arithmetic  # for the compiled code
    folding: Arithmetic  # for the compiler, with a clock of its own
    loops: dict[Name, Loop] = field(default_factory=dict)
    kept: dict[str, Any] = field(default_factory=dict)  # the objects that their limits and steps name
    targets: set[int] = field(default_factory=set)  # the numbers of the lines that are jumped to
    has_code: bool = False
    checks_overflow: bool = False  # '#N+
    traps_from: int | None = None  # only statements after the first ON ... GOSUB look for traps
    interval: bytes | None = None  # the tokens of ON INTERVAL's formula
    ended: bool = False


class Unit(Emitter):
    """An integer's `span` may be wider than 16 bits: it is made to wrap only where that would show.

    A `stored` value is a constant or an integer variable, which the real code loads as and when it needs it.
    A string's `place` is code for its address.
    """

    def __init__(self, scope: Scope, statement: Statement, position: int) -> None:
        super().__init__(scope.basic, statement, position)
        self.scope = scope
        self.wants_float = False  # the next atom is to be made a float, as a formula's first may be
        self.joining = False  # the one buffer for a left operand that is a string is in use

    def value(self, tree: Any) -> Value:
        """Compile any rule: by its generator or its handler, or else child by child."""
        if isinstance(tree, Value):
            return tree
        if generator := self.scope.words.generators.get(tree.data):
            return generator(self, *tree.children) or NOTHING
        if handler := self.scope.words.rules.get(tree.data):
            return self.invoke(handler, tree.children)
        if tree.children and isinstance(tree.children[0], Token):
            return Value(self.bind(tree.children[0].value), None)
        for child in tree.children:
            self.value(child)
        return NOTHING

    def invoke(self, handler: Handler, children: Sequence[Any]) -> Value:
        """As `compiler.calls.invoke`, but a number that is out of range is cut to size and not refused."""
        parameters = handler.parameters
        lacking = any(each.default is Parameter.empty for each in parameters[len(children) :])
        if lacking or len(children) > len(parameters):
            raise BasicError(Fault.SYNTAX)
        self.charge(handler.cost if isinstance(handler.cost, int) else handler.cost(costs))
        self.ends_block |= handler.last
        arguments = [
            self._argument(p.annotation, child) for p, child in zip(parameters, children, strict=False)
        ]
        call = self.call(handler.function, *map(self.bind, handler.parts(self.basic)), *arguments)
        gives, waits = result_of(handler.returns)
        if waits:
            self.wait(call)
            call = "basic.result"
        if gives is NoneType:
            self.emit(*[call] * (not waits))
            return NOTHING
        if get_origin(gives) is Annotated:
            return Value(self.hold(call), Type.INTEGER, gives.__metadata__[0])
        return Value(self.hold(call), {float: Type.SINGLE, bytes: Type.STRING}.get(gives))

    def _argument(self, annotation: Any, child: Any) -> str:
        if child is None:
            return "None"
        if isinstance(child, Token):
            return self.bind(child.value)
        kind = alternatives(annotation)[0]
        if get_origin(kind) is Annotated:
            self.charge(costs.ARGUMENT)
            return self.integer(child, kind.__metadata__[-1]).code
        return {float: self.real, bytes: self.string}.get(kind, self.value)(child).code

    def number(self, tree: Any) -> Value:
        value = self.value(tree)
        if value.is_string:
            raise BasicError(Fault.TYPE_MISMATCH)
        return value

    def string(self, tree: Any) -> Value:
        value = self.value(tree)
        if not value.is_string:
            raise BasicError(Fault.TYPE_MISMATCH)
        return value

    def integer(self, tree: Any, span: Span | None = INTEGER) -> Value:
        """It wraps round to lie in this span. With no span, the higher bits may be anything."""
        value = self.number(tree)
        if value.type is not Type.INTEGER:
            value = Value(
                self.hold(self.call(self.scope.floats.to_integer, value.code)), Type.INTEGER, INTEGER
            )
        if span is None or value.within(span):
            return value
        size = span.high - span.low + 1
        if (number := constant_of(value)) is not None:
            return whole((number - span.low) % size + span.low)
        code = (
            f"(({value.code} + {-span.low}) % {size} + {span.low})"
            if span.low
            else f"({value.code} % {size})"
        )
        return self.shallow(replace(value, code=code, span=span, test=None))

    def real(self, tree: Any) -> Value:
        """A formula that is wanted as a float. Its first atom is made one, so `A=I%*J%` cannot wrap."""
        self.wants_float = not isinstance(tree, Value)
        value = self.number(tree)
        if value.type is not Type.INTEGER:
            return value
        value = self.integer(value)
        if (number := constant_of(value)) is not None:
            self.charge(costs.FLOAT_CONSTANT - costs.CONSTANT)
            return Value(self.bind(float(number)), Type.SINGLE)
        return Value(self.hold(self.call(self.scope.floats.to_float, value.code)), Type.SINGLE)

    def converted(self, tree: Any, kind: Type) -> Value:
        if kind is Type.INTEGER:
            return self.integer(tree, None)
        return self.string(tree) if kind is Type.STRING else self.real(tree)

    def position_of(self, line: Token | int) -> int:
        """That of the line with this number. If the block lacks it, the error comes when all is compiled."""
        program = self.scope.basic.program
        number = program.target_at(line.start_pos or 0) if isinstance(line, Token) else line
        self.scope.targets.add(number)
        found = program.find(number)
        return found.position if found else 0

    def jump_code(self, line: Token) -> list[str]:
        return going(self.position_of(line))


def constant_of(value: Value) -> int | None:
    """An integer that the real compiler knows too."""
    return value.constant if value.stored else None

"""How a statement or a function becomes part of a dialect.

A handler is a plain function, named after its grammar rule:

    poke: "POKE" expr "," expr

    @words.rule(costs.POKE)
    def poke(machine: Machine, /, address: Address, value: Byte) -> None: ...

The parameters before the `/` are the parts that it uses. Each is the interpreter's attribute of that
name, and `basic` is the interpreter itself. The others are the rule's children, each converted as its
annotation says:

| annotation | the child | what the handler gets |
| --- | --- | --- |
| `Byte`, `Integer`, `Address`, `Number` | an expression | its value, after the real checks and their errors |
| `Annotated[Byte, Span(1, 10)]` | an expression | the same, checked before the next child is worked out |
| `bytes` | an expression | a string |
| `Number | bytes` | an expression | either, as it is |
| `Operand` | an expression | either, together with its type |
| `Reference` | a `target` | that variable or element, created if need be |
| `str`, `int` | a token, or a `!rule` of tokens | its text or its number |
| anything else | a rule with a handler of its own | what that handler returned |

`| None` allows for a child in square brackets, and `*more` for a list. The return annotation gives a
function its type. A handler that returns a `Task` makes the statement wait there.
"""

from __future__ import annotations

import inspect
from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from enum import Enum
from functools import cached_property
from typing import Annotated, Any, Generic, NamedTuple, TypeVar, get_type_hints

DialectCosts = TypeVar("DialectCosts")
Function = TypeVar("Function", bound=Callable[..., Any])


class Type(Enum):
    """A value's type, numbered as MSX-BASIC numbers it. The Commodores' one kind of float is SINGLE."""

    INTEGER = 2
    STRING = 3
    SINGLE = 4
    DOUBLE = 8

    __hash__ = object.__hash__  # every look-up by `Name` hashes one, and Enum's own is written in Python


class Span(NamedTuple):
    """The least and the greatest value that a whole number can have."""

    low: int
    high: int


BYTE = Span(0, 0xFF)
INTEGER = Span(-0x8000, 0x7FFF)
ADDRESS = Span(0, 0xFFFF)

Byte = Annotated[int, BYTE]
Integer = Annotated[int, INTEGER]
Address = Annotated[int, ADDRESS]
Ordinal = Annotated[Byte, Span(1, BYTE.high)]


class Operand(NamedTuple):
    value: Any
    type: Type


@dataclass(frozen=True)
class Handler:
    function: Callable[..., Any]
    cost: int | Callable[[Any], int]  # without the arguments' own, or what the handler itself charges
    last: bool = False  # what follows it is not run, or must be compiled again
    before: Callable[..., Any] | None = None  # see `compiler.calls.Before`

    @cached_property
    def parameters(self) -> list[inspect.Parameter]:
        """Those for the rule's children, with their annotations resolved."""
        declared = [each for each in self._declared if each.kind is not each.POSITIONAL_ONLY]
        return [parameter.replace(annotation=self._hints[parameter.name]) for parameter in declared]

    @cached_property
    def returns(self) -> Any:
        return self._hints["return"]

    @cached_property
    def uses(self) -> list[str]:
        """The names of its parts."""
        return [each.name for each in self._declared if each.kind is each.POSITIONAL_ONLY]

    def parts(self, basic: object) -> list[object]:
        return [basic if name == "basic" else getattr(basic, name) for name in self.uses]

    @cached_property
    def _declared(self) -> list[inspect.Parameter]:
        return list(inspect.signature(self.function).parameters.values())

    @cached_property
    def _hints(self) -> dict[str, Any]:
        return get_type_hints(self.function, include_extras=True)


class Vocabulary(Generic[DialectCosts]):
    """The handlers of one module, or after `join`, of a dialect.

    A handler that dialects share gives its cost as a function of the dialect's costs.
    """

    def __init__(self) -> None:
        self.rules: dict[Hashable, Handler] = {}
        self.functions: dict[Hashable, Handler] = {}
        self.variables: dict[Hashable, Handler] = {}
        self.assignments: dict[Hashable, Handler] = {}
        self.generators: dict[Hashable, Callable[..., Any]] = {}
        self._replaces: set[Hashable] = set()

    def rule(
        self,
        cost: int | Callable[[DialectCosts], int] = 0,
        *,
        last: bool = False,
        before: Callable[..., Any] | None = None,
    ) -> Callable[[Function], Function]:
        """Handle the grammar rule of the same name. A trailing underscore is not part of the name."""
        return _registrar(self.rules, None, cost, last, before)

    def function(
        self, keyword: str, cost: int | Callable[[DialectCosts], int] = 0, *, replaces: bool = False
    ) -> Callable[[Function], Function]:
        """Handle `KEYWORD(a, b...)`. That needs no grammar rule: the signature says what it takes."""
        if replaces:
            self._replaces.add(keyword)
        return _registrar(self.functions, keyword, cost)

    def variable(
        self, name: Hashable, cost: int | Callable[[DialectCosts], int] = 0
    ) -> Callable[[Function], Function]:
        """Give the value of a variable that the system provides, such as TI."""
        return _registrar(self.variables, name, cost)

    def assignment(
        self, name: Hashable, cost: int | Callable[[DialectCosts], int] = 0
    ) -> Callable[[Function], Function]:
        """Take a value for such a variable. Without this, it cannot be set."""
        return _registrar(self.assignments, name, cost)

    def generator(self, function: Function) -> Function:
        """Write the code for the rule of the same name, in place of calling a handler."""
        self.generators[_name(function)] = function
        return function

    def replacement(self, function: Function) -> Function:
        """A generator that takes the place of the shared one of the same name."""
        self._replaces.add(_name(function))
        return self.generator(function)

    def adapt(self, shared: Vocabulary[Any], rule: str, before: Callable[..., Any]) -> None:
        """Use a shared handler, with this dialect's own step before it."""
        self._replaces.add(rule)
        self.rules[rule] = replace(shared.rules[rule], before=before)

    @classmethod
    def join(cls, *vocabularies: Vocabulary[Any]) -> Vocabulary[Any]:
        """It is a ValueError to declare a name twice, unless the second says that it replaces the first."""
        joined = cls()
        for each in vocabularies:
            for name in each._replaces:
                for table in joined.rules, joined.generators, joined.functions:
                    table.pop(name, None)
            if twice := joined._names() & each._names():
                raise ValueError(f"declared twice: {twice}")
            joined.rules |= each.rules
            joined.functions |= each.functions
            joined.variables |= each.variables
            joined.assignments |= each.assignments
            joined.generators |= each.generators
        return joined

    def _names(self) -> set[Hashable]:
        return {*self.rules, *self.generators, *self.functions, *self.variables}


def _name(function: Callable[..., Any]) -> str:
    return function.__name__.rstrip("_")


def _registrar(
    table: dict[Hashable, Handler], key: Hashable, *details: Any
) -> Callable[[Function], Function]:
    def register(function: Function) -> Function:
        table[key or _name(function)] = Handler(function, *details)
        return function

    return register

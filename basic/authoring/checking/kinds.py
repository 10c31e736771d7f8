"""Finds strings where numbers belong, and numbers where strings do, without running anything.

A *kind* is `#` for a number, `$` for a string, or `?` where either will do or it cannot be known.
A *signature* such as `$#[#>$` gives the kinds of the arguments, of which those after `[` are optional,
and then of the result. Most are read off the interpreter's handlers, so the two cannot disagree.
"""

from __future__ import annotations

from functools import cache
from inspect import Parameter
from typing import Annotated, Any, get_origin

from lark import Token, Tree

from basic.authoring.dialect import Dialect
from basic.authoring.lines import Clause, span
from basic.authoring.variables import SIGNIFICANT, Variables
from basic.compiler.calls import alternatives
from basic.core.variables import Name, Reference
from basic.core.words import Handler, Operand, Type

NUMBER, STRING, ANY = "#", "$", "?"
NOUNS = {NUMBER: "a number", STRING: "a string"}
LONGEST_LIST = 128  # more arguments than a line has room for

SIGNATURES = {
    "number": "?>#",
    "text": "?>$",
    "negate": "#>#",
    "complement": "#>#",
    "for": "####>?",
    "on_goto": "#>?",
    "on_gosub": "#>?",
    **dict.fromkeys(["ABS", "SGN", "INT"], "#>#"),
}


class MisuseError(Exception):
    def __init__(self, offset: int, message: str) -> None:
        super().__init__(message)
        self.offset = offset


class Kinds:
    """For one clause. `check` raises MisuseError at the first thing that the machine would refuse."""

    def __init__(self, clause: Clause, dialect: Dialect, variables: Variables) -> None:
        self._clause = clause
        self._dialect = dialect
        self._variables = variables

    def check(self) -> None:
        self._kind(self._clause.tree)

    def _kind(self, tree: Any) -> str:
        if not isinstance(tree, Tree):
            return ANY
        match tree.data, tree.children:
            case "variable" | "element", [name, *subscripts]:
                self._expect_all(NUMBER * len(subscripts), subscripts)
                return self._named(name)
            case "fn", [name, *arguments]:
                self._expect_all(ANY * len(arguments), arguments)
                return self._named(name)
            case "def_fn", [name, definition]:
                self._expect(self._named(name), definition.children[-1])
            case "let" | "swap", [target, value]:
                self._check_settable(target)
                self._expect(self._kind(target), value)
            case "for", [counter, *_] if self._suffix(counter) == "%" and not self._dialect.integer_counters:
                raise self._misuse(counter, "syntax error: FOR cannot count with an integer variable")
            case "brackets", [inner]:
                return self._kind(inner)
            case "binary", [left, sign, right]:
                return self._binary(left, sign, right)
            case "call", [function, *arguments]:
                return self._call(function.children[0], arguments)
            case rule, children:
                takes, _, gives = _signature(self._dialect, rule).replace("[", "").partition(">")
                self._expect_all(takes.ljust(len(children), ANY), children)
                return gives
        return ANY

    def _named(self, name: Any) -> str:
        letters, suffix = name.value
        if suffix:
            return STRING if suffix == "$" else NUMBER
        return ANY if self._variables.may_be_string(letters) else NUMBER

    @staticmethod
    def _suffix(target: Any) -> str:
        return str(target.children[0].value.suffix)

    def _check_settable(self, target: Any) -> None:
        letters, suffix = target.children[0].value
        name = Name(letters[:SIGNIFICANT], {"$": Type.STRING, "": Type.SINGLE}.get(suffix, Type.INTEGER))
        words = self._dialect.words
        if target.data == "variable" and name in words.variables and name not in words.assignments:
            raise self._misuse(target, f"syntax error: {name.letters}{suffix} is the machine's own variable")

    def _binary(self, left: Any, sign: Any, right: Any) -> str:
        is_relation = not isinstance(sign, Token)
        if not is_relation and sign.value != "+":
            self._expect_all(NUMBER * 2, [left, right])
            return NUMBER
        kind = self._expect(self._kind(left), right)
        return NUMBER if is_relation else kind

    def _call(self, function: Any, arguments: list[Any]) -> str:
        signature = _signature(self._dialect, function.value)
        if signature == f">{ANY}":
            raise MisuseError(span(function)[0], f"syntax error: {function.value} is not a function")
        takes, _, gives = signature.partition(">")
        needed, _, optional = takes.partition("[")
        if not len(needed) <= len(arguments) <= len(needed + optional):
            amount = "few" if len(arguments) < len(needed) else "many"
            raise MisuseError(span(function)[0], f"syntax error: too {amount} arguments for {function.value}")
        self._expect_all(needed + optional, arguments)
        return gives

    def _expect_all(self, kinds: str, trees: list[Any]) -> None:
        for kind, tree in zip(kinds, trees, strict=False):
            self._expect(kind, tree)

    def _expect(self, wanted: str, tree: Any) -> str:
        kind = self._kind(tree)
        if ANY not in (wanted, kind) and kind != wanted:
            raise self._misuse(tree, f"type mismatch: {NOUNS[kind]} where {NOUNS[wanted]} is needed")
        return wanted if kind == ANY else kind

    def _misuse(self, tree: Any, message: str) -> MisuseError:
        return MisuseError(self._clause.start_of(tree), message)


@cache
def _signature(dialect: Dialect, name: str) -> str:
    """Of a grammar rule, or of a function's keyword."""
    if stated := dialect.signatures.get(name) or SIGNATURES.get(name):
        return stated
    result = STRING if name.endswith("$") else NUMBER
    if function := dialect.words.functions.get(name):
        return f"{_takes(function)}>{result}"
    if name.isupper() and name.lower() in dialect.words.generators:
        return f"{ANY}[{ANY * LONGEST_LIST}>{result}"
    if handler := dialect.words.rules.get(name):
        return f"{_takes(handler)}>{_gives(handler.returns)}"
    return f">{ANY}"


def _takes(handler: Handler) -> str:
    needed = optional = ""
    for parameter in handler.parameters:
        kind = _wanted(parameter.annotation)
        if parameter.kind is Parameter.VAR_POSITIONAL:
            optional += kind * LONGEST_LIST
        elif parameter.default is Parameter.empty:
            needed += kind
        else:
            optional += kind
    return f"{needed}[{optional}"


def _wanted(annotation: Any) -> str:
    kinds = alternatives(annotation)
    if kinds == [bytes]:
        return STRING
    return ANY if any(kind in (bytes, Operand, Reference) for kind in kinds) else NUMBER


def _gives(annotation: Any) -> str:
    if annotation is bytes or getattr(annotation, "gives", None) is bytes:
        return STRING
    return NUMBER if get_origin(annotation) is Annotated else ANY

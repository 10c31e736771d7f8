"""A statement that is being compiled, and the step from a rule of the grammar to its code."""

from __future__ import annotations

from typing import Any

from lark import Token

from basic.compiler import strings
from basic.compiler.emitter import Emitter, Value
from basic.compiler.language import Language
from basic.core.interpreter import Interpreter
from basic.core.syntax import Statement

NOTHING = Value("None", None)


class Unit(Emitter):
    def __init__(self, basic: Interpreter, language: Language, statement: Statement, position: int) -> None:
        super().__init__(basic, statement, position)
        self.words = language.words
        self.generators = language.generators
        self.operators = language.operators
        self.flow = language.flow


def value_of(unit: Unit, tree: Any) -> Value:
    """Compile any rule: by its generator or its handler, or else child by child."""
    if generator := unit.generators.get(tree.data):
        value = generator(unit, *tree.children) or NOTHING
        if value.descriptor or (value.type and not value.is_string):  # a string variable is only pointed at
            unit.latest = value
        return value
    if tree.children and all(isinstance(child, Token) for child in tree.children):
        return Value(unit.bind(tree.children[0].value), None)
    for child in tree.children:
        if child is not None and not isinstance(child, Token):
            strings.release(unit, [value_of(unit, child)])
    return NOTHING

"""What the compiler must be told about a dialect."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass
from typing import Any

from basic.compiler.emitter import Emitter
from basic.compiler.operators import Operators
from basic.core.words import Type, Vocabulary


class Flow(ABC):
    """Where the dialects' jumps, loops and user functions differ."""

    @abstractmethod
    def jump_code(self, unit: Emitter, line: Any) -> list[str]:
        """Code for a jump to a LINE_NUMBER token, or to one that was left out."""

    @abstractmethod
    def check_counter(self, kind: Type) -> None:
        """Raise unless FOR can count in this type."""

    def check_function(self, kind: Type) -> None:  # noqa: B027
        """Raise unless a user function can have this type."""

    @abstractmethod
    def begin_statement(self, unit: Emitter, new_line: bool) -> None:
        """Emit what comes before every statement, such as TRON's line number."""

    def leave_scratch(self, unit: Emitter) -> None:  # noqa: B027
        """Emit code that records the unit's `lookups` and `latest` value, if a program could see them.

        It is called before anything that could look or jump, and at the end of the statement.
        """


@dataclass(frozen=True)
class Language:
    words: Vocabulary[Any]
    generators: Mapping[Hashable, Callable[..., Any]]  # for every rule, including those with a handler
    operators: Operators
    flow: Flow

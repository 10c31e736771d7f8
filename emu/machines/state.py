"""What a snapshot holds. The names on the left are the format's, and must never change.

When a class or an attribute on the right is renamed, only the right side follows it. When state is added,
older snapshots lack it and the machine keeps its power-on value. A test fails for any state that is
missing from a model's list, and restores a sample from each release.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple


class State(NamedTuple):
    attributes: Mapping[str, str]  # each with its path from the machine
    classes: Mapping[str, str]  # the dataclasses, named tuples and enumerations that may be among them
    migrate: Callable[[int, dict[str, Any]], None] | None = None  # updates the JSON of an earlier version


def attributes(owner: str, prefix: str, names: str) -> dict[str, str]:
    return {f"{owner}.{name.strip('_')}": prefix + name for name in names.split()}


SHARED_STATE = {
    **attributes("machine", "", "ram time typed drawing blocked repeats_owed held"),
    **attributes("clock", "clock.", "now _time_then"),
    "clock.pace": "clock._cpu_speed",
    "clock.work_then": "clock._now_then",
    **attributes("basic", "basic.", "position current failed_at task held result reply template template_at"),
    "basic.frames": "basic.stack.frames",
    "basic.temporaries": "basic.heap.temporaries",
}


def classes(module: str, names: str, prefix: str = "") -> dict[str, str]:
    return {prefix + name: f"{module}:{name}" for name in names.split()}


SHARED_RECORDS = {
    **classes("basic.core.drawing", "Drawing"),
    **classes("basic.core.interpreter", "Prompt Halt"),
    **classes("basic.statements.replies", "Reply Redo"),
    **classes("basic.core.stack", "Frame Call Do Loop"),
    **classes("basic.core.storage", "Kind"),
    **classes("basic.core.variables", "Name Reference"),
    **classes("basic.core.words", "Type Operand"),
}

"""Python values as JSON and back. What JSON lacks is an object with one key, which names its kind."""

from __future__ import annotations

from base64 import b64decode, b64encode
from collections import deque
from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from decimal import Decimal
from enum import Enum
from pkgutil import resolve_name
from typing import Any

from basic.core.variables import Variable, Variables

_NATIVE = {int, float, str, bool, type(None)}


class Values:
    def __init__(self, records: Mapping[str, str], variables: Variables) -> None:
        self._records = records
        self._names: dict[type, str] = {}
        self._variables = variables

    def to_json(self, value: Any) -> Any:
        kind = type(value)
        if kind in _NATIVE:
            return value
        if kind in (list, deque):
            return [each if type(each) is int else self.to_json(each) for each in value]
        if kind in (bytes, bytearray):
            return {kind.__name__: b64encode(value).decode()}
        if kind is Decimal:
            return {"decimal": str(value)}
        if kind in (slice, range):
            return {kind.__name__: [value.start, value.stop] + [value.step] * (kind is range)}
        if kind in (tuple, dict):
            return {kind.__name__: self.to_json(list(value.items() if kind is dict else value))}
        if kind is Variable:
            return {"variable": self.to_json(value.name)}
        return {self._name_of(kind): self._record(value)}

    def _name_of(self, kind: type) -> str:
        """Only classes of the same name are looked up, so that few modules are imported."""
        if kind not in self._names:
            alike = {
                name: place for name, place in self._records.items() if place.endswith(f":{kind.__name__}")
            }
            self._names |= {resolve_name(place): name for name, place in alike.items()}
        return self._names[kind]

    def _record(self, value: Any) -> Any:
        if isinstance(value, Enum):
            return value.name
        names = [field.name for field in fields(value)] if is_dataclass(value) else value._fields
        return {name: self.to_json(getattr(value, name)) for name in names}

    def from_json(self, data: Any) -> Any:
        if type(data) is list:
            return [self.from_json(each) for each in data]
        if type(data) is not dict:
            return data
        ((kind, body),) = data.items()
        match kind:
            case "bytes":
                return b64decode(body)
            case "bytearray":
                return bytearray(b64decode(body))
            case "decimal":
                return Decimal(body)
            case "slice":
                return slice(*body)
            case "range":
                return range(*body)
            case "tuple":
                return tuple(self.from_json(body))
            case "dict":
                return dict(self.from_json(body))
            case "variable":
                return self._variables.variable(self.from_json(body))
        record = resolve_name(self._records[kind])
        return (
            record[body] if type(body) is str else record(**{key: self.from_json(body[key]) for key in body})
        )

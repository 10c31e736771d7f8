"""What is done to a machine from outside, at an emulated time: by `--type`, a player or a replay."""

from __future__ import annotations

import re
from typing import Literal, NamedTuple

from basic.core.clock import SECOND
from basic.core.errors import BasicError
from emu.machines.machine import Machine
from emu.machines.model import Model
from emu.media.errors import LoadError

Action = Literal["press", "release", "type", "enter", "forget", "repeat", "wait"]

TAP = SECOND // 10  # how long a named key is down, and then up
LONGEST_WAIT = 1e6  # seconds

_SCRIPT = re.compile(r"(?P<brace>\{\{)|\{(?P<command>[^{}]*)\}|(?P<text>[^{]+)|\{")


class Event(NamedTuple):
    time: int
    action: Action
    detail: str = ""  # a key's name, keystrokes in hexadecimal, or who repeats held keys

    def apply(self, machine: Machine) -> None:
        match self.action:
            case "press" | "release":
                machine.hold(self.detail, down=self.action == "press")
            case "type":
                machine.typed += bytes.fromhex(self.detail)
            case "enter":
                _enter(machine, bytes.fromhex(self.detail))
            case "forget":
                machine.typed.clear()
            case "repeat":
                machine.repeats_owed = {"own": None, "off": 0, "once": 1}[self.detail]


def _enter(machine: Machine, line: bytes) -> None:
    """Store a numbered line at once, however long it is."""
    basic, now = machine.basic, machine.clock.now
    try:
        number, text = basic.syntax.split_number(line)
        basic.edit(number or 0, basic.syntax.tokenise(text.rstrip(b" ")))
    except BasicError:
        raise LoadError(f"The line that starts {machine.plain_text(line[:20])!r} cannot be stored.") from None
    finally:
        machine.clock.now = now


def from_script(script: str, machine: Machine, model: Model) -> list[Event]:
    """The events that a `--type` text stands for, from now on. ValueError says what is wrong with it."""
    time, events = machine.time, []
    for piece in _SCRIPT.finditer(script):
        if piece["command"] is None:
            if not piece.lastgroup:
                raise ValueError("a { is never closed (write {{ to type one)")
            text = (piece["text"] or "{").replace("\\n", "\r").replace("\n", "\r")
            events.append(Event(time, "type", machine.charset.encode(text).hex()))
            continue
        keys, held = _command(piece["command"], model)
        events += [Event(time, "press", key) for key in keys]
        events += [Event(time + held, "release", key) for key in reversed(keys)]
        time += held + TAP * bool(keys)
    return [*events, Event(time, "wait")] if events or time > machine.time else []


def _command(command: str, model: Model) -> tuple[list[str], int]:
    """The keys to hold, and for how long."""
    match command.lower().split():
        case ["wait", seconds]:
            return [], _duration(seconds)
        case ["hold", chord, seconds]:
            return _keys(chord, model), _duration(seconds)
        case [chord]:
            return _keys(chord, model), TAP
    raise ValueError(f"{{{command}}} should be {{KEY}}, {{hold KEY SECONDS}} or {{wait SECONDS}}")


def _keys(chord: str, model: Model) -> list[str]:
    keys = [chord] if chord in model.keys().names else chord.split("+")
    for key in keys:
        if key not in model.keys().names:
            raise ValueError(f"the {model.title} has no key called {{{key}}}")
    return keys


def _duration(text: str) -> int:
    if not re.fullmatch(r"\d+\.?\d*|\.\d+", text) or float(text) > LONGEST_WAIT:
        raise ValueError(f"{text!r} is not a number of seconds")
    return round(float(text) * SECOND)

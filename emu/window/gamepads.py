"""Gamepads, as the machines' joysticks. They can be plugged in at any time."""

from __future__ import annotations

from contextlib import suppress

import pygame

MOST = 2  # any more share these numbers
THRESHOLD = 0.5
EVENTS = {
    pygame.JOYDEVICEADDED,
    pygame.JOYDEVICEREMOVED,
    pygame.JOYAXISMOTION,
    pygame.JOYHATMOTION,
    pygame.JOYBUTTONDOWN,
    pygame.JOYBUTTONUP,
}
AXES = {0: ("left", "right"), 1: ("up", "down")}
BUTTONS = {0: "fire", 1: "fire2", 2: "fire", 3: "fire2"}
BUTTONS |= {11: "up", 12: "down", 13: "left", 14: "right"}  # a cross that is not reported as a hat


class Gamepads:
    def __init__(self) -> None:
        pygame.joystick.init()
        self._devices: dict[int, pygame.joystick.JoystickType] = {}  # kept, or SDL closes them
        self._numbers: dict[int, int] = {}
        self._controls: dict[tuple[int, str], set[str]] = {}  # what each stick, hat and button holds

    def switches(self, number: int) -> set[str]:
        """Those that are closed on this gamepad, counting from 0."""
        held = (names for (pad, _), names in self._controls.items() if self._numbers[pad] == number)
        return set().union(*held)

    def handle(self, event: pygame.Event) -> str | None:
        """Gives a notice if a gamepad has come or gone."""
        if event.type == pygame.JOYDEVICEADDED:
            with suppress(pygame.error):
                device = pygame.joystick.Joystick(event.device_index)
                self._devices[device.get_instance_id()] = device
                return f"{device.get_name()} is gamepad {self._number(device.get_instance_id()) + 1}"
            return None
        pad = event.instance_id
        number = self._number(pad)
        if event.type == pygame.JOYDEVICEREMOVED:
            self._controls = {key: names for key, names in self._controls.items() if key[0] != pad}
            self._devices.pop(pad, None)
            del self._numbers[pad]
            return f"Gamepad {number + 1} is unplugged"
        control, names = _reading(event)
        self._controls[pad, control] = names
        return None

    def _number(self, pad: int) -> int:
        if pad not in self._numbers:
            self._numbers[pad] = min(range(MOST), key=list(self._numbers.values()).count)
        return self._numbers[pad]


def _reading(event: pygame.Event) -> tuple[str, set[str]]:
    if event.type == pygame.JOYHATMOTION:
        x, y = event.value
        return "hat", {
            name for name, held in {"left": x < 0, "right": x > 0, "down": y < 0, "up": y > 0}.items() if held
        }
    if event.type == pygame.JOYAXISMOTION:
        held = event.axis in AXES and abs(event.value) > THRESHOLD
        return f"axis {event.axis}", {AXES[event.axis][event.value > 0]} if held else set()
    held = event.type == pygame.JOYBUTTONDOWN and event.button in BUTTONS
    return f"button {event.button}", {BUTTONS[event.button]} if held else set()

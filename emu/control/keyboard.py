"""The host's keyboard and gamepads as the machine's: by character where a key prints, or else by name."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Set

from emu.control.matrix import Matrix, Stroke
from emu.control.session import Session

AS_JOYSTICK = {"up": "up", "down": "down", "left": "left", "right": "right", "space": "fire"}
AS_KEYS = {switch: key for key, switch in AS_JOYSTICK.items()} | {"fire2": "return"}


class Keyboard:
    """A `control` is whatever the front end knows a key by, so that its release finds its press."""

    def __init__(self, session: Session, matrix: Matrix) -> None:
        self._session = session
        self._keys = session.model.keys()
        self._matrix = matrix
        self._last_character = ""
        self._pads: dict[int, Set[str]] = defaultdict(set)

    def press(self, control: Hashable, name: str, chord: bool = False) -> None:
        """`name` is one of HOST_KEYS, or the character that the key types. Any other is passed over.

        In a `chord`, with Ctrl or Alt, the character only says which of the machine's keys is meant.
        """
        name = "space" if name == " " else name
        if len(name) != 1:
            if keys := self._keys.for_host_key(name):
                self._matrix.press(control, Stroke(keys, switch=AS_JOYSTICK.get(name, "")))
        elif not chord:
            self._character(control, name)
        elif keys := self._keys.for_character(name):
            self.hold(control, keys[-1])

    def hold(self, control: Hashable, key: str) -> None:
        """One of the machine's keys, by its own name."""
        self._matrix.press(control, Stroke((key,)))

    def release(self, control: Hashable) -> None:
        self._matrix.release(control)

    def type(self, text: str) -> None:
        """Characters that no one key is held for, such as those that an input method composes."""
        for character in text:
            self.press(character, "return" if character == "\n" else character)
            self.release(character)

    def gamepad(self, pad: int, switches: Set[str]) -> None:
        """These are all that are closed on this gamepad. The first is number 0."""
        before, self._pads[pad] = self._pads[pad], set(switches)
        for switch in sorted(before - switches):
            self.release((pad, switch))
        for switch in sorted(switches - before):
            keys = self._keys.for_host_key(AS_KEYS[switch])
            self._matrix.press((pad, switch), Stroke(keys, switch=switch, pad=pad))

    def let_go(self) -> None:
        self._pads.clear()
        self._matrix.let_go()

    def _character(self, control: Hashable, character: str) -> None:
        session, keys = self._session, self._keys.for_character(character)
        if keys and character.isupper() and keys == self._keys.for_character(character.lower()):
            keys = "shift", *keys
            # One shifted letter after an unshifted one is an abbreviation.
            if session.machine.basic.at_prompt and not self._last_character.islower():
                advice = "Shift and Caps Lock give graphics. Type commands without them."
                session.transcript.add("status", f"On the {session.model.short_title}, {advice}")
        self._last_character = character
        if keys:
            self._matrix.press(control, Stroke(keys, exact=True))
            return
        try:
            self._matrix.type(session.machine.charset.encode(character))
        except ValueError:
            session.transcript.add("status", f"The {session.model.title} has no {character}")

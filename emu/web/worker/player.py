"""The machine's worker: the controller, with the page as its screen, speaker and keyboard."""

from __future__ import annotations

import gc
import re
from dataclasses import replace

from emu import models
from emu.control.controller import Controller
from emu.control.session import Failure, Plan, Session
from emu.loading.source import Source
from emu.machines.picture import Picture
from emu.machines.speaker import RATE
from emu.web.worker import keycaps
from emu.web.worker.service import Data, by_name, source_in, span
from emu.web.worker.storage import Storage

FLAT_OUT = "max"

# By the browser's code for a key, or else its name. Its other names are HOST_KEYS' own, but for capitals.
HOST_NAMES = {
    "Enter": "return",
    "Escape": "esc",
    "Control": "ctrl",
    "ControlRight": "right ctrl",
    "AltRight": "",
    **{f"Arrow{name.title()}": name for name in ("up", "down", "left", "right")},
}
_PLACE = re.compile(r"(?:Key|Digit)(.)")  # a code says what is there on an American keyboard


class Calls:
    """`start` comes first. If it is refused, the machine that was running goes on."""

    controller: Controller

    def start(self, launch: Data) -> Data:
        model, ram, files = models.named(launch["machine"]), launch["ram"], by_name(launch["disk"])
        source = launch["file"] and source_in(
            launch["file"]["name"], launch["file"]["data"], model.name, files
        )
        if source and source.choice.machine != model.name:
            model, ram = models.named(source.choice.machine), None
        storage = Storage(model, files, launch["image"])
        if source:
            source.choice = replace(source.choice, volume=source.choice.volume or storage.volume)
        plan = Plan(model.name, source, ntsc=launch["ntsc"], ram=ram, disk=storage.disk, tape=storage.tape)
        self.controller = Controller(Session(plan))
        self.controller.audible = True
        self._storage = storage
        self._shown: Picture | None = None
        self._failure: Failure | None = None
        self._stored = b""
        self._letters: dict[str, str] = {}  # with which the game is steered
        self._leaning: set[str] = set()  # the first gamepad's switches that are playing those
        if not gc.get_freeze_count():
            gc.freeze()  # or each full collection would go through every module, and drop a frame
        return {
            "frameRate": 1 / self.controller.frame_seconds,
            "sampleRate": RATE,
            "keyboard": keycaps.keyboard(model.keys()),
        }

    def game_keys(self) -> list[Data]:
        from emu.web.worker.keys_read import keys_read

        return keys_read(self.controller.session)

    def use_keys(self, caps: list[Data]) -> None:
        """These are the game's."""
        self._letters = keycaps.steering(caps)

    # Output

    def run(self, frames: int) -> Data:
        controller = self.controller
        for _ in range(frames):
            controller.frame()
            if controller.pace.racing:  # it takes a whole frame of the host's each time
                break
        messages = controller.take_messages()
        for kind, text in messages:
            if kind == "paper":
                self._storage.print(text)
        return {
            "picture": self._new_picture(),
            "samples": controller.take_samples().tobytes(),
            "status": next((text for kind, text in reversed(messages) if kind == "status"), ""),
            "notices": [text for kind, text in messages if kind == "notice"],
            "error": self._new_error(),
            "saved": self._storage.take_changes(),
            "typed": self._typed_program(),
        }

    def _new_picture(self) -> Data | None:
        if (picture := self.controller.picture()) is self._shown:
            return None
        self._shown = picture
        height, width = picture.codes.shape
        pixels = {"codes": picture.codes.tobytes(), "palette": picture.palette.tobytes()}
        return pixels | {"width": width, "height": height, "pixelWidth": picture.pixel_width}

    def _new_error(self) -> Data | None:
        session = self.controller.session
        if (failure := session.failure) is self._failure or not failure:
            return None
        self._failure = failure
        if not session.source or failure.line is None or not session.runs_its_file():
            return None
        return _located(session.source, failure.message, failure.line, failure.offset)

    def _typed_program(self) -> str | None:
        """The listing, if the user has just changed it at the prompt."""
        session = self.controller.session
        if not (self.controller.edited and session.machine.basic.at_prompt):
            return None
        before, self._stored = self._stored, session.machine.basic.program.stored()
        return None if self._stored == before or session.runs_its_file() else session.listing() or None

    # Input

    def key_down(self, code: str, key: str, in_chord: bool) -> None:
        name = key if len(key) == 1 else HOST_NAMES.get(code, HOST_NAMES.get(key, key.lower()))
        place, keys = _PLACE.fullmatch(code), self.controller.session.model.keys()
        # On a layout with no Latin letters, a game's W, A, S and D are where they are on any other.
        is_foreign = len(key) == 1 and key.isalpha() and not keys.for_character(key)
        if place and (is_foreign or (in_chord and not key.isalpha())):
            name = place[1].lower()
        self.controller.keyboard.press(code, name.lower() if in_chord else name, in_chord)

    def key_up(self, code: str) -> None:
        self.controller.keyboard.release(code)

    def type(self, text: str) -> None:
        self.controller.keyboard.type(text)

    def paste(self, text: str) -> None:
        self.controller.paste(text)

    def hold(self, keys: list[str], down: bool) -> None:
        """A button on the screen."""
        keyboard = self.controller.keyboard
        for key in keys if down else reversed(keys):
            if down:
                keyboard.hold((*keys, key), key)
            else:
                keyboard.release((*keys, key))

    def steer(self, switch: str, down: bool) -> None:
        """The joystick on the screen is the cursor keys and Space, or else the game's own letters."""
        if down:
            key = self._steering().get(switch, "space" if switch == "fire" else switch)
            self.controller.keyboard.press(("stick", switch), key, chord=True)
        else:
            self.controller.keyboard.release(("stick", switch))

    def gamepad(self, pad: int, switches: list[str]) -> None:
        leaning = set() if pad else self._steering().keys() & switches
        if not pad:
            for switch in sorted(leaning ^ self._leaning):
                self.steer(switch, switch in leaning)
            self._leaning = leaning
        self.controller.keyboard.gamepad(pad, set(switches) - leaning)

    def _steering(self) -> dict[str, str]:
        controller = self.controller
        return (
            {}
            if controller.matrix.joysticks.are_read or controller.session.machine.basic.at_prompt
            else self._letters
        )

    def let_go(self) -> None:
        self.controller.keyboard.let_go()

    def stop(self, down: bool) -> None:
        self.controller.stop(down)

    def rewind(self, down: bool) -> None:
        self.controller.rewind(down)

    def set_speed(self, speed: str) -> None:
        pace = self.controller.pace
        pace.flat_out = speed == FLAT_OUT
        pace.speed = 1 if pace.flat_out else float(speed)


def _located(source: Source, message: str, line: int, offset: int) -> Data | None:
    if not (place := source.map.statement(line, offset)) or place.file:
        return None
    hint = source.map.hint(line, offset)
    return {"message": f"{message}. Hint: {hint}" if hint else message, "span": span(place)}

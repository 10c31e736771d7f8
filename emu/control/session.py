"""One run of a machine, in emulated time: its program, the events that it gets, and what it gives back."""

from __future__ import annotations

import re
import zlib
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from emu import loading
from emu.computer import Computer
from emu.control.events import Action, Event, from_script
from emu.control.replay import Replay
from emu.control.transcript import Transcript
from emu.machines.machine import Machine
from emu.machines.model import Model
from emu.media.errors import LoadError

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from basic.core.storage import Disk, Tape
    from emu.control.film import Film
    from emu.debugging.listing import Listing
    from emu.loading.source import Source
    from emu.machines.picture import Picture

Hearer = Callable[["NDArray[np.int16]"], None]

_NUMBERED_LINE = re.compile(rb"[\r ]*(\d+ *[^\r\d ][^\r]*)\r?")


@dataclass(frozen=True)
class Plan:
    """What to start. Everything in it has been read already."""

    machine: str  # a model's name, or an alias
    source: Source | None = None  # a program to RUN
    snapshot: bytes | None = None  # or a moment to go on from
    ntsc: bool = False
    ram: int | None = None
    disk_basic: bool = False
    disk: Disk | None = None  # these two take the place of the image that the program came from
    tape: Tape | None = None
    title: str = "BASIC"
    seed: int = 0  # idle frames before RUN
    script: str = ""  # as --type takes it
    replay: Replay | None = None  # it overrides the seed, the script and the machine's choices
    echo: bool = False  # what the program prints is wanted as messages


class Failure(NamedTuple):
    """An error that stopped the program."""

    message: str
    line: int | None  # None in a direct statement
    offset: int  # of the statement, in bytes from the line's first token


class Session(Computer):
    """A `Computer` with what the front ends need besides. It is not public."""

    def __init__(self, plan: Plan) -> None:
        """Raises LoadError for anything that cannot be used."""
        self.plan, self.source, replay = plan, plan.source, plan.replay
        ntsc, ram, disk_basic = replay.setup if replay else (plan.ntsc, plan.ram, plan.disk_basic)
        if ram is None and self.source and plan.machine == self.source.choice.machine:  # an alias has its own
            ram = self.source.choice.ram
        try:
            super().__init__(plan.machine, ntsc=ntsc, ram=ram, disk_basic=disk_basic)
        except ValueError as error:
            raise LoadError(f"That machine cannot be built: {error}.") from None
        self.film: Film | None = None
        self.failure: Failure | None = None  # the latest
        self.keeps_last_picture = False
        self._last_picture: Picture | None = None
        self._hearers: set[Hearer] = set()
        self._load()
        self.transcript = self.machine.basic.listener = _Listener(self)
        for notice in self.source.choice.notices if self.source else ():
            self.transcript.notice(notice)
        checksum = f"{zlib.crc32(self.source.choice.stored):08x}" if self.source else "none"
        self.log = Replay(self.model.name, self.machine.setup, checksum, (replay or plan).seed, [])
        if replay and (replay.machine, replay.program) != (self.model.name, checksum):
            raise LoadError(f"{replay.name} is a replay of another program.")
        self.machine.run(self.machine.time + round(self.log.seed * self.machine.frame_time))
        if plan.snapshot:
            self.restore(plan.snapshot)
        self.started = self.machine.time
        self.pending = deque(replay.events if replay else self._scripted())

    @property
    def machine(self) -> Machine:
        """Another object after each `restore`."""
        return self._machine

    @property
    def model(self) -> Model:
        return self._model

    @property
    def waits_for_key(self) -> bool:
        """Nothing else can help it on: it is at its prompt, or in INPUT or the like."""
        task = self.machine.basic.task
        return bool(self.machine.blocked and task and task.wants_key)

    def _load(self) -> None:
        basic, plan = self.machine.basic, self.plan
        basic.disk = plan.disk
        if self.source:
            self._install(self.source)
        basic.disk = basic.disk if plan.disk is None else plan.disk
        basic.tape = basic.tape if plan.tape is None else plan.tape

    def _scripted(self) -> list[Event]:
        try:
            script = from_script(self.plan.script, self.machine, self.model)
        except ValueError as error:
            raise LoadError(f"--type cannot be used: {error}.") from None
        return [Event(self.started, "type", b"RUN\r".hex()), *script] if self.source else script

    # The program

    def listing(self) -> str:
        charset = self.source.choice.charset if self.source else ""
        return loading.as_text(self.model.name, self.machine.basic.program.stored(), charset)

    def as_written(self) -> Listing:
        from emu.debugging.listing import Listing

        return Listing(self.machine, self.source if self.runs_its_file() else None)

    def runs_its_file(self) -> bool:
        """It may have been edited, or have chained to another."""
        return bool(self.source and self.listing() == self.source.choice.text())

    def paste(self, text: str) -> int:
        """At the prompt, numbered lines are stored at once, and the result counts them. The rest is typed."""
        try:
            keys = loading.keystrokes(self.model.name, text)
        except ValueError as error:
            raise LoadError(f"Nothing was pasted: {error}.") from None
        entered = 0
        while self.machine.basic.at_prompt and (line := _NUMBERED_LINE.match(keys)):
            self.send("enter", line[1].hex())
            keys, entered = keys[line.end() :], entered + 1
        if keys := keys.lstrip(b"\r ") if entered else keys:
            self.send("type", keys.hex())
        return entered

    # Running

    def send(self, action: Action, detail: str = "") -> None:
        """Do this to the machine now, and note it for a replay."""
        event = Event(self.machine.time, action, detail)
        event.apply(self.machine)
        self.log.events.append(event)
        if action != "wait":
            self._last_picture = None

    def advance(self, until: int, *, stop_at_prompt: bool = False) -> bool:
        """Run to this time, with the pending events. True if it stopped at the prompt, with none left."""
        machine, pending = self.machine, self.pending
        while True:
            while pending and pending[0].time <= machine.time:
                self.send(*pending.popleft()[1:])
            if self.film and machine.time >= self.film.due:
                self.film.look(machine)
            if machine.time >= until:
                return False
            stop = min(until, pending[0].time if pending else until, self.film.due if self.film else until)
            idle = machine.run(stop, stop_at_prompt=stop_at_prompt and not pending)
            if machine.speaker:
                samples = machine.speaker.take(machine.time)
                for hear in self._hearers:
                    hear(samples)
            if idle or machine.time < stop:  # or at a breakpoint
                return idle

    def go_back(self, snapshot: bytes) -> None:
        """Restore an earlier moment of this run. What was done since is forgotten."""
        self.restore(snapshot)
        self.pending.clear()
        while self.log.events and self.log.events[-1].time >= self.machine.time:
            self.log.events.pop()

    def restore(self, data: bytes) -> None:
        left = self.machine.time
        super().restore(data)
        self._fit_speaker()
        if self.film:
            self.film.splice(left, self.machine.time)

    # Sound and pictures

    def listen(self, hear: Hearer, wanted: bool = True) -> None:
        """Have samples handed to `hear`, or no longer. None are made while nobody listens."""
        (self._hearers.add if wanted else self._hearers.discard)(hear)
        self._fit_speaker()

    def _fit_speaker(self) -> None:
        machine = self.machine
        if not self._hearers:
            machine.speaker = None
        elif machine.speaker is None:
            from emu.machines.speaker import RATE, Speaker

            machine.speaker = Speaker(machine.synthesiser(RATE), machine.time)

    def start_film(self) -> None:
        from emu.control.film import Film

        self.film = Film(self.machine)

    def last_picture(self) -> Picture:
        """With `keeps_last_picture`, a program that has ended gives the one from before the prompt."""
        return (self.machine.basic.at_prompt and self._last_picture) or self.machine.picture()

    def note_ending(self) -> None:
        if self.keeps_last_picture:
            self.machine.drawing = None  # the program has got past it
            self._last_picture = self.machine.picture()

    def note_failure(self, message: str, position: int) -> str:
        """The message with the statement as its author wrote it, if that is still the one in the file."""
        basic = self.machine.basic
        if not (line := basic.program.line_at(position)):
            self.failure = Failure(message, None, 0)
            return message
        statement = basic.syntax.parse(basic.ram, basic.program.text_at(position))
        self.failure = Failure(message, line.number, offset := statement.start - line.text)
        if not (self.source and self.runs_its_file()):
            return message
        fault = statement.fault_at - line.text if statement.fault else None
        return self.source.explain(message, line.number, offset, fault)


class _Listener(Transcript):
    def __init__(self, session: Session) -> None:
        super().__init__(lambda codes: session.machine.plain_text(codes), session.plan.echo)
        self._session = session

    def ending(self) -> None:
        super().ending()
        self._session.note_ending()

    def failed(self, message: str, position: int) -> None:
        self.add("error", self._session.note_failure(message, position))

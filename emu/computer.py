"""The public API: a computer that you type at, run and look at."""

from __future__ import annotations

from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from basic.core.clock import SECOND
from basic.core.memory import MEMORY_SIZE
from emu import drives, loading, models
from emu.loading.source import Source, open_source
from emu.media.errors import LoadError

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from emu.debugging.debugger import Debugger
    from emu.debugging.variables import Variables

File = str | PathLike[str]


class Computer:
    """A home computer, just switched on. Time passes only inside `run` and `run_until_idle`.

    >>> computer = Computer("msx")
    >>> computer.type("CLS:PRINT 6*7\\n")
    >>> computer.run_until_idle(1)
    True
    >>> computer.text().split()[0]
    '42'
    """

    def __init__(
        self,
        machine: str,
        disk: File | None = None,
        tape: File | None = None,
        *,
        ntsc: bool = False,
        ram: int | None = None,
        disk_basic: bool = False,
    ):
        """`disk` is a folder or an image, and is really written to. Without one there is no drive."""
        self._model = model = models.named(machine)
        self._name = model.name
        self._machine = model.build(model.setup(machine, ntsc, ram, disk_basic))
        self._debugger: Debugger | None = None  # until it is wanted
        self._short_names: Mapping[str, str] = {}  # of a .ten source's variables
        self._machine.basic.disk = drives.disk(self._name, Path(disk)) if disk is not None else None
        self._machine.basic.tape = drives.tape(self._name, Path(tape)) if tape is not None else None
        self.run_until_idle(5)

    @property
    def seconds(self) -> float:
        """Emulated time since power-on."""
        return self._machine.time / SECOND

    def run(self, seconds: float) -> None:
        self._machine.run(self._after(seconds))

    def run_until_idle(self, limit: float) -> bool:
        """Run until all that was typed is used and BASIC is at its prompt. False if `limit` passes first."""
        return self._machine.run(self._after(limit), stop_at_prompt=True)

    def _after(self, seconds: float) -> int:
        return self._machine.time + max(round(seconds * SECOND), 0)

    def load(self, path: File, program: str | None = None) -> None:
        """Put a program in memory, as LOAD would. After a `LoadError`, memory is as it was.

        `program` picks one from an image. The image is also mounted, and is never written to.
        """
        self._install(open_source(path, self._name, program))

    def _install(self, source: Source) -> None:
        basic, choice = self._machine.basic, source.choice
        loading.install(self._machine, choice)
        self._short_names = source.packed.names if source.packed else {}
        if choice.volume and choice.volume.is_tape:
            basic.tape = drives.tape(self._name, choice.volume)
        elif choice.volume:
            basic.disk = drives.layered(self._name, choice.volume, None)

    def type(self, data: bytes | str) -> None:
        """Queue keystrokes: the machine's own codes, or Unicode in which a line end is RETURN."""
        if isinstance(data, str):
            data = self._machine.charset.encode(data.replace("\r\n", "\r").replace("\n", "\r"))
        self._machine.typed += data

    def press(self, key: str) -> None:
        """Hold a key on the matrix, or a joystick switch."""
        self._switch(key, down=True)

    def release(self, key: str) -> None:
        self._switch(key, down=False)

    def _switch(self, key: str, down: bool) -> None:
        if key not in self._model.keys().names:
            raise ValueError(f"the {self._model.title} has no key called {key!r}")
        self._machine.hold(key, down)

    def peek(self, address: int, count: int = 1) -> bytes:
        """Memory as PEEK sees it."""
        _check_range(address, count, MEMORY_SIZE)
        return self._machine.inspect(address, count)

    def vpeek(self, address: int, count: int = 1) -> bytes:
        """The video chip's memory, if it has its own."""
        vram = self._machine.video_memory()
        if vram is None:
            raise ValueError(f"the {self._model.title} keeps its picture in ordinary memory: use peek")
        _check_range(address, count, len(vram))
        return bytes(vram[address : address + count])

    def text(self) -> str:
        """The text screen, in Unicode."""
        return self._machine.screen_text()

    def frame(self) -> NDArray[np.uint8]:
        """The picture without its border, as colour codes."""
        return self._machine.picture().inner.copy()

    def screenshot(self, path: File) -> None:
        """Save the picture, with its border, as a PNG."""
        Path(path).write_bytes(self._machine.picture().png())

    @property
    def variables(self) -> Variables:
        """The program's variables by name, to read and to set."""
        from emu.debugging.variables import Variables

        return Variables(self._machine, self._short_names)

    @property
    def debugger(self) -> Debugger:
        if self._debugger is None:
            from emu.debugging.debugger import Debugger

            self._debugger = Debugger(self._machine, lambda: self.variables)
        return self._debugger

    def snapshot(self) -> bytes:
        """The whole state, wherever `run` has stopped. The disk and the tape are not part of it."""
        from emu.snapshot import document

        return document.take(self._machine, self._model)

    def restore(self, data: bytes) -> None:
        """Go back to a snapshot. After a `LoadError`, nothing has changed."""
        from emu.snapshot import document

        saved = document.read(data)
        if saved.model is not self._model:
            raise LoadError(f"The snapshot is not of the {self._model.title}.")
        old, new = self._machine, self._model.build(saved.setup)
        saved.put_into(new)
        new.basic.disk, new.basic.tape = old.basic.disk, old.basic.tape
        new.basic.listener = old.basic.listener
        self._machine = new
        if self._debugger:
            self._debugger.attach(new)


def _check_range(address: int, count: int, size: int) -> None:
    if not 0 <= address <= address + count <= size:
        raise ValueError(f"{count} bytes from {address} are not within the {size} that there are")

"""From the paths on a command line to a `Plan`, which holds no paths."""

from __future__ import annotations

from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from emu import drives, models, snapshot
from emu.control import replay
from emu.control.session import Plan
from emu.host import userdata
from emu.loading import names
from emu.loading.source import Source, open_source
from emu.media.volume import Volume

if TYPE_CHECKING:
    from emu.loading.collection import Entry


@dataclass(frozen=True)
class Launch:
    """What to start, as the command line says it."""

    path: Path | None = None
    machine: str | None = None
    program: str | None = None
    entry: Entry | None = None  # of the collection at `path`
    copy: Path | None = None  # a saved version of the program, to run in its place
    disk: Path | None = None
    tape: Path | None = None
    ntsc: bool = False
    ram: int | None = None
    disk_basic: bool = False
    seed: int = 0
    script: str = ""
    replay: Path | None = None
    record: Path | None = None
    screenshot: Path | None = None
    gif: Path | None = None
    wav: Path | None = None
    printer: Path | None = None

    @property
    def origin(self) -> Path | None:
        """Where the program is. A zip counts as a folder."""
        return self.path / self.entry.member if self.path and self.entry else self.path

    def with_program_of(self, other: Launch) -> Launch:
        """The choices of memory go with the program that they were made for."""
        program = {
            name: getattr(other, name) for name in ("path", "machine", "program", "entry", "copy", "ram")
        }
        return replace(self, disk_basic=other.disk_basic, **program)

    def for_the_next(self) -> Launch:
        """Without what applies only to the first program that a window runs."""
        return replace(self, script="", replay=None, record=None, screenshot=None, gif=None, wav=None)


def plan_for(launch: Launch, echo: bool = False, on_save: drives.OnSave = None) -> Plan:
    """Raises LoadError for a file that cannot be used. `on_save` gets each host file that is written."""
    path, played, notice = launch.path, None, ""
    if path and path.is_dir() and not launch.entry:
        launch, notice = _in_a_folder(path, launch)
    if launch.replay:
        played = replay.read(_start_of(launch.replay, replay.LARGEST), str(launch.replay))
    name = launch.machine or (played.machine if played else None)
    if path and (saved := _snapshot_in(path)):
        from emu.snapshot import document

        plan = Plan(document.read(saved, str(path)).model.name, snapshot=saved, title=path.name)
    elif path:
        plan = _program(path, launch, name, notice)
    else:
        plan = Plan(name or models.NAMES[0])
    plan = replace(plan, ntsc=launch.ntsc, ram=launch.ram, disk_basic=launch.disk_basic, echo=echo)
    plan = replace(plan, seed=launch.seed, script=launch.script, replay=played)
    return _with_drives(plan, launch, on_save)


def _in_a_folder(folder: Path, launch: Launch) -> tuple[Launch, str]:
    """With the entry that --program names, or else the first usable one and a notice of that."""
    from emu.loading.collection import called, open_collection

    entries = open_collection(folder)
    if launch.program:
        return replace(launch, entry=called(launch.program, entries)[0]), ""
    entry = next((entry for entry in entries if entry.machine), entries[0])
    notice = f"{folder} holds {len(entries)} entries: taking {entry.name!r}."
    notice += f" --program picks another: {names.some([entry.name for entry in entries])}."
    return replace(launch, entry=entry), notice * (len(entries) > 1)


def _program(path: Path, launch: Launch, machine: str | None, notice: str) -> Plan:
    model = machine and models.named(machine).name
    source = launch.entry.source(model) if launch.entry else open_source(path, model, launch.program)
    for output in filter(None, [launch.screenshot, launch.printer]):  # no other replaces art or text
        source.spare(output)
    if launch.copy:  # it still has the original's disk
        volume, source = source.choice.volume, open_source(launch.copy, source.choice.machine)
        source = replace(source, choice=replace(source.choice, volume=volume))
    if notice:
        source = replace(source, choice=replace(source.choice, notices=(notice, *source.choice.notices)))
    return Plan(
        machine or source.choice.machine, source, title=launch.entry.name if launch.entry else path.name
    )


def _with_drives(plan: Plan, launch: Launch, on_save: drives.OnSave) -> Plan:
    """What a loaded program writes goes to a layer of its own, unless --disk is given."""
    machine, origin = models.named(plan.machine).name, launch.origin
    volume = plan.source.choice.volume if plan.source else None
    if launch.disk or not origin:
        disk = drives.disk(machine, launch.disk or Path.cwd(), on_save)
    elif origin.resolve().is_relative_to(userdata.folder("layers").resolve()):  # the user's own copy
        disk = drives.disk(machine, origin.absolute().parent, on_save)
    else:
        base = volume if volume and not volume.is_tape else origin.absolute().parent
        disk = drives.layered(
            machine, base if not isinstance(base, Path) or base.is_dir() else Volume(), origin, on_save
        )
    return replace(plan, disk=disk, tape=drives.tape(machine, launch.tape, on_save) if launch.tape else None)


def changed_copy(launch: Launch, source: Source | None) -> Path | None:
    """The version of this program that an earlier run saved under the same name."""
    if not (launch.origin and source) or launch.copy or launch.disk:
        return None
    return drives.changed_copy(source.choice, launch.origin)


def instructions_for(launch: Launch, source: Source | None) -> str:
    """What the program's author tells its players, under a line for its title. It may be empty."""
    from programs import shelf

    if launch.entry and launch.entry.readme.shown:
        return f"{launch.entry.name}\n\n{launch.entry.readme.shown}"
    for bundled in shelf().values():
        if bundled.path == launch.path:
            return f"{bundled.title}\n\n{bundled.description}\n\n{bundled.controls}"
    if not (source and ((about := source.about).description or about.keys or source.notes.problem)):
        return ""
    title = (about.title or source.path.name) + f", by {about.author}" * bool(about.author)
    return "\n\n".join(filter(None, [title, source.notes.problem, about.description, about.keys]))


def _start_of(path: Path, size: int) -> bytes:
    with path.open("rb") as file:
        return file.read(size)


def _snapshot_in(path: Path) -> bytes | None:
    """A file that cannot be read is left to the loader. So is a pipe, which can be read only once."""
    try:
        is_snapshot = path.is_file() and _start_of(path, len(snapshot.MAGIC)) == snapshot.MAGIC
        return _start_of(path, snapshot.LARGEST) if is_snapshot else None
    except OSError:
        return None

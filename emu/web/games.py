"""What a site shows of a program, and the files that it needs to run it."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from basic.core.clock import SECOND
from emu import drives, loading, models
from emu.authoring.analysis import Analysis
from emu.authoring.review import counted, main_program
from emu.control.preview import preview
from emu.control.session import Plan, Session
from emu.loading import notes
from emu.loading.source import Source, open_source
from emu.machines.picture import Picture
from emu.web.keys_tried import keys_tried
from emu.web.worker.keys_read import keys_read
from emu.web.worker.opening import files_named, image_of
from emu.web.worker.service import Data
from programs import shelf

LONGEST_TITLE = 120
LONGEST_SUMMARY = 200
LONGEST_TEXT = 20_000
LONGEST_POSE = 300 * SECOND


class Line(NamedTuple):
    pieces: list[tuple[str, str]]  # its text, each piece with the kind that colours it
    length: int  # in its shortest form, as the contest counts


@dataclass(frozen=True)
class Game:
    title: str
    description: str
    keys: str
    facts: list[str]  # its author, machine, size and category
    poster: bytes
    lines: list[Line]
    buttons: list[Data]  # the keys that it reads, for a touch screen

    machine: str
    ram: int | None
    ntsc: bool
    file: tuple[str, bytes]
    image: tuple[str, bytes] | None
    disk: dict[str, bytes]  # the files that it names

    @property
    def summary(self) -> str:
        paragraph = notes.summary(self.description)
        return paragraph if len(paragraph) <= LONGEST_SUMMARY else paragraph[: LONGEST_SUMMARY - 1] + "…"


def bundled(name: str, ram: int | None = None, ntsc: bool = False) -> Game:
    program = shelf()[name]
    game = of_source(open_source(program.path, program.machine), {}, ram, ntsc, program.picture.read_bytes())
    return replace(game, title=program.title, description=program.description, keys=program.controls)


def of_source(
    source: Source,
    neighbours: Mapping[str, bytes],
    ram: int | None = None,
    ntsc: bool = False,
    poster: bytes = b"",
    title: str = "",
    readme: str = "",
) -> Game:
    """`title` and `readme` stand in for what the program does not say of itself. Raises LoadError."""
    choice, about = source.choice, source.about
    model, ram = models.named(choice.machine), choice.ram if ram is None else ram
    disk, main = files_named(choice, neighbours), main_program(source).choice

    def started(script: str = "") -> Session:
        drive = None if image_of(choice) else drives.in_memory(model.name, dict(disk))
        return Session(Plan(model.name, source, ntsc=ntsc, ram=ram, disk=drive, script=script))

    # A .ten goes as it is packed, so that no visitor waits for that. Only text can ask for a character set.
    name = "program" + (".bas" if choice.charset else model.files().tokenised)
    analysis = Analysis(main.text(), model.name)
    return Game(
        title=(about.title or title or choice.name)[:LONGEST_TITLE],
        description=(about.description or readme).strip()[:LONGEST_TEXT],
        keys=about.keys[:LONGEST_TEXT],
        facts=_facts(about.author[:LONGEST_TITLE], model.short_title, analysis),
        poster=poster or _poster(started(about.pose)).png(),
        buttons=keys_read(started(), lambda: keys_tried(started()), main.stored),
        lines=_lines(analysis),
        machine=model.name,
        ram=ram,
        ntsc=ntsc,
        file=(name, loading.write(model.name, choice.stored, name, ram, choice.charset).data),
        image=image_of(choice),
        disk=disk,
    )


def _poster(session: Session) -> Picture:
    if not session.plan.script:
        return preview(session)
    session.keeps_last_picture = True
    session.advance(min(session.pending[-1].time, session.machine.time + LONGEST_POSE), stop_at_prompt=True)
    return session.last_picture()


def _facts(author: str, machine: str, analysis: Analysis) -> list[str]:
    size = counted(len(analysis.lines), "line")
    return list(filter(None, [author, machine, size, *analysis.fits[:1]]))


def _lines(analysis: Analysis) -> list[Line]:
    pieces: list[list[tuple[str, str]]] = [[] for _ in analysis.rows]
    done = [0] * len(analysis.rows)
    for place, kind in analysis.colours():
        at = place.row - 1
        pieces[at] += (analysis.rows[at][done[at] : place.column - 1], ""), (analysis.text(place), kind)
        done[at] = place.end - 1
    lengths = {line.row: line.length for line in analysis.lines}
    return [
        Line([*pieces[at], (row[done[at] :], "")], lengths.get(at + 1, len(row)))
        for at, row in enumerate(analysis.rows)
        if row
    ]

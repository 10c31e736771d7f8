"""Starts an entry's image as a judge would, and takes its pictures."""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple

from basic.core.clock import SECOND
from emu import models
from emu.control.preview import preview
from emu.control.session import Plan, Session
from emu.loading import Choice
from emu.loading.source import read_source

AFTER_POSE = SECOND // 10


class Trial(NamedTuple):
    failure: str | None  # the error that stopped the program
    pictures: dict[str, bytes]  # by extension


def try_image(name: str, image: bytes, program: Choice, pose: str) -> Trial:
    """With a pose, those keys are played and filmed. Without, a few likely keys are tried."""
    machine, ram = program.machine, program.ram
    source = read_source(name, image, machine)
    source.choice = replace(source.choice, charset=program.charset)
    volume = source.choice.volume
    has_drive = models.named(machine).has_disk_basic and bool(volume and not volume.is_tape)
    session = Session(Plan(machine, source, ram=ram, disk_basic=has_drive, script=pose))
    if pose:
        session.keeps_last_picture = True
        session.start_film()
        session.advance(session.pending[-1].time + AFTER_POSE)
    pictures = {".png": (session.last_picture() if pose else preview(session)).png()}
    if session.film:
        pictures[".gif"] = session.film.gif(session.machine)
    failure = session.failure
    return Trial(failure.message if failure and failure.line is not None else None, pictures)

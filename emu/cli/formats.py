"""`tenliner list` and `tenliner convert`."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from contextlib import suppress
from os import PathLike
from pathlib import Path

from emu import loading
from emu.loading.collection import open_program
from emu.loading.source import Source
from emu.media.volume import Volume

File = str | PathLike[str]


def list_program(path: File, machine: str | None, program: str | None) -> None:
    """An image's directory comes first, as comments, so that the output still loads as a listing."""
    try:
        choice = _opened(path, machine, program).choice
    except loading.LoadError:
        with suppress(loading.LoadError):  # an image with no program to list still has a directory
            machine = machine or loading.machine_of_image(path)
            print(*_directory(machine, loading.open_volume(path, machine)), sep="\n")
        raise
    if choice.volume and choice.volume.format:
        print(*_directory(choice.machine, choice.volume), f"; Listing of {choice.name}", sep="\n")
    print(choice.text(), end="")


def convert(source: File, target: File, machine: str | None, program: str | None, overwrite: bool) -> None:
    opened = _opened(source, machine, program)
    opened.spare(Path(target))
    choice = opened.choice
    if advice := loading.save(
        choice.machine, choice.stored, target, overwrite, choice.ram, opened.path, choice.charset
    ):
        print(f"Wrote {target}. {advice}")


def _opened(path: File, machine: str | None, program: str | None) -> Source:
    source = open_program(path, machine, program)
    for notice in source.choice.notices:
        print(notice, file=sys.stderr)
    return source


def _directory(machine: str, volume: Volume) -> Iterator[str]:
    notation = loading.notation(machine)
    yield f"; {'Tape' if volume.is_tape else 'Disk'} {notation.name(volume.label)}".rstrip()
    for file in volume.files:
        remarks = " (locked)" * file.locked + " (damaged)" * bool(file.damage)
        name, kind = notation.name(file.name), notation.describe(file)
        yield f";   {name:16} {kind:9} {len(file.data):6} bytes{remarks}"

"""From a path, or from a name and bytes, to a program in memory."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from itertools import filterfalse
from os import PathLike
from pathlib import Path

from emu import models
from emu.loading import names
from emu.loading.bundle import Bundle, HostFolder, contents
from emu.loading.choice import ALONE, Choice, Neighbours, from_bytes, open_image
from emu.loading.text import notation
from emu.machines.machine import Machine
from emu.media import archive, limits
from emu.media.errors import ForeignError, FormatError, LoadError, NotAProgramError, naming
from emu.media.volume import Volume


def choose(path: str | PathLike[str], machine: str | None = None, program: str | None = None) -> Choice:
    """The program in a file of any format. `machine` overrides the guess; `program` picks from an image."""
    path = Path(path)
    with naming(path):
        choice = _read(path.absolute(), contents(path), machine, program, HostFolder(path.parent))
    return replace(choice, path=path)


def read(
    name: str,
    data: bytes,
    machine: str | None = None,
    program: str | None = None,
    neighbours: Neighbours = ALONE,
) -> Choice:
    """As `choose`, with nothing read from the host."""
    with naming(name):
        return _read(Path(name), data, machine, program, neighbours)


def _read(
    path: Path, data: bytes, machine: str | None, program: str | None, neighbours: Neighbours
) -> Choice:
    if archive.recognises(data):
        return _from_zip(path, Bundle.of_zip(data), machine, program)
    return from_bytes(path, data, machine, program, neighbours)


def _from_zip(path: Path, bundle: Bundle, machine: str | None, program: str | None) -> Choice:
    """As a contest download is laid out: a program, perhaps in several forms, among notes and pictures."""

    def is_named(name: str) -> bool:
        return program is not None and names.answers_to(name, program)

    def order(name: str) -> tuple[bool, bool, tuple[int, bool], bool]:
        return not is_named(name), ".zip/" in name.lower(), names.precedence(name), names.is_readme(name)

    refusals: list[FormatError] = []
    room, patience = limits.LARGEST_RECORDING, limits.MOST_BAD_PROGRAMS
    for name in sorted(filterfalse(names.is_source, bundle), key=order):
        room -= bundle.members[name].size
        if room < 0 or not patience:
            break
        if refusals and names.is_readme(name):  # it would only hide why the program cannot be used
            continue
        try:
            choice = _from_member(path, bundle, name, machine, None if is_named(name) else program)
        except FormatError as error:
            patience -= type(error) is not NotAProgramError
            if names.may_be_program(name) or len(bundle) == 1 or isinstance(error, ForeignError):
                refusals.append(FormatError(f"in {name[-80:]!r}, {error}"))
        else:
            return choice if program else _naming_the_rest(choice, bundle)
    raise (
        refusals[0] if refusals else NotAProgramError("it holds no BASIC program, and no disk or tape image")
    )


def _naming_the_rest(choice: Choice, bundle: Bundle) -> Choice:
    if not (others := [forms[0] for forms in bundle.entries() if choice.member not in forms]):
        return choice
    taken = f"{choice.path.name} holds {len(others) + 1} entries: taking {choice.member!r}."
    return replace(
        choice, notices=(f"{taken} --program picks another: {names.some(others)}.", *choice.notices)
    )


def _from_member(path: Path, bundle: Bundle, name: str, machine: str | None, program: str | None) -> Choice:
    """A file of the zip at `path`. Those beside it are its disk, unless it is an image."""
    if name in bundle.problems:
        raise FormatError(bundle.problems[name])
    beside = bundle.beside(name)
    choice = from_bytes(path.with_suffix("") / name, bundle[name], machine, program, beside)
    return replace(choice, path=path, volume=choice.volume or Volume(loose=beside), member=name)


def open_volume(path: str | PathLike[str], machine: str | None = None) -> Volume:
    """A disk or tape image, which need hold no program. For a zip, what its program would have mounted."""
    with naming(path):
        data = contents(Path(path))
        if archive.recognises(data) and (volume := choose(path, machine).volume):
            return volume
        return open_image(models.named(machine or machine_of_image(path)), data)


def machine_of_image(path: str | PathLike[str]) -> str:
    """By its program, or if it has none, by its format. An empty file has only its extension."""
    with suppress(LoadError):
        return choose(path).machine
    with naming(path):
        data, extension = contents(Path(path)), Path(path).suffix.lower()
        for model in models.everything():
            if model.files().format_of(data) if data else model.files().format_for(extension):
                return model.name
        raise FormatError("it is not a disk or tape image, or not a whole one")


def named_files(choice: Choice, others: Iterable[str]) -> list[str]:
    """Those of these host files that the program's strings name."""
    return names.named_in(choice.text(), others)


def install(machine: Machine, choice: Choice) -> None:
    """Put the program in memory, as LOAD would. After a `LoadError`, memory is as it was."""
    basic = machine.basic
    room = basic.program_limit() - basic.word(basic.pointers.txttab)
    if len(choice.stored) > room:
        advice = f" (it needs --ram {choice.ram})" if choice.ram else ""
        with naming(choice.path):
            raise FormatError(
                f"its {len(choice.stored)} bytes of program do not fit in the {room} available{advice}"
            )
    if choice.charset:
        notation(choice.machine).use_charset(machine, choice.charset)
    basic.install(choice.stored)
    from_tape = bool(choice.volume and choice.volume.is_tape)
    basic.note_load(from_tape, from_disk=bool(choice.volume) or basic.disk is not None)
    if not basic.at_prompt:
        basic.ready()

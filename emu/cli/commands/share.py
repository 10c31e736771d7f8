"""Write a static site: a game for a file, a gallery for a folder or a zip of them, or else the playground."""

from __future__ import annotations

import signal
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import ExitStack
from functools import cache, partial
from multiprocessing import get_context
from pathlib import Path

from emu import models
from emu.cli.arguments import add_machine, add_program, find
from emu.cli.status import Status
from emu.loading import LoadError
from emu.loading.bundle import HostFolder
from emu.loading.collection import Entry, is_collection, open_collection, open_program
from emu.loading.notes import Notes
from emu.loading.source import Source
from emu.web import games, output, runtime
from emu.web.games import Game
from emu.web.site import Builder
from programs import shelf

FEW_ENTRIES = 4  # are done before other processes could start

_Result = tuple[Game | None, list[str]]  # with its notices


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", nargs="?", metavar="FILE", help="a program, or a folder or a zip of them")
    parser.add_argument("out", type=Path, metavar="OUT", help="a folder, or a name that ends in .zip")
    add_machine(parser)
    add_program(parser)
    add_setup(parser)


def add_setup(parser: ArgumentParser) -> None:
    parser.add_argument("--ram", type=int, metavar="KB", help="the size of memory, where there is a choice")
    parser.add_argument("--ntsc", action="store_true", help="60 frames a second")


def chosen_ram(options: Namespace, machine: str) -> int | None:
    """None unless --ram or the name after --machine says."""
    model = models.named(machine)
    if options.ram is None and options.machine not in model.aliases:
        return None
    try:
        return model.setup(options.machine or machine, ram=options.ram).ram
    except ValueError as error:
        raise LoadError(f"That machine cannot be built: {error}.") from None


def main(options: Namespace) -> Status:
    output.check(options.out)
    path, machine = find(options.file, options.machine) if options.file else (None, None)
    machine = machine and models.named(machine).name
    if not path:
        kind, site = "the playground", _builder().playground()
    elif not options.program and is_collection(path):
        builder = _builder()  # if that fails, it is better to hear of it before the long work
        found = list(_entries(path, machine, options))
        if not found:
            raise LoadError(f"{path} cannot be used: it holds no program that can be run.")
        kind, site = f"a gallery of {len(found)}", builder.gallery(_title(path), found)
    else:
        game = _game(path, machine, options)
        kind, site = game.title, _builder().player(game)
    output.write(site, options.out)
    print(f"Wrote {kind} to {options.out}. Put it on any static host; its first page is index.html.")
    return Status.DONE


def _builder() -> Builder:
    return Builder(runtime.files(_tell))


def _tell(text: str) -> None:
    print(text, file=sys.stderr)


def _title(path: Path) -> str:
    return path.resolve().name if path.is_dir() else path.stem


def _game(path: Path, machine: str | None, options: Namespace) -> Game:
    if name := next((name for name, each in shelf().items() if each.path == path.resolve()), None):
        return games.bundled(name, chosen_ram(options, shelf()[name].machine), options.ntsc)
    source = open_program(path, machine, options.program)
    game = games.of_source(
        source, HostFolder(source.path.parent), chosen_ram(options, source.choice.machine), options.ntsc
    )
    for notice in _notices(source, source.notes):
        _tell(notice)
    if game.disk:
        _tell(f"These go with it, because it names them: {', '.join(game.disk)}.")
    return game


def _entries(path: Path, machine: str | None, options: Namespace) -> Iterator[Game]:
    """Each takes a second or two, mostly to try its keys, so a large collection uses every core."""
    entries = open_collection(path)
    with ExitStack() as stack:
        results: Iterator[_Result] = (_of_entry(entry, machine, options) for entry in entries)
        if len(entries) > FEW_ENTRIES:
            pool = get_context("spawn").Pool(None, signal.signal, (signal.SIGINT, signal.SIG_IGN))
            results = stack.enter_context(pool).imap(
                partial(_of_index, path, machine, options), range(len(entries))
            )
        for count, (entry, (game, notices)) in enumerate(zip(entries, results, strict=True), 1):
            _tell("\n  ".join([f"{count} of {len(entries)}: {entry.name}", *notices]))
            yield from filter(None, [game])


_opened = cache(open_collection)  # once in each process


def _of_index(path: Path, machine: str | None, options: Namespace, index: int) -> _Result:
    return _of_entry(_opened(path)[index], machine, options)


def _of_entry(entry: Entry, machine: str | None, options: Namespace) -> _Result:
    try:
        source = entry.source(machine)
        ram, readme = chosen_ram(options, source.choice.machine), entry.readme
        game = games.of_source(
            source, entry.neighbours(), ram, options.ntsc, title=entry.name, readme=readme.text
        )
    except LoadError as error:
        return None, [f"Left out. {error}"]
    return game, _notices(source, readme)


def _notices(source: Source, notes: Notes) -> list[str]:
    return [*source.choice.notices, *filter(None, [notes.problem])]

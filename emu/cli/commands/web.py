"""Serve the playground to this computer, and open it in a browser."""

from __future__ import annotations

import sys
import webbrowser
from argparse import ArgumentParser, Namespace
from contextlib import suppress
from pathlib import Path
from threading import Thread

from emu import models
from emu.cli.arguments import add_machine, add_program, find, number
from emu.cli.commands.share import add_setup, chosen_ram
from emu.cli.status import Status
from emu.loading import LoadError
from emu.loading.bundle import HostFolder, contents
from emu.loading.collection import open_program
from emu.loading.source import in_folder, is_ten
from emu.media.errors import naming
from emu.web import runtime
from emu.web.server import Server
from emu.web.site import Builder, Site
from emu.web.worker import opening
from emu.web.worker.service import Data

# A browser keeps work by address, so the playground goes back to the same port whenever it can.
USUAL_PORT = 8010
LAST_PORT = 0xFFFF


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", nargs="?", metavar="FILE", help="a program to open in the editor")
    add_machine(parser)
    add_program(parser)
    add_setup(parser)
    parser.add_argument("--port", type=_port, metavar="N", help=f"usually {USUAL_PORT}; 0 is any free one")
    parser.add_argument("--no-open", action="store_true", help="only print the address")


def _port(text: str) -> int:
    return int(number(text, 0, LAST_PORT))


def main(options: Namespace) -> Status:
    given = _given(options)
    site = Builder(runtime.files(lambda step: print(step, file=sys.stderr))).playground(given)
    with _listening(site, options.port) as server, suppress(KeyboardInterrupt):
        print(f"The playground is at {server.url} until you press Ctrl+C.", flush=True)
        if not options.no_open:  # in a thread, because some browsers do not return until they are closed
            Thread(target=webbrowser.open, args=[server.url], daemon=True).start()
        server.serve_forever()
    return Status.DONE


def _given(options: Namespace) -> Data | None:
    if options.file:
        path, machine = find(options.file, options.machine)
        program = _opened(path, machine and models.named(machine).name, options.program)
    elif options.machine:
        program = opening.blank(models.named(options.machine).name)
    else:
        return None
    for notice in program["notices"]:
        print(notice, file=sys.stderr)
    ram = chosen_ram(options, program["machine"])
    return program | {"ram": program["ram"] if ram is None else ram, "ntsc": options.ntsc}


def _opened(path: Path, machine: str | None, program: str | None) -> Data:
    if path.is_dir():
        source = open_program(path, machine, program)
        if not source.path.is_file():  # it is in a zip
            return opening.for_editing(source, b"", {})
        path, program = source.path, None
    with naming(path):
        data, neighbours = contents(path), HostFolder(path.parent)
    if is_ten(path):
        return opening.ten_for_editing(path.name, data, neighbours, in_folder(path))
    return opening.for_editing(open_program(path, machine, program), data, neighbours)


def _listening(site: Site, port: int | None) -> Server:
    try:
        return Server(site, USUAL_PORT if port is None else port)
    except OSError as error:
        if port is not None:
            raise LoadError(
                f"Port {port} cannot be used: {(error.strerror or str(error)).lower()}."
            ) from None
    print(
        f"Port {USUAL_PORT} is in use. Work that your browser kept there will not show here.", file=sys.stderr
    )
    return Server(site, 0)

"""The language server, on standard input and output. An editor starts it."""

from argparse import SUPPRESS, ArgumentParser, Namespace

from emu.cli.arguments import add_machine
from emu.cli.authoring import add_category
from emu.cli.status import Status


def add_arguments(parser: ArgumentParser) -> None:
    add_machine(parser, "for numbered listings, overrides detection")
    add_category(parser, "warn of lines that do not fit")
    parser.add_argument("--stdio", action="store_true", help=SUPPRESS)  # VS Code adds it


def main(options: Namespace) -> int:
    from emu.lsp.server import server

    server.machine, server.category = options.machine, options.category
    server.start_io()
    return Status.DONE

"""Print a program's listing; for an image, its directory too."""

from argparse import ArgumentParser, Namespace

from emu.cli.arguments import add_machine, add_program, find
from emu.cli.status import Status


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE")
    add_machine(parser)
    add_program(parser)
    parser.add_argument("--pretty", action="store_true", help="one statement to a row, as `pack` takes it")


def main(options: Namespace) -> Status:
    if options.pretty:
        from emu.cli.authoring import pretty as show
    else:
        from emu.cli.formats import list_program as show

    show(*find(options.file, options.machine), options.program)
    return Status.DONE

"""Write a program in the format that OUT's extension names."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from emu.cli import formats
from emu.cli.arguments import add_force, add_machine, add_program, find
from emu.cli.status import Status


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("source", metavar="IN")
    parser.add_argument("target", type=Path, metavar="OUT")
    add_machine(parser)
    add_program(parser)
    add_force(parser)


def main(options: Namespace) -> Status:
    source, machine = find(options.source, options.machine)
    formats.convert(source, options.target, machine, options.program, options.force)
    return Status.DONE

"""The `tenliner` command."""

from __future__ import annotations

import gc
import os
import sys
from argparse import ArgumentParser, Namespace, RawDescriptionHelpFormatter
from collections.abc import Sequence
from contextlib import redirect_stderr, redirect_stdout
from importlib import import_module
from pathlib import Path
from typing import NoReturn

from emu.cli.commands import COMMANDS
from emu.cli.status import Status
from emu.cli.terminal import Output, harmless
from emu.media.errors import LoadError

OBJECTS_BETWEEN_COLLECTIONS = 100_000  # more than a headless run makes as it starts


class Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(Status.REFUSED, f"{self.prog}: {harmless(message)} (see {self.prog} --help).\n")


def as_process() -> int:
    """Looking for garbage among the modules as they load, and again at exit, is a fifth of a short run."""
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    status = main()
    gc.freeze()
    return status


def parser_for(command: str) -> Parser:
    module = import_module(f"emu.cli.commands.{command}")
    parser = Parser(
        f"tenliner {command}", description=module.__doc__, formatter_class=RawDescriptionHelpFormatter
    )
    module.add_arguments(parser)
    parser.set_defaults(main=module.main)
    return parser


def _why_unknown(command: str, options: Namespace, others: list[str]) -> str:
    """Of two names, the first is often a machine, or a command that is misspelt."""
    from basic.authoring.findings import did_you_mean
    from emu.cli.arguments import machine_names, plain_name

    if command == "run" and options.file and not others[0].startswith("-"):
        if (machine := plain_name(options.file)) in machine_names():
            return f"to run a file on it, use `tenliner {others[0]} --machine {machine}`"
        if not Path(options.file).exists():
            return f"there is no command called {options.file}{did_you_mean(options.file, COMMANDS)}"
    return f"unrecognized arguments: {' '.join(others)}"


def main(arguments: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if arguments is None else arguments)
    command = words.pop(0) if words and words[0] in COMMANDS else "run"
    parser = parser_for(command)
    options, others = parser.parse_known_intermixed_args(words)
    if others:
        parser.error(_why_unknown(command, options, others))
    with redirect_stdout(Output(sys.stdout)), redirect_stderr(Output(sys.stderr)):
        try:
            status = int(options.main(options))
            sys.stdout.flush()
            return status
        except LoadError as error:
            print(error, file=sys.stderr)
        except BrokenPipeError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python complains as it exits
            return Status.DONE
        except OSError as error:
            cause = (error.strerror or str(error)).lower()
            print(f"{error.filename or 'A file'} cannot be used: {cause}.", file=sys.stderr)
        except KeyboardInterrupt:
            return Status.INTERRUPTED
    return Status.REFUSED

"""The arguments that several commands take."""

from __future__ import annotations

from argparse import ArgumentParser, ArgumentTypeError
from pathlib import Path

from emu import models
from emu.cli.commands import COMMANDS
from emu.media.errors import LoadError


def machine_names() -> list[str]:
    """With their aliases."""
    return [name for model in models.everything() for name in (model.name, *model.aliases)]


def plain_name(machine: str) -> str:
    """People write VIC-20 and Plus/4."""
    return machine.lower().replace("-", "").replace("/", "")


def add_machine(parser: ArgumentParser, purpose: str = "overrides detection") -> None:
    parser.add_argument("--machine", type=plain_name, choices=machine_names(), help=purpose)


def add_program(parser: ArgumentParser) -> None:
    parser.add_argument("--program", metavar="NAME", help="which program of an image, a zip or a folder")


def add_force(parser: ArgumentParser) -> None:
    parser.add_argument("--force", action="store_true", help="replace OUT if it exists")


def number(text: str, low: float, high: float) -> float:
    try:
        if low <= (value := float(text)) <= high:
            return value
    except ValueError:
        pass
    raise ArgumentTypeError(f"{text!r} is not a number from {low:g} to {high:g}")


def find(name: str, machine: str | None = None) -> tuple[Path, str | None]:
    """A file, or else a bundled program; and its machine, if that is given or known."""
    path = Path(name)
    if path.is_file() or path.suffix or len(path.parts) > 1:
        return path, machine
    from programs import shelf

    if bundled := shelf().get(name.lower()):
        return bundled.path, machine or bundled.machine
    if not path.exists():
        from basic.authoring.findings import did_you_mean

        ending = did_you_mean(name, [*COMMANDS, *machine_names(), *shelf()]) or f" ({', '.join(shelf())})."
        raise LoadError(f"{name} is neither a file nor a bundled program{ending}")
    return path, machine

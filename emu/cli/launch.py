"""The options of the commands that run a machine."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from pathlib import Path

from emu.cli.arguments import add_machine, add_program, find, machine_names, number, plain_name
from emu.desktop.launch import Launch
from emu.media.errors import LoadError

MOST_SECONDS = 1e9
LARGEST_SEED = 999_999_999

# The options that write a file, and how such a file starts
OUTPUTS = {
    "record": b"tenliner replay",
    "screenshot": b"\x89PNG",
    "gif": b"GIF8",
    "wav": b"RIFF",
    "printer": b"",
}


def add_running(parser: ArgumentParser) -> None:
    add_machine(parser)
    add_program(parser)
    add = parser.add_argument
    add("--disk", type=Path, metavar="DIR|IMAGE", help="what LOAD, SAVE and OPEN read and write")
    add("--tape", type=Path, metavar="FILE", help='what RUN"CAS:", CLOAD and a tape LOAD read')
    add("--ntsc", action="store_true", help="a 60 Hz machine")
    add("--ram", type=int, metavar="KB", help="its memory, where there is a choice")
    add("--disk-basic", action="store_true", help="the smaller memory of a machine with a real drive")
    add("--seed", type=_seed, metavar="N", help="idle frames before RUN (random in a window, 0 headless)")
    add("--seconds", type=_seconds, metavar="N", help="stop after this much emulated time")
    add("--type", default="", metavar="TEXT", help=r"keys after RUN: \n, {left}, {hold down 0.3}, {wait 2}")
    add("--record", type=Path, metavar="FILE", help="save the run's seed and keys")
    add("--replay", type=Path, metavar="FILE", help="play those back exactly")
    add("--screenshot", type=Path, metavar="PNG", help="save the last picture")
    add("--gif", type=Path, metavar="GIF", help="save the whole run as an animation")
    add("--wav", type=Path, metavar="WAV", help="save its sound")
    add("--printer", type=Path, metavar="TXT", help="add what is printed on paper to this file")


def _seconds(text: str) -> float:
    return number(text, 0, MOST_SECONDS)


def _seed(text: str) -> int:
    return int(number(text, 0, LARGEST_SEED))


def launch_from(options: Namespace) -> Launch:
    outputs = {name: getattr(options, name) for name in OUTPUTS}
    inputs = [Path(each) for each in (options.file, options.disk, options.tape, options.replay) if each]
    for name, output in outputs.items():  # it is better to hear of a mistake now than after the game
        if output and (cause := _why_not_write(output, name, inputs)):
            raise LoadError(f"{output} cannot be written: {cause}.")
    if options.replay and options.type:
        raise LoadError("--type cannot be used with --replay, which has its own keys.")
    path, machine = None, options.machine
    if options.file in machine_names() or _is_a_machine(options.file):
        machine = plain_name(options.file)
        if options.machine not in (None, machine):
            raise LoadError(f"{options.file} and --machine {options.machine} are two machines: give one.")
    elif options.file:
        path, machine = find(options.file, machine)
    as_given = "program", "disk", "tape", "ntsc", "ram", "disk_basic", "replay"
    given = {name: getattr(options, name) for name in as_given}
    return Launch(path, machine, seed=options.seed or 0, script=options.type, **given, **outputs)


def _is_a_machine(name: str | None) -> bool:
    """A collection may well have a folder called C64."""
    return bool(name and plain_name(name) in machine_names() and not Path(name).exists())


def _why_not_write(path: Path, option: str, inputs: list[Path]) -> str | None:
    """An earlier recording is replaced, but a listing that was named by mistake is not."""
    if path.is_dir():
        return "it is a folder"
    if not path.is_file():
        return None if path.absolute().parent.is_dir() else "no such folder"
    if any(each.exists() and path.samefile(each) for each in inputs):
        return "this run reads it"
    with path.open("rb") as file:
        is_ours = OUTPUTS[option].startswith(file.read(len(OUTPUTS[option])))
    return None if is_ours else f"it holds something other than what --{option} makes"

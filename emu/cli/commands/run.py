"""8-bit home computers for BASIC listings, with no ROMs needed."""

from __future__ import annotations

import sys
from argparse import ArgumentParser, Namespace
from dataclasses import replace

from emu import loading
from emu.cli.arguments import machine_names, number
from emu.cli.commands import COMMANDS
from emu.cli.launch import add_running, launch_from
from emu.cli.status import Status
from emu.desktop.launch import Launch
from emu.media.errors import LoadError

FASTEST = 1000
LARGEST_SCALE = 12


def add_arguments(parser: ArgumentParser) -> None:
    parser.prog, parser.usage = "tenliner", "tenliner [COMMAND] [FILE] [options]"
    parser.description = _overview()
    add = parser.add_argument
    add("file", nargs="?", metavar="FILE", help="a file, a folder, a bundled program or a machine")
    add("--headless", action="store_true", help="no window or sound, flat out; the terminal is the keyboard")
    add_running(parser)
    add("--speed", type=_speed, default=1, metavar="N|max|auto", help="a multiple of the real machine's")
    add("--scale", type=_scale, metavar="N", help="window pixels to each of the machine's")
    add("--fullscreen", action="store_true", help="fill the screen, as F11 does")
    add("--crt", action="store_true", help="the look of a television")
    add("--mute", action="store_true", help="no sound")
    add("--watch", action="store_true", help="reload and RUN whenever the file is saved")
    add("--debug", action="store_true", help="open the debugger on an error")
    add("--version", action="store_true", help="print the version")


def _overview() -> str:
    uses = {"": "the start screen", "MACHINE": f"its prompt: {', '.join(machine_names())}"}
    uses |= {
        f"{name} {arguments}".replace("run ", "[run] "): does for name, (arguments, does) in COMMANDS.items()
    }
    table = "\n".join(f"  tenliner {use:19} {does}" for use, does in uses.items())
    return f"{__doc__}\n\n{table}\n\nEach command takes --help. These are the options for running:"


def _speed(text: str) -> float | str:
    return text if text in ("max", "auto") else number(text.removesuffix("x"), 0.01, FASTEST)


def _scale(text: str) -> int:
    return int(number(text, 1, LARGEST_SCALE))


def main(options: Namespace) -> Status:
    if options.version:
        from importlib.metadata import version

        print("tenliner", version("tenliner"))
        return Status.DONE
    launch = launch_from(options)
    if launch.tape and not (launch.path or launch.machine):
        launch = replace(launch, machine=loading.machine_of_image(launch.tape))
    if (launch.ram is not None or launch.disk_basic) and not (launch.path or launch.machine):
        raise LoadError("--ram and --disk-basic need a FILE or a machine.")
    if options.watch and (options.headless or not launch.path):
        raise LoadError("--watch needs a FILE and a window.")
    if not options.headless:
        return _in_a_window(launch, options)
    if not (launch.path or launch.machine or launch.replay):
        raise LoadError(f"--headless needs a FILE, or a machine: {', '.join(machine_names())}.")
    from emu.cli.headless import Run

    return Run(launch, options.seconds).to_the_end()


def _in_a_window(launch: Launch, options: Namespace) -> Status:
    from emu.control.pace import Pace
    from emu.window.app import App
    from emu.window.display import NoDisplayError
    from emu.window.navigator import Preferences

    flat_out, auto = options.speed == "max", options.speed == "auto"
    preferences = Preferences(
        Pace(1 if flat_out or auto else options.speed, flat_out=flat_out, auto=auto),
        scale=options.scale,
        fullscreen=options.fullscreen,
        crt=options.crt,
        mute=options.mute,
        watch=options.watch,
        debug=options.debug,
        seconds=options.seconds,
        seeded=options.seed is not None,
    )
    try:
        return Status.FAILED if App(launch, preferences).run() else Status.DONE
    except NoDisplayError:
        example = f"tenliner {options.file or '2048'} --headless --seconds 10 --screenshot shot.png"
        print(f"There is no display to open a window on. To run without one: {example}", file=sys.stderr)
        return Status.REFUSED

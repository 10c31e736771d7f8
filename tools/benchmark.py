"""Measure speed, start-up, idle cost and memory. It needs no reference machine, and runs on Linux and macOS.

    python -m tools.benchmark [speed | code | start | idle | memory | scale ...]

The window opens on the display if there is one, and otherwise on SDL's dummy driver.
"""

from __future__ import annotations

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from emu import Computer, models

Row = tuple[str, str]

MACHINES = models.NAMES
GAMES = ("connect4", "2048", "trench", "lure")
TRIES = 5
IDLE_SECONDS = 10
HOUR = 3600
MOVES = {
    "connect4": "{wait 9}" + "4{wait 5}3{wait 5}5{wait 5}2{wait 5}6{wait 5}1{wait 5}7{wait 5} ",
    "2048": "{left}{wait 8}{down}{wait 8}{right}{wait 8}{up}{wait 8}",
    "trench": "{space}{hold left 1}{wait 15}{hold right 1}{wait 15}",
    "lure": "{space}{hold left 1}{wait 15}{hold right 1}{wait 15}",
}
MOVES_AN_HOUR = 100

# Every dialect reads these. Each takes the real machine about a minute.
WORKLOADS = {
    "arrays": "DIMA(99):FORR=1TO40:FORI=1TO99:A(I)=A(I-1)+IAND255:NEXTI,R",
    "fractions": "X=.3:FORI=1TO4000:X=3.9*X*(1-X):NEXT",
    "functions": "FORI=1TO300:S=S+SIN(I)*SQR(I):NEXT",
    "strings": 'A$="TENLINER":FORI=1TO3000:A$=MID$(A$,2)+LEFT$(A$,1):N=N+ASC(A$):NEXT',
    "printing": "FORI=1TO4000:PRINTI;:NEXT",
}
DRAWING = {
    "msx": "SCREEN2:FORI=1TO90:CIRCLE(128,96),I,IAND15:LINE(I,0)-(255-I,191):NEXT",
    "plus4": "GRAPHIC1,1:FORI=1TO30:CIRCLE1,160,100,I*3:DRAW1,I,0TO319-I,199:NEXT:GRAPHIC0",
}

# A routine that adds one to each of 256 bytes, 256 times: where it goes, and its bytes.
Z80_LOOP = "0E00 2100D1 7E 3C 77 2C 20FA 0D 20F4 C9"
MOS6502_LOOP = "A000 A200 BD001D 18 6901 9D001D E8 D0F4 88 D0EF 60"
CODE = {"msx": ("DEFUSR=A:A=USR(0)", 0xD000, Z80_LOOP)}
COMMODORE_CODE = "SYSA", 0x1C00, MOS6502_LOOP
CALLS = 10

# Where a program that begins `10 A=1` keeps the 1, and as which byte.
FIRST_DIGIT = {"msx": (32775, 18), "plus4": (4103, 49), "c64": (2055, 49), "vic20": (4103, 49)}


class Usage(NamedTuple):
    seconds: float
    processor: float
    megabytes: float


def run_command(*arguments: str | Path) -> Usage:
    with tempfile.TemporaryDirectory() as folder:
        environment = os.environ | {"XDG_DATA_HOME": folder, "SDL_AUDIODRIVER": "dummy"}
        environment.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed copy has its bytecode
        if sys.platform == "linux" and not ({"DISPLAY", "WAYLAND_DISPLAY"} & environment.keys()):
            environment["SDL_VIDEODRIVER"] = "dummy"
        start = time.perf_counter()
        command = [sys.executable, "-m", "emu", *map(str, arguments)]
        child = subprocess.Popen(
            command, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, env=environment
        )
        _, child.returncode, usage = os.wait4(child.pid, 0)
        seconds = time.perf_counter() - start
    if child.returncode:
        raise SystemExit(f"{command} failed")
    unit = 1 << 20 if sys.platform == "darwin" else 1 << 10
    return Usage(seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / unit)


def with_line(machine: str, line: str, *commands: str) -> Computer:
    computer = Computer(machine)
    for typed in f"10 {line}", *commands:
        computer.type(f"{typed}\n")
        computer.run_until_idle(60)
    return computer


def times_real(computer: Computer) -> float:
    """From RUN to the prompt, so parsing and compiling count."""
    computer.type("RUN\n")
    emulated, host = computer.seconds, time.perf_counter()
    if not computer.run_until_idle(HOUR) or computer.debugger.place:
        raise SystemExit(f"a workload failed:\n{computer.text()}")
    return (computer.seconds - emulated) / (time.perf_counter() - host)


def speed() -> Iterator[Row]:
    for machine in MACHINES:
        figures = []
        drawing = {"drawing": DRAWING[machine]} if machine in DRAWING else {}
        for name, line in (WORKLOADS | drawing).items():
            figures.append(max(times_real(with_line(machine, line)) for _ in range(TRIES)))
            yield f"{machine} {name}", f"{figures[-1]:.0f}x real"
        yield f"{machine}, geometric mean", f"{statistics.geometric_mean(figures):.0f}x real"


def code() -> Iterator[Row]:
    for machine in MACHINES:
        call, address, routine = CODE.get(machine, COMMODORE_CODE)
        pokes = [f"POKE{at},{byte}" for at, byte in enumerate(bytes.fromhex(routine), address)]
        line = f"FORI=1TO{CALLS}:A={address}:{call}:NEXT"
        best = max(times_real(with_line(machine, line, *pokes)) for _ in range(TRIES))
        yield f"{machine} machine code", f"{best:.0f}x real"


def start() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        listing = Path(folder, "one.bas")
        listing.write_text("10 PRINT 1\n")
        commands: dict[str, tuple[str | Path, ...]] = {
            f"{machine} headless PRINT 1": (listing, "--machine", machine, "--headless")
            for machine in MACHINES
        }
        commands |= {f"{game} first picture, and exit": (game, "--seconds", "0") for game in GAMES}
        for name, arguments in commands.items():
            yield name, f"{statistics.median(run_command(*arguments).seconds for _ in range(TRIES)):.2f} s"


def idle() -> Iterator[Row]:
    """The difference between a long run and a short one leaves start-up out."""
    for name in *MACHINES, *GAMES:
        keys = MOVES.get(name, "")
        short, long = (run_command(name, "--type", keys, "--seconds", str(n)) for n in (1, 1 + IDLE_SECONDS))
        share = (long.processor - short.processor) / IDLE_SECONDS
        yield f"{name} in a window at 1x", f"{share:.1%} of a core, {long.megabytes:.0f} MB"


def memory() -> Iterator[Row]:
    for game in GAMES:
        for minutes in 5, 60:
            keys = MOVES[game] * MOVES_AN_HOUR
            usage = run_command(game, "--speed", "max", "--type", keys, "--seconds", str(60 * minutes))
            yield f"{game} played for {minutes} minutes", f"{usage.megabytes:.0f} MB"


def scale() -> Iterator[Row]:
    for machine in MACHINES:
        for count in 500, 2000:
            with tempfile.TemporaryDirectory() as folder:
                listing = Path(folder, "long.bas")
                listing.write_text("".join(f"{number} A=A+{number % 9}\n" for number in range(1, count + 1)))
                computer = Computer(machine, ram=max(models.named(machine).ram_sizes, default=None))
                host = time.perf_counter()
                computer.load(listing)
                yield f"{machine} loads {count} lines", f"{time.perf_counter() - host:.3f} s"
        # The POKE changes the digit of `A=1`, in the line that is running.
        address, one = FIRST_DIGIT[machine]
        line = f"A=1:POKE{address},{one}+(IAND1):I=I+1:IFI<1000THEN10"
        yield f"{machine} POKEs its own line", f"{times_real(with_line(machine, line)):.0f}x real"


def main() -> None:
    parts = {part.__name__: part for part in (speed, code, start, idle, memory, scale)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(parts))
    chosen = parser.parse_args().parts or list(parts)
    if unknown := set(chosen) - set(parts):
        parser.error(f"there is no part called {unknown.pop()}")
    for name in chosen:
        for what, figure in parts[name]():
            print(f"{name:7} {what:36} {figure}", flush=True)


if __name__ == "__main__":
    main()

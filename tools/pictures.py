"""Make the bundled programs' pictures, by playing each one's pose with seed 0.

Usage: python -m tools.pictures [NAME ...]
"""

from __future__ import annotations

import argparse

from emu.control.session import Session
from emu.desktop.launch import Launch, plan_for
from emu.machines.picture import Picture
from programs import Bundled, shelf


def posed(program: Bundled) -> Picture:
    """The screen at the moment that the pose ends."""
    session = Session(plan_for(Launch(program.path, program.machine, script=program.pose)))
    session.advance(session.pending[-1].time)
    return session.machine.picture()


def main() -> None:
    parser = argparse.ArgumentParser(description="Make the bundled programs' pictures.")
    parser.add_argument("names", nargs="*", metavar="NAME", help="which programs (all, if none is named)")
    for name in parser.parse_args().names or shelf():
        if name not in shelf():
            parser.error(f"there is no bundled program called {name!r}")
        program = shelf()[name]
        program.picture.parent.mkdir(exist_ok=True)
        program.picture.write_bytes(posed(program).png(scale=1))
        print(program.picture)


if __name__ == "__main__":
    main()

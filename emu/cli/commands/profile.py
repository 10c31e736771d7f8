"""Where the real machine's time goes, by line and statement."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from collections import Counter
from itertools import groupby

from basic.core.clock import SECOND
from basic.core.program import STAGE
from emu.cli.headless import Run
from emu.cli.launch import add_running, launch_from
from emu.cli.status import Status
from emu.debugging.debugger import Place, places
from emu.debugging.listing import Listing
from emu.machines.machine import Machine
from emu.media.errors import LoadError

DEFAULT_SECONDS = 300
BAR_WIDTH = 20
EIGHTHS = " ▏▎▍▌▋▊▉"
LEAST_SHARE = 0.005  # statements below this are not listed one by one
LONGEST_TEXT = 64
NARROWEST_HEADING = 7


class Profile:
    """Charges the time from each statement's start to the next one's."""

    def __init__(self, machine: Machine) -> None:
        self._machine = machine
        self._lines = machine.basic.program.lines
        self._places = places(machine)
        self._running: Place | None = None
        self._since = machine.time
        self.times: Counter[Place] = Counter()
        self.runs: Counter[Place] = Counter()
        machine.basic.watcher = self._before

    def _before(self, position: int) -> None:
        if self._lines is not self._machine.basic.program.lines:  # it has moved, or chained to another
            self._lines, self._places = self._machine.basic.program.lines, places(self._machine)
        if position < STAGE and (place := self._places.get(position)):
            self.settle()
            self._running = place
            self.runs[place] += 1

    def settle(self) -> None:
        time = max(self._machine.clock.time, self._since)
        if self._running:
            self.times[self._running] += time - self._since
        self._since = time

    def table(self, listing: Listing) -> list[str]:
        """The author of a .ten source never saw the lines, so its statements are grouped by label."""
        total = max(self.times.total(), 1)
        heading = "label" if listing.is_source else "line"
        width = max([NARROWEST_HEADING, *(len(listing.part_of(place)) for place in self.times)])
        rows = [f"{heading:<{width}}  seconds  share {'':{BAR_WIDTH}}     runs  ms each  statement"]
        for part, group in groupby(sorted(self.times, key=listing.order), key=listing.part_of):
            statements = list(group)
            time = sum(self.times[place] for place in statements)
            rows.append(f"{part:<{width}} {_figures(time, total, '█')}".rstrip())
            for place in statements:
                if (time := self.times[place]) >= total * LEAST_SHARE:
                    text = listing.text_of(place)
                    text = text if len(text) <= LONGEST_TEXT else text[: LONGEST_TEXT - 1] + "…"
                    counts = f"{self.runs[place]:8} {time / self.runs[place] / 1000:8.2f}"
                    rows.append(
                        f"{listing.number_of(place):>{width}} {_figures(time, total, '▒')} {counts}  {text}"
                    )
        return rows


def _figures(time: int, total: int, block: str) -> str:
    whole, eighths = divmod(round(time / total * BAR_WIDTH * 8), 8)
    bar = block * whole + (EIGHTHS[eighths] if block == "█" else block * (eighths >= 4))
    return f"{time / SECOND:8.2f} {time / total:6.1%} {bar:{BAR_WIDTH}.{BAR_WIDTH}}"


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE")
    add_running(parser)


def main(options: Namespace) -> Status:
    launch, seconds = launch_from(options), options.seconds
    if not launch.path:
        raise LoadError("profile needs a FILE.")
    run = Run(launch, DEFAULT_SECONDS if seconds is None else seconds, echo=False)
    session, profile = run.session, Profile(run.session.machine)
    status = run.to_the_end()
    profile.settle()
    ended = (
        "to its end" if session.machine.basic.at_prompt else "and still running (see --seconds and --type)"
    )
    total = profile.times.total() / SECOND
    print(f"{session.plan.title}: {total:.1f} s on a real {session.model.title}, {ended}\n")
    print("\n".join(profile.table(session.as_written())))
    return status

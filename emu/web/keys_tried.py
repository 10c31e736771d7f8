"""Finds a game's keys by trying them, for a listing that hides them in sums such as `C=ASC(K$)-75`.

From one moment of a run, each key is pressed in turn. Most keys lead to the same picture, and those that lead
to another are the game's. This takes seconds, so it is done when a game is published, and not in a browser.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from time import process_time

from basic.core.clock import SECOND
from emu.control.session import Session
from emu.web.worker import keycaps

TRIED_BY_NAME = ("space", "return")  # the joystick is the cursor keys
USUAL_SETS = ("wasd", "ijkl")  # for a sum that makes something of every key
MOST_KEYS = 10  # with more, it is such a sum, or else a program that is typed at
MOMENTS = 3  # the first ones may be a title and instructions
HOLD, WATCH, PLAY = SECOND // 5, SECOND, 3 * SECOND
LONGEST_SETUP = 120  # seconds before it looks at the keys
MOST_HOST_SECONDS = 10


def keys_tried(session: Session, clock: Callable[[], float] = process_time) -> list[str]:
    """The names of the keys that make a difference. The session must be new."""
    deadline = clock() + MOST_HOST_SECONDS
    names = [name for name in keycaps.on_the_keyboard(session.model.keys()) if len(name) == 1]
    found: list[str] = []
    _run(session, SECOND)
    for _ in range(MOMENTS):
        if not _reaches_a_look_at_the_keys(session, lambda: clock() > deadline):
            break
        moment, outcomes = session.snapshot(), {}
        for name in (*names, *TRIED_BY_NAME):
            if clock() > deadline:
                return found
            _tap(session, name)
            outcomes[name] = hash(session.machine.picture().codes.tobytes())
            session.go_back(moment)
        found += _unusual(outcomes)
        if len(set(found) - {*TRIED_BY_NAME}) > 1:
            break
        _tap(session, "space")
        _run(session, PLAY)
    return found


def _unusual(outcomes: dict[str, int]) -> list[str]:
    ((usual, _),) = Counter(outcomes.values()).most_common(1)
    found = [name for name, outcome in outcomes.items() if outcome != usual]
    if len(found) <= MOST_KEYS:
        return found
    is_typed_at = len(set(outcomes.values())) > 2 * MOST_KEYS
    distinct = [keys for keys in USUAL_SETS if len({outcomes[name] for name in keys}) == len(keys)]
    return [] if is_typed_at else [name for keys in distinct for name in keys]


def _reaches_a_look_at_the_keys(session: Session, is_late: Callable[[], bool]) -> bool:
    for _ in range(LONGEST_SETUP):
        polls = session.machine.polls
        _run(session, SECOND)
        if session.machine.basic.at_prompt or is_late():
            break
        if session.machine.polls != polls or session.machine.blocked:
            return True
    return False


def _tap(session: Session, name: str) -> None:
    session.press(name)
    _run(session, HOLD)
    session.release(name)
    _run(session, WATCH)


def _run(session: Session, time: int) -> None:
    session.advance(session.machine.time + time)

"""A picture that stands for a program, made by running it."""

from __future__ import annotations

from collections.abc import Callable
from time import process_time

import numpy as np

from basic.core.clock import SECOND
from emu.control.events import TAP, Event
from emu.control.session import Session
from emu.machines.picture import Picture

LOOK = SECOND // 2  # between pictures
USUAL_TIME = 20 * SECOND
LONGEST_TIME = 300 * SECOND  # for a program that is still setting up, and has not yet looked at the keys
MOST_HOST_SECONDS = 4
KEY_PERIOD = 3 * SECOND
KEYS = ("space", "joy1-fire", "joy2-fire", "1", "return", "y")  # tried in turn, to get past a title


def preview(session: Session, clock: Callable[[], float] = process_time) -> Picture:
    """The fullest picture of a short run. The session must be new."""
    machine, deadline = session.machine, clock() + MOST_HOST_SECONDS
    keys = [key for key in KEYS if key in session.model.keys().names]
    session.keeps_last_picture = True
    session.advance(machine.time + TAP)  # RUN is typed
    start, polls = machine.picture(), machine.polls
    best, end, key_due = (0.0, start), machine.time + LONGEST_TIME, machine.time + KEY_PERIOD
    while machine.time < end and clock() < deadline:
        ended = session.advance(machine.time + LOOK, stop_at_prompt=True)
        picture = session.last_picture()
        if (detail := _detail(picture, start)) >= best[0]:
            best = detail, picture
        if ended:
            break
        if machine.polls != polls or machine.blocked:
            end = min(end, machine.time + USUAL_TIME)
            if keys and machine.time >= key_due:
                key, key_due = keys.pop(0), machine.time + KEY_PERIOD
                session.pending += (
                    Event(machine.time, "press", key),
                    Event(machine.time + 3 * TAP, "release", key),
                )
    return best[1]


def _detail(picture: Picture, start: Picture) -> float:
    """It grows with the edges and the colours. What is left of the power-on screen does not count."""
    codes = picture.codes
    edges = codes[:, 1:] != codes[:, :-1]
    if start.codes.shape == codes.shape:
        edges &= start.codes[:, 1:] == start.codes[:, :-1]
    return float(np.count_nonzero(edges) ** 0.5 * np.count_nonzero(np.bincount(codes.ravel())))

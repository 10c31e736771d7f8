"""Where a session's output goes: to the terminal, and to the files that its launch names."""

from __future__ import annotations

import sys
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

from emu.control.session import Session
from emu.control.transcript import Message
from emu.desktop.launch import Launch
from emu.host import userdata

MOST_PAPER = 1 << 24  # bytes: a runaway LPRINT must not fill the host's disk


class Outputs:
    def __init__(self, session: Session, launch: Launch) -> None:
        self._session = session
        self._launch = launch
        self._printer = launch.printer
        self._paper_used = 0
        self._files = ExitStack()
        session.keeps_last_picture = bool(launch.screenshot)
        if launch.gif:
            session.start_film()
        if launch.wav:
            import wave

            from emu.machines.speaker import RATE

            wav = self._files.enter_context(wave.open(str(launch.wav), "wb"))  # noqa: SIM115
            wav.setparams((1, 2, RATE, 0, "NONE", ""))
            session.listen(lambda samples: wav.writeframes(samples.tobytes()))

    def deliver(self) -> list[Message]:
        """Take the session's messages and write them out. The result has them for a window to show."""
        messages = self._session.transcript.take()
        for kind, text in messages:
            if kind == "printed":
                print(text, end="", flush=True)
            elif kind == "paper":
                self._feed_paper(text)
            elif kind != "status":
                print(text, file=sys.stderr, flush=True)
        return messages + self.deliver() if messages else []  # the printer may have added a notice

    def _feed_paper(self, text: str) -> None:
        transcript = self._session.transcript
        if self._printer is None:
            self._printer = userdata.new_file("printer", self._session.plan.title, ".txt")
            transcript.notice(f"The printer's paper is {self._printer}")
        if self._paper_used < MOST_PAPER:
            with self._printer.open("a", encoding="utf-8") as paper:
                self._paper_used += paper.write(text)
            if self._paper_used >= MOST_PAPER:
                transcript.notice(f"The printer is out of paper, after {MOST_PAPER >> 20} MB.")

    def end_film(self) -> Path:
        session = self._session
        film, session.film = session.film, None
        assert film
        path = self._launch.gif or userdata.new_file("films", session.plan.title, ".gif")
        self._launch = replace(self._launch, gif=None)  # a second film gets a name of its own
        path.write_bytes(film.gif(session.machine))
        return path

    def close(self) -> None:
        """Write the recordings that were asked for."""
        session, launch = self._session, self._launch
        session.machine.basic.flush_files()
        self._files.close()
        if launch.record:
            session.send("wait")
            launch.record.write_bytes(session.log.to_bytes())
        if session.film:
            self.end_film()
        if launch.screenshot:
            launch.screenshot.write_bytes(session.last_picture().png())
        self.deliver()

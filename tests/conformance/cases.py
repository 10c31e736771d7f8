"""Plays a conformance case on anything with the `Computer` interface. docs/testing.md has the format."""

from __future__ import annotations

import base64
import json
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

Step = dict[str, Any]
Case = dict[str, Any]

HERE = Path(__file__).resolve().parent
CLEAR = {"msx": b"CLS\r", "plus4": b"SCNCLR\r", "c64": b"PRINTCHR$(147);\r", "vic20": b"PRINTCHR$(147);\r"}
# The address of each Commodore's screen, and its columns and rows.
SCREENS = {"plus4": (0x0C00, 40, 25), "c64": (0x0400, 40, 25), "vic20": (0x1E00, 22, 23)}
TIME_TOLERANCE = 0.10
TIME_SLACK = 0.04


def read(paths: list[Path], files: Path = HERE) -> Iterator[Case]:
    """Every case in these suites and folders. `files` is where their `load` steps look."""
    for path in paths:
        for file in sorted(path.rglob("*.json")) if path.is_dir() else [path]:
            suite = json.loads(file.read_text(encoding="utf-8"))
            for case in suite["cases"]:
                name = f"{file.parent.name}/{file.stem}/{case['name']}"
                yield {**case, "name": name, "machine": suite["machine"], "files": files}


def pack(data: bytes) -> str:
    """Short data as hex, long data as `z:` + base64 of zlib."""
    if len(data) <= 96:
        return data.hex()
    return "z:" + base64.b64encode(zlib.compress(data, 9)).decode()


def unpack(text: str) -> bytes:
    if text.startswith("z:"):
        return zlib.decompress(base64.b64decode(text[2:]))
    return bytes.fromhex(text)


def _commodore_char(code: int) -> str:
    if code < 0x20:
        return chr(code + 0x40)
    return chr(code) if code < 0x40 else f"{{{code:02x}}}"


def _msx_char(code: int) -> str:
    if code == 0xFF:  # the cursor
        return " "
    return chr(code) if 0x20 <= code < 0x7F else f"{{{code:02x}}}"


def _commodore_screen(computer: Any, machine: str) -> bytes:
    """The screen codes. The C64 and the VIC-20 blink the cursor by reversing one, which is undone."""
    start, columns, rows = SCREENS[machine]
    codes = bytearray(computer.peek(start, columns * rows))
    if machine != "plus4":
        under, is_reversed, _, row_low, row_high, column = computer.peek(0xCE, 6)
        at = row_low + 256 * row_high + column - start
        if is_reversed and 0 <= at < len(codes) and codes[at] == under ^ 0x80:
            codes[at] = under
    return bytes(codes)


def screen_rows(computer: Any, machine: str) -> list[str]:
    """The text screen, read from video memory; a code outside ASCII is `{xx}`."""
    if machine in SCREENS:
        codes, width, char = _commodore_screen(computer, machine), SCREENS[machine][1], _commodore_char
    elif computer.peek(0xFCAF, 1)[0] == 0:
        codes, width, char = computer.vpeek(0x0000, 960), 40, _msx_char
    else:
        codes, width, char = computer.vpeek(0x1800, 768), 32, _msx_char
    rows = ["".join(map(char, codes[at : at + width])).rstrip() for at in range(0, len(codes), width)]
    while rows and not rows[-1]:
        rows.pop()
    return rows


def _idle(computer: Any, limit: float) -> None:
    if not computer.run_until_idle(limit):
        raise TimeoutError(f"not back at the prompt after {limit} emulated seconds")


def play(computer: Any, case: Case) -> Iterator[tuple[Step, str, Any]]:
    """Run the steps; yield (step, kind, what was seen) for each observation."""
    machine = case["machine"]
    took = 0.0
    if machine == "msx":
        computer.type(b"KEY OFF\r")
        _idle(computer, 5)
    computer.type(CLEAR[machine])
    _idle(computer, 5)
    for step in case["steps"]:
        if "program" in step:
            for line in step["program"]:
                computer.type(line.encode("latin-1") + b"\r")
                _idle(computer, 10)
            computer.type(CLEAR[machine])
            _idle(computer, 5)
        elif "load" in step:
            computer.load(case["files"] / step["load"])
        elif "enter" in step:
            start = computer.seconds
            computer.type(step["enter"].encode("latin-1") + b"\r")
            _idle(computer, step.get("limit", 60))
            took = computer.seconds - start
        elif "type" in step:
            computer.type(step["type"].encode("latin-1"))
        elif "idle" in step:
            start = computer.seconds
            _idle(computer, step["idle"])
            took = computer.seconds - start
        elif "wait" in step:
            computer.run(step["wait"])
        elif "press" in step:
            computer.press(step["press"])
        elif "release" in step:
            computer.release(step["release"])
        elif "text" in step:
            yield step, "text", screen_rows(computer, machine)
        elif "peek" in step:
            yield step, "peek", pack(bytes(computer.peek(step["at"], step["count"])))
        elif "vpeek" in step:
            yield step, "vpeek", pack(bytes(computer.vpeek(step["at"], step["count"])))
        elif "frame" in step:
            yield step, "frame", pack(computer.frame().tobytes())
        elif "took" in step:
            yield step, "took", round(took, 3)
        elif "busy" in step:
            yield step, "busy", not computer.run_until_idle(0.1)
        else:
            raise ValueError(f"unknown step {step}")


def difference(step: Step, kind: str, seen: Any) -> str | None:
    """None where the observation agrees with the recording, else how it differs."""
    want = step[kind]
    if kind == "took":
        close = abs(seen - want) <= want * TIME_TOLERANCE + TIME_SLACK
        return None if close else f"took {seen} s, recorded {want} s"
    if kind == "busy":
        return None if seen == want else f"busy is {seen}, recorded {want}"
    if kind == "text":
        if seen == want:
            return None
        pad = [""] * 25
        rows = enumerate(zip((want + pad)[:25], (seen + pad)[:25], strict=True))
        return "\n".join(
            f"row {n}: recorded {a!r}\n{'':{len(str(n)) + 5}} seen     {b!r}" for n, (a, b) in rows if a != b
        )
    a, b = unpack(want), unpack(seen)
    if a == b:
        return None
    if len(a) != len(b):
        return f"{kind}: {len(b)} bytes, recorded {len(a)}"
    wrong = [n for n in range(len(a)) if a[n] != b[n]]
    first = wrong[0]
    return (
        f"{kind}: {len(wrong)} of {len(a)} bytes differ; from {step.get('at', 0) + first:#06x} "
        f"recorded {a[first : first + 12].hex(' ')}, seen {b[first : first + 12].hex(' ')}"
    )


def check(computer: Any, case: Case) -> str | None:
    """None where the case passes, else its first difference."""
    observed = 0
    for step, kind, seen in play(computer, case):
        observed += 1
        if problem := difference(step, kind, seen):
            return problem
    return None if observed else "the case observes nothing"


def record(computer: Any, case: Case) -> Case:
    """The case with every observation filled in from this computer."""
    fresh = {**case, "steps": [dict(step) for step in case["steps"]]}
    for step, kind, seen in play(computer, fresh):
        step[kind] = seen
    return fresh


def write(path: Path, machine: str, about: str, cases: list[Case]) -> None:
    """Save a suite, one step a line."""
    blocks = []
    for case in cases:
        steps = ",\n".join("   " + json.dumps(step) for step in case["steps"])
        blocks.append(f'  {{"name": {json.dumps(case["name"].rpartition("/")[2])}, "steps": [\n{steps}]}}')
    head = f'{{"machine": "{machine}",\n "about": {json.dumps(about)},\n "cases": [\n'
    path.write_text(head + ",\n".join(blocks) + "\n]}\n", encoding="utf-8")

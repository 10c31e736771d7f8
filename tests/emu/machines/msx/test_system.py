"""What the conformance cases cannot show: the MSX's promises to the rest of the emulator, and its limits."""

import random
import subprocess
import sys

import pytest

from basic.core.clock import SECOND
from basic.core.memory import word
from basic.msx.workarea import JIFFY
from emu.machines.machine import Setup
from emu.machines.msx import charset, layout
from emu.machines.msx.keys import KEYS
from emu.machines.msx.system import Msx

HOOK = "POKE &HFDA0,0:POKE &HFDA1,&HD0:POKE &HFD9F,&HC3"


def started(*lines, code="", ntsc=False):
    """An MSX that is about to run these lines, with machine code at D000."""
    msx = Msx(Setup(ntsc))
    msx.ram[0xD000 : 0xD000 + len(code) // 2] = bytes.fromhex(code)
    for line in ("KEY OFF:CLEAR 200,&HD000:DEFUSR=&HD000", *lines):
        msx.typed += line.encode() + b"\r"
        assert msx.run(msx.time + SECOND, stop_at_prompt=True)
    msx.typed += b"CLS:GOTO 10\r"
    return msx


def screen_after(msx, seconds):
    msx.run(msx.time + seconds * SECOND)
    return msx.screen_text().replace("\n", " ")


@pytest.mark.parametrize(
    ("line", "code"),
    [
        pytest.param("10 PRINT TIME;INKEY$;STICK(0):GOTO 10", "", id="keys"),
        pytest.param('10 PLAY"T200L16CDEFG","S1E2":PRINT TIME;PLAY(2):GOTO 10', "", id="music"),
        pytest.param("10 PRINT ASC(INPUT$(1));TIME:GOTO 10", "", id="waiting"),
        pytest.param("10 INPUT A$:PRINT TIME:GOTO 10", "", id="editing"),
        pytest.param(
            "10 SCREEN 1:FOR I=0 TO 999:VPOKE 6912,I AND 63:PRINT PEEK(&HF3E7):NEXT", "", id="status"
        ),
        pytest.param("10 VDP(1)=VDP(1)XOR 32:PRINT TIME:GOTO 10", "", id="interrupts-off"),
        pytest.param("10 A=USR(0):PRINT TIME:GOTO 10", "76f310fefbcd9f00c3a200", id="machine-code"),
        pytest.param(f"10 {HOOK}:FOR I=0 TO 999:PRINT TIME;PEEK(&HD100):NEXT", "2100d134c9", id="hook"),
    ],
)
def test_a_run_ends_the_same_however_it_is_cut(line, code):
    def state(step):
        msx = started(line, code=code)
        for key, down in ("right", True), ("right", False), ("return", True):
            end = msx.time + SECOND
            while msx.time < end:
                msx.run(min(msx.time + step(), end))
            msx.switch(key, down)
        return msx.inspect(0, 0x10000), msx.video_memory(), msx.board.audio.psg.registers, msx.clock.now

    steps = random.Random(1)
    assert state(lambda: SECOND) == state(lambda: steps.choice([1, 70, 900, 20_000]))


@pytest.mark.parametrize(("ntsc", "frames"), [(False, 502), (True, 599)])
def test_frame_rate(ntsc, frames):
    msx = Msx(Setup(ntsc))
    msx.run(10 * SECOND)
    assert word(msx.ram, JIFFY) == pytest.approx(frames, abs=1)


def test_an_idle_machine_has_no_deadlines():
    msx = Msx(Setup())
    msx.switch("a", True)
    msx.run(SECOND // 10)
    assert msx.next_deadline() is not None
    msx.switch("a", False)
    msx.run(SECOND)
    assert msx.next_deadline() is None


def test_a_bios_entry_needs_neither_the_processor_nor_numpy():
    script = (
        "import sys; from emu import Computer; msx = Computer('msx')._machine;"
        "msx.typed += b'DEFUSR=&H41:A=USR(0)\\r'; msx.run(1_000_000);"
        "assert not msx.board.display.vdp.display_enabled and not {'z80_python', 'numpy'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


@pytest.mark.parametrize(
    ("line", "code", "named"),
    [
        pytest.param("10 DEFUSR=&H1234:A=USR(0)", "", "&H1234", id="usr"),
        pytest.param("10 A=USR(0)", "cd3412", "&H1234", id="call"),
        pytest.param(f"10 {HOOK}:FOR I=0 TO 99:NEXT", "c33412", "&H1234", id="hook"),
        pytest.param("10 A=USR(0)", "f7013412c9", "&H1234", id="empty-slot"),
        pytest.param("10 OUT &HA8,255", "", "&HA8", id="slots"),
    ],
)
def test_what_is_not_served_is_named(line, code, named):
    msx = started(line, code=code)
    assert named in screen_after(msx, 1).replace(" ", "")
    msx.typed += b"CLS:PRINT 6*7\r"
    assert screen_after(msx, 1).split() == ["42", "Ok"]


@pytest.mark.parametrize("code", ["18fe", "76", "fb18fe"], ids=["loop", "halt", "nested"])
def test_an_endless_hook_hangs_only_the_emulated_machine(code):
    assert screen_after(started(f'10 {HOOK}:FOR I=0 TO 99:NEXT:PRINT"NEVER"', code=code), 1) == ""


@pytest.mark.parametrize(
    "line",
    [
        pytest.param("10 SCREEN 2:POKE &HF3DD,3:DEFUSR=&HB1:A=USR(0)", id="editor-in-graphics"),
        pytest.param("10 POKE &HF3F8,36:INPUT A$", id="buffer-moved"),
        pytest.param("10 POKE &HF3B0,0:POKE &HF3B1,0:POKE &HF923,255:INPUT A$", id="screen-of-no-size"),
    ],
)
def test_a_wrecked_work_area_cannot_stop_time(line):
    msx = started(line)
    screen_after(msx, 1)
    msx.typed += b"a\t\x12b\x02\x06\x7f\x0e\x15\r"
    screen_after(msx, 1)


def test_every_legend_can_be_typed():
    msx = Msx(Setup())
    for character in sorted(set("".join(layout.LEGENDS.values())) | set("\t\x7f")):
        for down in True, False:
            for key in KEYS.for_character(character):
                msx.switch(key, down)
            msx.serve_interrupts(msx.interrupts.next_frame)
        assert bytes(iter(msx.get_key, None)) == charset.encode(character)


def test_plain_text_drops_control_codes_and_escapes():
    assert Msx(Setup()).plain_text(b"\x0cA\x1bY!!B\x1bx5\x01\x41\x07\r\n") == "AB☺\n"


def test_the_japanese_set_shows_kana_and_outlasts_a_change_of_mode():
    msx, plain = Msx(Setup()), Msx(Setup())
    msx.use_japanese()
    for each in msx, plain:
        each.typed += b"SCREEN 1:KEY OFF:PRINT CHR$(177)CHR$(145)CHR$(92)\r"
    assert screen_after(msx, 2).split() == ["アあ¥", "Ok"]
    screen_after(plain, 2)
    ours, theirs = (
        [bytes(each.video_memory()[8 * code : 8 * code + 8]) for code in range(255)] for each in (msx, plain)
    )
    assert ours[ord("A")] == theirs[ord("A")]
    assert ours[177] not in theirs
    assert len(set(ours)) == len(set(charset.JAPANESE_GLYPHS))

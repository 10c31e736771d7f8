"""What the recorded cases cannot show: sound, NTSC, refusals, and that cutting a run changes nothing."""

import random
import subprocess
import sys

import numpy as np
import pytest

from basic.core.clock import SECOND
from basic.core.listener import Listener
from emu import Computer
from emu.machines.machine import Setup
from emu.machines.plus4.keys import KEYS
from emu.machines.plus4.system import Plus4
from emu.machines.speaker import RATE, Speaker

# SEI, point $0314 at the code that follows, CLI, RTS.
HOOK = "78 a96b 8d1403 a906 8d1503 58 60"
COUNT_INTERRUPTS = HOOK + "e6d8 4c0ece"


class Failures(Listener):
    def __init__(self):
        self.messages = []

    def failed(self, message, position):
        self.messages.append(message)


def started(line, code="", ntsc=False):
    machine = Plus4(Setup(ntsc))
    machine.basic.listener = Failures()
    for address, value in enumerate(bytes.fromhex(code), 1630):
        machine.poke(address, value)
    machine.typed += machine.charset.encode(line + "\n")
    return machine


def heard(line, seconds, ntsc=False):
    machine = started(line, ntsc=ntsc)
    machine.speaker = Speaker(machine.synthesiser(RATE), machine.time)
    machine.run(seconds * SECOND)
    return machine.speaker.take(machine.time).astype(float)


def pitch(samples):
    return np.abs(np.fft.rfft(samples - samples.mean())).argmax() * RATE / len(samples)


@pytest.mark.parametrize("voice", [1, 2])
@pytest.mark.parametrize(("value", "hertz"), [(169, 130), (596, 260), (770, 438), (917, 1046)])
def test_sound_has_its_pitch(voice, value, hertz):
    samples = heard(f"VOL 8:SOUND {voice},{value},200", 2)
    assert pitch(samples[RATE // 2 :]) == pytest.approx(hertz, rel=0.015)


@pytest.mark.parametrize(("ntsc", "frames"), [(False, 50), (True, 60)])
def test_sound_is_timed_in_frames(ntsc, frames):
    samples = heard(f"VOL 8:SOUND 1,770,{frames}", 2, ntsc)
    edges = np.flatnonzero(np.abs(np.diff(samples)) > 1000)
    assert (edges[-1] - edges[0]) / RATE == pytest.approx(1, abs=0.03)


def test_notes_of_one_voice_follow_each_other():
    samples = heard("VOL 8:SOUND 1,596,50:SOUND 1,810,50", 3)
    first, second = (pitch(samples[start : start + RATE // 2]) for start in (RATE // 3, 4 * RATE // 3))
    assert second == pytest.approx(2 * first, rel=0.02)


@pytest.mark.parametrize("ntsc", [False, True])
def test_the_clock_counts_sixty_a_second(ntsc):
    machine = Plus4(Setup(ntsc))
    machine.run(1000 * SECOND)
    assert int.from_bytes(machine.inspect(0xA3, 3), "big") == pytest.approx(60_000, rel=0.003)


@pytest.mark.parametrize(
    ("line", "code", "message"),
    [
        ("SYS 1630", "00", "BRK at $065E"),
        ("SYS 1630", "8d3fff 02", "$02 at $0661"),
        ("SYS 1630", "200007", "BRK at $0700"),
        ("SYS 49152", "", "$C000"),
        ("MONITOR\nD 1000", "", "monitor's D"),
        ("SYS 1630:DO:LOOP", HOOK + "4c0380", "handler"),
        ("SYS 1630:DO:LOOP", HOOK + "4ca194", "handler"),
        ("SYS 1630:DO:LOOP", HOOK + "4c00c0", "$C000"),
    ],
)
def test_code_that_cannot_be_run_is_named_and_the_machine_goes_on(line, code, message):
    machine = started(line, code)
    assert machine.run(SECOND, stop_at_prompt=True)
    assert message in "".join(machine.basic.listener.messages)
    machine.typed += b"PRINT 6*7\r"
    machine.run(2 * SECOND)
    assert " 42" in machine.screen_text()
    assert machine.interrupts.ordinary


def test_a_kernal_call_needs_no_processor_core():
    script = (
        "import sys; from emu import Computer; m = Computer('plus4')._machine;"
        "m.typed += b'POKE 2034,42:SYS 65490\\r'; m.run(1_000_000);"
        "assert '\\n*' in m.screen_text() and 'py65' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("10 GET A$:PRINT TI;A$;PEEK(198);PEEK(65309):SOUND 1,9,3:GOTO 10\nRUN", ""),
        ("10 SYS 1630\n20 GET A$:PRINT TI;A$;PEEK(216):SOUND 1,9,3:GOTO 20\nRUN", COUNT_INTERRUPTS),
        ("10 SYS 1630:PRINT TI;PEEK(2034):GOTO 10\nRUN", "78 a200 ca d0fd 58 20e4ff 20d2ff ad1dff 60"),
        ("10 GRAPHIC 2:PRINT PEEK(65286);PEEK(65291);:POKE 65286,PEEK(65286)AND 239:GOTO 10\nRUN", ""),
    ],
    ids=["basic", "hooked", "machine code", "split and blanked"],
)
def test_a_run_ends_the_same_however_it_is_cut(line, code):
    def final_state(longest_cut):
        machine, chance = started(line, code), random.Random(1)
        for second, down in (1, True), (2, False), (3, False):
            while machine.time < second * SECOND:
                machine.run(
                    min(machine.time + chance.randint(longest_cut // 2, longest_cut), second * SECOND)
                )
            machine.switch("a", down)
        return machine.clock.now, machine.inspect(0, 0x10000)

    assert final_state(2 * SECOND) == final_state(7000) == final_state(300)


def test_a_scroll_blanks_the_bottom_row_last():
    """The real machine shows the X there at nine moments in ten."""
    machine, looks = started('10 PRINT "X":GOTO 10\nRUN'), []
    for time in range(2 * SECOND, 3 * SECOND, 7001):
        machine.run(time)
        looks.append(machine.inspect(0x0FC0, 1) != b" ")
    assert 0.8 < np.mean(looks) < 1


def test_a_hooked_interrupt_neither_drops_nor_repeats_sound():
    """The clock is put back for the handler, and the speaker must not follow it."""
    machine = started("SYS 1630:VOL 8:SOUND 1,770,200:DO:PRINT SIN(1):LOOP", COUNT_INTERRUPTS)
    machine.speaker = Speaker(machine.synthesiser(RATE), machine.time)
    machine.run(2 * SECOND)
    samples = machine.speaker.take(machine.time).astype(float)
    assert len(samples) == 2 * RATE
    assert pitch(samples[RATE // 2 :]) == pytest.approx(438, rel=0.015)


def test_nothing_is_due_while_nothing_happens():
    machine = started("VOL 8:SOUND 1,500,10")
    machine.switch("shift", True)
    machine.run(SECOND // 10)
    machine.switch("shift", False)
    machine.run(SECOND)
    assert machine.next_deadline() is None


@pytest.mark.parametrize("seed", range(20))
def test_no_poke_to_the_editors_variables_breaks_the_machine(seed):
    machine, chance = Plus4(Setup()), random.Random(seed)
    variables = [*range(0xC2, 0xD0), 0x549, *range(0x7E5, 0x7F2)]
    for _ in range(150):
        machine.poke(chance.choice(variables), chance.randrange(chance.choice([25, 40, 256])))
        machine.write(bytes(chance.choices(b"\r\x11\x91\x1d\x9d\x14\x94\x93\x1b\x1b\x1bACDIJKPQTVW ", k=12)))
        machine.keyboard.stuff(b"\r")
        assert machine.read_line() is not None
    assert len(machine.ram) == 0x10000
    assert machine.ram[0x1000:0x1400] == Plus4(Setup()).ram[0x1000:0x1400]


@pytest.mark.parametrize(
    ("character", "keys"),
    [("a", ("a",)), ('"', ("shift", "2")), ("π", ("commodore", "=")), ("\n", ("return",)), ("é", ())],
)
def test_keys_for_a_character(character, keys):
    assert KEYS.for_character(character) == keys


def test_plain_text_drops_control_codes():
    assert Plus4(Setup()).plain_text(b"\x93\x1bQ\x12A\x1dB\x8d\xd3\r") == "A B\n♥\n"


@pytest.mark.parametrize("register", [65301, 65305], ids=["background", "border"])
@pytest.mark.parametrize("before", ["", "POKE 65290,0:"], ids=["ordinary", "no interrupt"])
def test_a_colour_that_changes_within_a_frame_shows_as_bands(register, before):
    machine = started(f"5 {before}SCNCLR\n10 POKE{register},0:POKE{register},113:GOTO10\nRUN")
    heights = set()
    for time in range(SECOND, 2 * SECOND, 20_000):
        machine.run(time)
        picture = machine.picture()
        column = picture.inner[:, 100] if register == 65301 else picture.codes[:, 0]
        assert set(column) <= {0, 113}
        if len(edges := np.flatnonzero(np.diff(column))) == 2:
            heights.add(int(edges[1] - edges[0]))
    assert heights
    assert 90 < min(heights) <= max(heights) < 190


@pytest.mark.parametrize(("source", "page", "text"), [(0xD000, 60, "READY."), (0xD400, 56, "ready.")])
def test_text_has_the_case_of_a_character_set_in_ram(source, page, text):
    machine = started(f"POKE 65298,192:POKE 65299,{page}")
    machine.ram[page << 8 : page + 4 << 8] = machine.rom[source : source + 0x400]
    machine.run(SECOND)
    assert machine.screen_text().endswith(text)
    assert machine.plain_text(b"READY.") == text


def test_the_c16_has_16_kb_that_repeat():
    computer = Computer("c16")
    computer.type("A=7:POKE 30000,5:GRAPHIC 1,1:GRAPHIC 0\n")
    computer.type("PRINT FRE(0);PEEK(30000-16384);PEEK(PEEK(45)+PEEK(46)*256+32768)\n")
    assert computer.run_until_idle(5)
    assert "12277 BYTES FREE" in computer.text()
    assert computer.text().split()[-4:-1] == ["2038", "0", "65"]  # the bitmap was cleared over the 5
    assert computer.peek(0xC000 + 0x0C00, 1000) == computer.peek(0x0C00, 1000)


@pytest.mark.parametrize("then", ["", ":GETKEY A$", ":DO:LOOP"], ids=["prompt", "waiting", "running"])
def test_a_tone_follows_its_registers_whatever_basic_does(then):
    samples = heard(f"10 POKE 65294,2:POKE 65298,199:POKE 65297,24{then}\nRUN", 3)
    assert pitch(samples[2 * RATE :]) == pytest.approx(438, rel=0.015)

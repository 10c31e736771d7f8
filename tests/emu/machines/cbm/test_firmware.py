"""What the recorded cases cannot show: refusals, RESTORE, and that cutting a run changes nothing."""

import random

import pytest

from basic.core.clock import SECOND
from basic.core.listener import Listener
from emu import Computer
from emu.machines.cbm.kernal.edition import CINV, IERROR, IGONE

NAMES = "plus4", "c64", "vic20"
CODE = {"plus4": 1630, "c64": 828, "vic20": 828}  # a place for machine code
COUNT = 0xD8, 0xFB, 0xFB  # and a free byte of the zero page
everywhere = pytest.mark.parametrize("name", NAMES)
classic = pytest.mark.parametrize("name", NAMES[1:])


class Heard(Listener):
    def __init__(self):
        self.messages = []

    def failed(self, message, position):
        self.messages.append(message)

    def notice(self, text):
        self.messages.append(text)


class Tape(list):
    write, read = list.append, list.pop


def word(value):
    return value.to_bytes(2, "little").hex()


def started(name, lines, code="", vector=None):
    """`{sys}` in the lines calls the code. With a vector, that only points the vector at the code."""
    machine, start = Computer(name)._machine, CODE[name]
    machine.basic.listener = Heard()
    names = {each: word(address) for each, address in machine.kernal.entries.items()}
    code = code.format(**names, count=f"{COUNT[NAMES.index(name)]:02x}", here=word(start + 13))
    if vector:
        vector = machine.hooks.vectors.get(vector, vector)
        low, high = bytes.fromhex(word(start + 13))
        code = f"78 a9{low:02x} 8d{word(vector)} a9{high:02x} 8d{word(vector + 1)} 58 60" + code
    for address, value in enumerate(bytes.fromhex(code), start):
        machine.poke(address, value)
    machine.typed += machine.charset.encode(lines.format(sys=f"SYS{start}") + "\n")
    return machine


def run(machine, seconds, **options):
    return machine.run(machine.time + round(seconds * SECOND), **options)


@everywhere
@pytest.mark.parametrize(
    ("line", "code", "vector", "message"),
    [
        ("{sys}", "ea 8b00", None, "opcode $8B"),
        ("SYS 57345", "", None, "$E001"),
        ("SYS 65460", "", None, "TALK"),
        ("{sys}:PRINT 1", "4c{here}", "CHROUT", "does not return"),
        ("{sys}:PRINT 1", "4c{CRDO}", "CHROUT", "does not return"),
        ("{sys}:PRINT 1", "4c{CHRIN}", "CHROUT", "cannot wait"),
        ("{sys}:PRINT 1", "4c{SYNTAX_ERROR}", "CHROUT", "raised an error"),
        ("{sys}:A=1/0", "02", IERROR, "opcode $02"),
        ("{sys}:FOR I=1 TO 999:NEXT", "4c{READY}", CINV, "handler"),
    ],
)
def test_code_that_cannot_be_run_is_named_and_the_machine_goes_on(name, line, code, vector, message):
    machine = started(name, line, code, vector)
    assert run(machine, 5, stop_at_prompt=True)
    assert message in "".join(machine.basic.listener.messages)
    machine.typed += b"PRINT 6*7\r"
    run(machine, 1)
    assert " 42" in machine.screen_text()
    assert machine.interrupts.ordinary


@everywhere
@pytest.mark.parametrize("vector", [None, CINV, "CHROUT"])
def test_any_entry_survives_any_registers(name, vector):
    for entry in Computer(name)._machine.kernal.entries:
        a, x, y = random.Random(entry).randbytes(3)
        call = f"a9{a:02x} a2{x:02x} a0{y:02x} 20{{{entry}}}" + ("4c{SERVE_IRQ}" if vector == CINV else "60")
        machine = started(name, '{sys},7,"A"' if vector is None else "{sys}", call, vector)
        run(machine, 0.2)
        assert len(machine.ram) == 0x10000


@everywhere
@pytest.mark.parametrize(
    ("lines", "code", "vector"),
    [
        ("10 GET A$:PRINT TI;A$;PEEK(198):GOTO 10\nRUN", "", None),
        ("10 {sys}\n20 GET A$:PRINT TI;A$:GOTO 20\nRUN", "e6{count} 4c{SERVE_IRQ}", CINV),
        ("10 {sys}\n20 PRINT TI:GOTO 20\nRUN", "e6{count} 4c{CHROUT}", "CHROUT"),
        ("10 {sys}\n20 PRINT TI:GOTO 20\nRUN", "e6{count} 4c{NGONE}", IGONE),
        ("10 {sys}:PRINT TI:GOTO 10\nRUN", "78 a200 ca d0fd 58 20e4ff 20d2ff 60", None),
        ('10 PRINT "X"SPC(90):GOTO 10\nRUN', "", None),
        ("", "", None),
    ],
    ids=["basic", "interrupt", "chrout", "wedge", "machine code", "scrolling", "prompt"],
)
def test_a_run_ends_the_same_however_it_is_cut(name, lines, code, vector):
    def final_state(longest_cut):
        machine, chance = started(name, lines, code, vector), random.Random(1)
        for end, down in (SECOND, True), (3 * SECOND // 2, False), (2 * SECOND, False):
            while machine.time < end:
                machine.run(min(machine.time + chance.randint(longest_cut // 2, longest_cut), end))
            machine.switch("a", down)
        return machine.clock.now, machine.inspect(0, 0x2000)

    assert final_state(2 * SECOND) == final_state(7000) == final_state(300)


@everywhere
def test_a_moved_vector_is_part_of_a_snapshot(name):
    computer = Computer(name)
    computer._machine = started(name, "{sys}", "09 02 4c{CHROUT}", "CHROUT")
    computer.run(1)
    computer.restore(computer.snapshot())
    computer.type('PRINT "\x93AAA";\n')
    computer.run(1)
    assert "CCC" in computer.text()


@everywhere
def test_nothing_is_due_while_nothing_happens(name):
    machine = started(name, "")
    machine.switch("shift", True)
    run(machine, 0.1)
    machine.switch("shift", False)
    run(machine, 1)
    assert machine.next_deadline() is None


@everywhere
@pytest.mark.parametrize("seed", range(8))
def test_no_poke_to_the_editors_variables_breaks_it(name, seed):
    machine, chance = Computer(name)._machine, random.Random(seed)
    area = machine.area
    variables = [*range(area.rvs, area.rvs + 44), *range(0x7E5, 0x7F2), area.hibase]
    for _ in range(150):
        machine.poke(chance.choice(variables), chance.randrange(chance.choice([25, 40, 256])))
        machine.write(bytes(chance.choices(b"\r\x11\x91\x1d\x9d\x14\x94\x93\x1b\x1b\x1bACDIJKPQTVW ", k=12)))
        machine.keyboard.stuff(b"\r")
        assert machine.read_line() is not None
    assert len(machine.ram) == 0x10000


@classic
@pytest.mark.parametrize(
    ("line", "keys", "stops"),
    [
        ("", ("stop", "restore"), True),
        ("", ("restore",), False),
        ("POKE 788,PEEK(788)+3:", ("stop", "restore"), True),
        ("POKE 808,PEEK(808)+2:", ("stop", "restore"), False),
    ],
)
def test_restore_with_stop_is_a_warm_start(name, line, keys, stops):
    machine = started(name, f"10 A=3:POKE 646,2:{line}WAIT 2,0\nRUN")
    run(machine, 1)
    for down in True, False:
        for key in keys:
            machine.switch(key, down)
        run(machine, 0.2)
    machine.typed += b"PRINT A;PEEK(646)=2\r"
    assert run(machine, 1, stop_at_prompt=True) == stops
    assert machine.screen_text().startswith("\nREADY.\nPRINT A;PEEK(646)=2\n 3  0") == stops


@classic
def test_saving_to_the_empty_drive_gives_a_notice(name):
    machine = started(name, 'SAVE "A",8')
    run(machine, 1)
    assert machine.basic.listener.messages == ["Nothing was saved: there is no disk in the drive."]


@everywhere
def test_a_patch_to_chrget_gives_a_notice(name):
    machine = started(name, f"POKE {1141 if name == 'plus4' else 117},3")
    run(machine, 1)
    assert "CHRGET" in "".join(machine.basic.listener.messages)


@everywhere
@pytest.mark.parametrize(("secondary", "address"), [(0, 0x1800), (1, 0x1400)])
def test_a_tape_file_saved_with_an_odd_secondary_address_does_not_move(name, secondary, address):
    machine = Computer(name)._machine
    machine.basic.tape = Tape()
    machine.channels.save(b"A", 1, 0x1400, 0x1404, secondary)
    assert machine.channels.load(b"A", 1, 0, 0x1800) == address + 4

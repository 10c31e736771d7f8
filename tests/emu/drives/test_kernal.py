import pytest

SETLFS, SETNAM, OPEN, CLOSE, CHKIN, CHKOUT, CLRCHN, CHRIN, CHROUT, LOAD, SAVE = range(0xFFBA, 0xFFD9, 3)
CLALL = 0xFFE7
REGISTERS = 0x07F2
NAME = 0x3000


@pytest.fixture
def call(plus4):
    def call(entry, a=0, x=0, y=0):
        """Gives A, X, Y and the carry."""
        plus4.basic.ram[REGISTERS : REGISTERS + 4] = a, x, y, 0
        assert plus4.enter(f"SYS{entry}") == ""
        *registers, flags = plus4.computer.peek(REGISTERS, 4)
        return *registers, flags & 1

    return call


@pytest.fixture
def prepare(plus4, call):
    def prepare(name, secondary):
        plus4.basic.ram[NAME : NAME + len(name)] = name
        call(SETLFS, 2, 8, secondary)
        call(SETNAM, len(name), NAME & 0xFF, NAME >> 8)

    return prepare


def test_save_and_load(plus4, folder, call, prepare):
    plus4.enter("POKE 208,0:POKE 209,64:POKE 16384,7")
    prepare(b"M", 0)
    assert not call(SAVE, 208, 1, 64)[3]
    assert (folder / "m.prg").read_bytes() == b"\x00\x40\x07"
    assert call(LOAD, 0, 0, 80)[1:] == (1, 80, 0)
    assert plus4.computer.peek(0x5000) == b"\x07"


def test_a_file_is_written_and_read(folder, call, prepare):
    prepare(b"A,S,W", 2)
    for entry, a in (OPEN, 0), (CHKOUT, 0), (CHROUT, 65), (CLRCHN, 0), (CLOSE, 2):
        assert not call(entry, a, 2)[3]
    assert b"READY.\r\nA" in (folder / "a.seq").read_bytes()  # the prompts went there too
    prepare(b"A", 2)
    call(OPEN)
    call(CHKIN, x=2)
    assert call(CHRIN)[0] == ord("\r")
    call(CLALL)


def test_an_error_is_a_number_with_the_carry_set(call, prepare):
    prepare(b"NONE", 1)
    assert call(LOAD)[::3] == (4, 1)
    assert call(CHKIN, x=9)[::3] == (3, 1)

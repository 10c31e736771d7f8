"""Text as people save it, and text as we write it."""

from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from basic.cbm.v35.tokens import TOKENS as CBM_TOKENS
from basic.core.program import stored_program
from basic.msx.tokens import TOKENS as MSX_TOKENS
from emu import Computer, loading
from emu.machines.notation import Program
from emu.media.errors import FormatError, LoadError

MSX = loading.notation("msx")


def read_text(machine, data):
    return loading.notation(machine).read_text(data if isinstance(data, bytes) else data.encode())


def tokens(machine, text):
    return [line for _, line in loading.notation(machine).lines(read_text(machine, text).stored)]


@pytest.mark.parametrize("machine", ["msx", "plus4"])
@pytest.mark.parametrize(
    "text",
    [
        "\ufeff10 A=1\r\n20 END\r\n\x1a\r\n",
        "10 a=1\r20 end",
        "\n\t10 A=1\n\n\xa0 20\xa0END\nRUN\n",
        "2048 in ten lines\n=====\nby me\n10 A=1\n; note\n!- note\n# note\n' note\n20 END",
        "10 Liner Contest 2020\n\nMy game\n\n10 A=1\n20 END",
        "10 A=1\nBreak in 10\nOk\n20 END\n  color  auto   goto   list   run",
        "```basic\n10 A=1\n20 END\n```",
        "20 STOP\n15 STOP\n20 END\n15\n10 A=1",
    ],
)
def test_habits_change_nothing(machine, text):
    assert read_text(machine, text.encode()).stored == read_text(machine, b"10 A=1\n20 END").stored


def test_places_are_lines_of_the_file():
    assert read_text("msx", b"Title\n\n20 STOP\n10 CLS\n20 END").places == {10: 4, 20: 5}


@pytest.mark.parametrize(
    ("text", "stored"),
    [
        ('1 print"aB{clr}{CBM-a}{SHIFT-+}{$a0}{CTRL-a}"', b'\x99"A\xc2\x93\xb0\xdb\xa0\x01"'),
        ('1 ?"{clear}{Reverse On}{down*2}{119}{cm a}{sh asterisk}"', b'\x99"\x93\x12\x11\x11\x77\xb0\xc0"'),
        ('1 ?"{LT.BLUE}{dk grey}{CTRL-2}{cbm 1}{crsr up}{2 SPACES}{rvs}', b'\x99"\x9a\x97\x05\x81\x91  \x12'),
        ('1 ?"[CLR][2 DOWN][go]', b'\x99"\x93\x11\x11[GO]'),
        ('1 ?"[up] [down]', b'\x99"[UP] [DOWN]'),
        ('1 ?"{Q}', b'\x99"\xd1'),
        ('1 ?"{2 left}{space:2}', b'\x99"\x9d\x9d  '),
        ('1 ?"{pink}{wht}', b'\x99"\x97\x05'),
        ('1 ?"{pink}{white}', b'\x99"\x96\x05'),
        ('1 ?"{lblu}{blu}', b'\x99"\x99\x1f'),
        ('1 ?"{lblu}{gry1}', b'\x99"\x9a\x97'),
        ('1 ?"{dblu}{blu}', b'\x99"\x1f\x9a'),
        ('1 ?"[147][017]', b'\x99"\x93\x11'),
        ('1 ?"[1] [100]', b'\x99"[1] [100]'),
        ('1 ?"\ueed3\uee92', b'\x99"\x93\x12'),
        ("1 a=~+π+{pi}", b"A\xb2\xff\xaa\xff\xaa\xff"),
        ("1fOi=.to9:gEkEk$", b"\x81I\xb2.\xa49:\xa1\xf9K$"),
        ('1 PRINT"Hello"', b'\x99"HELLO"'),
        ("1 P{SHIFT-O}1,2", b"\x971,2"),
        ("1 readA$:forI=Π", b"\x87A$:\x81I\xb2\xff"),
        ("1 dAx,Y:goS9:getK$", b"\x83X,\xd9:\x8d9:\xa1K$"),
        ("1 Print myVar", b"\x99 MYVAR"),
        ("1 rem Aé", b"\x8f \xc1?"),
        ("1 data Ab:end", b"\x83 \xc1B:\x80"),
        ("1 " + "a=1:" * 50, b"A\xb21:" * 50),
    ],
)
def test_commodore_spellings(text, stored):
    assert tokens("plus4", text) == [stored]


@pytest.mark.parametrize(
    ("text", "stored"),
    [
        ('1 ?"ñ☺"', b'\x91"\xa4\x01\x41"'),
        (b'1 ?"\xf1\x85\x0c\x1c"', b'\x91"\xf1\x85\x0c\x1c"'),
        ("1 REM ñ—", b"\x8f \xa4?"),
        ('1 ?"¥é";7¥2', b'\x91"\x9d\x82";\x18\xfc\x13'),
        ('1 ?"アガｱ␛"', b'\x91"\xb1\xb6\xde\xb1\x1b"'),
        ("1 END  ", b"\x81  "),
    ],
)
def test_msx_spellings(text, stored):
    assert tokens("msx", text) == [stored]


@pytest.mark.parametrize(
    ("machine", "text", "cause"),
    [
        ("msx", "10 CLS\n70000 END", "line 2 has a line number above 65529"),
        ("plus4", "64000 END", "line 1 has a line number above 63999"),
        ("msx", "10 PRINT 1;\n2;3\nX=4", "line 3 has no line number"),
        ("msx", '\n10 ?"€"', "line 2, column 6: the MSX has no character '€'"),
        ("msx", "10 A=1E99", "line 1 has a number that is too large"),
        ("plus4", '10 ?"{clera}"', "line 1, column 6: {clera} is not"),
        ("plus4", '10 ?"{0}"', "line 1, column 6: {0} is not"),
        ("msx", "10 PRINT 7÷2", "line 1, column 11: '÷' means nothing outside a string"),
        ("plus4", "10 print 7▌2", "line 1, column 11: '▌' means nothing outside a string"),
        ("msx", '10 ?"漢"', "a Japanese MSX has no character '漢'"),
        ("msx", "10 CLS\n\nThe loop\n20 GOTO 20", "line 3 has no line number"),
        ("msx", "1. Press a key.\n2. Win.", "no numbered BASIC lines"),
        ("msx", "10 " + "A=1:" * 2000, "line 1 is longer"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_refusal_names_the_line(machine, text, cause):
    with pytest.raises(FormatError) as refusal:
        tokens(machine, text)
    assert cause in str(refusal.value)


LONG = '10 A=1:B=2:C=3:D=4:E=5:F=6:G=7:PRINT A;B;C;"one  two";1234567:IF A THEN 20:DATA 1,2,3,4,5,6,7,8,9'


@pytest.mark.parametrize("machine", ["msx", "plus4"])
@pytest.mark.parametrize("margin", ["", "  "])
@pytest.mark.parametrize("width", [22, 29, 32, 37, 40, 80])
def test_a_listing_from_the_screen_is_joined(machine, margin, width):
    rows = ["LIST", *(LONG[at : at + width].rstrip() for at in range(0, len(LONG), width)), "20 END", "Ok"]
    program = read_text(machine, "".join(f"{margin}{row}\n" for row in rows))
    assert program.stored == read_text(machine, f"{LONG}\n20 END").stored
    assert program.notices == (f"is wrapped at {width} columns, so its rows were joined",)


@pytest.mark.parametrize("width", [22, 37, 40])
@pytest.mark.parametrize("spaces", [35, 90])
def test_rows_may_end_in_the_spaces_of_a_string(width, spaces):
    lines = [LONG, f'20 PRINT"*{" " * spaces}*"', "30 END"]
    rows = [line[at : at + width].rstrip() for line in lines for at in range(0, len(line), width)]
    assert read_text("msx", "\n".join(rows)).stored == read_text("msx", "\n".join(lines)).stored


def test_a_capital_in_a_data_item_is_kept():
    assert b"\x83 \xc8ELLO,\xd7ORLD\0" in read_text("c64", "10 data Hello,World\n20 end").stored


@pytest.mark.parametrize(
    "notes",
    [
        "\nVariables\nA: the score",
        "-----\nKeys: none",
        "Notes\n=====\nNone",
        "\nHow it works\n10 sets A\n20 ends",
    ],
)
def test_notes_below_are_left_out(notes):
    program = read_text("msx", f"10 A=1\n20 END\n{notes}\n")
    assert program.stored == read_text("msx", "10 A=1\n20 END").stored
    assert "has notes from line" in program.notices[0]


@pytest.mark.parametrize(
    ("machine", "text", "notice"),
    [
        ("msx", b'10 CLS\n20 ?"caf\xe9"', "own codes ($E9 at line 2 is 'Θ')"),
        ("plus4", b'10 ?"\xd3"', "own codes ($D3 at line 1 is '♥')"),
        ("msx", "10 CLS\n20 REM a — b", "has '—' in a remark at line 2"),
    ],
)
def test_a_doubtful_reading_is_told(machine, text, notice):
    assert notice in read_text(machine, text).notices[0]


def test_a_japanese_listing_loads_shows_and_lists(tmp_path):
    (path := tmp_path / "a.bas").write_text(text := '10 PRINT"カナとかな¥";7¥2\n', encoding="utf-8")
    assert loading.choose(path).text() == text
    computer = Computer("msx")
    loading.install(computer._machine, loading.choose(path))
    computer.type("RUN\n")
    computer.run_until_idle(5)
    assert "カナとかな¥ 3" in computer.text()


def test_an_error_carries_its_place():
    with pytest.raises(LoadError) as refusal:
        loading.read("a.bas", '10 CLS\n  20 ?"€"'.encode())
    assert [(cause.row, cause.column) for cause in refusal.value.causes] == [(2, 8)]


def typed_lines(keywords):
    pieces = st.sampled_from([*keywords, *'"{}*:$ \n', "\n20", "{down", "&H", "1.5"]) | st.text(max_size=3)
    return st.lists(pieces, max_size=25).map(lambda pieces: ("10" + "".join(pieces)).encode())


@given(typed_lines([*MSX_TOKENS, *CBM_TOKENS]) | st.binary().map(b"10".__add__))
def test_any_text_is_at_worst_a_format_error(text):
    for machine in None, "msx", "plus4":
        with suppress(LoadError):
            loading.read("a", text, machine)


@given(st.dictionaries(st.integers(0, 63999), st.binary(min_size=1).filter(lambda b: 0 not in b), min_size=1))
def test_any_commodore_line_round_trips(lines):
    stored = stored_program(
        (number, b"A" * tokens.isspace() + tokens) for number, tokens in sorted(lines.items())
    )
    assert read_text("plus4", loading.as_text("plus4", stored)).stored == stored


msx_statements = st.one_of(
    st.sampled_from([b"GOTO10", b"IFA THEN20ELSE30", b"A=&HFF+1.5+1E9+3#+40000", b"DATA a,b", b"CALL X"]),
    st.binary().map(lambda data: b'?"%b"' % data.translate(None, b'\0\r\n\x1a"')),
)


@given(st.dictionaries(st.integers(0, 65529), st.lists(msx_statements, min_size=1, max_size=4), min_size=1))
def test_msx_text_round_trips(lines):
    text = b"\n".join(b"%d %b'end" % (number, b":".join(line)) for number, line in lines.items())
    stored = MSX.read_text(text, native=True).stored
    assert MSX.read_text(MSX.text_file(Program(stored), ".bas")).stored == stored
    assert MSX.read_text(loading.as_text("msx", stored).encode()).stored == stored


def test_sprite_data_that_looks_like_utf8_round_trips():
    stored = MSX.read_text(b'1 A$="\xc3\xa9"', native=True).stored
    assert MSX.read_text(MSX.text_file(Program(stored), ".bas")).stored == stored


def test_a_program_that_has_run_lists_line_numbers():
    computer = Computer("msx")
    computer.type("10 GOTO 20\n20 END\nRUN\n")
    computer.run_until_idle(5)
    assert loading.as_text("msx", computer.peek(0x8001, 40)) == "10 GOTO 20\n20 END\n"


def test_pasted_text_becomes_keys():
    assert loading.keystrokes("plus4", 'pO1,2:?"{clr}a~"\r\nrun\n') == b'P\xcf1,2:?"\x93A\xde"\rRUN\r'
    assert loading.keystrokes("msx", '?"{ñ}"\n') == b'?"{\xa4}"\r'

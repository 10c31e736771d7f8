"""Both BASICs as a whole: nothing is missing, and nothing that is typed can harm the host."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from basic.cbm.v2.interpreter import C64Basic
from basic.cbm.v35.interpreter import Basic35
from basic.cbm.v35.syntax import SYNTAX
from basic.cbm.v35.tokens import KEYWORDS
from basic.core.memory import MEMORY_SIZE
from emu import Computer

DIALECTS = {"plus4": Basic35, "c64": C64Basic}
SECOND = 1_000_000

# A use of each keyword that needs more than itself to make a statement.
USES = """
    FOR I=1 TO 2 STEP 1; INPUT#1,A; INPUT A; DIM A(1); READ A; LET A=1; IF 0 THEN A=1; IF 0 THEN A=1:ELSE A=2;
    ON 0 GOTO 10;
    WAIT 44,16; DEF FN A(X)=X; POKE 3072,1; PRINT#1; CMD 1; SYS 65508; OPEN 1,3; CLOSE 1; GET A$; GO TO 20;
    PRINT TAB(1)SPC(1); PRINT NOT 1+1-1*1/1^1 AND 1 OR 1>1=1<1; PRINT SGN(1)INT(1)ABS(1)FRE(1)POS(1)SQR(1);
    PRINT USR(1); PRINT RND(1)LOG(1)EXP(1)COS(1)SIN(1)TAN(1)ATN(1)PEEK(1); PRINT USING "#"+A$ !1;
    PRINT LEN(A$)STR$(1)VAL(A$)ASC(A$)CHR$(1)LEFT$(A$,1)RIGHT$(A$,1)MID$(A$,1); PRINT RDOT(0);
    PRINT RGR(0)RCLR(0)RLUM(0)JOY(1)DEC(A$)HEX$(1)ERR$(1)INSTR(A$,A$); SOUND 1,1,1; VOL 1; PUDEF "*";
    GRAPHIC 0; PAINT 1,1,1; CHAR 1,1,1,A$; BOX 1,1,1,2,2; CIRCLE 1,1,1,1; GSHAPE A$; SSHAPE A$,1,1,2,2;
    DRAW 1,1,1; LOCATE 1,1; COLOR 1,1; SCALE 1; DO UNTIL 1:LOOP WHILE 0; DSAVE "A"; DLOAD "A";
    HEADER "A",D0; SCRATCH "A"; COPY "A" TO "B"; RENAME "A" TO "B"; BACKUP D0 TO D1; DELETE 10
"""
STATEMENTS = [use.strip().replace("!", ";").encode() for use in USES.split(";")]


def enter(machine, *lines, seconds=1.0):
    for line in lines:
        machine.typed += line + b"\r"
        machine.run(machine.time + int(seconds * SECOND), stop_at_prompt=True)


@pytest.mark.parametrize(
    ("name", "keyword"),
    [(name, keyword) for name, basic in DIALECTS.items() for keyword in basic.syntax.token_of],
)
def test_every_keyword_is_implemented(name, keyword):
    token, known = SYNTAX.token_of[keyword], max(DIALECTS[name].syntax.table)
    uses = (use for use in STATEMENTS if token in (stored := SYNTAX.tokenise(use)) and max(stored) <= known)
    machine = Computer(name)._machine
    enter(machine, b"10 " + next(uses, keyword.encode()), b"20 END", b"RUN")
    screen = machine.screen_text()
    assert "SYNTAX" not in screen
    assert "NOT PROVIDED" not in screen


@pytest.mark.parametrize("basic", DIALECTS.values())
def test_every_statement_has_a_handler(basic):
    """A rule without one would parse, and then do nothing."""
    rules = [rule for rule in basic.syntax.lark.rules if rule.origin.name == "statement"]
    statements = {str(symbol.name) for rule in rules for symbol in rule.expansion}
    lists = {"omitted", "next", "read", "dim", "input", "getkey", "cmd", "draw", "input_file", "get_file"}
    assert statements - lists <= {*basic.words.rules, *basic.words.generators}


keywords = st.sampled_from([keyword.encode() for keyword in KEYWORDS.values()])
signs = st.sampled_from([bytes([code]) for code in b' "(),:;#$%.0129AEIX\xde\xc1'])
lines = st.lists(keywords | signs, max_size=16).map(b"".join)


@pytest.mark.parametrize("basic", DIALECTS.values())
@given(lines.map(lambda line: line.decode("ascii", "ignore").encode()))
def test_a_line_lists_as_it_was_typed(basic, line):
    assert basic.syntax.detokenise(basic.syntax.tokenise(line)) == line


@pytest.mark.parametrize("basic", DIALECTS.values())
@given(st.binary(max_size=88))
def test_any_bytes_tokenise_and_list(basic, typed):
    assert len(basic.syntax.tokenise(typed)) <= len(typed)
    basic.syntax.detokenise(typed)


system_variables = st.integers(0, 255) | st.integers(43, 66) | st.integers(0x200, 0x7FF)
pokes = st.tuples(
    system_variables | st.integers(0x800, 0x880) | st.integers(0x1000, 0x1080), st.integers(0, 255)
)
anything = st.one_of(
    lines,
    st.sampled_from(
        [*STATEMENTS, b"RUN", b"CLR", b"LIST", b"CONT", b"GRAPHIC1", b"GRAPHICCLR", b'A$=A$+"A"']
    ),
    pokes.map(lambda poke: b"POKE%d,%d" % poke),
)


@pytest.mark.parametrize("name", ["plus4", "c64", "vic20"])
@settings(max_examples=40)
@given(st.lists(anything, max_size=4), st.lists(anything, max_size=6))
def test_the_worst_is_an_error_message(name, program, commands):
    machine = Computer(name)._machine
    numbered = [b"%d0 %b" % pair for pair in enumerate(program, 1)]
    enter(machine, *numbered, b"RUN", *commands, b"RUN", seconds=0.5)
    assert len(machine.ram) == MEMORY_SIZE


@pytest.mark.parametrize(("has_drive", "device"), [(True, 8), (False, 0)])
def test_a_loaded_program_can_tell_its_drive_and_its_end(tmp_path, has_drive, device):
    file = tmp_path / "own.bas"
    file.write_text("10 poke45,peek(157):poke46,peek(158):clr:scnclr:print peek(174);fre(0)>60000\n")
    computer = Computer("plus4", disk=tmp_path if has_drive else None)
    computer.load(file)
    computer.type("RUN\n")
    computer.run_until_idle(2)
    assert computer.text().split()[:2] == [str(device), "-1"]


@pytest.mark.parametrize("name", DIALECTS)
def test_scratch_variables_do_not_depend_on_where_a_run_is_cut(name):
    program = b'10 DIMB(3):FORI=1TO9:A=I*Z:B(1)=.5:A$="X"+"Y":PRINTI;:IFQTHEN10', b"20 C$=A$:NEXT"
    whole, cut = Computer(name)._machine, Computer(name)._machine
    for machine, step in (whole, SECOND), (cut, 500):
        enter(machine, *program)
        machine.typed += b"RUN\r"
        for until in range(machine.time + step, machine.time + SECOND + 1, step):
            machine.run(until)
    assert whole.ram[0x45:0x70] == cut.ram[0x45:0x70]
    assert whole.ram[0x45:0x47] == b"A\x80"

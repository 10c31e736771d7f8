"""What the recorded cases cannot show: installers, snapshots, the Stop key, and listings of any kind."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from basic.msx.xbasic.block import WORDS
from basic.msx.xbasic.installer import installs_x_basic
from basic.msx.xbasic.syntax import FUNCTIONS
from emu import Computer

CARTRIDGE = b"AB\0\0\x10\x40" + bytes(10) + b"RUN\0..TURBO\xffON\0..TURBO\xffOFF\0"


def started(*lines, disk=None):
    computer = Computer("msx", disk=disk)
    computer.type("\r".join([*lines, "RUN\r"]))
    return computer


@pytest.mark.parametrize(
    "loader", ['BLOAD"KUN.OBJ",R', 'BLOAD"KUN.OBJ":DEFUSR=&HA000:A=USR(0)'], ids=["run", "usr"]
)
def test_a_loader_chains_to_its_game(tmp_path, loader):
    code = b"\xc7" + CARTRIDGE  # it would reset the machine
    addresses = (0xA000, 0xA000 + len(code) - 1, 0xA000)
    (tmp_path / "KUN.OBJ").write_bytes(b"\xfe" + b"".join(a.to_bytes(2, "little") for a in addresses) + code)
    (tmp_path / "GAME.BAS").write_bytes(b"10 _TURBO ON\r\n20 PRINT 1/3\r\n\x1a")
    computer = started(f'10 {loader}:RUN"GAME.BAS"', disk=tmp_path)
    assert computer.run_until_idle(10)
    assert " .3333\n" in computer.text()


@pytest.mark.parametrize("code", [b"TURBO ON\0TURBO OFF\0", CARTRIDGE.replace(b"TURBO", b"MUSIC")])
def test_other_machine_code_is_not_taken_for_it(code):
    assert not installs_x_basic(code)


def test_a_snapshot_goes_on_inside_a_block():
    lines = "5 P%=1:_TURBO ON(P%)", "10 FORI=1TO2000:GOSUB20:NEXTI:PRINTX:END", "20 X=X+RND(1):P%=P%+1:RETURN"
    first = started(*lines, "30 _TURBO OFF", "40 PRINTP%")
    first.run(1.2)
    assert first._machine.basic.turbo
    second = Computer("msx")
    second.restore(first.snapshot())
    assert first.run_until_idle(10)
    assert second.run_until_idle(10)
    assert (second.text(), second.seconds) == (first.text(), first.seconds)
    assert " 2001" in second.text()


@pytest.mark.parametrize(("trap", "ends"), [("REM", False), ("ONSTOPGOSUB30:STOPON", True)])
def test_only_a_trap_sees_the_stop_key(trap, ends):
    computer = started(f"10 _TURBO ON:{trap}", "20 GOTO20", "30 END")
    computer.run(1)
    computer.press("ctrl")
    computer.press("stop")
    assert computer.run_until_idle(1) == ends


def test_the_list_of_functions_is_complete():
    generated = {name.upper().replace("_TEXT", "$") for name in WORDS.generators}
    assert set(WORDS.functions) <= FUNCTIONS <= set(WORDS.functions) | generated


atoms = st.sampled_from(
    ["A", "B%", "C(B%)", "D%(A,-1)", "S$", "T$(-9)", "0", "3", "32767", "1E38", ".5", '"X"']
)
signs = st.sampled_from([*"+-*/\\^<=", "MOD", "AND", "XOR"])
functions = st.sampled_from([*sorted(FUNCTIONS), "NOT", "-"])
formulas = st.recursive(
    atoms,
    lambda inner: (
        st.builds("{}{}{}".format, inner, signs, inner)
        | st.builds("{}({})".format, functions, st.lists(inner, min_size=1, max_size=3).map(",".join))
    ),
    max_leaves=6,
)
statements = st.sampled_from(
    [
        "PRINT{}",
        "A={}",
        "C({})=1",
        "S$={}",
        "VPOKE{0},{0}",
        "PUTSPRITE{0},,{0},{0}",
        "ON{}GOTO30",
        "MID$(S$,{})=S$",
    ]
)


@given(st.builds(str.format, statements, formulas))
def test_any_statement_ends_at_the_prompt(statement):
    computer = started("10 _TURBO ON:DIMC(2),D%(2,2),T$(1)", f"20 {statement}", "30 _TURBO OFF")
    assert computer.run_until_idle(10)

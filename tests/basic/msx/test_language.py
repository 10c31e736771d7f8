"""MSX-BASIC as a whole: every keyword is there, and nothing that is typed can break the interpreter."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from basic.core.memory import MEMORY_SIZE
from basic.msx import workarea as area
from basic.msx.interpreter import MsxBasic
from basic.msx.tokenizer import detokenise, tokenise
from basic.msx.tokens import TOKENS
from basic.msx.vocabulary import WORDS
from emu import Computer
from emu.machines.machine import Setup
from emu.machines.msx.system import Msx

quick = settings(max_examples=100, deadline=None, derandomize=True, database=None)

RULES = MsxBasic.syntax.lark.rules
HANDLED = {*WORDS.rules, *WORDS.generators}
RELATIONS = {"<", ">"}  # the lexer joins these into one token
REMARK = "'"  # stored as REM


def has_handler(name, seen=frozenset()):
    """Whether a rule is compiled: by its own handler, as a part of other rules, or through its parts."""
    if name in HANDLED:
        return True
    if name in seen or name == "statement":
        return False
    users = {rule.alias or rule.origin.name for rule in RULES if name in (s.name for s in rule.expansion)}
    parts = {s.name for rule in RULES if rule.origin.name == name for s in rule.expansion if not s.is_term}
    return bool(parts & HANDLED) or any(has_handler(user, seen | {name}) for user in users)


@pytest.mark.parametrize("keyword", sorted(TOKENS.keys() - RELATIONS - {REMARK}))
def test_keyword_is_implemented(keyword):
    terminal = MsxBasic.syntax.terminals[keyword]
    if terminal == "FUNCTION":
        assert keyword in WORDS.functions or keyword.lower() in WORDS.generators
        return
    rules = [rule for rule in RULES if terminal in (symbol.name for symbol in rule.expansion)]
    assert any(has_handler(rule.alias or rule.origin.name) for rule in rules)


NUMBERS = ["0", "1", "2", "10", "255", "32767", "65529", ".5", "1E+20", "1.23456789#", "&HFF", "&O7", "&B1"]
OPERANDS = [*NUMBERS, "A", "B%", "C!", "A$", "M(1)", '"TEXT"', '""']
PIECES = [*TOKENS, *OPERANDS, *"(),;:#=-" * 6]


@quick
@given(st.lists(st.sampled_from(PIECES), max_size=12))
def test_a_listed_line_can_be_entered_again(pieces):
    stored = tokenise(" ".join(f"{piece} X" for piece in pieces).encode())
    assert tokenise(detokenise(stored)) == stored


@quick
@given(st.binary(max_size=40))
def test_any_bytes_can_be_listed(stored):
    assert isinstance(detokenise(stored), bytes)


def survives(*lines):
    msx = Msx(Setup())
    for line in lines:
        msx.typed += line + b"\r"
        msx.run(msx.time + 1_000_000, stop_at_prompt=True)
    return len(msx.ram) == MEMORY_SIZE


words = st.lists(st.sampled_from(PIECES), min_size=1, max_size=8).map(lambda pieces: "".join(pieces).encode())


@quick
@given(st.lists(words | st.binary(max_size=20), min_size=1, max_size=4))
def test_any_line_can_be_run(lines):
    assert survives(*(b"%d %b" % pair for pair in enumerate(lines)), b"RUN", *lines, b"LIST")


POINTERS = [address for name, address in vars(area).items() if name.isupper() and address > area.USRTAB]
WORKOUT = b'A$=A$+"X":DIM B(3),B$(2):B$(1)=A$:READ C:FOR I=1 TO 2:PRINT FRE(A$);FRE(0):NEXT:DATA 1'


@quick
@given(st.sampled_from(POINTERS), st.sampled_from([0, 1, 0x80, 0xF3, 0xFF]), st.sampled_from([0, 0x80, 0xFF]))
def test_any_system_variable_can_be_poked(address, low, high):
    poke = b"POKE %d,%d:POKE %d,%d" % (address, low, address + 1, high)
    assert survives(b"1 " + WORKOUT, b"2 " + poke, b"3 " + WORKOUT, b"RUN", b"CONT", b"4 END", b"RUN", b"NEW")


def test_strings_that_only_execute_each_other_do_not_stall_the_host():
    computer = Computer("msx")
    computer.type('1 CLEAR 2000:FOR I=1 TO 9:FOR J=1 TO 9:A$(I)=A$(I)+"XA$("+CHR$(47+I)+");":NEXT J,I\n')
    computer.type("2 SCREEN 2:DRAW A$(9)\nRUN\n")
    assert not computer.run_until_idle(5)


@pytest.mark.parametrize(("operand", "shown"), [("1", "-1"), ("A%", "0")])
def test_a_line_full_of_signs(operand, shown):
    computer = Computer("msx")
    computer.type(f"1 CLS:?{'-' * 241}{operand}\nRUN\n")
    assert computer.run_until_idle(5)
    assert computer.text().split()[0] == shown


@pytest.mark.parametrize("how", ["host", "load"])
def test_in_a_file_digits_beyond_the_line_number_start_the_text(tmp_path, how):
    (tmp_path / "A.BAS").write_bytes(b"10 END\r\n1120 24557X\r\n")
    computer = Computer("msx", disk=tmp_path)
    if how == "host":
        computer.load(tmp_path / "A.BAS")
    else:
        computer.type('LOAD"A.BAS"\r')
    computer.type("LIST\r")
    computer.run_until_idle(5)
    assert "11202 4557X" in computer.text()

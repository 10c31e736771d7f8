import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from emu import models
from emu.authoring.analysis import Analysis
from tests.places import ROOT

SOURCE = """ten 2 msx PUR-80  ' a test
title: Counting
CONST top = 3
again:
    score += 1 : DRAW "R=score;"
    IF score < top THEN again
    PRINT LEFT$("♥x", 1); score%
    DATA top, 7
"""
LISTING = '10 fori=1to9:pO53280,i:?"{clr}"a$\n\n20 nE:goto10:rem end\n30 data 1,2\n'


def coloured(analysis, row):
    return [(analysis.text(place), kind) for place, kind in analysis.colours() if place.row == row]


def edited(text, edits):
    rows = text.split("\n")
    for place, new in sorted(edits, reverse=True):
        row = rows[place.row - 1]
        rows[place.row - 1] = row[: place.column - 1] + new + row[place.end - 1 :]
    return "\n".join(rows)


def test_a_source_is_coloured_by_whole_words():
    analysis = Analysis(SOURCE)
    assert coloured(analysis, 1) == [("ten 2 msx PUR-80  ", "keyword"), ("' a test", "comment")]
    assert [kind for _, kind in coloured(analysis, 6)] == [
        "keyword",
        "variable",
        "operator",
        "constant",
        "keyword",
        "label",
    ]
    assert coloured(analysis, 7)[1:4] == [("LEFT$", "function"), ("(", "operator"), ('"♥x"', "string")]
    assert coloured(analysis, 8)[1:] == [("top", "constant"), (",", "operator"), ("7", "string")]


def test_a_listing_is_coloured_as_the_machine_reads_it():
    analysis = Analysis(LISTING, "c64")
    texts = [text for text, _ in coloured(analysis, 1)]
    assert texts == ["10", "for", "i", "=", "1", "to", "9", "pO", "53280", ",", "i", "?", '"{clr}"', "a$"]
    assert coloured(analysis, 3)[2:] == [("goto", "keyword"), ("10", "label"), ("rem end", "comment")]
    assert [text for text, _ in coloured(Analysis("10 SCORE=1ELSE2'no", "msx"), 1)] == (
        ["10", "SC", "OR", "E", "=", "1", "ELSE", "2", "'no"]
    )


def test_lines_are_measured_where_they_start():
    first = Analysis(LISTING, "c64", "PUR-120").lines[0]
    assert first == (10, 27, 93, 1, '10fOi=1to9:pO53280,i:?"{clr}"a$')
    assert [(line.number, line.row) for line in Analysis(SOURCE).lines][:2] == [(0, 5), (1, 6)]


def test_a_finding_covers_its_word():
    analysis = Analysis("ten 2 msx\nagain:\nGOTO agian\nCOLOR 99\nPRNT 1\nx = 1 +")
    assert [(analysis.text(each.place), each.message) for each in analysis.findings] == [
        ("agian", "there is no label called agian: did you mean again?"),
        ("99", "out of range: this must be from 0 to 15"),
        ("PRNT", "syntax error: PRNT is not a statement: did you mean PRINT?"),
        ("+", "missing operand"),
    ]
    assert analysis.stored is None


def test_a_row_that_cannot_be_typed_does_not_hide_the_others():
    analysis = Analysis('10 PRINT "€"\n20 GOTO 30', "msx")
    assert [finding.place[:2] for finding in analysis.findings] == [(1, 11), (2, 9)]
    assert analysis.stored is None


def test_a_missed_category_is_a_finding():
    messages = [each.message for each in Analysis("10 REM" + "x" * 90, "msx", "PUR-80").findings]
    assert messages == ["Not PUR-80: 15 characters too many, in 1 line.", "line 10 is 15 characters too long"]


def test_help_at_a_position():
    analysis = Analysis(SOURCE)
    assert "`LEFT$(s$,n)`" in analysis.help_at(7, 12)
    assert "`CONST name = value`" in analysis.help_at(3, 1)
    assert [analysis.help_at(6, column) for column in (9, 17, 26)] == [
        "Packed as `S`.",
        "Stands for `3`.",
        "Packed as line 0.",
    ]
    assert "`POKE address,byte`" in Analysis(LISTING, "c64").help_at(1, 14)


def test_completions_suit_the_place():
    analysis = Analysis(SOURCE + "GOSUB \nsc")
    assert [each.text for each in analysis.completions(9, 7)] == ["again"]
    assert {"score", "top", "SCREEN", "WHILE"} < {each.text for each in analysis.completions(10, 3)}
    assert analysis.completions(7, 19) == []
    assert "poke" in {each.text for each in Analysis(LISTING, "c64").completions(3, 4)}


def test_definitions():
    assert Analysis(SOURCE).definition(6, 26)[:2] == (4, 1)
    assert Analysis(SOURCE).definition(8, 11)[:2] == (3, 7)
    assert Analysis(LISTING, "c64").definition(3, 12)[:2] == (1, 1)
    assert Analysis('ten 2 msx\nINCLUDE "a"\nGOTO b', neighbours={"a": b"CLS\nb:"}).definition(3, 6) == (
        2,
        1,
        2,
        "a",
    )


def test_rename_reaches_suffixed_and_quoted_uses():
    renamed = edited(SOURCE, Analysis(SOURCE).rename(5, 6, "points"))
    assert renamed == SOURCE.replace("score", "points")
    assert edited(LISTING, Analysis(LISTING, "c64").rename(1, 7, "J")) == LISTING.replace("i", "j")
    assert edited(LISTING, Analysis(LISTING, "c64").rename(1, 1, "5")) == LISTING.replace("10", "5")


@pytest.mark.parametrize(
    ("text", "column", "new", "cause"),
    [
        ("ten 2 msx\na = b", 1, "b", "in use"),
        ("ten 2 msx\na = b", 1, "color", "means something"),
        ("ten 2 msx\na = b", 1, "1a", "begins with a letter"),
        ("ten 2 msx\na = 1 : DEFINT a-c", 1, "d", "another type"),
        ("ten 2 c64\na = ti", 5, "b", "the machine's own"),
        ("ten 2 msx\nCLS", 1, "b", "only a variable"),
        ("5 CLS\n10 A=SP", 4, "SPEED", "two letters"),
        ("5 CLS\n10 A=BAND1", 6, "T", "a keyword"),
        ("5 CLS\n10 CLS", 1, "5", "from 6 to"),
    ],
)
def test_a_name_that_would_change_the_program_is_refused(text, column, new, cause):
    with pytest.raises(ValueError, match=cause):
        Analysis(text, "msx").rename(2, column, new)


def test_the_map_leads_from_statements_to_the_source_and_back():
    analysis = Analysis(SOURCE)
    assert [analysis.text(analysis.map.statement(*start)) for start in analysis.map.starts(5)] == [
        "score += 1",
        'DRAW "R=score;"',
    ]


PARTS = [
    "\n",
    "\n10 ",
    "\n20",
    " ",
    *'":,(){}$#=é\0\ud800',
    "a",
    "1",
    "goto",
    "PRINT",
    "data",
    "rem",
    "else",
    "FN",
]


@pytest.mark.parametrize("machine", [None, *models.NAMES])
@settings(max_examples=40)
@given(
    text=st.lists(st.sampled_from(PARTS), max_size=14).map("".join),
    row=st.integers(1, 3),
    column=st.integers(1, 8),
)
def test_any_text_can_be_analysed(machine, text, row, column):
    for analysis in Analysis(text, machine), Analysis(f"ten 2 {machine}\n{text}"):
        places = [place for place, _ in analysis.colours()] + [finding.place for finding in analysis.findings]
        assert all(1 <= place.row <= len(analysis.rows) for place in places)
        analysis.help_at(row, column), analysis.completions(row, column), analysis.definition(row, column)


def test_it_needs_no_library_that_a_browser_lacks():
    code = (
        "import sys; from emu.authoring.analysis import Analysis; Analysis('ten 2 c64\\nEND').findings;"
        "assert not {'PIL', 'pygls', 'pygame'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], cwd=ROOT, check=True)

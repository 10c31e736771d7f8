"""Reading .ten sources."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from emu import models
from emu.authoring.analysis import Analysis
from emu.cli.report import as_text


@pytest.mark.parametrize(
    ("text", "place", "message"),
    [
        ("", (1, 1), "begins with `ten 2`"),
        ("ten 3 msx", (1, 5), "version 3"),
        ("ten 1 msx PUR-99", (1, 11), "no category"),
        ("ten 1 msx\n' nothing", (1, 1), "no statements"),
        ("ten 1 msx\n10 CLS", (2, 1), "in place of line numbers"),
        ("ten 1 msx\nGOTO 10", (2, 6), "GOTO needs a label"),
        ("ten 1 msx\nIF a THEN 10", (2, 11), "GOTO needs a label"),
        ("ten 1 msx\na:\nCLS\na:", (4, 1), "a is a label already, in row 2"),
        ("ten 1 msx\nIF a THEN\nCLS", (2, 1), "no END IF"),
        ("ten 1 msx\nIF a", (2, 1), "no THEN"),
        ("ten 1 msx\nEND IF", (2, 1), "has no IF"),
        ("ten 1 msx\nCLS ELSE CLS", (2, 5), "has no IF"),
        ('ten 1 msx\nPRINT "open', (2, 7), "no closing quote"),
        ('ten 1 msx\nPRINT "€"', (2, 7), "no character"),
        ('ten 1 plus4\nPRINT "{nothing}"', (2, 7), "{nothing}"),
        ("ten 1 msx\nPRINT a b", (2, 9), "separator is missing"),
        ("ten 1 msx\nPRNT a", (2, 1), "PRNT is not a statement"),
        ("ten 1 msx\nstart: CLS", (2, 1), "a label has its row to itself"),
        ("ten 1 plus4\nCLS\nPRINT", (2, 1), "CLS is not a statement"),
        ("ten 1 msx\nCLS\nRETURN:", (3, 1), "leave out the colon"),
        ("ten 1 plus4\nloop:\nIF a THEN loop", (3, 11), "both a statement and a label"),
        ("ten 1 msx\n# my game", (2, 1), "begins with an apostrophe"),
        ("ten 1 msx\ngröße = 1", (2, 3), "only the letters A to Z"),
        ("ten 1 msx\na = 1E99", (2, 5), "too large"),
        ("ten 1 msx\n" + "IF a THEN\n" * 41 + "END IF\n" * 41, (42, 1), "40 deep"),
    ],
)
def test_a_mistake_is_refused_with_its_place(text, place, message):
    first = Analysis(text, name="game.ten").findings[0]
    assert (first.place[:2], first.severity) == (place, "error")
    assert message in first.message


@pytest.mark.parametrize(
    ("rows", "usual"),
    [
        ("IF a THEN\nCLS\nELSEIF b THEN\nBEEP\nENDIF", "IF a THEN CLS ELSE IF b THEN BEEP"),
        ("DEFFNtwice(x) = x + x", "DEF FN twice(x) = x + x"),
        ("draw:\nGOSUB draw", "picture:\nGOSUB picture"),
    ],
    ids=["elseif", "deffn", "keyword-label"],
)
def test_other_spellings_mean_the_same(packed, rows, usual):
    assert packed("msx", rows).stored == packed("msx", usual).stored


KEYWORDS = (
    "IF THEN ELSE END GOTO GO TO GOSUB ON RESTORE RESUME RUN DATA REM PRINT LET FN DEF DEFINT DRAW CALL"
    " CONST WHILE WEND FOR NEXT POKE"
)
OPERANDS = ["a", "a:", "score", "name$", "0", "1.5", "&H", '"=score;"', *"\"':,=-()#_?{é"]
ROWS = [
    "\n",
    "\n",
    "\n",
    "\nEND IF\n",
    "\nIF a THEN\n",
    "\nELSE\n",
    "\na:\n",
    "\nART SPRITE a\n",
    "\nEND ART\n",
    "\nCONST a =",
]
WORDS = st.sampled_from(
    [*KEYWORDS.split(), "CONST", "WHILE", "WEND", "FOR", "NEXT", "POKE", *OPERANDS, *ROWS]
)


@pytest.mark.parametrize("machine", models.NAMES)
@settings(max_examples=200)
@given(text=st.lists(WORDS, max_size=12).map(" ".join) | st.text(max_size=20))
def test_any_text_is_packed_or_refused(machine, text):
    analysis = Analysis(f"ten 2 {machine}\n{text}")
    assert analysis.stored or analysis.findings
    assert as_text(analysis.review)
    assert analysis.colours()

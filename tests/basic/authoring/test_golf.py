"""Each rewrite makes a statement shorter, and the machine cannot tell: both forms are run."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from emu import loading, models


@pytest.mark.parametrize(
    ("machine", "rows", "text"),
    [
        # Numbers
        ("msx", "a = &B00100100 + b * &HFF - c * &HFFFF", "A=36+B*255-C*-1"),
        (
            "msx",
            "a = &HFFFF ^ b : a = &H8000 : a = 1000 : a = 100000 : a = 0.50",
            "A=&HFFFF^B:A=&H8000:A=1000:A=1E5:A=.5",
        ),
        ("c64", "a = 0 : a = 1000 : a = 100 : POKE $D020, %101", "a=.:a=1e3:a=100:pO53280,5"),
        # Constants and brackets
        ("msx", "a = 2 * 3 + 4 + b + 1 + 1", "A=10+B+1+1"),
        ("msx", "a = 200 * 200 : a = 6 / 3 : a = 7 \\ 2", "A=200*200:A=6/3:A=3"),
        ("c64", "a = 200 * 200 : a = 6 / 3 : a = 7 ^ 2 : a = 1 / 3", "a=4e4:a=2:a=7^2:a=1/3"),
        ("msx", "a = ((b * c)) + (d - e) - (f(1)) * (g + h)", "A=B*C+(D-E)-F(1)*(G+H)"),
        ("c64", 'a$ = CHR$(147) + "a" + CHR$(13) : a = ASC("b")', 'a$="{clr}a"+cH(13):a=66'),
        ("plus4", "DRAW 1, (-5), (2 + 3) TO 2 * 3, -4", "dR1,(-5),(5)to6,-4"),
        # Optional words
        ("msx", 'PRINT "a"; b; c$; d; -1; (e);', '?"a"B;C$D;-1;E;'),
        ("msx", "FOR i = 1 TO 2 STEP 1 : NEXT i : IF a <> 0 THEN CLS", "FORI=1TO2:NEXT:IFATHENCLS"),
        ("msx", "FOR i = 1 TO 2 : FOR j = 1 TO 2 : NEXT : NEXT", "FORI=1TO2:FORJ=1TO2:NEXTJ,I"),
        ("msx", "FOR i = 1 TO 2 : FOR j = 1 TO 2 : NEXT i", "FORI=1TO2:FORJ=1TO2:NEXTI"),
        ("plus4", "FOR i = 1 TO 2 : DO : LOOP UNTIL a : NEXT i", "fOi=1to2:do:loOuNa:nE"),
        # Tests whose answer is known
        ("c64", "again:\nIF -1 THEN a = 1 : GOTO again", "a=1:gO"),
        ("msx", "IF 2 AND 1 THEN CLS ELSE BEEP", "BEEP"),
        ("plus4", "DO WHILE 1 : a = 1 : LOOP", "do:a=1:loO"),
        ("msx", "READ a : IF 0 THEN DATA 5", "READA:IF0THEN:DATA5"),
        # DATA
        ("msx", "READ a : DATA 0, &B101, 1000, -0.50, &HFFFF", "READA:DATA,5,1E3,-.5,-1"),
        ("msx", 'READ a$ : DATA 0, &B101, "a b", "a,b", 1', 'READA$:DATA0,&B101,a b,"a,b",1'),
        # X-BASIC reads formulas in its own way
        ("msx", "_TURBO ON : FOR i = 1 TO (2 * 3) : NEXT i", "_TURBO ON:FORI=1TO(2*3):NEXTI"),
    ],
)
def test_a_statement_is_shortened(packed, machine, rows, text):
    assert ":".join(loading.shown(machine, line.text) for line in packed(machine, rows).lines) == text


NUMBERS = [
    "0",
    "1",
    "2",
    "3",
    "7",
    "10",
    "255",
    "1000",
    "20000",
    "40000",
    "0.50",
    ".1",
    "0.001",
    "1E2",
    "X",
    "Y%",
]
STRINGS = ['"A"', '""', "CHR$(66)", "S$", 'CHR$(ASC("C")+1)', '"D"+"E"']


def formulas(machine):
    extra = machine == "msx"
    signs = ["+", "-", "*", "+", "-", "*", "<", "=", "<>"]
    atoms = st.sampled_from(NUMBERS + ["&HFF", "&HFFFE", "&B101", "2#", "3!"] * extra)
    small = st.sampled_from(["1", "2", "3", "6", "X", "(1+1)", "-2"])
    whole = st.tuples(small, st.sampled_from(["/", "^", "AND", "OR"] + ["\\", "MOD", "XOR"] * extra), small)
    return st.recursive(
        atoms | whole.map(lambda parts: "(" + " ".join(parts).replace("X ^", "2 ^") + ")"),
        lambda inner: (
            st.tuples(inner, st.sampled_from(signs), inner).map(" ".join)
            | inner.map("({})".format)
            | inner.map("-{}".format)
        ),
        max_leaves=6,
    )


def statements(machine):
    items = formulas(machine) | st.sampled_from(STRINGS)
    return (
        st.lists(items, min_size=1, max_size=3).map(lambda each: "PRINT " + "; ".join(each))
        | formulas(machine).map('IF {} <> 0 THEN PRINT "T"'.format)
        | st.sampled_from(NUMBERS[:-2]).map("READ Z : PRINT Z : DATA {}".format)
    )


def both_forms(machine, rows, output_of, folder):
    """What the rows print as a numbered listing, and as a packed source. @ comes before a line's number."""
    numbered = [f"{number} {row.replace('@', '')}" for number, row in enumerate(rows)]
    labelled = [f"L{number}:\n{row.replace('@', 'L')}" for number, row in enumerate(rows)]
    (folder / "plain.bas").write_text("\n".join(numbered))
    (folder / "packed.ten").write_text("\n".join([f"ten 2 {machine} EXTREM-256", *labelled]))
    outputs = (output_of(folder / name, machine) for name in ("plain.bas", "packed.ten"))
    return [words[:-1] if words[-2:-1] in (["in"], ["IN"]) else words for words in outputs]


@pytest.mark.parametrize("machine", ["msx", "plus4", "c64"])
@settings(max_examples=40)
@given(data=st.data())
def test_formulas_print_the_same(machine, data, output_of, tmp_path_factory):
    rows = ['X = 5 : Y% = -3 : S$ = "S"', *data.draw(st.lists(statements(machine), min_size=1, max_size=4))]
    plain, packed = both_forms(machine, rows, output_of, tmp_path_factory.getbasetemp())
    assert plain == packed


LOOP_ROWS = [
    *(f"FOR {name} = 1 TO 2 STEP 1" for name in "IJKIJ"),
    *(f"NEXT {names}" for names in ("I", "J", "K", "", "", "J, I", "J : NEXT I", ": NEXT")),
    *(f"IF {name} = 1 THEN NEXT {name}" for name in "IJ"),
    *(f"N = N + 1 : IF N = {count} THEN GOTO @{target}" for count, target in ((1, 4), (2, 2), (3, 6))),
]


@pytest.mark.parametrize("machine", models.NAMES[:3])
@settings(max_examples=25)
@given(middle=st.lists(st.sampled_from(LOOP_ROWS), min_size=4, max_size=6))
def test_loops_run_the_same(machine, middle, output_of, tmp_path_factory):
    """However badly they nest. Each row adds to a checksum of the path that was taken."""
    rows = ["FOR I = 1 TO 2 : FOR J = 1 TO 2", *middle, "NEXT I"]
    traced = [
        f"C = C * 3 + {at} AND 255 : T = T + 1 : PRINT CHR$(65 + C / 10); : {row}"
        for at, row in enumerate(rows)
    ]
    traced = [
        row.replace("T = T + 1", "T = T + 1 : ON 1 - (T < 60) GOTO @" + str(len(rows))) for row in traced
    ]
    plain, packed = both_forms(machine, [*traced, "END"], output_of, tmp_path_factory.getbasetemp())
    assert plain == packed

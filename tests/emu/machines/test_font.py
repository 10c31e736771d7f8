"""The fonts: their file format, their text, and graphics that must fit together."""

import unicodedata
from collections import defaultdict
from importlib.resources import files

import pytest
from PIL import Image

from emu.machines.cbm import petscii
from emu.machines.font import read_font
from emu.machines.msx import charset as msx
from tools import font_sheet

CHARACTERS = {"msx": msx.GLYPHS, "cbm": "".join(petscii.GLYPHS), "vic20": "".join(petscii.GLYPHS)}
PATHS = {machine: files("emu.machines") / machine / "font.txt" for machine in CHARACTERS}
FONTS = {machine: read_font(path) for machine, path in PATHS.items()}
CELL = {(x, y) for x in range(8) for y in range(8)}

every_font = pytest.mark.parametrize("machine", CHARACTERS)
commodore_fonts = pytest.mark.parametrize("machine", ["cbm", "vic20"])


def ink_at(machine, code):
    return frozenset((x, y) for x, y in CELL if FONTS[machine][code * 8 + y] & 0x80 >> x)


def ink(machine, character):
    return ink_at(machine, CHARACTERS[machine].index(character))


def area(columns=range(8), rows=range(8)):
    return {(x, y) for x in columns for y in rows}


def edges(pixels):
    """Where the ink meets the top, bottom, left and right of the cell."""
    return (
        {x for x, y in pixels if y == 0},
        {x for x, y in pixels if y == 7},
        {y for x, y in pixels if x == 0},
        {y for x, y in pixels if x == 7},
    )


def test_bands_are_read_glyph_by_glyph_with_bit_7_leftmost(tmp_path):
    path = tmp_path / "font.txt"
    path.write_text("; comment\n\n23 #      2E .\n" + "#.......  ......##\n" * 7 + "........  ########\n")
    assert read_font(path) == b"\x80" * 7 + b"\x00" + b"\x03" * 7 + b"\xff"


@pytest.mark.parametrize(
    ("art", "message"),
    [
        pytest.param("#......\n", "line 1: a glyph's row", id="narrow row"),
        pytest.param("#..x...#\n", "line 1: a glyph's row", id="stray mark"),
        pytest.param("........ ........\n........\n", "line 2: expected 2 glyphs", id="missing glyph"),
        pytest.param("........\n" * 7 + "\n........\n", "line 8: the band ends after 7", id="missing row"),
        pytest.param("........\n" * 9, "line 9: the band ends after 1", id="extra row"),
    ],
)
def test_a_slip_in_editing_is_reported_with_its_line(tmp_path, art, message):
    path = tmp_path / "font.txt"
    path.write_text(art)
    with pytest.raises(ValueError, match=message):
        read_font(path)


@every_font
def test_size(machine):
    assert len(FONTS[machine]) == 2048


@every_font
def test_headings_agree_with_the_character_set(machine):
    lines = PATHS[machine].read_text(encoding="utf-8").splitlines()
    headings = [line for line in lines if line[:1].isalnum()]
    labels = [line[start : start + 10].strip() for line in headings for start in range(0, 80, 10)]
    set_size = 256 if machine == "msx" else 128
    assert labels == [f"{i % set_size:02X} {glyph}".strip() for i, glyph in enumerate(CHARACTERS[machine])]


@every_font
def test_only_spaces_are_blank(machine):
    for code, character in enumerate(CHARACTERS[machine]):
        assert bool(ink_at(machine, code)) != character.isspace(), hex(code)


BOLD_TWINS = [{" ", "\xa0"}, {"─", "🭸"}, {"│", "🭲"}, {"▏", "▎"}, {"▕", "🮇"}]


@pytest.mark.parametrize(("machine", "twins"), [("msx", []), ("cbm", BOLD_TWINS), ("vic20", [{" ", "\xa0"}])])
def test_different_characters_look_different(machine, twins):
    by_shape = defaultdict(set)
    for code, character in enumerate(CHARACTERS[machine]):
        by_shape[ink_at(machine, code)].add(character)
    assert [group for group in by_shape.values() if len(group) > 1 and group not in twins] == []


@commodore_fonts
def test_a_character_in_both_sets_looks_the_same_in_each(machine):
    for code, character in enumerate(CHARACTERS[machine]):
        assert ink_at(machine, code) == ink(machine, character), character


@every_font
@pytest.mark.parametrize("pair", ["0O", "1l", "1I", "lI", "5S", "8B"])
def test_look_alikes_differ_by_several_pixels(machine, pair):
    assert len(ink(machine, pair[0]) ^ ink(machine, pair[1])) >= 3


def test_msx_text_leaves_a_gap_in_six_columns():
    for character in msx.GLYPHS:
        if character.isascii() or (unicodedata.category(character)[0] in "LNP" and character != "•"):
            assert ink("msx", character) <= area(columns=range(5)), character


@pytest.mark.parametrize(
    ("machine", "line", "pieces"),
    [("msx", {3}, "─│┌┐└┘├┤┬┴┼"), ("cbm", {3, 4}, "─│┌┐└┘├┤┬┴┼╭╮╰╯"), ("vic20", {4}, "─│┌┐└┘├┤┬┴┼╭╮╰╯")],
)
def test_box_lines_join(machine, line, pieces):
    arms = [{"UP", "VERTICAL"}, {"DOWN", "VERTICAL"}, {"LEFT", "HORIZONTAL"}, {"RIGHT", "HORIZONTAL"}]
    for piece in pieces:
        words = set(unicodedata.name(piece).split())
        assert edges(ink(machine, piece)) == tuple(line if arm & words else set() for arm in arms), piece


@every_font
def test_diagonals_run_from_corner_to_corner(machine):
    assert ink(machine, "╲") >= {(i, i) for i in range(8)}
    assert ink(machine, "╱") == {(7 - x, y) for x, y in ink(machine, "╲")}
    assert ink(machine, "╳") == ink(machine, "╱") | ink(machine, "╲")


@every_font
def test_blocks_fill_their_eighths(machine):
    blocks = {}
    for eighths, (left, right, upper, lower) in enumerate(
        ["▏▕▔▁", "▎🮇🮂▂", "▍🮈🮃▃", "▌▐▀▄", "▋🮉🮄▅", "▊🮊🮅▆", "▉🮋🮆▇", "████"], 1
    ):
        near, far = range(eighths), range(8 - eighths, 8)
        blocks |= {left: area(columns=near), right: area(columns=far)}
        blocks |= {upper: area(rows=near), lower: area(rows=far)}
    if machine == "cbm":  # its side bars and corners are two pixels thick, whatever Unicode calls them
        blocks |= {"▏": blocks["▎"], "▕": blocks["🮇"]}
    for corner, (side, end) in {"🭼": "▏▁", "🭽": "▏▔", "🭾": "▕▔", "🭿": "▕▁"}.items():
        blocks[corner] = blocks[side] | blocks[{"▁": "▂", "▔": "🮂"}[end] if machine == "cbm" else end]
    for quadrant, (side, end) in {"▖": "▌▄", "▘": "▌▀", "▝": "▐▀", "▗": "▐▄"}.items():
        blocks[quadrant] = blocks[side] & blocks[end]
    blocks |= {"▚": blocks["▘"] | blocks["▗"], "▞": blocks["▝"] | blocks["▖"]}

    for block in blocks.keys() & set(CHARACTERS[machine]):
        assert ink(machine, block) == blocks[block], block


def test_msx_triangles_make_up_the_cell():
    assert ink("msx", "🮚") == ink("msx", "🭭") | ink("msx", "🭯")
    assert ink("msx", "🮛") == ink("msx", "🭬") | ink("msx", "🭮")
    assert ink("msx", "🮚") | ink("msx", "🮛") == CELL


@commodore_fonts
def test_half_shades_continue_the_full_one(machine):
    shade = ink(machine, "▒")
    assert ink(machine, "🮌") == shade & ink(machine, "▌")
    assert ink(machine, "🮏") == shade & ink(machine, "▄")
    assert machine == "vic20" or ink(machine, "🮖") == CELL - shade


def test_sheets_are_written(tmp_path, monkeypatch):
    monkeypatch.setattr("sys.argv", ["font_sheet", str(tmp_path / "sheets")])
    font_sheet.main()
    for machine in CHARACTERS:
        with Image.open(tmp_path / "sheets" / f"{machine}-font.png") as sheet:
            assert len(sheet.getcolors()) == 3

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from emu import Computer, LoadError, models
from emu.authoring.review import review
from emu.loading.source import open_source

PLACES = {"msx": 0xC000, "plus4": 0x3000, "c64": 0x3000, "vic20": 0x1C00}
ARROW = ["...##...", "..####..", ".######.", "########", "...##...", "...##...", "...##...", "........"]
ARROW_BYTES = bytes([24, 60, 126, 255, 24, 24, 24, 0])


def art(kind, rows):
    return "\n".join([f"ART {kind} shape", *rows, "END ART"])


def rows_of(data):
    return [f"{byte:08b}".translate(str.maketrans("01", ".#")) for byte in data]


def run(path, machine):
    computer = Computer(machine)
    computer.load(path)
    computer.type("RUN\n")
    assert computer.run_until_idle(60)
    return computer


def poked(write, machine, definition, size):
    path = write("game.ten", f"ten 2 {machine}\n{definition}\nPOKE {PLACES[machine]}, shape")
    return bytes(run(path, machine).peek(PLACES[machine], size))


@pytest.mark.parametrize("machine", models.NAMES)
@settings(max_examples=8)
@given(data=st.data())
def test_any_art_arrives_through_lines_that_can_be_typed(machine, data, tmp_path_factory):
    size = 8 * data.draw(st.sampled_from([1, 2, 4, 9]))
    palette = data.draw(st.lists(st.integers(0, 255), min_size=1, max_size=40))
    wanted = bytes(data.draw(st.lists(st.sampled_from(palette), min_size=size, max_size=size)))
    path = tmp_path_factory.getbasetemp() / "art.ten"
    path.write_text(
        f"ten 2 {machine} PUR-80\n{art('CHARACTERS', rows_of(wanted))}\nPOKE {PLACES[machine]}, shape"
    )
    result = review(open_source(path))
    assert result.passed

    computer = Computer(machine)
    for line in result.source.packed.lines:  # through the screen editor, which is what loses most codes
        computer.type(line.typed + b"\r")
        computer.run_until_idle(30)
    computer.type("RUN\n")
    assert computer.run_until_idle(60)
    assert bytes(computer.peek(PLACES[machine], size)) == wanted


@pytest.mark.parametrize("data", [ARROW_BYTES, b"ABCDEFG\0", bytes(range(32))[::-1], bytes(8)])
def test_an_msx_sprite_is_set_from_art(write, data):
    large = len(data) > 8
    rows = [left + right for left, right in zip(rows_of(data[:16]), rows_of(data[16:]), strict=False)]
    source = f"ten 2 msx\n{art('SPRITE', rows if large else rows_of(data))}\nSCREEN 1, {2 * large}\n"
    source += "FOR twice = 1 TO 2 : SPRITE$(0) = shape : NEXT"
    assert bytes(run(write("game.ten", source), "msx").vpeek(0x3800, len(data))) == data


@pytest.mark.parametrize("machine", models.NAMES)
@pytest.mark.parametrize("data", [ARROW_BYTES + bytes(56), ARROW_BYTES + b"\xff" * 120, bytes(64)])
def test_a_run_of_one_byte_at_the_end_costs_next_to_nothing(write, packed, machine, data):
    definition = art("CHARACTERS", rows_of(data))
    assert poked(write, machine, definition, len(data)) == data
    assert len(packed(machine, f"{definition}\nPOKE {PLACES[machine]}, shape").stored) < 90


def test_art_is_shorter_than_its_data(packed):
    assert packed("msx", art("SPRITE", rows_of(b"<~fZZf~\0")) + "\nSPRITE$(0) = shape").lines[0].text == (
        b'SPRITE$(0)="<~fZZf~'
    )
    ship = art("SPRITE", [row * 3 for row in (ARROW * 3)[:21]])
    loop = "FOR i = 0 TO 62 : READ a : POKE 832 + i, a : NEXT : DATA shape"
    as_string, as_data = (packed("c64", f"{ship}\n{use}").stored for use in ("POKE 832, shape", loop))
    assert len(as_string) < 0.6 * len(as_data)


def test_c64_sprites_lie_64_bytes_apart_and_can_have_three_colours(write):
    rows = ["123." * 3 + "3" * 12] * 21
    assert poked(write, "c64", art("SPRITE", rows), 127) == b"\x6c" * 63 + b"\0" + b"\xff" * 63


def test_characters_are_in_reading_order(write):
    rows = [row + "#......." for row in ARROW]
    assert poked(write, "vic20", art("CHARACTERS", rows), 16) == ARROW_BYTES + b"\x80" * 8


def test_a_plus4_sprite_is_a_shape(write):
    source = f"ten 2 plus4\n{art('SPRITE', ARROW)}\nGRAPHIC 1, 1 : GSHAPE shape, 0, 0"
    assert bytes(run(write("game.ten", source), "plus4").peek(0x2000, 9)) == ARROW_BYTES + b"\0"


@pytest.mark.parametrize(("machine", "size"), [("plus4", 8), ("plus4", 72), ("msx", 40), ("msx", 64)])
def test_art_is_put_together_in_the_variable_that_it_is_given_to(write, machine, size):
    data = bytes(number * 37 % 23 for number in range(size))
    source = f"ten 2 {machine} PUR-80\n{art('CHARACTERS', rows_of(data))}\nship$ = shape\n"
    source += f"FOR i = 1 TO LEN(ship$) : POKE {PLACES[machine] - 1} + i, ASC(MID$(ship$, i)) : NEXT"
    path = write("game.ten", source)
    assert bytes(run(path, machine).peek(PLACES[machine], size)) == data
    assert sum(review(open_source(path)).lengths) < 2 * size + 130


def test_the_corners_of_a_png_show_its_background(write):
    picture = Image.new("RGB", (8, 8), "magenta")
    picture.paste("white", (1, 1, 7, 7))
    picture.save("block.png")
    assert poked(write, "msx", 'ART SPRITE shape FROM "block.png"', 8) == bytes([0, *[126] * 6, 0])


@pytest.mark.parametrize(("paper", "ink"), [((0, 0, 0, 0), (9, 9, 9, 255)), ("white", "black")])
def test_art_is_taken_from_a_png(write, paper, ink):
    picture = Image.new("RGBA", (8, 8), paper)
    for y, row in enumerate(ARROW):
        for x in (x for x, dot in enumerate(row) if dot == "#"):
            picture.paste(ink, (x, y, x + 1, y + 1))
    picture.save("arrow.png")
    assert poked(write, "msx", 'ART SPRITE shape FROM "arrow.png"', 8) == ARROW_BYTES


@pytest.mark.parametrize(
    ("machine", "rows", "message"),
    [
        ("msx", art("SPRITE", ARROW[:7]), "2:1: this art is 8 by 7 bits, and must be made of 16 by 16"),
        ("msx", art("SPRITE", [*ARROW[:7], "..#"]), "10:1: this row has 3 dots, and the first has 8"),
        ("msx", art("SPRITE", ["..1"]), "3:1: a row of art has only"),
        ("c64", art("CHARACTERS", ["1#.."] * 8), "has both"),
        ("vic20", art("SPRITE", ARROW), "has no sprites"),
        ("c64", "ART SPRITE shape\n....", "no END ART"),
        ("c64", "ART shape\n....\nEND ART", "should be ART SPRITE name"),
        ("c64", 'ART SPRITE shape FROM "game.ten"', "game.ten is not a PNG"),
        ("c64", art("CHARACTERS", ARROW * 40) + "\na$ = shape", "too long for a string"),
    ],
)
def test_a_mistake_in_art_is_named_once(write, machine, rows, message):
    with pytest.raises(LoadError, match=message) as caught:
        open_source(write("game.ten", f"ten 2 {machine}\n{rows}\nEND"))
    assert "\n" not in str(caught.value)

"""Each machine's character codes, to and from Unicode."""

from itertools import product

import pytest

from emu.machines.cbm import petscii as plus4
from emu.machines.msx import charset as msx

PRINTABLE_PETSCII = [*range(0x20, 0x80), *range(0xA0, 0x100)]


def test_every_code_has_a_glyph():
    assert len(msx.GLYPHS) == 256
    assert msx.GLYPHS[0] == msx.GLYPHS[255] == " "
    assert [len(set(glyphs)) for glyphs in plus4.GLYPHS] == [128, 128]


@pytest.mark.parametrize(
    ("text", "data"),
    [
        pytest.param('PRINT "a\\b"', b'PRINT "a\\b"', id="ASCII"),
        pytest.param("\0\t\r\n\x1b\x7f", b"\0\t\r\n\x1b\x7f", id="controls"),
        pytest.param("Çñ£█π■", b"\x80\xa4\x9c\xdb\xe3\xfe", id="upper half"),
        pytest.param("☺─🮯", b"\x01\x41\x01\x57\x01\x5f", id="pairs"),
        pytest.param("\x01☺\x01@\x01", b"\x01\x01\x41\x01\x40\x01", id="prefix with no graphic"),
        pytest.param("▮", b"\xff", id="cursor"),
    ],
)
def test_msx_text_and_codes(text, data):
    assert msx.encode(text) == data
    assert msx.decode(data) == text


@pytest.mark.parametrize(
    ("text", "data"),
    [("e\N{COMBINING ACUTE ACCENT}", b"\x82"), ("\N{OHM SIGN}", b"\xea"), ("μ", b"\xe6"), ("⌂", b"\x7f")],
)
def test_msx_other_spellings(text, data):
    assert msx.encode(text) == data


def test_msx_bytes_survive_a_round_trip_beside_any_neighbour():
    data = b"".join(map(bytes, product(range(256), repeat=2)))
    assert msx.encode(msx.decode(data)) == data


@pytest.mark.parametrize(
    ("encode", "text", "message"),
    [
        (msx.encode, "5 €", r"MSX has no character '€' \(U\+20AC\)"),
        (msx.encode, "10\xa0END", r"U\+00A0"),
        (plus4.encode_keys, "A{", r"Commodore has no character '\{' \(U\+007B\)"),
        (plus4.encode_keys, "ß", "'ß'"),
    ],
)
def test_a_missing_character_is_named(encode, text, message):
    with pytest.raises(ValueError, match=message):
        encode(text)


@pytest.mark.parametrize(
    ("petscii", "screen_code"),
    [(0x20, 0x20), (0x41, 0x01), (0x61, 0x41), (0xA0, 0x60), (0xC1, 0x41), (0xFE, 0x7E), (0xFF, 0x5E)],
)
def test_screen_codes(petscii, screen_code):
    assert plus4.screen_code(petscii) == screen_code


@pytest.mark.parametrize("control", [0x00, 0x1F, 0x80, 0x9F])
def test_a_control_has_no_screen_code(control):
    with pytest.raises(ValueError, match="control code"):
        plus4.screen_code(control)


def test_petscii_inverts_screen_code_and_ignores_reverse():
    for code in range(128):
        assert plus4.screen_code(plus4.petscii(code)) == code
        assert plus4.petscii(code | plus4.REVERSE) == plus4.petscii(code)


@pytest.mark.parametrize(
    ("text", "keys"),
    [
        pytest.param("Print 1\r", b"PRINT 1\r", id="either case"),
        pytest.param("£↑^←π", b"\x5c\x5e\x5e\x5f\xde", id="signs"),
        pytest.param("♠─┌●•", b"\xc1\xc0\xb0\xd1\xd1", id="graphics"),
        pytest.param("✓🮘", b"\xba\xdf", id="graphics of the lower-case set"),
        pytest.param("\x12\x93", b"\x12\x93", id="controls"),
    ],
)
def test_plus4_keys(text, keys):
    assert plus4.encode_keys(text) == keys


@pytest.mark.parametrize(("lower_case", "text"), [(False, "\x93A♠♠ππ\r"), (True, "\x93aAA🮖🮖\r")])
def test_plus4_text_depends_on_the_set(lower_case, text):
    assert plus4.decode(b"\x93\x41\x61\xc1\xde\xff\r", lower_case) == text


def test_plus4_text_typed_back_looks_the_same():
    for code in PRINTABLE_PETSCII:
        (key,) = plus4.encode_keys(plus4.decode(bytes([code]), lower_case=False))
        assert plus4.screen_code(key) == plus4.screen_code(code)

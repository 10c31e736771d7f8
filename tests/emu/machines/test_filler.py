import pytest

from emu import Computer


@pytest.mark.parametrize(
    ("machine", "start"),
    [("msx", "A=12288"), ("plus4", "POKE1177,62:A=36864"), ("c64", "A=45056"), ("vic20", "A=53248")],
)
def test_a_listing_can_read_the_rom_as_random_bytes(machine, start):
    computer = Computer(machine)
    computer.type(f"{start}:FORI=0TO99:S=S-(PEEK(A+I)>127):NEXT:PRINTS>30ANDS<70\n")
    assert computer.run_until_idle(10)
    assert "-1" in [row.strip() for row in computer.text().splitlines()]

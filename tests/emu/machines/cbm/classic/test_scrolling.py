import pytest

from tests.typing_at import running

WHITE, RED = 1, 2


@pytest.mark.parametrize(("name", "code", "colour"), [("c64", 1984, 56256), ("vic20", 8164, 38884)])
def test_endless_printing_is_mostly_seen_with_its_last_line_not_yet_blanked(name, code, colour):
    computer = running(name, '10 PRINTCHR$(28)"A"CHR$(5):GOTO10', seconds=2)
    seen = []
    for _ in range(100):
        computer.run(0.0137)
        seen.append((computer.peek(code)[0], computer.peek(colour)[0] & 15))
    assert set(seen) <= {(1, RED), (32, WHITE)}
    assert seen.count((1, RED)) > 70

import pytest

from emu.chips import ted


def start_timer(chip, timer, count, time=0):
    chip.write(timer, count & 0xFF, time)
    chip.write(timer + 1, count >> 8, time)


def read_timer(chip, timer, cycle):
    time = ted.PAL.time_of(cycle)
    return chip.read(timer, time) | chip.read(timer + 1, time) << 8


def test_unused_bits():
    chip = ted.Ted()
    assert bytes(chip.read(register, 0) for register in range(0x0A, 0x1A)).hex() == (
        "a000fc0000007c00c000078080808080"
    )


@pytest.mark.parametrize(("timer", "count"), [(ted.TIMER_1, 950), (ted.TIMER_2, 65486), (ted.TIMER_3, 65486)])
def test_only_timer_1_reloads(timer, count):
    chip = ted.Ted()
    start_timer(chip, timer, 1000)
    assert [read_timer(chip, timer, cycle) for cycle in (400, 1050)] == [600, count]


def test_the_low_byte_stops_a_timer():
    chip = ted.Ted()
    start_timer(chip, ted.TIMER_2, 0x1234)
    chip.write(ted.INTERRUPT_ENABLE, ted.TIMER_2_IRQ, 0)
    chip.write(ted.TIMER_2, 0x56, ted.PAL.time_of(0x100))
    assert read_timer(chip, ted.TIMER_2, 99_999) == 0x1156
    assert chip.next_interrupt(200_000) is None


@pytest.mark.parametrize(
    ("source", "first", "period"),
    [(ted.RASTER_IRQ, 300 * ted.PAL.frame_time / 312, ted.PAL.frame_time), (ted.TIMER_1_IRQ, 1127.7, 1127.7)],
)
def test_an_interrupt_comes_when_promised_and_stays_until_acknowledged(source, first, period):
    chip = ted.Ted()
    start_timer(chip, ted.TIMER_1, 1000)
    chip.write(ted.RASTER_COMPARE, 300 - 256, 0)
    chip.write(ted.INTERRUPT_ENABLE, source | ted.RASTER_COMPARE_HIGH, 0)
    time = 0
    for lap in range(5):
        time = chip.next_interrupt(time)
        assert time == pytest.approx(first + lap * period, abs=1.5)
        assert [chip.interrupt_pending(time + delay) for delay in (-1, 0, 500)] == [False, True, True]
        assert chip.read(ted.INTERRUPT_REQUEST, time) & (ted.IRQ | source) == ted.IRQ | source
        chip.write(ted.INTERRUPT_REQUEST, source, time)


def test_a_disabled_source_still_shows_its_request():
    chip = ted.Ted()
    assert chip.read(ted.INTERRUPT_REQUEST, 100_000) == 0x7F
    assert not chip.interrupt_pending(100_000)


def test_a_line_beyond_the_frame_never_comes():
    chip = ted.Ted(ntsc=True)
    chip.write(ted.RASTER_COMPARE, 300 - 256, 0)
    chip.write(ted.INTERRUPT_ENABLE, ted.RASTER_IRQ | ted.RASTER_COMPARE_HIGH, 0)
    assert chip.next_interrupt(0) is None


@pytest.mark.parametrize(
    ("ntsc", "line", "lines"),
    [(False, ted.PAL.frame_time / 312, 312), (True, ted.NTSC.frame_time / 262, 262)],
)
def test_the_raster_counter(ntsc, line, lines):
    chip, time = ted.Ted(ntsc), int((1000 * lines + 260.5) * line)
    assert (chip.read(ted.RASTER_HIGH, time), chip.read(ted.RASTER_LOW, time)) == (0xFF, 4)
    assert chip.read(ted.HORIZONTAL_POSITION, time) == pytest.approx(84, abs=6)


def test_the_flash_changes_every_16_frames():
    chip = ted.Ted()
    times = [int(frame * ted.PAL.frame_time) + 1 for frame in (15, 16, 31, 32)]
    assert [chip.flash_on(time) for time in times] == [False, True, True, False]
    assert [chip.read(ted.FLASH_COUNTER, time) >> 3 & 15 for time in times] == [15, 0, 15, 0]

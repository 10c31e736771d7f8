import pytest
from hypothesis import given
from hypothesis import strategies as st

from emu.chips import cia, cia_clock
from emu.chips.standard import SECOND, Standard

ONE_MEGAHERTZ = Standard(SECOND, 1, 63, 312)


def chip_with(*writes):
    chip = cia.Cia(ONE_MEGAHERTZ)
    for register, value in writes:
        chip.write(register, value, 0)
    return chip


def timer(register, latch):
    return (register, latch & 0xFF), (register + 1, latch >> 8)


@given(st.integers(0, 20), st.lists(st.integers(0, 60), max_size=5), st.sampled_from([0, cia.ONE_SHOT]))
def test_a_timer_jumps_to_where_single_steps_take_it(latch, jumps, mode):
    jumping, stepping = (cia.Timer(latch, latch, cia.START | mode) for _ in range(2))
    for steps in jumps:
        assert jumping.advance(steps) == sum(stepping.advance(1) for _ in range(steps))
        assert jumping == stepping


def test_timer_b_counts_the_underflows_of_timer_a_and_interrupts():
    chip = chip_with(
        *timer(cia.TIMER_A, 99),
        *timer(cia.TIMER_B, 4),
        (cia.INTERRUPT_CONTROL, cia.SET_BITS | cia.TIMER_B_IRQ),
        (cia.CONTROL_A, cia.START),
        (cia.CONTROL_B, cia.START | cia.COUNT_TIMER_A),
    )
    assert chip.next_interrupt(0) == 500
    assert (chip.read(cia.TIMER_A, 250), chip.read(cia.TIMER_B, 250)) == (49, 2)
    assert [chip.interrupt_pending(time) for time in (499, 500)] == [False, True]
    assert [chip.read(cia.INTERRUPT_CONTROL, 501) for _ in range(2)] == [0x83, 0]


def test_a_port_reads_low_where_it_or_the_outside_pulls():
    chip = chip_with((cia.DIRECTION_A, 0x0F), (cia.PORT_A, 0x05))
    assert chip.read(cia.PORT_A, 0, pulled_low=0x11) == 0xE4


def time_of_day(chip, time):
    return bytes(chip.read(cia.TIME_OF_DAY + register, time) for register in (3, 2, 1, 0)).hex(" ")


def setting(text):
    return zip(range(cia.TIME_OF_DAY + cia_clock.HOURS, 0, -1), bytes.fromhex(text), strict=False)


@pytest.mark.parametrize(
    ("control", "start", "seconds", "end"),
    [
        pytest.param(cia.MAINS_50_HZ, "09 59 58 00", 4, "10 00 02 00", id="carries"),
        pytest.param(cia.MAINS_50_HZ, "11 59 59 09", 1, "92 00 00 09", id="noon"),
        pytest.param(cia.MAINS_50_HZ, "91 00 00 00", 7200, "01 00 00 00", id="midnight"),
        pytest.param(0, "01 00 00 00", 6, "01 00 05 00", id="set for the wrong mains"),
    ],
)
def test_time_of_day(control, start, seconds, end):
    assert time_of_day(chip_with((cia.CONTROL_A, control), *setting(start)), seconds * SECOND) == end


def test_the_alarm_interrupts():
    chip = chip_with(
        (cia.CONTROL_A, cia.MAINS_50_HZ),
        *setting("01 00 00 00"),
        (cia.CONTROL_B, cia.SET_ALARM),
        *setting("01 01 30 00"),
        (cia.INTERRUPT_CONTROL, cia.SET_BITS | cia.ALARM_IRQ),
    )
    chip.read(cia.INTERRUPT_CONTROL, 0)  # it matched while it was half written
    assert chip.next_interrupt(0) == 90 * SECOND
    assert [chip.interrupt_pending(90 * SECOND + late) for late in (-1, 0)] == [False, True]

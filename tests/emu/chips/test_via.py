from hypothesis import given
from hypothesis import strategies as st

from emu.chips import via
from emu.chips.standard import SECOND, Standard


def running(control, latch):
    chip = via.Via(Standard(SECOND, 1, 71, 312))
    chip.write(via.AUXILIARY_CONTROL, control, 0)
    chip.write(via.INTERRUPT_ENABLE, via.SET_BITS | via.TIMER_1_IRQ, 0)
    chip.write(via.TIMER_1_LOW, latch, 0)
    chip.write(via.TIMER_1_HIGH, 0, 0)
    return chip


def test_timer_1_passes_through_ffff_before_it_reloads():
    chip = running(via.TIMER_1_FREE_RUNNING, 3)
    assert [chip.read(via.TIMER_1_LOW, time) for time in range(1, 8)] == [3, 2, 1, 0, 255, 3, 2]


def test_a_free_running_timer_interrupts_again_and_a_read_clears_the_flag():
    chip = running(via.TIMER_1_FREE_RUNNING, 98)
    assert chip.next_interrupt(0) == 100
    assert chip.read(via.INTERRUPT_FLAGS, 150) == via.IRQ | via.TIMER_1_IRQ
    chip.read(via.TIMER_1_LOW, 150)
    assert (chip.interrupt_pending(150), chip.next_interrupt(150)) == (False, 200)


def test_a_one_shot_interrupts_once():
    chip = running(0, 98)
    assert (chip.interrupt_pending(1000), chip.timeouts, chip.next_interrupt(1000)) == (True, 1, None)


@given(st.integers(0, 20), st.integers(0, 200), st.sampled_from([0, via.TIMER_1_FREE_RUNNING]))
def test_a_jump_ends_where_single_steps_do(latch, time, control):
    jumping, stepping = running(control, latch), running(control, latch)
    jumping.settle(time)
    for step in range(time + 1):
        stepping.settle(step)
    assert vars(jumping) == vars(stepping)


def test_only_the_inputs_of_port_b_can_be_pulled_low():
    chip = running(0, 0)
    chip.write(via.PORT_B, 0xFF, 0)
    chip.write(via.DIRECTION_B, 0x0F, 0)
    assert chip.read(via.PORT_B, 0, pulled_low=0x81) == 0x7F

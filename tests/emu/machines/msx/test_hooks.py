"""Hooks that go wrong. What the sound ones do is in the recorded cases."""

import pytest

from basic.msx import hooks, workarea
from emu import Computer
from emu.machines.msx.firmware import hooks as bios_hooks
from emu.machines.msx.firmware import workarea as bios_workarea

EVERY_HOOK = range(0xFDA4, 0xFFCA, 5)


def with_hook(address, code):
    computer = Computer("msx")
    computer.type("KEY OFF:CLEAR 200,&HD000\r10 PRINT 6*7\r")
    computer.run_until_idle(2)
    ram = computer._machine.ram
    ram[0xD000 : 0xD000 + len(code) // 2] = bytes.fromhex(code)
    ram[address : address + 3] = b"\xc3\x00\xd0"
    return computer


def test_each_hook_has_a_name():
    named = {value for name, value in vars(bios_hooks).items() if name.startswith("H_")}
    assert named | set(hooks.ADDRESSES.values()) == set(EVERY_HOOK)


def test_basic_and_the_firmware_agree_on_the_system_variables():
    ours, theirs = (
        {k: v for k, v in vars(each).items() if k.isupper()} for each in (workarea, bios_workarea)
    )
    assert {name: theirs.get(name, address) for name, address in ours.items()} == ours


@pytest.mark.parametrize(
    ("address", "code", "named"),
    [
        pytest.param(0xFF89, "76 18fd", "&HFF89", id="never-returns"),
        pytest.param(0xFF89, "c33412", "&H1234", id="no-such-routine"),
        pytest.param(0xFDA4, "c3a200", "&HFDA4", id="calls-itself"),
        pytest.param(0xFF07, "c33412", "&HFF07", id="at-the-prompt"),
    ],
)
def test_a_hook_that_cannot_be_run_is_named_and_removed(address, code, named):
    computer = with_hook(address, code.replace(" ", ""))
    computer.type("LIST\r")
    assert computer.run_until_idle(12)
    assert named in "".join(computer.text().split())
    computer.type("CLS:RUN\r")
    assert computer.run_until_idle(2)
    assert computer.text().split() == ["42", "Ok"]


@pytest.mark.parametrize("code", ["c35540", "c31f41", "f1c9", "c7"], ids=["error", "prompt", "skip", "reset"])
def test_no_way_out_of_a_hook_stops_time(code):
    for address in *EVERY_HOOK[:14], *EVERY_HOOK[59:77], 0xFFB1:  # those of the keys, the prompt and errors
        computer = with_hook(address, code)
        computer.press("up")
        computer.run(0.03)
        computer.release("up")
        computer.type("RUN\rX\r")
        start = computer.seconds
        computer.run(0.15)
        assert computer.seconds == pytest.approx(start + 0.15)

"""The entries for the keyboard, the editor, the joysticks, sound, the printer and the tape motor."""

from __future__ import annotations

from basic.core.tasks import Progress
from emu.machines.msx.firmware import costs, workarea
from emu.machines.msx.firmware.bios import Bios
from emu.machines.msx.firmware.entries.table import NoReturnError, Registers, entry
from emu.machines.msx.firmware.hooks import H_LPTS, H_QINL
from emu.machines.msx.firmware.workarea import BUF, VOICEN
from emu.machines.msx.hardware import board

_TOGGLE = 0x80  # for STMOTR


# The keyboard


@entry(0x003E)
def inifnk(bios: Bios, r: Registers) -> None:
    workarea.restore_function_keys(bios.ram)


@entry(0x009C)
def chsns(bios: Bios, r: Registers) -> None:
    r.answer(bios.keyboard.sense())
    bios.clock.now += costs.KEY_POLL


@entry(0x009F)
def chget(bios: Bios, r: Registers) -> Progress:
    key = bios.keyboard.wait_for_key()
    if key is None:
        return Progress.BLOCKED
    r.a = key
    return Progress.DONE


@entry(0x00B7)
def breakx(bios: Bios, r: Registers) -> None:
    r.set_flags(carry=bios.keyboard.break_is_down())


@entry(0x00BA)
@entry(0x00BD)  # CKCNTC
def iscntc(bios: Bios, r: Registers) -> Progress:
    bios.machine.catch_up()
    if bios.keyboard.check_stop():
        raise NoReturnError(bios.machine.basic.break_in)
    return Progress.BLOCKED if bios.keyboard.paused else Progress.DONE


@entry(0x0132)
def chgcap(bios: Bios, r: Registers) -> None:
    bios.board.set_output(board.CAPS_OFF, r.a != 0)


@entry(0x0141)
def snsmat(bios: Bios, r: Registers) -> None:
    bios.out(board.PPI_OUTPUTS, bios.board.outputs & ~board.KEY_ROW | r.a & board.KEY_ROW)
    r.a = bios.inp(board.PPI_KEYS)


@entry(0x0156)
def kilbuf(bios: Bios, r: Registers) -> None:
    bios.keyboard.empty_buffer()


# The editor


@entry(0x00AE)
def pinlin(bios: Bios, r: Registers) -> Progress:
    return _edit(bios, r, reply=False)


@entry(0x00B1)
def inlin(bios: Bios, r: Registers) -> Progress:
    return _edit(bios, r, reply=True)


@entry(0x00B4)
def qinlin(bios: Bios, r: Registers) -> Progress:
    if not bios.editor.editing:
        bios.hooks.call(H_QINL)
        bios.console.write(b"? ")
    return _edit(bios, r, reply=True)


def _edit(bios: Bios, r: Registers, reply: bool) -> Progress:
    if not bios.editor.editing:
        bios.editor.start(reply)
    if bios.editor.read_line() is None:
        return Progress.BLOCKED
    r.hl = BUF - 1
    r.set_flags(zero=bios.editor.abandoned, carry=bios.editor.abandoned)
    return Progress.DONE


# The joystick ports


@entry(0x00D5)
def gtstck(bios: Bios, r: Registers) -> None:
    r.a = bios.joysticks.stick(r.a)


@entry(0x00D8)
def gttrig(bios: Bios, r: Registers) -> None:
    r.answer(0xFF * bios.joysticks.trigger(r.a))


@entry(0x00DB)
def gtpad(bios: Bios, r: Registers) -> None:
    r.answer(bios.joysticks.pad(r.a))


@entry(0x00DE)
def gtpdl(bios: Bios, r: Registers) -> None:
    r.a = bios.joysticks.paddle(r.a)


# Sound


@entry(0x003B)
def initio(bios: Bios, r: Registers) -> None:
    bios.sound.initialise()


@entry(0x0090)
def gicini(bios: Bios, r: Registers) -> None:
    bios.sound.reset()


@entry(0x0093)
def wrtpsg(bios: Bios, r: Registers) -> None:
    bios.sound.write(r.a, r.de & 0xFF)


@entry(0x0096)
def rdpsg(bios: Bios, r: Registers) -> None:
    bios.out(board.PSG_ADDRESS, r.a)
    r.a = bios.inp(board.PSG_READ)


@entry(0x00C0)
def beep(bios: Bios, r: Registers) -> None:
    bios.sound.beep()


@entry(0x0135)
def chgsnd(bios: Bios, r: Registers) -> None:
    bios.board.set_output(board.CLICK, r.a != 0)


@entry(0x0099)
def strtms(bios: Bios, r: Registers) -> None:
    bios.music.start()


@entry(0x00F6)
def lftq(bios: Bios, r: Registers) -> None:
    bios.machine.catch_up()
    r.answer(bios.music.room(r.a))
    r.hl = r.a


@entry(0x00F9)
def putq(bios: Bios, r: Registers) -> None:
    bios.machine.catch_up()
    r.set_flags(zero=not bios.music.room(r.a))
    bios.music.put(r.a, bytes([r.de & 0xFF]))


@entry(0x0150)
def getvcp(bios: Bios, r: Registers) -> None:
    r.hl = bios.music.block(r.a) + 2


@entry(0x0153)
def getvc2(bios: Bios, r: Registers) -> None:
    r.hl = bios.music.block(bios.ram[VOICEN]) + (r.hl & 0xFF)


# The printer


@entry(0x00A5)
def lptout(bios: Bios, r: Registers) -> None:
    bios.printer.write(bytes([r.a]))
    r.set_flags(carry=False)


@entry(0x00A8)
def lptstt(bios: Bios, r: Registers) -> None:
    result = bios.hooks.call(H_LPTS)
    r.answer(result.a if result.skips else 0xFF)


# The tape


@entry(0x00F3)
def stmotr(bios: Bios, r: Registers) -> None:
    running = not bios.board.outputs & board.MOTOR_OFF
    bios.board.set_output(board.MOTOR_OFF, running if r.a & _TOGGLE else r.a == 0)


@entry(0x00E7)
@entry(0x00F0)  # TAPOOF
def tapiof(bios: Bios, r: Registers) -> None:
    bios.board.set_output(board.MOTOR_OFF, True)

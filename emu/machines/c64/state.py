"""What a snapshot of the C64 holds."""

from emu.machines.cbm.classic.state import CLASSIC_RECORDS, CLASSIC_STATE
from emu.machines.state import State, attributes, classes


def _cia(name: str) -> dict[str, str]:
    return {
        **attributes(name, f"hardware.{name}.", "registers timer_a timer_b settled"),
        **attributes(name, f"hardware.{name}.", "requests enabled edge_taken"),
        **attributes(f"{name}.clock", f"hardware.{name}.time_of_day.", "time alarm latched running pulses"),
    }


STATE = State(
    {
        **CLASSIC_STATE,
        **attributes("matrix", "hardware.matrix.", "keys lines joysticks"),
        **attributes("port", "hardware.banks.", "registers"),
        **attributes("vic2", "hardware.vic2.", "registers compared checked watched"),
        **attributes("sid", "hardware.sid.", "registers written_at bus bus_until"),
        **attributes("sid", "hardware.sid.", "oscillators envelopes envelopes_settled"),
        **_cia("cia_1"),
        **_cia("cia_2"),
        "video.colour_ram": "hardware.colour_ram",
        "video.notes": "hardware.video.raster.notes",
    },
    {
        **CLASSIC_RECORDS,
        **classes("emu.chips.cia", "Timer"),
        **classes("emu.chips.sid.chip", "Oscillator"),
        **classes("emu.chips.sid.envelope", "Envelope"),
    },
)

"""The sound device, in a process of its own: a deadlock there would stop every test."""

import os
import subprocess
import sys

from tests.places import ROOT

# With so long a switch interval, the device's thread is certain to be waiting for the GIL.
CLOSING_WHILE_BUSY = """
import sys, time
from emu.window.audio import Audio

audio = Audio()
assert audio.available
sys.setswitchinterval(60)
busy_until = time.monotonic() + 0.1
while time.monotonic() < busy_until:
    pass
audio.close()
print("available:", audio.available)
"""


def test_closing_does_not_hang_while_the_device_wants_samples():
    closed = subprocess.run(
        [sys.executable, "-c", CLOSING_WHILE_BUSY],
        cwd=ROOT,
        env=os.environ | {"SDL_AUDIODRIVER": "dummy"},
        capture_output=True,
        text=True,
        timeout=20,
        check=True,
    )
    assert closed.stdout == "available: False\n"

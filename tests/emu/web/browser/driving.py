"""What the browser's tests share: the desktop's picture of a run, and waiting for the page to show it."""

import time
import zlib

from playwright.sync_api import expect

from basic.core.clock import SECOND
from emu.control.session import Plan, Session
from emu.loading.source import read_source

PATIENCE = 180  # seconds
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}

# The Adler-32 of the red, green and blue at the centre of each of the machine's pixels.
CHECKSUM = """(canvas, [width, height]) => {
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  let low = 1, high = 0;
  for (let y = 0; y < height; y++) {
    const row = Math.floor((y + 0.5) * canvas.height / height) * canvas.width;
    for (let x = 0; x < width; x++) {
      const at = 4 * (row + Math.floor((x + 0.5) * canvas.width / width));
      for (let part = 0; part < 3; part++) {
        low = (low + data[at + part]) % 65521;
        high = (high + low) % 65521;
      }
    }
  }
  return high * 65536 + low;
}"""


class Desktop:
    """The same program, run here."""

    def __init__(self, program, machine=None):
        source = read_source("program", program.encode() if isinstance(program, str) else program, machine)
        self.session = Session(Plan(source.choice.machine, source, ram=source.choice.ram))

    def after(self, seconds, key=None, held=0.06):
        """The picture, so long after this key is let go."""
        if key:
            self.session.press(key)
            self.session.run(held)
            self.session.release(key)
        self.session.advance(self.session.machine.time + round(seconds * SECOND))
        return self.session.machine.picture()


def until(condition, what):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline, f"{what} never came"
        time.sleep(0.1)


def checksum(pixels):
    return zlib.adler32(pixels.tobytes())


def wait_for_picture(page, *pictures):
    """For any one of them."""
    wait_until_running(page)
    screen, size = page.locator("#screen"), pictures[0].codes.shape[::-1]
    wanted = {checksum(each.palette[each.codes]) for each in pictures}
    until(lambda: screen.evaluate(CHECKSUM, size) in wanted, "the desktop's picture")


def wait_until_running(page):
    expect(page.locator("#machine")).not_to_have_attribute("data-state", "loading")
    assert page.locator("#state").text_content() == ""


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def downloaded(page, control):
    """The name and the bytes of what a click on this downloads."""
    with page.expect_download() as download:
        control.click()
    return download.value.suggested_filename, download.value.path().read_bytes()

from itertools import count, pairwise

from playwright.sync_api import expect

from programs import shelf
from tests.emu.web.browser.driving import (
    PHONE,
    Desktop,
    button,
    downloaded,
    until,
    wait_for_picture,
    wait_until_running,
)
from tests.places import ROOT

SEED_2048 = ROOT / "tests/conformance/seeds/2048-rebuilt.prg"

# Each switch of the joystick, and the key Z, has a colour of its own. So no picture depends on timing.
COLOURS = """10 COLOR 15,1,1:SCREEN 1:KEY OFF
20 K$=INKEY$:S=STICK(1):IF S THEN COLOR ,S+1
30 IF STRIG(1) THEN COLOR ,12
40 IF K$="z" THEN COLOR ,13
50 IF K$="!" THEN COLOR ,14
60 GOTO 20"""

# Notes when each piece of sound is to start, and how long and loud it is.
EARS = """window.pieces = [];
const start = AudioBufferSourceNode.prototype.start;
AudioBufferSourceNode.prototype.start = function (when) {
  const { length, sampleRate } = this.buffer;
  const loudness = Math.max(...this.buffer.getChannelData(0));
  pieces.push({ at: Math.round(when * sampleRate), length, loudness });
  start.call(this, when);
};"""


def written(folder, text, name="game.bas"):
    (folder / name).write_text(text, encoding="utf-8")
    return folder / name


def test_2048_is_played_with_the_desktops_frames(publish, visit):
    page, desktop = visit(publish(SEED_2048)), Desktop(SEED_2048.read_bytes())
    page.get_by_label("Speed").select_option("4")
    wait_for_picture(page, before := desktop.after(10))
    page.locator("#keys").focus()
    for key in "left", "down", "right":
        page.keyboard.press(f"Arrow{key.title()}")
        wait_for_picture(page, picture := desktop.after(15, key))
    assert not picture.looks_like(before)

    button(page, "Restart").click()
    wait_for_picture(page, before)


def test_the_bundled_connect_4_is_played_with_the_desktops_frames(publish, visit):
    page, desktop = visit(publish("connect4")), Desktop(shelf()["connect4"].path.read_bytes())
    page.get_by_label("Speed").select_option("max")
    wait_for_picture(page, before := desktop.after(30))
    page.locator("#keys").focus()
    for key, name in ("ArrowRight", "right"), ("Space", "space"):
        page.keyboard.press(key)
        wait_for_picture(page, picture := desktop.after(30, name))
    assert not picture.looks_like(before)


def test_the_contests_connect_4_is_played_with_the_desktops_frames(publish, visit, shared):
    path = shared / "seeds/connect4-assembled.bas"
    page, desktop = visit(publish(path)), Desktop(path.read_bytes())
    page.get_by_label("Speed").select_option("max")
    wait_for_picture(page, desktop.after(10))
    page.locator("#keys").focus()
    page.keyboard.press("y")
    wait_for_picture(page, desktop.after(30, "y"))
    page.keyboard.down("ArrowRight")  # to the last column, since how far a tap goes depends on its length
    wait_for_picture(page, desktop.after(1, "right", held=2))
    page.keyboard.up("ArrowRight")

    # The MSX takes one of six columns, by the time of the move.
    moment, replies, waits = desktop.session.snapshot(), [], count(0, 0.1)
    while len(replies) < 6:
        desktop.session.go_back(moment)
        desktop.after(next(waits))
        if not any(map((reply := desktop.after(150, "down", held=0.5)).looks_like, replies)):
            replies.append(reply)
    page.keyboard.press("ArrowDown")
    wait_for_picture(page, *replies)


def test_a_phone_plays_by_touch(publish, visit, tmp_path):
    page, desktop = visit(publish(written(tmp_path, COLOURS)), **PHONE), Desktop(COLOURS, "msx")
    wait_for_picture(page, desktop.after(2))
    touch = page.context.new_cdp_session(page)

    def finger(kind, *points):
        points = [{"x": x, "y": y} for x, y in points]
        touch.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})

    box = page.locator("#stick").bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    finger("Start", (x + 60, y))
    wait_for_picture(page, desktop.after(1, "joy1-right"))
    finger("Move", (x, y - 300))  # a swipe, which would scroll any other page
    wait_for_picture(page, desktop.after(1, "joy1-up"))
    finger("End")
    button(page, "Fire").tap()
    wait_for_picture(page, desktop.after(1, "joy1-fire"))
    assert page.evaluate("[scrollY, visualViewport.scale, document.documentElement.scrollWidth]") == [
        0,
        1,
        360,
    ]

    expect(page.locator("#game-keys button")).to_have_text(["!", "Z"])
    page.locator("#game-keys [data-key=z]").tap()
    wait_for_picture(page, desktop.after(1, "z"))

    button(page, "Full keyboard").tap()
    for key in "shift", "1":
        page.locator(f"#keyboard [data-key='{key}']").tap()
    desktop.session.type("!")
    wait_for_picture(page, desktop.after(1))


def test_a_gamepad_pause_and_rewind(publish, visit, tmp_path):
    pad = "window.pad = { buttons: [], axes: [0, 0] }; navigator.getGamepads = () => [null, pad];"
    page, desktop = visit(publish(written(tmp_path, COLOURS)), pad), Desktop(COLOURS, "msx")
    wait_for_picture(page, first := desktop.after(2))
    page.evaluate("pad.axes = [-1, 0]")
    wait_for_picture(page, desktop.after(1, "joy1-left"))
    page.evaluate("pad.axes = [0, 0]")

    page.keyboard.press("F7")
    expect(page.locator("#badge")).to_have_text("Paused")
    page.keyboard.down("F6")
    expect(page.locator("#badge")).to_have_text("That is as far back as it goes")
    page.keyboard.up("F6")
    button(page, "Pause").click()
    wait_for_picture(page, first)


def test_sound_starts_at_the_first_key_joins_and_can_be_muted(publish, visit, tmp_path):
    tone = '10 SOUND 7,62:SOUND 0,200:SOUND 8,15\n20 IF INKEY$="z" THEN SCREEN 2\n30 GOTO 20'
    page, desktop = visit(publish(written(tmp_path, tone)), EARS), Desktop(tone, "msx")
    desktop.after(1)
    wait_until_running(page)
    page.keyboard.press("a")

    def gaps():
        pieces = pairwise(page.evaluate("pieces.filter((piece) => piece.loudness > 0.02)"))
        return [second["at"] - first["at"] - first["length"] for first, second in pieces]

    # A busy host leaves gaps, but no two pieces may overlap.
    until(lambda: gaps().count(0) >= 25, "sound")
    assert min(gaps()) == 0

    button(page, "Mute").click()
    heard = page.evaluate("pieces.length")
    page.keyboard.press("z")
    wait_for_picture(page, desktop.after(2, "z"))
    assert page.evaluate("pieces.length") == heard


def test_a_gallery_in_an_iframe_keeps_text_as_text_and_keeps_what_is_saved(publish, visit, tmp_path):
    markup = "<img src=x onerror=alert(1)></script>"
    saver = f'10 OPEN "SCORE.DAT" FOR OUTPUT AS 1:PRINT#1,"{markup}":CLOSE:SCREEN 2\n20 GOTO 20'
    written(tmp_path, saver, "saver.bas")
    written(tmp_path, markup, "saver-readme.txt")
    written(tmp_path, COLOURS, "colours.bas")
    address = publish(tmp_path)
    frame = f'<link rel="icon" href="data:,"><iframe src="{address}" width="640" height="480"></iframe>'
    (publish.root / "outer.html").write_text(frame)
    page = visit(address.partition("someone")[0] + "outer.html")
    inner = page.frame_locator("iframe")

    expect(inner.get_by_role("link").filter(has=inner.locator("img"))).to_have_count(2)
    inner.get_by_role("link", name="saver").click()
    expect(inner.locator(".instructions")).to_have_text(markup)
    expect(inner.locator(".listing")).to_contain_text(markup)
    picture = Desktop(saver.replace("10 OPEN", "10 SCREEN 2:REM"), "msx").after(3)
    wait_for_picture(inner, picture)
    name, data = downloaded(page, button(inner, "Download score.dat"))
    assert (name, data.rstrip(b"\r\n\x1a")) == ("score.dat", markup.encode())


def test_the_poster_shows_at_once_and_a_missing_file_is_said_plainly(publish, visit):
    address = publish("lander")
    for path in publish.root.glob(f"someone/{address.split('/')[-2].replace('%20', ' ')}/*/tenliner.zip"):
        path.unlink()
    page = visit(address)
    assert page.locator(".tube img").evaluate("(poster) => poster.naturalWidth") > 0
    expect(page.locator("#state")).to_contain_text("The machine could not be loaded")
    visit.faults[:] = [fault for fault in visit.faults if "404" not in fault]

import base64
import json
import re
import zlib
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

from PIL import Image
from playwright.sync_api import expect

from emu import loading, models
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

SAMPLES = Path(__file__).parents[1] / "samples"
STILL = "\n99 GOTO 99"  # so that no cursor blinks


def write(page, text):
    page.get_by_role("textbox", name="Program", exact=True).click()
    page.keyboard.press("Control+a")
    page.keyboard.insert_text(text)


def choose_file(page, control, name, data):
    with page.expect_file_chooser() as chooser:
        button(page, control).click()
    chooser.value.set_files({"name": name, "mimeType": "application/octet-stream", "buffer": data})


def expect_text(page, text):
    expect(page.locator(".cm-line")).to_have_text(text.split("\n"))


def test_an_edit_is_checked_and_runs_on_every_machine_as_on_the_desktop(playground, visit):
    page = visit(playground)
    write(page, text := '10 FORI=ATOB+3:PRINT"WEB";SQR(I):NEXT' + STILL)
    expect(page.locator(".cm-content .is-keyword")).to_have_text(["FOR", "TO", "PRINT", "NEXT", "GOTO"])
    for name in models.NAMES:
        page.get_by_label("Machine", exact=True).and_(page.locator("select")).select_option(name)
        page.keyboard.press("Control+Enter")
        wait_for_picture(page, picture := Desktop(text, name).after(2))

    _, png = downloaded(page, button(page, "Screenshot"))
    button(page, "Record GIF").click()
    _, gif = downloaded(page, page.get_by_role("button", name="Save GIF"))
    for data, scale in (png, 2), (gif, 1):
        assert (
            Image.open(BytesIO(data)).convert("RGB").tobytes()
            == picture.image(scale).convert("RGB").tobytes()
        )


def test_findings_lengths_help_and_a_run_time_error(playground, visit):
    page = visit(playground)
    write(page, '10 A$="🮖":A=1:B=SQR(A-2):PRINT B\n20 GOTO 77')
    expect(page.locator(".cm-lintRange-error")).to_contain_text("77")
    expect(page.locator("#findings")).to_contain_text("Line 20: there is no line 77")
    expect(page.locator("#room")).to_have_text("Line 20: 9 used, 71 left")
    page.locator(".cm-content .is-function").hover()
    expect(page.locator(".help")).to_contain_text("SQR(")
    page.keyboard.press("Control+Enter")
    expect(page.locator(".failure-note")).to_contain_text("Illegal function call")
    assert page.locator(".failed").all_text_contents() == ["B=SQR(A-2)"]

    write(page, "")
    button(page, "Characters").click()
    page.get_by_role("button", name="Black heart suit").click()
    expect_text(page, "♥")

    write(page, (ROOT / "tests/samples/1-plus4.ten").read_text(encoding="utf-8"))
    expect(page.locator("#packed li").first).to_be_visible()
    expect(page.locator("#model")).to_have_value("plus4")


def test_a_link_opens_in_a_new_profile_and_overwrites_nothing(playground, visit):
    author = visit(playground)
    write(author, shared := '10 PRINT"♥ FROM A LINK"' + STILL)
    button(author, "Share").click()
    link = author.get_by_label("Link", exact=True).input_value()
    author.close()

    reader = visit(link)
    wait_for_picture(reader, Desktop(shared, "msx").after(2))
    write(reader, own := "10 REM MY OWN")
    reader.goto("about:blank")
    reader.goto(link)
    expect_text(reader, shared)
    button(reader, "Examples").click()
    reader.get_by_role("button", name="Bricks").click()
    expect_text(reader, shelf()["bricks"].path.read_text(encoding="utf-8"))
    button(reader, "My programs").click()
    reader.get_by_role("button", name=re.compile("^Hello MSX")).click()
    expect_text(reader, own)
    reader.reload()
    expect_text(reader, own)

    huge = base64.urlsafe_b64encode(zlib.compress(bytes(50 << 20))).decode().rstrip("=")
    for fragment, said in (
        (link[:-9], "damaged"),
        (f"#v1={huge}", "at most 256 KB"),
        ("#v99=A", "later version"),
    ):
        reader.evaluate("(fragment) => { location.hash = fragment }", fragment.partition("#")[2])
        expect(reader.get_by_role("alert").last).to_contain_text(said)
        expect_text(reader, own)


def test_links_and_work_of_format_1_still_open(playground, visit):
    sample = json.loads((SAMPLES / "1-work.json").read_bytes())
    page = visit(playground + "tenliner-site.json")
    page.evaluate(
        """async ({ localStorage: items, disks }) => {
          for (const [key, value] of Object.entries(items)) localStorage.setItem(key, JSON.stringify(value));
          const opening = indexedDB.open("tenliner", 1);
          opening.onupgradeneeded = () => {
            const store = opening.result.createObjectStore("disks");
            for (const [key, { files }] of Object.entries(disks)) {
              const bytes = files.map(({ name, data }) => ({ name, data: Uint8Array.from(data) }));
              store.put({ image: null, files: bytes }, key);
            }
          };
          await new Promise((resolve) => { opening.onsuccess = resolve });
        }""",
        sample,
    )
    visit.faults.clear()  # that page has no icon
    page.goto(playground)
    expect(page.get_by_label("The program's name")).to_have_value("Kept")
    button(page, "Run Ctrl+Enter").click()
    wait_for_picture(page, Desktop('10 PRINT"KEPT"' + STILL, "msx").after(2))

    page.goto(playground + (SAMPLES / "1-link.txt").read_text().strip())
    expect_text(page, '10 print"{clr}π ="π\n20 goto20')
    settings = [
        page.locator(f"#{name}").input_value() for name in ("name", "model", "ram", "video", "category")
    ]
    assert settings == ["Sample ✓", "plus4", "16", "ntsc", "PUR-120"]


def test_files_are_opened_saved_by_basic_and_downloaded(playground, visit):
    with ZipFile(packed := BytesIO(), "w") as archive:
        archive.writestr("first/one.bas", "10 SCREEN 1:PRINT 1")
        disk = loading.write("msx", loading.read("", b"10 PRINT 2", "msx").stored, "two.dsk").data
        archive.writestr("second/two.dsk", disk)
    page = visit(playground)
    choose_file(page, "Open", "noise.prg", bytes(range(256)))
    expect(page.get_by_role("alert")).to_contain_text("noise.prg cannot be used")
    choose_file(page, "Open", "both.zip", packed.getvalue())
    button(page, "second/two.dsk").click()
    expect_text(page, "10 PRINT 2\n")
    expect(page.locator("#image")).to_have_text("two.dsk is in the drive.")

    button(page, "Download").click()
    name, tape = downloaded(page, page.get_by_role("button", name=".cas"))
    assert loading.read(name, tape).text() == "10 PRINT 2\n"

    wait_for_picture(page, Desktop("10 PRINT 2", "msx").after(2))
    page.locator("#keys").click()
    page.keyboard.type('20 print 3\nsave"new.bas"\n')
    expect(page.locator("#files")).to_contain_text("new.bas")
    page.reload()
    assert (
        loading.read(*downloaded(page, button(page, "Download new.bas"))).text() == "10 PRINT 2\n20 PRINT 3\n"
    )


def test_by_keyboard_alone_a_runaway_program_is_replaced_by_a_source_for_another_machine(playground, visit):
    page = visit(playground)
    wait_until_running(page)

    def tab_to(control, key="Tab"):
        until(lambda: page.keyboard.press(key) or control.evaluate("(it) => it.matches(':focus')"), "focus")

    def run(text, keys):
        tab_to(page.get_by_role("textbox", name="Program", exact=True), "Shift+Tab")
        page.keyboard.press("Control+a")
        page.keyboard.insert_text(text)
        page.keyboard.press(keys)

    tab_to(page.get_by_label("Speed"))
    page.keyboard.press("End")
    expect(page.get_by_label("Speed")).to_have_value("max")
    runaway = "10 SCREEN 2:DEFUSR=&HC000:POKE&HC000,&HF3:POKE&HC001,&H18:POKE&HC002,&HFE:A=USR(0)"  # DI, JR $
    run(runaway, "Control+Shift+Enter")
    wait_for_picture(page, Desktop(runaway, "msx").after(2))
    expect(page.locator("#keys")).to_be_focused()

    run(source := 'ten 2 vic20 PUR-80\nPRINT "NEXT"\nagain:\nGOTO again', "Control+Enter")
    wait_for_picture(page, Desktop(source).after(2))
    tab_to(button(page, "Share"))
    page.keyboard.press("Enter")
    expect(page.get_by_label("Link", exact=True)).to_be_focused()


def test_a_phone_sees_what_is_dropped_and_oversized_files_are_refused(playground, visit):
    page = visit(playground, **PHONE)
    text = '10 SCREEN 2:K$=INKEY$:IF K$="q" THEN END' + STILL
    dropped = page.evaluate_handle(
        """(text) => {
          const dropped = new DataTransfer();
          dropped.items.add(new File([text], "<b>bold.bas"));
          return dropped;
        }""",
        text,
    )
    page.dispatch_event(".cm-content", "drop", {"dataTransfer": dropped})
    wait_for_picture(page, Desktop(text).after(2))
    expect(page.get_by_label("The program's name")).to_have_value("<b>bold")
    expect(page.locator("#game-keys button")).to_have_text(["Q"])
    expect(page.locator("#screen")).to_be_in_viewport(ratio=0.99)

    for control, said in ("Open", "larger than 2 MB"), ("Add a file", "the limit is 1 MB"):
        choose_file(page, control, "large.bas", bytes(3 << 20))
        expect(page.get_by_role("alert").last).to_contain_text(said)
        button(page, "Dismiss").click()
    expect_text(page, text)

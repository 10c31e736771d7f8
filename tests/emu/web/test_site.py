"""`tenliner share` and `tenliner web`, with a stand-in for the runtime."""

import json
import re
import socket
from html.parser import HTMLParser
from zipfile import ZipFile

import pytest

from emu import loading
from emu.authoring.analysis import Analysis
from emu.cli import main
from emu.web import runtime
from emu.web.server import Server
from programs import shelf
from tests.emu.loading.test_opening import msx_disk

RUNTIME = dict.fromkeys(
    ["player.js", "playground.js", "style.css", "logo.svg", "licences.txt", "a.zip"], b"x"
)
MARKUP = "<b onclick=x>&amp;</script>$title"


@pytest.fixture(autouse=True)
def stand_in(monkeypatch, tmp_path):
    monkeypatch.setattr(runtime, "files", lambda _: RUNTIME)
    monkeypatch.chdir(tmp_path)


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.addresses, self.text = [], [], ""
        self.feed(html.decode())
        data = re.search(rb'type="application/json">(.*?)</script>', html)
        self.data = data and json.loads(data[1])

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.addresses += [value for name, value in attributes if name in ("src", "href") and value[0] != "#"]

    def handle_data(self, data):
        self.text += data


def shared(folder, *arguments, page="index.html"):
    assert main(["share", *arguments, "out"]) == 0
    path = folder / "out" / page
    found = Page(path.read_bytes())
    assert all((path.parent / address).is_file() for address in found.addresses)
    return found


def test_the_playground_has_the_bundled_programs_as_examples(tmp_path):
    examples = shared(tmp_path).data["examples"]
    assert [each["name"] for each in examples] == [each.title for each in shelf().values()]
    assert all((tmp_path / "out" / each["picture"]).is_file() for each in examples)


def test_a_games_page_has_its_title_instructions_and_listing(tmp_path):
    page, lander = shared(tmp_path, "lander"), shelf()["lander"]
    first_line = lander.path.read_text(encoding="utf-8").partition("\n")[0]
    for text in lander.title, lander.description, lander.controls:
        assert text in page.text
    assert f"{first_line}{Analysis(first_line, 'msx').lines[0].length}" in page.text
    assert (tmp_path / "out/poster.png").read_bytes() == lander.picture.read_bytes()


def test_a_listing_and_its_notes_stay_text(tmp_path):
    (tmp_path / "game.bas").write_text(f'10 SCREEN 0:PRINT "{MARKUP}"')
    (tmp_path / "README.txt").write_text(f"Title: {MARKUP}\n\n{MARKUP}")
    page = shared(tmp_path, "game.bas")
    assert page.text.count(MARKUP) >= 3
    assert "b" not in page.tags
    assert page.tags.count("script") == 2


def test_only_the_files_that_a_program_names_are_published(tmp_path, capsys):
    files = {"game.bas": '10 SCREEN 0:RUN"part2.bas"', "part2.bas": '10 BLOAD"art.sc2",S', "art.sc2": "art"}
    for name, text in (files | {"diary.txt": "private"}).items():
        (tmp_path / name).write_text(text)
    game = shared(tmp_path, "game.bas").data["game"]
    assert [file["name"] for file in game["disk"]] == ["art.sc2", "part2.bas"]
    assert len(list((tmp_path / "out/files").iterdir())) == 3
    assert "art.sc2, part2.bas" in capsys.readouterr().err


def test_an_image_that_starts_with_a_loader_shows_its_game(tmp_path):
    game = '10 K$=INKEY$:IF K$="Q" THEN END\r\n20 GOTO 10\r\n'
    (tmp_path / "a.dsk").write_bytes(msx_disk({"AUTOEXEC.BAS": b'1 RUN"G.BAS"', "G.BAS": game.encode()}))
    page = shared(tmp_path, "a.dsk")
    assert "2 lines" in page.text
    assert [cap["legend"] for cap in page.data["game"]["keys"]] == ["Q"]


def test_keys_that_are_hidden_in_a_sum_are_found_by_trying_them(tmp_path):
    title = '10 SCREEN 0:PRINT"PRESS SPACE":FOR I=0 TO 1:I=-(INKEY$=" "):NEXT'
    (tmp_path / "game.bas").write_text(
        f"{title}\n20 C=ASC(INPUT$(1))-107:IF ABS(C)=1 THEN PRINT C\n30 GOTO 20"
    )
    assert [cap["legend"] for cap in shared(tmp_path, "game.bas").data["game"]["keys"]] == ["J", "L", "SPACE"]


def test_the_choice_of_machine_reaches_the_page(tmp_path):
    (tmp_path / "game.bas").write_text("10 print 1")
    game = shared(tmp_path, "game.bas", "--machine", "c16", "--ntsc").data["game"]
    assert (game["machine"], game["ram"], game["ntsc"]) == ("plus4", 16, True)


def test_a_gallery_has_a_page_for_each_program_and_one_bad_file_spoils_nothing(tmp_path, capsys):
    with ZipFile(tmp_path / "contest.zip", "w") as archive:
        archive.writestr("a/Über.bas", "10 SCREEN 0:PRINT 1")
        archive.writestr("a/readme.txt", "Press nothing.")
        archive.writestr("b/uber.bas", "10 scnclr:print 2")
        archive.writestr("c/bad.prg", bytes(range(200)))
    gallery = shared(tmp_path, "contest.zip")
    pages = [address for address in gallery.addresses if address.endswith(".html")]
    assert len(set(pages)) == 2
    assert "Left out" in capsys.readouterr().err
    assert "Press nothing." in shared(tmp_path, "contest.zip", page=pages[0]).text


def test_a_large_gallery_keeps_its_order_and_says_how_far_it_is(tmp_path, capsys):
    (folder := tmp_path / "contest").mkdir()
    for number in range(1, 7):
        (folder / f"game{number}.bas").write_text("10 KEY OFF" if number != 3 else "")
    (folder / "game5.txt").write_text("Café", "cp1252")
    pages = [address for address in shared(tmp_path, "contest").addresses if address.endswith(".html")]
    assert pages == [f"play-game{number}/index.html" for number in (1, 2, 4, 5, 6)]
    said = capsys.readouterr().err
    assert "3 of 6: game3\n  Left out." in said
    assert "5 of 6: game5\n  game5.txt is not UTF-8" in said


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["share", "missing.bas", "out"], "missing.bas"),
        (["share", "lander", "--ram", "16", "out"], "16 KB"),
        (["share", "game.bas"], "left as it is"),
        (["web", "missing.bas", "--no-open"], "missing.bas"),
    ],
)
def test_refusals(tmp_path, capsys, arguments, said):
    (tmp_path / "game.bas").write_text("10 END")
    assert main(arguments) == 2
    assert said in capsys.readouterr().err
    assert [path.name for path in tmp_path.iterdir()] == ["game.bas"]


def test_web_serves_the_playground_with_the_file_and_its_disk(tmp_path, monkeypatch, capsys):
    served = []
    monkeypatch.setattr(Server, "serve_forever", lambda server: served.append(server))
    image = loading.write("plus4", loading.read("", b"10 scnclr", "plus4").stored, "game.d64").data
    (tmp_path / "game.d64").write_bytes(image)
    assert main(["web", "game.d64", "--machine", "plus4", "--port", "0", "--no-open"]) == 0
    (server,) = served
    given = Page(server.site["index.html"]).data["given"]
    assert given["source"]["text"] == "10 scnclr\n"
    assert server.site[given["image"]["address"]] == image
    assert server.url in capsys.readouterr().out


def test_web_names_a_port_that_is_taken(capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert main(["web", "--port", str(port), "--no-open"]) == 2
    assert f"Port {port} cannot be used" in capsys.readouterr().err

import json
from zipfile import ZipFile

import pytest

from emu.loading import LoadError
from emu.web import output

FIRST = {"index.html": b"first", "old/deep/a.js": b"a", ".nojekyll": b""}
SECOND = {"index.html": b"second", "new/b.js": b"b"}


def contents(folder):
    found = {path.relative_to(folder).as_posix(): path for path in folder.rglob("*")}
    return {
        name: path.is_file() and path.read_bytes() for name, path in found.items() if name != output.MANIFEST
    }


def test_a_site_is_replaced_and_the_users_own_files_in_it_stay(tmp_path):
    output.write(FIRST, tmp_path)
    (tmp_path / "CNAME").write_bytes(b"mine")
    output.write(SECOND, tmp_path)
    assert contents(tmp_path) == SECOND | {"CNAME": b"mine", "new": False}


def test_a_zip_has_its_index_at_the_top_and_is_replaced(tmp_path):
    for site in FIRST, SECOND:
        output.write(site, tmp_path / "site.ZIP")
    with ZipFile(tmp_path / "site.ZIP") as archive:
        assert {name: archive.read(name) for name in archive.namelist() if name != output.MANIFEST} == SECOND


def test_a_manifest_of_version_1_is_known(tmp_path):
    (tmp_path / output.MANIFEST).write_text('{"version": 1, "files": ["index.html"]}')
    assert output.check(tmp_path) == {"index.html"}


@pytest.mark.parametrize(
    "manifest",
    [None, "", "[]", '{"version": 2, "files": []}', '{"version": 1, "files": [1]}']
    + [json.dumps({"version": 1, "files": [name]}) for name in ("../outside", "/outside", "a/../../outside")],
)
def test_any_other_folder_is_left_as_it_is(tmp_path, manifest):
    (out := tmp_path / "out").mkdir()
    for path in out / "index.html", tmp_path / "outside":
        path.write_bytes(b"mine")
    if manifest is not None:
        (out / output.MANIFEST).write_text(manifest)
    before = contents(tmp_path)
    with pytest.raises(LoadError, match="left as it is"):
        output.write(FIRST, out)
    assert contents(tmp_path) == before


@pytest.mark.parametrize("name", ["game.bas", "games.zip"])
def test_any_other_file_is_left_as_it_is(tmp_path, name):
    (tmp_path / name).write_bytes(b"mine")
    with pytest.raises(LoadError, match="left as it is"):
        output.write(FIRST, tmp_path / name)
    assert contents(tmp_path) == {name: b"mine"}


def test_a_zip_that_has_been_added_to_is_left_as_it_is(tmp_path):
    output.write(FIRST, out := tmp_path / "site.zip")
    with ZipFile(out, "a") as archive:
        archive.writestr("cover.png", b"mine")
    with pytest.raises(LoadError, match="left as it is"):
        output.write(SECOND, out)


def test_a_file_of_the_users_is_not_written_over_nor_a_link_followed(tmp_path):
    output.write(FIRST, out := tmp_path / "out")
    (out / "new").mkdir()
    (out / "new/b.js").write_bytes(b"mine")
    with pytest.raises(LoadError, match=r"new/b\.js"):
        output.write(SECOND, out)
    (out / "index.html").unlink()
    (out / "index.html").symlink_to(tmp_path / "elsewhere")
    with pytest.raises(LoadError, match=r"index\.html"):
        output.write(FIRST, out)
    assert not (tmp_path / "elsewhere").exists()

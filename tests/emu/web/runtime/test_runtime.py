import json
import re
import tomllib

import pytest
from packaging.requirements import Requirement

from emu.loading import LoadError
from emu.web import runtime
from emu.web.runtime import cache, packages
from tests.places import ROOT


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "user_cache_path", lambda _: tmp_path)


def test_a_step_is_done_again_only_when_its_input_changes(tmp_path):
    made, source = [], tmp_path / "input"
    for text in "one", "one", "two":
        source.write_text(text)
        cache.kept("step", [source], made.append)
    assert len(made) == 2


def test_a_step_that_fails_leaves_nothing(tmp_path):
    def fail(out):
        (out / "half").touch()
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        cache.kept("step", [], fail)
    assert not list((tmp_path / "web").iterdir())


def test_without_node_it_says_so_in_one_sentence(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(LoadError, match=r"^Making a site needs Node\.js[^.\n]*\.$"):
        runtime.files(print)


def test_the_lock_file_pins_every_package_and_names_no_registry():
    locked = json.loads((packages.PAGE / "package-lock.json").read_bytes())["packages"]
    assert all("integrity" in entry and "resolved" not in entry for name, entry in locked.items() if name)


def test_the_browser_gets_versions_that_the_project_allows():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    allowed = {each.name: each.specifier for each in map(Requirement, project["dependencies"])}
    pinned = re.findall(r"(?m)^([\w-]+)==(\S+) --hash=", packages.REQUIREMENTS.read_text())
    assert pinned
    assert all(allowed[name].contains(version, prereleases=True) for name, version in pinned)

"""The manual's commands and examples do what it says."""

import doctest
import os
import re
import subprocess
import sys

import pytest

from emu import computer, models
from emu.cli import parser_for
from tests.places import ROOT

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def test_the_api_examples():
    for result in (
        doctest.testfile(str(ROOT / "docs/api.md"), module_relative=False),
        doctest.testmod(computer),
    ):
        assert result.attempted
        assert not result.failed


@pytest.mark.skipif(os.name != "posix", reason="the examples are for a POSIX shell")
def test_the_command_examples(tmp_path):
    page = (ROOT / "docs/command.md").read_text(encoding="utf-8")
    examples = re.findall(r"^\$ (.*)\n((?:[^$`].*\n)*)", page, re.MULTILINE)
    assert examples
    for command, printed in examples:
        script = f'tenliner() {{ "{sys.executable}" -m emu "$@"; }}; {command}'
        done = subprocess.run(
            ["sh", "-c", script],
            cwd=tmp_path,
            env=os.environ | {"PYTHONPATH": str(ROOT)},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            check=True,
        )
        assert not printed or done.stdout.rstrip() == printed.rstrip()
        assert all((tmp_path / name).stat().st_size for name in re.findall(r"\w+\.(?:png|gif)", command))


def test_every_option_for_running_is_described():
    options = set(vars(parser_for("run").parse_args([]))) - {"main", "file", "version"}
    page = (ROOT / "docs/command.md").read_text(encoding="utf-8")
    assert [option for option in options if f"`--{option.replace('_', '-')}" not in page] == []


@pytest.mark.parametrize("model", models.everything(), ids=lambda model: model.name)
def test_the_key_names_exist(model):
    page = (ROOT / "docs/api.md").read_text(encoding="utf-8")
    rows = re.findall(rf"^\| (?:all|[\w ,]*{model.short_title}[\w ,-]*) \|(.*)", page, re.MULTILINE)
    assert len(rows) == 2
    assert {*re.findall(r"`(\S+?)`", "".join(rows))} < model.keys().names


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"`.*?`", "", page.read_text(encoding="utf-8"))
    for target, anchor in re.findall(r"\]\((?!http)([^)#\s]*)#?([^)\s]*)\)", prose):
        path = page.parent / target if target else page
        assert path.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings]

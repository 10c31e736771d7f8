import json
import os
import re
import shutil
import subprocess
import sys

import pytest

from tests.editor import editor
from tests.places import ROOT

SOURCE = "ten 2 c64 PUR-80\nagain:\n    score += 1\n    GOTO agian\n"


@pytest.fixture(scope="module")
def client():
    with editor() as client:
        yield client


def extent(found):
    start, end = found["range"]["start"], found["range"]["end"]
    return start["line"], start["character"], end["character"]


def test_findings_follow_the_text(client, tmp_path):
    assert client.write(tmp_path / "new.ten", "")[0]["message"].startswith("a .ten source begins with")
    (found,) = client.write(tmp_path / "new.ten", SOURCE)
    assert (extent(found), found["severity"]) == ((3, 9, 14), 1)
    client.write(tmp_path / "new.ten", SOURCE.replace("agian", "again"))
    assert client.lengths() == ["line 0: 9/80"]


def test_columns_count_utf_16_units(client, tmp_path):
    (found,) = client.write(tmp_path / "c64.bas", '10 print"🭲🭲":poke53280,256')
    assert extent(found) == (0, 25, 28)
    assert "POKE" in client.at("hover", 0, 15)["contents"]["value"]
    colours = client.ask("textDocument/semanticTokens/full", textDocument={"uri": client.uri})["data"]
    assert colours[2::5][:4] == [2, 5, 6, 4]


def test_an_included_file_is_searched_renamed_and_checked(client, tmp_path):
    (tmp_path / "lib.ten").write_text("beep:\nPOKE 1, 300")
    (found,) = client.write(tmp_path / "main.ten", 'ten 2 c64\nGOSUB beep\nINCLUDE "lib.ten"')
    assert (extent(found)[0], found["message"][:12]) == (2, "lib.ten:2:9:")
    library = (tmp_path / "lib.ten").as_uri()
    assert client.at("definition", 1, 7)["uri"] == library
    assert len(client.at("references", 1, 7, context={"includeDeclaration": True})) == 2
    assert client.at("rename", 1, 7, newName="ping")["changes"].keys() == {client.uri, library}
    assert "begins with a letter" in client.at("rename", 1, 7, newName="1")["message"]


def test_a_position_past_the_end_is_no_error(client, tmp_path):
    client.write(tmp_path / "short.ten", SOURCE)
    assert client.at("hover", 99, 99) is None
    assert "score" in [item["label"] for item in client.at("completion", 99, 99)]


SESSION = """
local function wait(condition) assert(vim.wait(60000, condition, 20)) end
local function ask(method, params)
  params.textDocument = { uri = vim.uri_from_bufnr(0) }
  return select(2, next(vim.lsp.buf_request_sync(0, method, params, 60000))).result
end
local seen = {}
wait(function() return vim.diagnostic.get(0)[1] ~= nil end)
seen.finding = vim.diagnostic.get(0)[1].message
vim.api.nvim_buf_set_lines(0, 3, 4, true, { "    IF score < 9 THEN again" })
wait(function() return vim.diagnostic.get(0)[1] == nil end)
if vim.lsp.inlay_hint then
  wait(function() return vim.lsp.inlay_hint.get({ bufnr = 0 })[1] ~= nil end)
  seen.length = vim.lsp.inlay_hint.get({ bufnr = 0 })[1].inlay_hint.label
  wait(function() return (vim.lsp.semantic_tokens.get_at_pos(0, 3, 17) or {})[1] ~= nil end)
  assert(vim.lsp.semantic_tokens.get_at_pos(0, 3, 17)[1].type == "keyword")
else
  vim.cmd("doautocmd InsertLeave")
  wait(function() return vim.lsp.codelens.get(vim.fn.bufnr())[1] ~= nil end)
  seen.length = vim.lsp.codelens.get(vim.fn.bufnr())[1].command.title
end
seen.label = ask("textDocument/definition", { position = { line = 3, character = 23 } }).range.start.line
vim.api.nvim_win_set_cursor(0, { 3, 5 })
vim.lsp.buf.rename("points")
wait(function() return vim.fn.getline(4):find("points") ~= nil end)
seen.row = vim.fn.getline(3)
io.write(vim.json.encode(seen))
"""


def neovim_has(version):
    command = ["nvim", "--clean", "--headless", f"+if !has('nvim-{version}') | cquit | endif", "+quit"]
    return os.name == "posix" and shutil.which("nvim") and not subprocess.run(command, check=False).returncode


@pytest.mark.skipif(not neovim_has("0.7"), reason="it needs Neovim")
def test_neovim_works_as_the_manual_sets_it_up(tmp_path):
    page = (ROOT / "docs/editors.md").read_text(encoding="utf-8")
    newer, older = re.findall(r"```lua\n(.*?)```", page, re.DOTALL)
    (tmp_path / "init.lua").write_text(newer if neovim_has("0.10") else older)
    (tmp_path / "session.lua").write_text(SESSION)
    (tmp_path / "game.ten").write_text(SOURCE)
    (tmp_path / "tenliner").write_text(f'#!/bin/sh\nexec "{sys.executable}" -m emu "$@"\n')
    (tmp_path / "tenliner").chmod(0o755)
    own = {f"XDG_{name}_HOME": str(tmp_path) for name in ("STATE", "DATA", "CACHE")}
    environment = os.environ | own | {"PATH": f"{tmp_path}:{os.environ['PATH']}", "PYTHONPATH": str(ROOT)}
    command = ["nvim", "--headless", "-n", "-u", "init.lua", "game.ten", "+luafile session.lua", "+qall!"]
    done = subprocess.run(
        command, cwd=tmp_path, env=environment, capture_output=True, timeout=200, check=True
    )
    assert json.loads(done.stdout or repr(done.stderr)) == {
        "finding": "there is no label called agian: did you mean again?",
        "length": "line 0: 15/80",
        "label": 1,
        "row": "    points += 1",
    }

"""The site's HTML. Every value is escaped as it enters a template, unless it is `Html` already."""

from __future__ import annotations

import json
from collections.abc import Iterable
from html import escape
from io import BytesIO
from pathlib import Path
from string import Template
from typing import Any

from PIL import Image

from emu.authoring.review import counted
from emu.web.games import Game, Line

TEMPLATES = Path(__file__).with_name("page") / "templates"

# Nothing may come from another host, and no text may run as script. CodeMirror writes styles of its own.
POLICY = (
    "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; worker-src 'self'; connect-src 'self'; "
    "img-src 'self' data:; style-src 'self' 'unsafe-inline'; base-uri 'none'; form-action 'none'"
)


class Html(str):
    """Markup, as opposed to text."""


def player(game: Game, runtime: str, site: dict[str, Any], in_gallery: bool) -> bytes:
    body = _filled(
        "player",
        runtime=runtime,
        title=game.title,
        back=Html('<a href="../index.html" aria-label="All programs">← All</a>' * in_gallery),
        machine=_filled("machine", poster=Html('<img src="poster.png" alt="">'), aspect=_aspect(game.poster)),
        facts=_facts(game),
        instructions=_instructions(game),
        listing=_element("ol", "listing", *map(_line, game.lines)),
        site=_json(site),
    )
    return _page("player", game.title, game.summary, runtime, body)


def gallery(title: str, games: dict[str, Game], runtime: str) -> bytes:
    """`games` are by folder."""
    cards = [
        _filled(
            "card",
            address=f"{folder}/index.html",
            picture=f"{folder}/poster.png",
            title=game.title,
            facts=_facts(game),
            description=game.summary,
        )
        for folder, game in games.items()
    ]
    facts = f"{counted(len(games), 'program')} in BASIC, to play here in your browser."
    body = _filled("gallery", runtime=runtime, title=title, facts=facts, cards=_joined(cards, "\n"))
    return _page("gallery", title, facts, runtime, body)


def playground(runtime: str, site: dict[str, Any]) -> bytes:
    machine = _filled("machine", poster="", aspect="4 / 3")
    body = _filled("playground", runtime=runtime, machine=machine, site=_json(site))
    return _page("playground", "Tenliner", "Write, run and share BASIC for 8-bit computers.", runtime, body)


def _aspect(png: bytes) -> str:
    width, height = Image.open(BytesIO(png)).size
    return f"{width} / {height}"


def _facts(game: Game) -> Html:
    """Each is a piece of its own, so that no row ends in the middle of PUR-80."""
    return _joined((_element("span", "fact", fact) for fact in game.facts), " · ")


def _instructions(game: Game) -> Html:
    parts = [_element("p", "instructions", game.description)] if game.description else []
    if game.keys:
        parts += [Html("<h2>Keys</h2>"), _element("p", "instructions", game.keys)]
    return _joined(parts)


def _line(line: Line) -> Html:
    pieces = [_element("span", f"is-{kind}", text) if kind else text for text, kind in line.pieces]
    length = Html(f'<span class="length" title="{line.length:d} characters">{line.length:d}</span>')
    return _element("li", "", _element("code", "", *pieces), length)


def _page(kind: str, title: str, description: str, runtime: str, body: Html) -> bytes:
    values = {"kind": kind, "title": title, "description": description, "runtime": runtime, "body": body}
    return _filled("frame", policy=Html(POLICY), **values).encode(errors="replace")


def _filled(template: str, **values: str) -> Html:
    text = (TEMPLATES / f"{template}.html").read_text(encoding="utf-8")
    return Html(Template(text.rstrip()).substitute({name: _markup(value) for name, value in values.items()}))


def _element(tag: str, kind: str, *content: str) -> Html:
    attribute = f' class="{escape(kind)}"' if kind else ""
    return Html(f"<{tag}{attribute}>{_joined(content)}</{tag}>")


def _joined(parts: Iterable[str], between: str = "") -> Html:
    return Html(between.join(map(_markup, parts)))


def _markup(value: str) -> str:
    return value if isinstance(value, Html) else escape(value)


def _json(data: dict[str, Any]) -> Html:
    """With no `<`, nothing in it can end its script element."""
    return Html(json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"))

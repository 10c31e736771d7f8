"""A keyword's syntax and meaning, on each machine that has it."""

import re
import textwrap
from argparse import ArgumentParser, Namespace

from basic.authoring.findings import did_you_mean
from basic.authoring.keywords import Entry, Manual, format_manual, manual
from emu import models
from emu.cli.arguments import add_machine
from emu.cli.status import Status
from emu.media.errors import LoadError

WIDTH = 100


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("words", nargs="*", metavar="KEYWORD", help="without one, all are listed")
    add_machine(parser, "only this machine's")


def main(options: Namespace) -> int:
    chosen = [models.named(options.machine)] if options.machine else models.everything()
    manuals = {model.short_title: manual(model.dialect()) for model in chosen} | {".ten": format_manual()}
    keyword = " ".join(options.words).upper()
    texts = {
        title: _entries(each.about(keyword)) if keyword else _index(each) for title, each in manuals.items()
    }
    if not any(texts.values()):
        known = {name for each in manuals.values() for name in each.keywords}
        where = f" on the {chosen[0].short_title}" if options.machine else ""
        raise LoadError(f"There is no keyword {keyword}{where}{did_you_mean(keyword, known) or '.'}")
    titles = {text: [title for title in texts if texts[title] == text] for text in texts.values() if text}
    print("\n\n".join(f"{', '.join(same)}\n{text}" for text, same in titles.items()))
    return Status.DONE


def _entries(entries: list[Entry]) -> str:
    rows = []
    for entry in entries:
        rows += [f"  {form}" for form in entry.forms]
        rows.append(_wrapped(re.sub(r"`|\[([^]]*)\]\([\w.#-]+\.md\)", r"\1", entry.meaning), 6))
    return "\n".join(rows)


def _index(book: Manual) -> str:
    return _wrapped(" ".join(sorted(book.subjects)), 2)


def _wrapped(text: str, indent: int) -> str:
    return textwrap.fill(text, WIDTH, initial_indent=" " * indent, subsequent_indent=" " * indent)

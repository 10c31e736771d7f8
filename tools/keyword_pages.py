"""Write the manual's keyword pages from the dialects' help files.

Usage: python -m tools.keyword_pages
"""

from __future__ import annotations

from pathlib import Path

from basic.authoring.dialect import Dialect
from basic.authoring.keywords import manual
from emu import models

DOCS = Path(__file__).parent.parent / "docs"


def page(dialect: Dialect) -> str:
    sources = " and ".join(f"`basic/{name}`" for name in dialect.help_files)
    opening = (
        "Square brackets mark what can be left out. `x` and `y` are numbers, `n` is a whole number,\n"
        "`s$` is a string, and `v` is a variable or an array element.\n\n"
        "`tenliner help KEYWORD` prints the same entries.\n"
        f"`python -m tools.keyword_pages` makes this page from {sources}."
    )
    return "\n\n".join([f"# The keywords of {dialect.name}", opening, *manual(dialect).tables()]) + "\n"


def pages() -> dict[Path, str]:
    dialects = (model.dialect() for model in models.everything())
    return {DOCS / f"keywords-{each.name.lower().replace(' ', '-')}.md": page(each) for each in dialects}


if __name__ == "__main__":
    for path, text in pages().items():
        path.write_text(text, encoding="utf-8")
        print(path)

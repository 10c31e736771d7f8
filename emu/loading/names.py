"""What files' names say: which may be programs, which belong together, and which is the README."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from itertools import chain
from pathlib import PurePosixPath

from emu.loading import foreign
from emu.media.limits import MOST_MEMBERS

# Content says what a file is. Its name says only which to try first: a disk, because it has the program's
# data too, and a recording late, because it is slow to read.
SOURCE = ".ten"
IMAGES = (".dsk", ".d64", ".d81", ".cas", ".t64")
PROGRAMS = (*IMAGES, ".prg", ".p00", ".bas", ".asc", ".tok", ".tap", ".wav", SOURCE)
NOTES = (".txt", ".md", ".nfo", "")
MOST_NAMES = 8  # in a message
LONGEST_SHORT_NAME = 8
LONGEST_NUMBER = 9  # of digits, for sorting

_README = re.compile(r"readme|instruc|descri|manual|^info|liesmich|leeme|leia|anleitung", re.IGNORECASE)
_ANNOTATED = re.compile(r"comment|expla|expand|indent|annot|listing|source|code", re.IGNORECASE)
_LOADED = re.compile(
    r'''(?:load|run) *"([^"]{1,20})"|"([^"]{1,20})" *,8|"([^"]{1,16}\.bas)"''', re.IGNORECASE
)
_INCLUDED = re.compile(r'(?<![^\r\n])[ \t]*INCLUDE *"([^"\r\n]+)"', re.IGNORECASE)
_PARTS_OF_AN_ENTRY = {"src", "source", "sources", "listing", "bin", "build", "disk", "tape", "doc", "docs"}


@lru_cache(MOST_MEMBERS)
def extension(name: str) -> str:
    return PurePosixPath(name).suffix.lower()


@lru_cache(MOST_MEMBERS)
def key(name: str) -> str:
    """The same for the forms of one program."""
    return re.sub(r"[\W_]", "", PurePosixPath(name).stem.casefold())


def in_order(name: str) -> str:
    """A key that sorts 9 before 10."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(LONGEST_NUMBER), name.casefold())


def may_be_program(name: str) -> bool:
    return extension(name) in PROGRAMS or extension(name) in foreign.EXTENSIONS


def is_source(name: str) -> bool:
    return extension(name) == SOURCE


def answers_to(name: str, program: str) -> bool:
    """Whether `--program` may mean this file of a zip."""
    path = PurePosixPath(name.casefold())
    return program.casefold() in (str(path), path.name, path.stem, path.parent.name, path.parent.stem)


def is_readme(name: str) -> bool:
    return extension(name) in NOTES and bool(_README.search(key(name)))


def precedence(name: str) -> tuple[int, bool]:
    rank = PROGRAMS.index(extension(name)) if extension(name) in PROGRAMS else len(PROGRAMS)
    return rank, key(name) != "autoexec"


def folder_of(name: str) -> PurePosixPath:
    """The folder of the entry that a file belongs to."""
    folder = PurePosixPath(name).parent
    return folder.parent if _is_apart(name) else folder


def readme_for(forms: Collection[str], folder: Collection[str]) -> str | None:
    """Among a folder's files: notes that have the program's name, or else a README that has no other's."""
    own = {key(name) for name in forms} - {""}
    rivals = {key(name) for name in folder if may_be_program(name)} - own

    def subject(name: str) -> str:
        text = key(name)
        return max((each for each in own | rivals if len(each) > 2 and each in text), key=len, default="")

    readmes = [name for name in folder if is_readme(name)]
    named = (name for name in readmes if any(each in key(name) for each in own) and subject(name) in own)
    general = (name for name in sorted(readmes, key=len)[:MOST_NAMES] if not subject(name))
    notes = (
        name for name in folder if extension(name) in NOTES[:-1] and key(name) in own and name not in forms
    )
    return next(chain(named, general, notes), None)


def named_in(listing: str, others: Iterable[str]) -> list[str]:
    """The files that a listing's strings name, with or without a drive, options and the extension."""
    strings = re.findall(r'"([^"\n]*)"?', listing.casefold())
    wanted = {text.rpartition(":")[2].partition(",")[0].strip().lstrip("@") for text in strings} - {""}
    return [name for name in others if {name.casefold(), PurePosixPath(name.casefold()).stem} & wanted]


def loaded_by(program: bytes) -> set[str]:
    """The keys of the files that a program plainly loads, whether it is text or tokenised."""
    found = _LOADED.findall(program.decode("latin-1"))
    return {key("".join(ways).rpartition(":")[2]) for ways in found}


def included_by(source: str, text: bytes) -> set[str]:
    """The paths of the other files that a .ten includes."""
    folder = PurePosixPath(source).parent
    return {str(folder / name) for name in _INCLUDED.findall(text.decode(errors="replace"))} - {source}


def grouped(programs: Iterable[str]) -> list[list[str]]:
    """Paths, as the forms of each entry. The first of each is the one to run."""
    folders: dict[PurePosixPath, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for name in sorted(programs, key=precedence):
        folders[folder_of(name)][key(name)].append(name)
    for groups in folders.values():
        images = [each for each, forms in groups.items() if extension(forms[0]) in IMAGES]
        mains = {each for each, forms in groups.items() if may_be_program(forms[0])}
        for each in list(groups):
            if each in mains:
                is_its_source = len(mains) == 2 and is_source(groups[each][0]) and _is_apart(groups[each][0])
                is_form = len(images) == 1 and (is_its_source or _abbreviates(each, images[0]))
                owner = images[0] if is_form else each
            else:
                owner = _owner_of_text(each, mains)
            if owner != each:
                groups[owner] += groups.pop(each)
                mains.discard(each)
    return [forms for groups in folders.values() for forms in groups.values()]


def _is_apart(name: str) -> bool:
    return PurePosixPath(name).parent.name.lower() in _PARTS_OF_AN_ENTRY


def _abbreviates(short: str, long: str) -> bool:
    """As MAZERUN.BAS does Maze_Run_2020.dsk, but GAME1.BAS does not game10.dsk."""
    letters = iter(long)
    number = re.sub(r".*\D", "", short)
    is_like = (
        len(short) <= LONGEST_SHORT_NAME and short[:2] == long[:2] and all(each in letters for each in short)
    )
    return short == "autoexec" or (is_like and number in ("", re.sub(r".*\D", "", long)))


def _owner_of_text(text: str, mains: set[str]) -> str:
    """A listing in a .txt is often a commented copy of a program beside it."""
    starts = (text[:end] for end in range(len(text), 0, -1) if not text[end:][:1].isdigit())
    only = min(mains) if len(mains) == 1 and _ANNOTATED.search(text) else text
    return next((start for start in starts if start in mains), only)


def either(words: Sequence[str]) -> str:
    return " or ".join(filter(None, [", ".join(words[:-1]), words[-1]]))


def some(names: Sequence[str]) -> str:
    more = f" and {len(names) - MOST_NAMES} more" if len(names) > MOST_NAMES else ""
    return ", ".join(repr(name[-80:]) for name in names[:MOST_NAMES]) + more

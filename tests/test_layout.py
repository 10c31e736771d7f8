"""The rules of docs/architecture.md that the import contracts cannot state."""

import ast
import re
from graphlib import TopologicalSorter

import grimp
import pytest

from emu import models
from tests.places import ROOT

NAMES = {name for model in models.everything() for name in (model.name, *model.aliases)}
MAY_NAME_A_MACHINE = ("emu/models.py", *(f"emu/machines/{name}/" for name in models.NAMES))


def sources(pattern):
    for package in "basic", "emu", "programs":
        for path in (ROOT / package).rglob(pattern):
            place = path.relative_to(ROOT).as_posix()
            if not place.startswith(MAY_NAME_A_MACHINE) and "node_modules" not in place:
                yield place, path.read_text(encoding="utf-8")


def test_only_a_machines_package_and_the_registry_spell_its_name():
    spelt = [
        (place, node.value)
        for place, text in sources("*.py")
        for node in ast.walk(ast.parse(text))
        if isinstance(node, ast.Constant) and node.value in NAMES
    ]
    quoted = re.compile(rf"""["'`]({"|".join(NAMES)})["'`]""")
    spelt += [(place, name) for place, text in sources("*.ts") for name in quoted.findall(text)]
    assert spelt == []


@pytest.fixture(scope="module")
def imports():
    """Those inside functions and those only for types count too."""
    graph = grimp.build_graph("basic", "emu", "programs", cache_dir=None)
    return {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}


def test_imports_form_no_circle(imports):
    assert set(TopologicalSorter(imports).static_order()) == set(imports)


@pytest.mark.parametrize("name", models.NAMES)
def test_a_machine_is_reached_only_through_the_registry(imports, name):
    inside = {module for module in imports if f"{module}.".startswith(f"emu.machines.{name}.")}
    assert [module for module in imports.keys() - inside if imports[module] & inside] == []

"""Work that is done once when a site is built, instead of in every visitor's browser."""

from __future__ import annotations

import pkgutil
from importlib import import_module
from inspect import isabstract

from platformdirs import user_cache_path

import basic
from basic.core.syntax import Syntax


def fill_caches() -> None:
    """Makes every grammar's parser tables, which Lark keeps in the cache folder."""
    for module in pkgutil.walk_packages(basic.__path__, "basic."):
        if module.name.endswith(".syntax"):
            import_module(module.name)
    kinds = Syntax.__subclasses__()
    for kind in kinds:
        kinds += kind.__subclasses__()
    made = [kind().lark for kind in kinds if not isabstract(kind) and hasattr(kind, "grammars")]
    # A run does without the cache if it must, and in a browser that would double the time to start.
    if len(list(user_cache_path("tenliner", ensure_exists=True).iterdir())) < len(made):
        raise RuntimeError("the parser tables were not kept")

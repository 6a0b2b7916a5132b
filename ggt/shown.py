"""Names that are imported on first use, and how a thing at the bottom gets shown by those above.

Some names bring in widgets or plotting, which a program that only plays must not wait for.
"""

from collections.abc import Callable, Mapping
from importlib import import_module
from typing import Any

#: What turns each kind of thing into HTML. It lies in a higher folder, so it is only named here.
HTML_OF = {
    "Card": "ggt.ui.prose:card_html",
    "Comparison": "ggt.lab.rulings_screens:comparison_html",
    "Finding": "ggt.lab.pages:finding_html",
    "Found": "ggt.lab.what_if_screen:found_html",
    "Game": "ggt.ui.board:game_html",
    "Log": "ggt.ui.story:log_html",
    "MesaTree": "ggt.lab.odds_screen:mesa_tree_html",
    "Odds": "ggt.lab.odds_screen:odds_html",
    "Rule": "ggt.ui.prose:rule_html",
    "Suspects": "ggt.ui.prose:suspects_html",
    "View": "ggt.ui.board:view_html",
}


class Shown:
    """Draws itself at the end of a notebook cell."""

    __slots__ = ()

    def _repr_mimebundle_(self, **_: object) -> Any:
        return load("ggt.ui.prose:bundle")(self)


def load(path: str) -> Any:
    """What ``"module"`` or ``"module:name"`` stands for."""
    module, _colon, name = path.partition(":")
    return getattr(import_module(module), name) if name else import_module(module)


def on_first_use(
    package: str, homes: Mapping[str, str]
) -> tuple[list[str], Callable[[str], Any], Callable[[], list[str]]]:
    """The ``__all__``, ``__getattr__`` and ``__dir__`` of a package.

    `homes` has the public names in each of its modules. Those under "" are modules themselves.
    """
    paths = {
        name: f"{package}.{module}:{name}" if module else f"{package}.{name}"
        for module, names in homes.items()
        for name in names.split()
    }

    def attribute(name: str) -> Any:
        if name not in paths:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        return load(paths[name])

    return sorted(paths), attribute, lambda: sorted(paths)

"""What import-linter cannot see: when an import happens, and what the standard library is."""

import ast
import subprocess
import sys
from pathlib import Path

PACKAGE = Path(__file__).resolve().parent.parent / "ggt"
UNDER_WORDS = ["errors", "rules"]
UNDER_DRAW = [
    *UNDER_WORDS,
    "data",
    "words",
    "files",
    "script",
    "game",
    "saves",
    "cases",
    "analysis",
]


def sources(layers):
    """Return the file and the syntax tree of each module in some layers."""
    return [
        (path, ast.parse(path.read_text(encoding="utf-8")))
        for path in sorted(PACKAGE.rglob("*.py"))
        if path.relative_to(PACKAGE).parts[0].removesuffix(".py") in layers
    ]


def imported(nodes):
    """Return the full names that the import statements among some nodes ask for."""
    names = []
    for node in nodes:
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            module = "ggt" if node.level else node.module
            names += [f"{module}.{alias.name}" for alias in node.names]
    return names


def test_lower_layers_reach_words_and_pictures_only_inside_functions():
    for layers, upper in [(UNDER_WORDS, "ggt.words"), (UNDER_DRAW, "ggt.draw")]:
        for path, tree in sources(layers):
            assert not [name for name in imported(tree.body) if name.startswith(upper)], path


def test_the_rules_need_only_the_standard_library():
    for path, tree in sources(["rules"]):
        packages = {name.partition(".")[0] for name in imported(ast.walk(tree))}
        assert packages <= {"ggt", *sys.stdlib_module_names}, path


def test_importing_ggt_loads_neither_charts_nor_widgets():
    code = "import sys, ggt; print({'matplotlib', 'ipywidgets'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"

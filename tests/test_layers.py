"""What import-linter cannot see: who touches a step, and what the standard library is."""

import ast
import subprocess
import sys
from pathlib import Path

from ggt.rules.state import Step

PACKAGE = Path(__file__).resolve().parent.parent / "ggt"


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


def test_nothing_outside_the_rules_reads_or_builds_a_step():
    steps, todo = set(), [Step]
    while todo:
        steps.add(kind := todo.pop())
        todo += kind.__subclasses__()
    names = {f"{it.__module__}.{it.__name__}" for it in steps}
    layers = {path.stem for path in PACKAGE.iterdir()} - {"rules"}
    for path, tree in sources(layers):
        nodes = list(ast.walk(tree))
        used = [it for it in nodes if isinstance(it, ast.Attribute)]
        dotted = {f"ggt.rules.{ast.unparse(it)}" for it in used}
        assert not names & {*imported(nodes), *dotted}, path
        assert "stack" not in {it.attr for it in used}, path


def test_the_rules_need_only_the_standard_library():
    for path, tree in sources(["rules"]):
        packages = {name.partition(".")[0] for name in imported(ast.walk(tree))}
        assert packages <= {"ggt", *sys.stdlib_module_names}, path


def test_importing_ggt_loads_neither_charts_nor_widgets():
    code = "import sys, ggt; print({'matplotlib', 'ipywidgets'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"

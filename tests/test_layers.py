"""What import-linter cannot see: who changes a state or touches a step, and what names mean."""

import ast
import subprocess
import sys
from collections import Counter
from dataclasses import fields
from pathlib import Path

import pytest

from ggt.rules.state import State, Step

PACKAGE = Path(__file__).resolve().parent.parent / "ggt"

FOLDERS = {path.stem for path in PACKAGE.iterdir()}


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


def test_only_the_rules_and_what_a_seat_knows_of_them_touch_a_step():
    steps, todo = set(), [Step]
    while todo:
        steps.add(kind := todo.pop())
        todo += kind.__subclasses__()
    names = {f"{it.__module__}.{it.__name__}" for it in steps}
    for path, tree in sources(FOLDERS - {"rules"}):
        if path.stem in ("card_tracking", "evidence", "knowledge", "resampling", "view"):
            continue
        nodes = list(ast.walk(tree))
        used = [it for it in nodes if isinstance(it, ast.Attribute)]
        dotted = {f"ggt.rules.{ast.unparse(it)}" for it in used}
        assert not names & {*imported(nodes), *dotted}, path
        assert "stack" not in {it.attr for it in used}, path


def changed_fields(tree):
    """Each ``thing.field`` that code assigns to, deletes, or changes in place."""
    changers = {"append", "extend", "insert", "pop", "remove", "clear", "sort", "__setitem__"}
    for node in ast.walk(tree):
        if isinstance(getattr(node, "ctx", None), ast.Store | ast.Del):
            target = node.value if isinstance(node, ast.Subscript) else node
            if isinstance(target, ast.Attribute):
                yield target.value, target.attr
        elif isinstance(node, ast.Attribute) and node.attr in changers:
            if isinstance(node.value, ast.Attribute):
                yield node.value.value, node.value.attr
        elif isinstance(node, ast.Attribute) and node.attr in ("put", "recount"):
            yield node.value, "characters"
        elif isinstance(node, ast.Call):  # setattr(thing, "field", ...), called or passed on
            parts = [node.func, *node.args]
            for first, thing, field in zip(parts, parts[1:], parts[2:], strict=False):
                if getattr(first, "id", "") == "setattr":
                    yield thing, getattr(field, "value", None)


def changes_to_a_state(tree):
    """Any thing counts as a state, but for a few that have fields of the same names."""
    no_states = {"self", "tracker", "later", "run", "log", "flow", "self.reader"}
    names = {field.name for field in fields(State)}
    found = ((ast.unparse(thing), name) for thing, name in changed_fields(tree))
    return [f"{thing}.{name}" for thing, name in found if name in names and thing not in no_states]


@pytest.mark.parametrize(
    "code", ["s.round += 1", "game.state.hands[0] = ()", "s.pile.pop()", "edit(setattr, s, 'vest')"]
)
def test_a_change_to_a_state_is_noticed(code):
    assert changes_to_a_state(ast.parse(code))


def test_only_the_rules_change_a_state():
    changes = {path.name: changes_to_a_state(tree) for path, tree in sources(FOLDERS - {"rules"})}
    assert {name: found for name, found in changes.items() if found} == {}


def test_the_logic_of_a_room_never_imports_a_screen():
    screens = {path.stem for path in PACKAGE.rglob("*_screen*.py")} | {"screen", "controls"}
    pages = screens | {"bench", "saved_games", "tray", "widgets"}
    for path, tree in sources(["bots", "box", "course", "graphs", "lab", "study"]):
        used = {part for name in imported(ast.walk(tree)) for part in name.split(".")[2:3]}
        assert path.stem in pages or not used & pages, path


def test_a_name_finds_one_module_or_one_class():
    found = sources(FOLDERS)
    classes = (
        node for _path, tree in found for node in tree.body if isinstance(node, ast.ClassDef)
    )
    names = Counter([*(path.stem for path, _tree in found), *(node.name for node in classes)])
    assert [name for name, count in names.items() if count > 1] == ["__init__"]


def test_the_rules_need_only_the_standard_library():
    for path, tree in sources(["rules"]):
        packages = {name.partition(".")[0] for name in imported(ast.walk(tree))}
        assert packages <= {"ggt", *sys.stdlib_module_names}, path


def test_importing_ggt_loads_neither_charts_nor_widgets():
    code = "import sys, ggt; print({'matplotlib', 'ipywidgets'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"

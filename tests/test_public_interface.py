"""The public interface is the list in docs/api.md, and holds all that any release had."""

import ast
import re
from dataclasses import fields
from pathlib import Path

import ipywidgets
import pytest
from interface import calls, commands

import ggt

ROOT = Path(__file__).parent.parent
PAGES = [*ROOT.glob("README*.md"), *ROOT.glob("docs/*.md")]
API = (ROOT / "docs" / "api.md").read_text(encoding="utf-8")
SECTIONS = dict(part.split("\n", 1) for part in API.split("\n## ")[1:])
RELEASED = [
    line
    for path in ROOT.glob("tests/releases/*/interface.txt")
    for line in path.read_text(encoding="utf-8").splitlines()
]


def cells(section):
    rows = (line.strip("| ").split(" | ") for line in SECTIONS[section].splitlines())
    return [row for row in rows if len(row) == 2][1:]


def names_in(cell):
    return re.findall(r"`(\w+)[^`]*`", cell)


def test_the_list_has_exactly_the_calls_and_the_commands_that_there_are():
    assert sorted(re.findall(r"`(ggt\.[^`]+)`", SECTIONS["Calls"])) == sorted(calls())
    assert re.findall(r"(?m)^ggt .*", SECTIONS["Commands"]) == list(commands())


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_no_page_offers_a_call_that_the_list_lacks(page):
    offered = re.findall(r"(?<![\w/.])(ggt\.[\w.]+)\(", page.read_text(encoding="utf-8"))
    assert set(offered) <= {call.partition("(")[0] for call in calls()}


def arguments(call):
    """Those that go by position, and those that go by name with their defaults."""
    found = ast.parse(f"def f({call.partition('(')[2] or ')'}: pass").body[0].args
    named = [*found.posonlyargs, *found.args, *found.kwonlyargs]
    defaults = [None] * (len(named) - len(found.defaults) - len(found.kw_defaults))
    defaults += [*found.defaults, *found.kw_defaults]
    by_name = {a.arg: d and ast.unparse(d) for a, d in zip(named, defaults, strict=True)}
    by_name |= {star: "any" for star in ("vararg", "kwarg") if getattr(found, star)}
    return [a.arg for a in (*found.posonlyargs, *found.args)], by_name


def still_works(then, now):
    (places, names), (places_now, names_now) = arguments(then), arguments(now)
    needed = [name for name, default in names_now.items() if default is None]
    kept = places == places_now[: len(places)] and names.items() <= names_now.items()
    return kept and set(needed) <= set(names)


@pytest.mark.parametrize(
    "now", ["f(a)", "f(b, a=1)", "f(a, b=2)", "f(a, *, b=1)", "f(a, b=1, *, c)"]
)
def test_a_broken_call_is_noticed(now):
    assert still_works("f(a, b=1)", "f(a, b=1, c=2)")
    assert not still_works("f(a, b=1)", now)


def test_every_call_and_flag_of_a_release_still_works():
    today = {call.partition("(")[0]: call for call in calls()}
    flags = {command.split()[1]: set(command.split()) for command in commands()}
    assert RELEASED
    for line in RELEASED:
        if line.startswith("ggt."):
            assert still_works(line, today[line.partition("(")[0]]), line
        else:
            assert set(line.split()) <= flags[line.split()[1]], line


@pytest.fixture(scope="module")
def things():
    """One of each thing that the list describes, by its words there."""
    mesa = ggt.scenario(phase="mesa", mesa=["Death Kurt"])
    game = ggt.scenario("""
        mesa = ["Death Kurt", "Blank"]
        bombs = ["Bomb 2 Death left"]
        terror = "Ana"
        seats.Ana = { characters = ["Susan"], placed = ["Blank"], claims = ["Susan"] }
        seats.Bia.characters = ["Kurt vest"]
        seats.Caio.characters = ["teen", "Noriko revealed"]
        phase = "mesa"
        moves = ["open"]
    """)
    view, graph, lab = game.view("Ana"), ggt.interaction_graph(), ggt.lab.Bench()
    known, odds, results = view.knowledge, ggt.mesa_odds(mesa), ggt.simulate(2, record=True)
    with pytest.raises(ggt.IllegalMove) as refusal:
        game.play("draw")
    return {
        "a game": game,
        "a move": game.moves()[0],
        "a target": game.log[0].who,
        "an event": game.log[0],
        "a log": game.log,
        "a rule": ggt.rule("ruling.troca"),
        "a reading": ggt.rule("ruling.troca").readings["hands"],
        "a refused move's error": refusal.value,
        "a box": ggt.load_deck(),
        "a card": ggt.card("Lanterna"),
        "a side": ggt.card("Lanterna").sides[0],
        "a face, which is a card on the Mesa": view.opened[0],
        "a view": view,
        "a view's player": view.players[0],
        "a character": view.players[0].characters[0],
        "a Terror": view.terrors[0],
        "a bomb": view.bombs[0],
        "knowledge": known,
        "a known fact": known.facts[0],
        "a claim": known.claims[0],
        "a past Mesa": known.mesas[0],
        "a known hand": known.hands[1],
        "a known card on the Mesa": known.mesa[0],
        "suspects": ggt.suspects(view),
        "a stated fact": ggt.suspects(view).facts[0],
        "a table": ggt.table(game),
        "a game against bots": ggt.play(seed=1),
        "an exercise": ggt.exercise("mesa-defuse"),
        "an exam": ggt.course.exam(),
        "the lab": lab,
        "the lab's editor": lab.editor,
        "a finding": ggt.lab.find("vest"),
        "odds": odds,
        "what a search found": ggt.explore(mesa, {"round": 2}),
        "an outcome": next(iter(odds)),
        "a comparison": ggt.lab.compare(mesa, troca="one_card"),
        "the graph": graph,
        "a view of the graph": ggt.graphs.ways_to_die(graph),
        "its attributes": graph.graph,
        "a node's attributes": graph.nodes["Vest"],
        "an edge's attributes": graph.edges["Vest", "Death", "blocks"],
        "results": results,
        "a tally, in results by monster or by seat": next(iter(results.by_seat.values())),
        "an estimate": results.teens_win,
        "a row of games": results.rows("games")[0],
        "a row of events": results.rows("events")[0],
        "a row of a sweep": ggt.study.sweep("kinds")[0],
        "a chart": ggt.study.intervals("A title", {"A row": results.teens_win}),
        "a form": ggt.study.Form(ipywidgets.VBox([ipywidgets.Output()]), list),
    }


def test_each_thing_has_all_that_the_list_says(things):
    listed = {
        re.sub(r"\[(.*)\].*", r"\1", thing): has for thing, has in cells("What the calls give")
    }
    listed["a game"] = " ".join(names for names, _meaning in cells("A game"))
    assert listed.keys() == things.keys()
    for thing, has in listed.items():
        given = things[thing]
        members = given if type(given) is dict else dir(given)
        assert names_in(has) and set(names_in(has)) <= set(members), thing


def test_no_field_of_a_view_is_left_off_the_list(things):
    listed, view = dict(cells("What the calls give")), things["a view"]
    only_for_our_bots = {"box", "plays"}
    assert {field.name for field in fields(view)} - only_for_our_bots <= {
        *names_in(listed["a view"])
    }
    assert set(view.players[0]._fields) == set(names_in(listed["a view's player"]))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_between_files_resolve(page):
    links = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []

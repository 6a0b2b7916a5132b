"""The graph of a box with its own titles, characters and sides that are played by hand."""

from dataclasses import replace
from xml.etree import ElementTree

import nbformat
import pytest
from matplotlib import pyplot

import ggt
from ggt.cli import figures_command
from ggt.formats.preferences import choose_box
from ggt.graphs import views
from ggt.graphs.painting import paint
from ggt.hosts.copying import shipped_course
from ggt.hosts.running import run_cells
from ggt.rules import MANUAL
from ggt.rules.cards import Card, Deck
from ggt.text.characters import read_character, with_characters
from ggt.text.spelling import read_face
from tests.graphs.test_graph_pictures import faults, texts
from tests.graphs.test_interaction_graph import assert_proved, unmet
from tests.pages import click, message, text

AXE = r"Axe $\x$ <b>"
CAST = [
    ("Nina", "teen", "on its turn: Death Investigator"),
    ("Téo", "teen", "when it dies: Reviver"),
    ("Zé", "teen", "by hand"),
    ("Bel", "teen", "Susan"),
    ("Terror", "monster", "at the start of its turn: Lanterna right"),
    ("Saci", "monster", "when revealed: Draw 2 self"),
    ("Cuca & Cia", "monster", "by hand", "Swaps every hand. " * 20),
    ("W" * 40, "monster", "Noriko"),
]
CARDS = {
    'Death Nina / Visible by hand "Mirror"': (AXE, ""),
    "Death Kurt / Blank": ("W" * 60, "Dream 夢"),
    'Bomb 2 by hand kills "Dynamite" / Kit de Desarme': ("", ""),
}


@pytest.fixture(scope="module")
def box():
    box = with_characters(MANUAL, [read_character(*row) for row in CAST])
    cards = []
    for spelling, titles in CARDS.items():
        sides = zip(read_face(spelling, box.teens).card.sides, titles, strict=True)
        printed = (
            replace(side, title=title or side.title, source="printed") for side, title in sides
        )
        cards.append(Card(tuple(printed)))
    return replace(box, deck=Deck(tuple(cards), "box.xlsx"), numbers=box.numbers._replace(terror=3))


@pytest.fixture(scope="module")
def graph(box):
    return ggt.interaction_graph(box)


def test_an_owners_characters_meet_the_manuals_rules(graph):
    assert set(graph.edges) >= {
        ("Nina", "A teen dies", "causes"),
        ("Vest", "Nina", "blocks"),
        ("Mina/Murray", "Nina", "redirects"),
        ("Paralysis", "Nina", "blocks"),
        ("A teen dies", "Téo", "causes"),
        ("Téo", "A teen dies", "cancels"),
        ("The monster's turn", "Terror (monster)", "causes"),
        ("Flipped lantern", "Terror (monster)", "blocks"),
        ("Saci", "Cards drawn", "causes"),
        ("W" * 40, "Death", "is immune to"),
        ("Susan/Sam/Bel", "Cards drawn", "causes"),
    }
    assert list(graph.predecessors("Saci")) == ["Revealed monster"]
    assert not graph.has_edge("Téo", "A teen dies", "causes")


def test_its_witnesses_replay_without_the_box(graph):
    assert_proved(graph)
    for pair in graph.shared:
        assert unmet(graph.found.shared_proof(*pair, "Shared").witness) == []


def test_what_is_by_hand_is_unknown_and_not_harmless(graph):
    unknown = {
        graph.found.find(name) for name in ("Mirror", "Dream 夢", "Dynamite", "Zé", "Cuca & Cia")
    }
    assert {node for node, by_hand in graph.nodes(data="by_hand") if by_hand} == unknown
    assert not unknown & {node for pair in (*graph.tried, *graph.edges()) for node in pair}
    assert ("Death", graph.found.find("Dream 夢")) in graph.shared
    for node in unknown:
        words = " ".join(texts(paint(views.neighbourhood_view(graph.found, node))))
        assert "(by hand): no probe can play it" in words
        assert "5 sides or abilities are played by hand" in words


def test_titles_name_the_nodes_of_a_deck_that_plays_as_ours_does():
    ours = ggt.our_deck()
    first, *others = ours.cards
    first = Card((replace(first.sides[0], title="Saw"), first.sides[1]))
    graph = ggt.interaction_graph(Deck((first, *others)))
    assert graph.found.find("saw") == "Death"
    assert graph.edges["Vest", "Death", "blocks"]["label"] == "Vest blocks Saw (Death)"
    assert "Saw" not in ggt.interaction_graph().nodes["Death"]["label"]


def test_any_name_stays_text_and_in_its_place(graph):
    shown = [
        views.shared_cards_view(graph.found),
        views.ways_to_die_view(graph.found),
        views.monster_matrix_view(graph.found),
    ]
    shown += [
        views.neighbourhood_view(graph.found, "Death"),
        views.comparison_view(graph.found, "W" * 40, "Cuca & Cia"),
    ]
    for view in shown:
        assert faults(paint(view)) == [], view.title
    assert AXE in "".join(ElementTree.fromstring(paint(shown[3]).svg()).itertext())


def test_a_proof_has_the_owners_names(graph):
    screen = ggt.graphs.ways_to_die(graph)
    click(screen, "Vest blocks Nina")
    assert "Nina" in text(screen, ".sides")
    click(screen, f"Vest blocks {graph.nodes['Death']['label']}")
    assert "W" * 60 in text(screen, ".sides")
    assert message(screen) == ""


@pytest.mark.parametrize("lesson", ["11", "12"])
def test_the_notebooks_run_with_it(box, lesson, monkeypatch):
    choose_box(box.with_deck(Deck(box.cards * 16, box.name)))  # enough to be dealt
    [path] = (shipped_course() / "notebooks/en").glob(f"{lesson}-*.ipynb")
    monkeypatch.setattr(pyplot, "show", lambda: pyplot.gcf().draw_without_rendering())
    shown = [*run_cells(nbformat.read(path, as_version=4).cells)]
    assert "your own, from box.xlsx" in text(shown[2])


def test_the_figures_of_a_box(box, tmp_path, monkeypatch):
    monkeypatch.setattr(figures_command, "load_deck", {"box.xlsx": box}.get)
    monkeypatch.setattr(figures_command, "LANGUAGES", ["en"])
    monkeypatch.setattr(
        figures_command,
        "_figure_files",
        lambda name, subject: [(name, str(subject)[:30_000].encode())],
    )
    assert ggt.cli.main(["figures", str(tmp_path), "--deck", "box.xlsx"]) == 0
    names = {path.name for path in (tmp_path / "en").iterdir()}
    assert {"monster-cuca-cia", "monster-saci-after"} <= names
    assert not {"table", "chart-balance"} & names
    assert r"## Cuca \& Cia (by hand)" in (tmp_path / "en/README.md").read_text("utf-8")

"""Every view is readable: nothing overlaps, nothing is clipped, and every look is explained."""

from dataclasses import replace
from itertools import combinations

import matplotlib
import networkx as nx
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.patches import FancyBboxPatch
from matplotlib.text import Text

import ggt
from ggt.cli import figures_command
from ggt.data import DATA
from ggt.formats.decks import box_of
from ggt.graphs import views
from ggt.graphs.edge_kinds import KINDS
from ggt.graphs.emblem_paths import emblem_artist
from ggt.graphs.painting import paint
from ggt.graphs.pens import PENS, SKINS
from ggt.rules import MANUAL, hands
from ggt.rules.cards import Deck
from ggt.rules.hooks import ACTION, Monster
from ggt.text import rulebook
from ggt.text.catalogue import LANGUAGES, _, using
from ggt.ui.plots import plain_style


def every_view(graph):
    found, subjects = graph.found, figures_command.figure_subjects(graph, {}).values()
    names = views.monsters_of(found)
    yield from (subject for subject in subjects if isinstance(subject, views.Picture))
    yield from (views.neighbourhood_view(found, node) for node in [*graph][::2])
    yield from (views.whole_map_view(found, kind) for kind in KINDS)
    yield from (
        views.comparison_view(found, *pair) for pair in zip(names[:3], names[::-1], strict=False)
    )


def faults(canvas):
    """Labels that leave the canvas, touch one another, or cross the border of a box."""
    figure = canvas.figure
    with plain_style():
        renderer = FigureCanvasAgg(figure).get_renderer()
        labels = [
            (text.get_text(), text.get_window_extent(renderer)) for text in figure.findobj(Text)
        ]
    shapes = [patch for patch in figure.findobj(FancyBboxPatch) if patch.get_linewidth()]
    boxes = [shape.get_window_extent(renderer) for shape in shapes]

    def inside(inner, outer):
        return outer.contains(*inner.p0) and outer.contains(*inner.p1)

    def meet(one, other):
        return one.x0 < other.x1 and other.x0 < one.x1 and one.y0 < other.y1 and other.y0 < one.y1

    found = [f"clipped: {text}" for text, extent in labels if not inside(extent, figure.bbox)]
    found += [f"{a} on {b}" for (a, one), (b, other) in combinations(labels, 2) if meet(one, other)]
    for text, extent in labels:
        if any(meet(extent, box) and not inside(extent, box) for box in boxes):
            found.append(f"across a border: {text}")
    return found


def texts(canvas):
    return [text.get_text() for text in canvas.figure.findobj(Text)]


@pytest.mark.parametrize("code", LANGUAGES)
def test_every_view_is_readable_and_has_a_legend(code):
    with using(code):
        for view in every_view(ggt.interaction_graph()):
            canvas = paint(view)
            assert faults(canvas) == [], view.title
            explained = {views.kind_name(mark.kind) for mark in view.marks()}
            if any(mark.ours for mark in view.marks()):
                explained.add(_("hollow: rests on our ruling"))
            assert explained <= set(texts(canvas))


def test_the_check_notices_an_overlap_and_a_clipped_label():
    canvas = paint(views.capture_view(ggt.interaction_graph().found))
    canvas.lines(25, 20, ["over the title"], 12)
    canvas.lines(880, 20, ["off the canvas"], 12)
    assert faults(canvas) == ["clipped: off the canvas", "The road to a capture on over the title"]


def test_no_kind_is_told_by_colour_alone():
    pens = [PENS[kind] for kind in KINDS]
    for look in ("colour", "badge"):
        assert len({getattr(pen, look) for pen in pens}) == len(pens)
    assert len({*SKINS.values()}) == len(SKINS)


def test_a_picture_is_the_same_each_time_whatever_the_readers_settings():
    view = views.capture_view(ggt.interaction_graph().found)
    first = paint(view).svg()
    with matplotlib.rc_context({"font.size": 30, "lines.linewidth": 9, "savefig.bbox": "tight"}):
        assert paint(view).svg() == first


def test_the_whole_map_and_its_filters_leave_no_edge_out():
    graph = ggt.interaction_graph()
    filtered = [mark for kind in KINDS for mark in views.whole_map_view(graph.found, kind).marks()]
    for marks in (filtered, views.whole_map_view(graph.found).marks()):
        assert sorted(mark[:3] for mark in marks) == sorted(graph.edges)


def test_the_ways_to_die_only_credit_what_stops_the_killing():
    kinds = {
        mark[:2]: mark.kind
        for mark in views.ways_to_die_view(ggt.interaction_graph().found).marks()
    }
    assert kinds["Paralysis", "Ameaça"] == "no effect"  # it kills as a reaction (p. 24)
    assert kinds["Noriko", "Ameaça"] == "is immune to"
    assert kinds["Piercing Death", "Vest"] == "pierces"


def test_a_deck_with_next_to_nothing_in_it_is_still_drawn():
    graph = ggt.interaction_graph(Deck((ggt.card("Kit de Desarme"),))).found
    few = views.neighbourhood_view(graph, "Kit de Desarme"), views.whole_map_view(graph, "pierces")
    for view in (*few, views.shared_cards_view(graph), views.capture_view(graph)):
        canvas = paint(view)
        assert faults(canvas) == []
        assert "our loud deck" not in " ".join(texts(canvas))


def test_a_picture_of_our_deck_says_that_it_is_ours():
    canvas = paint(views.capture_view(ggt.interaction_graph().found))
    assert "our loud deck, an invention" in " ".join(texts(canvas))


def test_each_monster_has_its_lines_and_two_different_tables():
    graph = ggt.interaction_graph()
    for name in MANUAL.monsters:
        before, after = (game for _caption, game in figures_command._scenes(graph.found, name))
        assert before.view().to_dict() != after.view().to_dict()
        assert len(views.monster_view(graph.found, name).reading()) >= 3


@pytest.fixture
def thirteenth(monkeypatch):
    entry = {"title": "Saci", "text": "Saci makes a player discard their hand.", "pages": [4]}
    monkeypatch.setitem(rulebook._entries(), "monster.saci", entry)

    class Saci(Monster):
        rule, timing, aim = "monster.saci", ACTION, "player"

        def act(self, s, seat, targets):
            hands.discard(s, targets[0].seat, s.hands[targets[0].seat], self.rule)

        def resists(self, side):
            return side.effect == "phone"

    box = box_of(None)
    return replace(box, characters=(*box.characters, Saci("Saci")))


def test_a_thirteenth_monster_appears_everywhere(thirteenth):
    graph = ggt.interaction_graph(thirteenth)
    assert set(graph.out_edges("Saci", keys=True)) == {
        ("Saci", "Cards lost", "causes"),
        ("Saci", "Telefone", "is immune to"),
    }
    assert graph.has_edge("Paralysis", "Saci", "blocks")
    subjects = figures_command.figure_subjects(graph, {})
    assert {"monster-saci", "monster-saci-before", "monster-saci-after"} <= subjects.keys()
    for name in ("monster-saci", "monster-matrix"):
        canvas = paint(subjects[name])
        assert "Saci" in texts(canvas)
        assert faults(canvas) == []


def drawn(part, **options):
    axes = ggt.graphs.draw(part, Figure().add_subplot(), **options)
    axes.figure.draw_without_rendering()
    legend = axes.get_legend()
    return axes, [text.get_text() for text in legend.get_texts()] if legend else []


def test_any_part_is_drawn_with_a_legend_of_what_is_there():
    graph = ggt.interaction_graph()
    chain = nx.DiGraph([("Máscara", "Capture"), ("Capture", "A $name$ of mine")])
    assert drawn(chain)[1] == ["causes", "cancels"]
    assert drawn(graph.subgraph(["Terror", "Capture"]))[1] == ["blocks"]
    ego = nx.ego_graph(graph, "Vest", undirected=True)
    for part in (ego, nx.DiGraph(ego), nx.Graph(ego), nx.DiGraph(), graph):
        labels = {" ".join(text.get_text().split()).rstrip("*") for text in drawn(part)[0].texts}
        assert len(labels) == len(part) and (not part or "Vest" in labels)


def test_a_drawing_takes_the_places_that_it_is_given():
    part = ggt.interaction_graph().subgraph(["Terror", "Capture"])
    axes, _legend = drawn(part, pos={"Terror": (0, 5), "Capture": (2, 1)})
    assert {text.get_text(): text.xy for text in axes.texts} == {
        "Terror": (0, 5),
        "Capture": (2, 1),
    }
    with pytest.raises(ggt.InputError, match="Capture"):
        drawn(part, pos={"Terror": (0, 0)})
    with pytest.raises(ggt.InputError, match="networkx"):
        ggt.graphs.draw("Terror")


def test_every_emblem_becomes_paths_inside_its_square():
    for path in (DATA / "art").glob("*.svg"):
        boxes = [shape.get_extents() for shape in emblem_artist(path.stem, 10).get_paths()]
        assert boxes and all(abs(box.get_points()).max() < 0.52 for box in boxes), path.stem

"""Every view is readable: nothing overlaps, nothing is clipped, and every look is explained."""

from dataclasses import replace
from itertools import combinations

import matplotlib
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.patches import FancyBboxPatch
from matplotlib.text import Text

import ggt
from ggt.cli import figures_command
from ggt.formats.decks import box_of
from ggt.graphs import monster_views, views
from ggt.graphs.canvas import PENS, SKINS
from ggt.graphs.edge_kinds import KINDS
from ggt.graphs.painting import paint
from ggt.graphs.views import Flow, Grid, edges
from ggt.rules import MANUAL, hands
from ggt.rules.cards import Deck
from ggt.rules.hooks import ACTION, Monster
from ggt.text import rulebook
from ggt.text.catalogue import LANGUAGES, _, using
from ggt.ui.plots import plain_style


def every_view(graph):
    names = monster_views.names(graph)
    subjects = figures_command.figure_subjects(graph, {}).values()
    yield from (subject for subject in subjects if isinstance(subject, Flow | Grid))
    yield from (views.neighbourhood_view(graph, node) for node in graph)
    yield from (views.one_kind(graph, kind) for kind in KINDS)
    yield from (
        monster_views.comparison(graph, *pair) for pair in zip(names, names[::-1], strict=True)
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
    return found + ["box on box" for one, other in combinations(boxes, 2) if meet(one, other)]


def texts(canvas):
    return [text.get_text() for text in canvas.figure.findobj(Text)]


@pytest.mark.parametrize("code", LANGUAGES)
def test_every_view_is_readable_and_has_a_legend(code):
    with using(code):
        for view in every_view(ggt.interaction_graph()):
            canvas = paint(view)
            assert faults(canvas) == [], view.captions.title
            marks = [spot.mark for spot in canvas.hotspots]
            explained = {_(PENS[mark.kind].name) for mark in marks}
            if any(mark.ours for mark in marks):
                explained.add(_("hollow: rests on our ruling"))
            assert explained <= set(texts(canvas))


def test_the_check_notices_an_overlap_and_a_clipped_label():
    canvas = paint(views.capture_view(ggt.interaction_graph()))
    canvas.text(25, 38, "over the title", 12, "black")
    canvas.text(880, 100, "off the canvas", 12, "black")
    assert faults(canvas) == ["clipped: off the canvas", "The road to a capture on over the title"]


def test_no_kind_is_told_by_colour_alone():
    pens = [PENS[kind] for kind in KINDS]
    for look in ("colour", "dashes", "badge"):
        assert len({getattr(pen, look) for pen in pens}) == len(pens)
    assert len({skin.fill for skin in SKINS.values()}) == len(SKINS)


def test_a_picture_is_the_same_each_time_whatever_the_readers_settings():
    view = views.capture_view(ggt.interaction_graph())
    first = paint(view).svg()
    with matplotlib.rc_context({"font.size": 30, "lines.linewidth": 9, "savefig.bbox": "tight"}):
        assert paint(view).svg() == first


def test_the_whole_map_and_its_filters_leave_no_edge_out():
    graph = ggt.interaction_graph()
    every = sorted(mark[:3] for mark in edges(graph))
    filtered = [spot for kind in KINDS for spot in paint(views.one_kind(graph, kind)).hotspots]
    assert sorted(spot.mark[:3] for spot in filtered) == every
    assert sorted(spot.mark[:3] for spot in paint(views.whole_map_view(graph)).hotspots) == every


def test_the_ways_to_die_only_credit_what_stops_the_killing():
    spots = paint(views.ways_to_die_view(ggt.interaction_graph())).hotspots
    kinds = {(spot.mark.source, spot.mark.target): spot.mark.kind for spot in spots}
    assert kinds["Paralysis", "Ameaça"] == "no effect"  # it kills as a reaction (p. 24)
    assert kinds["Noriko", "Ameaça"] == "is immune to"
    assert kinds["Piercing Death", "Vest"] == "pierces"


def test_a_deck_with_next_to_nothing_in_it_is_still_drawn():
    graph = ggt.interaction_graph(Deck((ggt.card("Kit de Desarme"),)))
    few = views.neighbourhood_view(graph, "Kit de Desarme"), views.one_kind(graph, "pierces")
    for view in (*few, views.shared_cards_view(graph), views.capture_view(graph)):
        canvas = paint(view)
        assert faults(canvas) == []
        assert "our loud deck" not in " ".join(texts(canvas))


def test_a_picture_of_our_deck_says_that_it_is_ours():
    canvas = paint(views.capture_view(ggt.interaction_graph()))
    assert "our loud deck, an invention" in " ".join(texts(canvas))


def test_each_monster_has_its_lines_and_two_different_tables():
    graph = ggt.interaction_graph()
    for name in MANUAL.monsters:
        before, after = monster_views.scenes(graph, name)
        assert before.game.view().to_dict() != after.game.view().to_dict()
        assert len(monster_views.reading(graph, name)) >= 3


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

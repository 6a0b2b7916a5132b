"""Clicking an edge or a cell, or picking it from the list, plays its proof."""

import base64

import pytest

import ggt
from ggt.graphs.interactions import refused_moves
from ggt.graphs.painting import paint
from ggt.text.catalogue import using
from tests.pages import click, message, text, use


@pytest.fixture(scope="module")
def graph():
    return ggt.interaction_graph()


def dead(explorer):
    return [event.name for event in explorer.screen.replay.table.game.log if event.kind == "died"]


def test_a_click_plays_the_witness_and_the_switch_its_control(graph):
    explorer = ggt.graphs.neighbourhood(graph, "protecao")
    click(explorer, "Vest blocks Death")
    witness = graph.edges["Vest", "Death", "blocks"]["witness"]
    assert explorer.screen.replay.table.game == ggt.scenario(witness)
    assert ggt.rule("vest.blocks").title in text(explorer, ".proof")
    assert dead(explorer) == []
    click(explorer, "The control")
    assert len(dead(explorer)) == 1
    click(explorer, "Vest blocks Rei de Amarelo")
    assert dead(explorer) == []
    assert "our ruling" in text(explorer, ".proof")


def test_a_refusal_is_spelled_out(graph):
    explorer = ggt.graphs.road_to_capture(graph)
    click(explorer, "Terror blocks Capture")
    assert "refused: “Ana: Capture Bia" in text(explorer, ".proof")


def test_a_menu_redraws_and_a_late_click_is_dropped(graph):
    explorer = ggt.graphs.monster(graph, "noriko")
    click(explorer, "Acusação still works against Noriko")
    old = explorer.screen.page
    use(explorer, "Monster:", "Pacal")
    assert not text(explorer, ".proof")
    assert "After its ability" in text(explorer)
    explorer.screen.handle({"key": "Leon/Lilo weakens Pacal", "page": old})
    assert not text(explorer, ".proof")


@pytest.mark.parametrize(
    ("view", "arguments"),
    [
        ("ways_to_die", ()),
        ("shared_cards", ()),
        ("monster_matrix", ()),
        ("whole_map", ("Blocks",)),
        ("compare", ("Gárgula", "O Pneu")),
    ],
)
def test_each_kind_of_mark_in_each_view_has_a_proof(graph, view, arguments):
    explorer = getattr(ggt.graphs, view)(graph, *arguments)
    canvas = paint(explorer.screen._view(graph, *explorer.screen.values))
    one_of_each = {spot.mark.kind: n for n, spot in enumerate(canvas.hotspots)}
    assert one_of_each
    for number in one_of_each.values():
        use(explorer, "Click an arrow or a cell to see its proof, or pick one here:", str(number))
        title = explorer.screen.replay.table.game.title
        assert text(explorer, ".picture .chosen") == title
        assert title in text(explorer, "option[selected]")
        assert message(explorer) == ""


def test_the_still_is_a_png_and_nothing_that_nbval_compares_holds_a_picture(graph):
    bundle, metadata = ggt.graphs.road_to_capture(graph)._repr_mimebundle_()
    assert base64.b64decode(bundle["image/png"]).startswith(b"\x89PNG")
    assert metadata["image/png"]["width"] == 900
    assert "text/html" not in bundle


def test_bad_arguments_get_a_clear_error(graph):
    with pytest.raises(ggt.InputError, match="Lanterna"):
        ggt.graphs.neighbourhood(graph, "Lantrena")
    with pytest.raises(ggt.InputError, match="no monster"):
        ggt.graphs.monster(graph, "Susan")
    with pytest.raises(ggt.InputError, match="no kind"):
        ggt.graphs.whole_map(graph, "eats")
    for wrong in ("Death", graph.copy()):
        with pytest.raises(ggt.InputError, match="interaction_graph"):
            ggt.graphs.ways_to_die(wrong)


def test_a_refused_move_is_told_in_the_readers_language():
    with using("pt"):
        graph = ggt.interaction_graph()
        witnesses = [witness for *_ends, witness in graph.edges(data="witness")]
        told = {line for text in witnesses for line in refused_moves(text, ggt.scenario(text))}
    assert any("Usar Pacal contra Bia" in line for line in told)
    assert not any(" on " in line for line in told)

"""Each finding that notebooks 11 and 12 state in prose, held to the graph. nbval reads no prose."""

from collections import Counter
from itertools import combinations
from pathlib import Path

import nbformat
import networkx as nx
import pytest

import ggt
from ggt.rules import MANUAL


@pytest.fixture(scope="module")
def graph():
    return ggt.interaction_graph()


@pytest.fixture(scope="module")
def alone(graph):
    return nx.subgraph_view(graph, filter_edge=lambda *edge: not graph.edges[edge]["double"])


def says(lesson, sentence):
    """Whether a finding in that notebook has these words, so that a new wording is checked."""
    [path] = (Path(__file__).parents[2] / "notebooks" / "en").glob(f"{lesson}-*.ipynb")
    prose = (cell.source for cell in nbformat.read(path, 4).cells if cell.cell_type == "markdown")
    return any(sentence in " ".join(text.split()) for text in prose if text.startswith("**Finding"))


def beats(graph, node):
    return {target for _, target, kind in graph.out_edges(node, keys=True) if kind != "causes"}


def beaten_by(graph, node):
    return {source for source, _, kind in graph.in_edges(node, keys=True) if kind != "causes"}


def test_death_and_its_defences(graph):
    assert beats(graph, "Proteção") == set()
    assert all("Piercing" in node for node in beaten_by(graph, "Vest"))
    assert says(11, "Mina and Murray answer more deaths than the vest")
    assert beats(graph, "Mina/Murray") > beats(graph, "Vest")
    assert says(11, "Nothing stops the end of a temporary revival")
    assert beaten_by(graph, "Temporary revival") == set()


def test_the_capture(graph):
    edges = graph.in_edges("Capture", keys=True)
    assert says(11, "Only Máscara (the mask) cancels a capture")
    assert [source for source, _, kind in edges if kind == "cancels"] == ["Máscara"]
    assert says(12, "O Pneu alone gets in the way of a capture directly")
    assert beaten_by(graph, "Capture") & set(MANUAL.monsters) == {"O Pneu"}
    assert says(11, "paralysis stops it as an action")
    assert beaten_by(graph, "Acusação") == {"Paralysis"}


def test_the_whole_map(graph):
    assert says(11, "Death and Acusação (accusation) share the most cards")
    assert Counter(graph.shared).most_common(1)[0][0] == ("Death", "Acusação")
    causes = nx.DiGraph(nx.subgraph_view(graph, filter_edge=lambda *edge: edge[2] == "causes"))
    assert says(11, "Most of its arrows are ours")
    ruled = [ours for *_ends, ours in graph.out_edges("Vest", data="ours")]
    assert sum(ruled) > len(ruled) / 2
    assert says(11, "Four steps")
    assert nx.shortest_path_length(causes, "Acusação", "The teens win") == 4


def test_the_monsters(graph, alone):
    assert beaten_by(alone, "Rei de Amarelo") == {"Paralysis", "Mina/Murray", "Vest"}
    assert beaten_by(alone, "Loira do Banheiro") == {"Mina/Murray", "Vest"}
    meddlers = {name for name in MANUAL.monsters if beats(graph, name)}
    assert says(12, "Gárgula, Noriko, Loira do Banheiro and O Pneu")
    assert meddlers == {"Gárgula", "Noriko", "Loira do Banheiro", "O Pneu"}
    assert says(12, "Noriko touches the most things and has no answer")
    assert max(MANUAL.monsters, key=alone.out_degree) == "Noriko"
    assert beaten_by(alone, "Noriko") == set()
    assert says(12, "Florentino has the most answers")
    assert max(MANUAL.monsters, key=lambda name: len(beaten_by(alone, name))) == "Florentino"


def test_the_closest_monsters(alone):
    neighbours = nx.Graph(alone)
    neighbours.remove_node("Revealed monster")
    scores = nx.jaccard_coefficient(neighbours, list(combinations(MANUAL.monsters, 2)))
    assert says(12, "Venusiano and Pacal are the closest pair")
    assert max(scores, key=lambda row: row[2])[:2] == ("Venusiano", "Pacal")

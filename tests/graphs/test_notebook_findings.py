"""What notebooks 11 and 12 say in prose about their pictures. nbval does not look at either."""

from collections import Counter
from itertools import combinations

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


def beats(graph, node):
    return {target for _, target, kind in graph.out_edges(node, keys=True) if kind != "causes"}


def beaten_by(graph, node):
    return {source for source, _, kind in graph.in_edges(node, keys=True) if kind != "causes"}


def test_death_and_its_defences(graph):
    assert beats(graph, "Proteção") == set()
    assert all("Piercing" in node for node in beaten_by(graph, "Vest"))
    assert beats(graph, "Mina/Murray") > beats(graph, "Vest")
    assert beaten_by(graph, "Temporary revival") == set()


def test_the_capture(graph):
    edges = graph.in_edges("Capture", keys=True)
    assert [source for source, _, kind in edges if kind == "cancels"] == ["Máscara"]
    assert beaten_by(graph, "Capture") & set(MANUAL.monsters) == {"O Pneu"}
    assert beaten_by(graph, "Acusação") == {"Paralysis"}


def test_the_whole_map(graph):
    assert Counter(graph.shared).most_common(1)[0][0] == ("Death", "Acusação")
    longest = sorted(graph, key=graph.out_degree)[-4:]
    assert set(longest) == {"Paralysis", "Revealed monster", "Noriko", "Mina/Murray"}
    causes = nx.DiGraph(nx.subgraph_view(graph, filter_edge=lambda *edge: edge[2] == "causes"))
    crossroads = nx.betweenness_centrality(causes)
    assert max(crossroads, key=crossroads.get) == "Revealed monster"
    assert nx.shortest_path_length(causes, "Acusação", "The teens win") == 4


def test_the_monsters(graph, alone):
    assert beaten_by(alone, "Rei de Amarelo") == {"Paralysis", "Mina/Murray", "Vest"}
    assert beaten_by(alone, "Loira do Banheiro") == {"Mina/Murray", "Vest"}
    meddlers = {name for name in MANUAL.monsters if beats(graph, name)}
    assert meddlers == {"Gárgula", "Noriko", "Loira do Banheiro", "O Pneu"}
    assert max(MANUAL.monsters, key=alone.out_degree) == "Noriko"
    assert beaten_by(alone, "Noriko") == set()
    assert max(MANUAL.monsters, key=lambda name: len(beaten_by(alone, name))) == "Florentino"


def test_the_closest_monsters(alone):
    neighbours = nx.Graph(alone)
    neighbours.remove_node("Revealed monster")
    scores = nx.jaccard_coefficient(neighbours, list(combinations(MANUAL.monsters, 2)))
    assert max(scores, key=lambda row: row[2])[:2] == ("Venusiano", "Pacal")

"""The probes must find what the manual says, and nothing that it gives no ground for."""

import tomllib
from pathlib import Path

import pytest

import ggt
from ggt.rules.cards import Deck

MANUAL = tomllib.loads(Path(__file__).with_name("from_the_manual.toml").read_text(encoding="utf-8"))


def rows(key):
    return [pytest.param(*row[:-1], id=" ".join(map(str, row))) for row in MANUAL[key]]


@pytest.fixture(scope="module")
def graph():
    return ggt.interaction_graph(Deck(tuple(map(ggt.card, MANUAL["deck"]))))


@pytest.mark.parametrize(("source", "kind", "target"), rows("edges"))
def test_an_edge_of_the_manual_is_found(graph, source, kind, target):
    assert graph.has_edge(source, target, kind)


@pytest.mark.parametrize(("source", "target"), rows("no_effect"))
def test_a_pair_without_an_edge_was_tried(graph, source, target):
    assert not graph.has_edge(source, target)
    assert graph.tried[source, target] == "no effect"


@pytest.mark.parametrize(("source", "target"), rows("knock_on"))
def test_a_knock_on_effect_makes_no_edge(graph, source, target):
    assert {source, target} <= set(graph)
    assert not graph.has_edge(source, target)

"""The graph follows the deck, the rulings and the engine, and every edge has its proof."""

import io
import tomllib
from dataclasses import replace

import find_unless
import networkx as nx
import probe_deck
import pytest

import ggt
from ggt.formats.decks import box_of
from ggt.formats.scenario_files import parse_scenarios
from ggt.game.scenarios import check
from ggt.graphs import nodes
from ggt.graphs.edge_kinds import KINDS
from ggt.graphs.edges import EdgeSearch
from ggt.graphs.interactions import SHIPPED, probe_afresh
from ggt.rules import MANUAL
from ggt.rules.box import READINGS, Rulings
from ggt.rules.cards import Deck
from ggt.text.catalogue import using

ODD_CARDS = (
    *("Quick Death / Quick Proteção", "Visible Kit de Desarme / Bomb 1 Draw 2 everyone"),
    *("Normal Reviver left / Normal Troca right", "Discard 2 everyone / Invert"),
    *("Lanterna Investigator / Extort 2", "Draw self + Death self piercing"),
)


def deck(*cards):
    return Deck(tuple(map(ggt.card, cards)))


@pytest.fixture(scope="module")
def graph():
    return ggt.interaction_graph()


def unmet(text):
    (written,) = parse_scenarios(text, "witness")
    outcomes = check(written)
    assert outcomes, text
    return [outcome for outcome in outcomes if not outcome.met]


def replay(text):
    """What a scenario does and what it is refused, from its text alone, each with its rule."""
    assert unmet(text) == [], text
    refused = tomllib.loads(text)["expect"].get("refused", {})
    return [*((str(event), event.rule) for event in ggt.scenario(text).log), *refused.items()]


def assert_proved(graph):
    for *_ends, edge in graph.edges(data=True):
        witness, control = replay(edge["witness"]), replay(edge["control"])
        assert edge["rule"] in [rule for _what, rule in witness], edge["label"]
        assert witness != control, edge["label"]


def test_every_witness_replays_and_shows_its_rule(graph):
    assert_proved(graph)


def test_so_it_does_with_unusual_cards_and_every_ruling_flipped():
    rulings = {switch: readings[-1] for switch, readings in READINGS.items()}
    graph = ggt.interaction_graph(deck(*ODD_CARDS), rulings)
    assert graph.has_edge("Kit de Desarme", "Waiting bomb: Draw", "cancels")
    assert graph.has_edge("Draw + Piercing Death", "A teen dies", "causes")
    assert_proved(graph)


def test_pairs_without_an_edge_replay_too(graph):
    pairs = [pair for pair, verdict in graph.tried.items() if verdict != "edge"]
    for pair in pairs[::7]:
        assert unmet(graph.found.proof(graph.found.trials[pair], "A trial").witness) == [], pair


def test_every_kind_of_edge_is_found(graph):
    assert {kind for *_ends, kind in graph.edges(data="kind")} == set(KINDS)


def test_every_effect_teen_and_monster_has_an_edge(graph):
    assert list(nx.isolates(graph)) == []
    for name in (*MANUAL.teens, *MANUAL.monsters):
        assert name in graph.nodes[graph.found.find(name)]["label"]


def test_every_monster_meets_every_mechanic_of_a_card_or_a_teen(graph):
    mechanics = {target for _thing, target in graph.tried if target not in MANUAL.monsters}
    missed = {
        target
        for target in mechanics
        for monster in MANUAL.monsters
        if (monster, target) not in graph.tried
    }
    assert missed <= {"Revealed monster"}  # no clues are held back when two monsters play
    assert {"Death", "Lanterna", "Victor/Violet", "Capture"} <= mechanics


def test_the_second_teen_of_each_pair_gives_the_same_graph(graph):
    box = box_of(None)
    swapped = {
        name: replace(node, names=node.names[::-1]) for name, node in nodes.all_nodes(box).items()
    }
    assert set(EdgeSearch(swapped, box, Rulings(), swapped).edges) == set(graph.found.edges)


def test_the_deck_changes_the_graph(graph):
    small = ggt.interaction_graph(deck("Death Kurt / Extort", "Kit de Desarme / Lanterna"))
    assert "Máscara" not in small
    assert "Extort" not in graph
    assert small.has_edge("Leon/Lilo", "Extort", "is immune to")
    assert small.out_degree("Kit de Desarme") == 0  # there is no bomb to defuse
    assert small.shared == [("Death", "Extort"), ("Kit de Desarme", "Lanterna")]


def test_rulings_change_the_graph(graph):
    rulings = {"vest_stops": "all", "rei_kills": "on_reveal", "challenge": "never"}
    other = ggt.interaction_graph(rulings=rulings)
    assert set(other.edges) - set(graph.edges) == {
        ("Vest", "Ameaça", "blocks"),
        ("Vest", "Mina/Murray", "blocks"),
    }
    assert set(graph.edges) - set(other.edges) == {
        ("The monster's turn", "Rei de Amarelo", "causes"),
        ("Paralysis", "Rei de Amarelo", "blocks"),
        ("Acusação", "Bluff", "cancels"),
        ("Ameaça", "Bluff", "cancels"),
    }
    assert ggt.scenario(other.edges["Vest", "Ameaça", "blocks"]["witness"]).rulings.items() >= (
        rulings.items()
    )


def test_what_is_ours_is_marked(graph):
    assert not graph.edges["Vest", "Death", "blocks"]["ours"]
    assert graph.edges["Vest", "Rei de Amarelo", "blocks"]["ruling"] == "ruling.vest_stops"
    assert graph.edges["The monster's turn", "Rei de Amarelo", "causes"]["ours"]
    assert graph.edges["Acusação", "Bluff", "cancels"]["ours"]
    assert graph.edges["Noriko", "Reviver", "is immune to"]["ruling"] == "monster.noriko_details"
    assert not graph.edges["Noriko", "Lanterna", "is immune to"]["ours"]
    for teens in ("Victor/Violet", "Dora/Drew"):
        assert graph.found.trials["Noriko", teens].ruling == "monster.noriko_details"
    assert graph.nodes["Troca"]["ours"]
    assert not graph.nodes["Máscara"]["ours"]


def test_an_edge_that_takes_two_monsters_says_so(graph):
    assert graph.edges["Terror", "Pacal", "blocks"]["double"]
    assert not graph.edges["Leon/Lilo", "Pacal", "weakens"]["double"]


def test_only_the_words_change_with_the_language(graph):
    with using("pt"):
        translated = ggt.interaction_graph()
        assert translated.found.find("colete") == translated.found.find("VEST") == "Vest"
    assert list(translated.edges) == list(graph.edges)
    assert translated.nodes["Vest"]["label"] == "Colete"


def test_changing_a_graph_leaves_the_next_one_alone(graph):
    ggt.interaction_graph().remove_node("Vest")
    assert list(ggt.interaction_graph().edges) == list(graph.edges)


def test_networkx_can_copy_and_write_it(graph):
    file = io.BytesIO()
    nx.write_graphml(graph.copy(), file)
    assert nx.read_graphml(io.BytesIO(file.getvalue())).size() == graph.size()


def test_the_shipped_graph_is_what_a_fresh_search_finds(graph):
    assert SHIPPED.read_text("utf-8") == probe_deck.fresh(), "run tools/probe_deck.py"
    found = graph.found
    fresh = probe_afresh(tuple(found.nodes.values()), found.box, Rulings())
    assert (found.edges, found.trials) == (fresh.edges, fresh.trials)


@pytest.mark.parametrize(
    "among", [("Vest", "Death", "Piercing Death"), ("Gárgula", "Dora/Drew"), ("Terror", "Pacal")]
)
def test_a_search_about_a_few_nodes_finds_of_them_what_the_whole_one_does(graph, among):
    whole = graph.found
    few = probe_afresh(tuple(whole.nodes.values()), whole.box, Rulings(), among[1:])
    assert few.between(among[:1], among[1:]) == whole.between(among[:1], among[1:]) != []


def test_a_monster_that_could_prevent_a_death_is_still_paralysed_by_one_that_it_allows(graph):
    assert graph.tried["Gárgula", "Dora/Drew"] == "no effect"


@pytest.mark.parametrize(
    "arguments", [{"deck": 3}, {"deck": "no-such-deck.csv"}, {"rulings": {"vest": "all"}}]
)
def test_bad_arguments_are_refused(arguments):
    with pytest.raises(ggt.InputError):
        ggt.interaction_graph(**arguments)


def test_only_a_cause_has_a_plus(graph):
    assert graph.edges["Vest", "Death", "blocks"]["sign"] == -1
    assert graph.edges["Máscara", "Capture", "cancels"]["sign"] == -1  # p. 21
    assert graph.edges["Capture", "The teens win", "causes"]["sign"] == 1  # p. 32


def test_each_unless_is_on_an_edge_and_replays(graph):
    found = graph.found
    assert graph.edges["Florentino", "A teen dies", "causes"]["unless"].startswith("Loira")
    assert "Reviver" in graph.edges["O Pneu", "Capture", "blocks"]["unless"]  # p. 31
    for key in found.overturned:
        for proof in found.edge_proof(*key[:3], "An edge").unless:
            assert unmet(proof.witness) == [], key


def test_the_shipped_triples_are_those_that_the_probes_find(graph):
    tried, found = find_unless.probed()
    assert tried == graph.graph["triples"], "run tools/find_unless.py"
    assert found.keys() <= graph.found.overturned.keys(), "run tools/find_unless.py"

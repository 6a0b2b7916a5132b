"""figures/ is what `ggt figures` would draw today. Data is compared, never a picture's bytes."""

import json
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import networkx as nx
import pytest
from PIL import Image

import ggt
from ggt.cli import figures_command, main
from ggt.cli.figures_command import FINGERPRINTS, analysis_charts
from ggt.text.catalogue import LANGUAGES, using

FIGURES = Path(__file__).resolve().parents[2] / "figures"
STALE = "figures/ is out of date: run `ggt figures`"


def digests(graph):
    return {
        name: figures_command._fingerprint(subject)
        for name, subject in figures_command.figure_subjects(graph, {}).items()
    }


@pytest.mark.parametrize("code", LANGUAGES)
def test_the_data_behind_the_figures_has_not_changed(code):
    with using(code):
        subjects = figures_command.figure_subjects(ggt.interaction_graph(), analysis_charts())
        fresh = {name: figures_command._fingerprint(subject) for name, subject in subjects.items()}
    assert json.loads((FIGURES / code / FINGERPRINTS).read_bytes()) == fresh, STALE

    expected = {
        name if isinstance(subject, str) else f"{name}.svg" for name, subject in subjects.items()
    }
    kept = {path.name for path in (FIGURES / code).glob("[!.]*") if path.suffix != ".png"}
    assert kept == {FINGERPRINTS, *expected}, STALE


def test_the_graphml_holds_the_graph():
    graph, stored = ggt.interaction_graph(), nx.read_graphml(FIGURES / "en/interactions.graphml")
    assert dict(stored.nodes(data=True)) == dict(graph.nodes(data=True)), STALE
    assert list(stored.edges(data="witness")) == list(graph.edges(data="witness")), STALE


def test_a_changed_edge_would_be_noticed():
    graph = ggt.interaction_graph()
    before = digests(graph)
    graph.remove_edge("Terror", "Capture")
    edges = {key: it for key, it in graph.found.edges.items() if key[::2] != ("Terror", "Capture")}
    graph.found = replace(graph.found, edges=edges)
    changed = {name for name, digest in digests(graph).items() if digest != before[name]}
    assert {"road-to-capture", "whole-map", "interactions.graphml"} <= changed
    assert "shared-cards" not in changed


def test_the_command_draws_every_language_and_leaves_other_files(tmp_path, monkeypatch, capsys):
    every = figures_command.figure_subjects

    def a_few(*sources):
        found = every(*sources)
        return {name: found[name] for name in ("vest", "table", "chart-balance")}

    monkeypatch.setattr(figures_command, "figure_subjects", a_few)
    (tmp_path / "en").mkdir()
    (tmp_path / "en/mine.txt").write_text("mine", encoding="utf-8")
    assert main(["figures", str(tmp_path)]) == 0
    assert capsys.readouterr().out.count("5 files drawn") == len(LANGUAGES)
    assert (tmp_path / "en/mine.txt").read_text(encoding="utf-8") == "mine"
    assert "Colete" in (tmp_path / "pt/vest.svg").read_text(encoding="utf-8")
    assert "4 jogadores" in (tmp_path / "pt/chart-balance.svg").read_text(encoding="utf-8")
    assert ElementTree.parse(tmp_path / "en/table.svg").getroot().tag.endswith("svg")
    with Image.open(tmp_path / "en/vest.png") as picture:
        assert picture.width == 1350


def test_a_folder_that_is_a_file_is_refused(tmp_path, capsys):
    (tmp_path / "taken").touch()
    assert main(["figures", str(tmp_path / "taken")]) == 2
    assert "taken" in capsys.readouterr().err

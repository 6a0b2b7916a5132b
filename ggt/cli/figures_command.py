"""``ggt figures``: redraw the graphs and charts, in every language."""

import argparse
import hashlib
import io
import json
import re
from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from pathlib import Path

import nbformat
import networkx as nx

from ggt.data import DATA
from ggt.formats.decks import load_deck
from ggt.formats.files import write_atomically
from ggt.formats.store import in_memory
from ggt.game.game import Game
from ggt.game.scenarios import scenario
from ggt.game.view import View
from ggt.graphs import nodes, views
from ggt.graphs.edge_kinds import CAUSES
from ggt.graphs.graph import InteractionGraph, interaction_graph
from ggt.graphs.interactions import Interactions
from ggt.graphs.painting import paint
from ggt.graphs.views import Picture
from ggt.hosts.copying import shipped_course
from ggt.hosts.running import run_cells
from ggt.rules.box import Box
from ggt.study.charts import Chart
from ggt.text.catalogue import LANGUAGES, _, language, ngettext, using
from ggt.text.names import fold
from ggt.ui.board import table_svg

#: The file that holds a fingerprint of the data behind each figure.
FINGERPRINTS = "fingerprints.json"
#: What a file is drawn from.
Subject = Picture | Chart | View | str


def configure(parser: argparse.ArgumentParser) -> None:
    """Declare the arguments."""
    parser.add_argument(
        "folder",
        nargs="?",
        type=Path,
        default=Path("figures"),
        metavar=_("FOLDER"),
        help=_(
            "where to draw them, replacing the earlier ones (default: the folder figures, here)"
        ),
    )
    parser.add_argument(
        "--deck",
        metavar=_("FILE"),
        help=_("draw the graphs of your own box, without the charts, which are of our deck"),
    )


def run(args: argparse.Namespace) -> int:
    """Draw every figure into a folder for each language."""
    box = None if args.deck is None else load_deck(args.deck)
    for code in LANGUAGES:
        folder = args.folder / code
        with using(code), in_memory():
            count = _redraw(folder, box)
        message = ngettext("{folder}: {n} file drawn", "{folder}: {n} files drawn", count)
        print(message.format(folder=folder, n=count), flush=True)
    return 0


def analysis_charts() -> dict[str, Chart]:
    """The charts of the notebooks' cells whose metadata names a "figure"."""
    charts = {}
    for path in sorted((shipped_course() / "notebooks" / language()).glob("*.ipynb")):
        code = [cell for cell in nbformat.read(path, 4).cells if cell.cell_type == "code"]
        names = [cell.metadata.get("figure") for cell in code]
        while names and not names[-1]:  # the cells after the last figure are not run
            names.pop()
        for name, shown in zip(names, run_cells(code[: len(names)]), strict=True):
            if name:
                charts[name] = getattr(shown, "chart", shown)  # a form holds one
    return charts


def _redraw(folder: Path, box: Box | None) -> int:
    folder.mkdir(parents=True, exist_ok=True)
    subjects = figure_subjects(interaction_graph(box), analysis_charts() if box is None else {})
    count = 0
    for name, subject in subjects.items():
        for file, content in _figure_files(name, subject):
            write_atomically(folder / file, content, overwrite=True)
            count += 1
    digests = {name: _fingerprint(subject) for name, subject in subjects.items()}
    write_atomically(folder / FINGERPRINTS, json.dumps(digests, indent=1) + "\n", overwrite=True)
    return count


def figure_subjects(graph: InteractionGraph, charts: Mapping[str, Chart]) -> dict[str, Subject]:
    """What each file shows, by its name. A picture's name has no suffix."""
    probed = graph.found
    general: dict[str, Picture] = {
        "road-to-capture": views.capture_view(probed),
        "ways-to-die": views.ways_to_die_view(probed),
        "vest": views.neighbourhood_view(probed, nodes.VEST),
        "shared-cards": views.shared_cards_view(probed),
        "whole-map": views.whole_map_view(probed),
        "monster-matrix": views.monster_matrix_view(probed),
    }
    found: dict[str, Subject] = {**general, **charts}
    if charts:  # they, and this table, are of our deck
        found["table"] = scenario(DATA / "showcase.toml").view("Caio")
    found["interactions.graphml"] = _graphml(graph)

    page = [
        "# " + _("Figures"),
        _("`ggt figures` draws all of these, and a PNG of each graph and chart."),
        _escaped(graph.graph["note"]),
    ]
    page += [f"![{_escaped(view.title)}]({name}.svg)" for name, view in general.items()]
    for monster in views.monsters_of(probed):
        name = "-".join(["monster", *re.findall(r"\w+", fold(monster))])
        while name in found:
            name += "_"
        found[name] = view = views.monster_view(probed, monster)
        label = _escaped(view.title)
        page += [
            f"## {label}",
            f"![{label}]({name}.svg)",
            _bullets([view.finding, *view.reading()]),
        ]
        for when, (caption, game) in zip(
            ("before", "after"), _scenes(probed, monster), strict=False
        ):
            found[f"{name}-{when}"] = game.view()
            page += [f"**{caption}**", f"![{caption}]({name}-{when}.svg)"]
            page.append(_bullets(f"{event} ({game.rule(event.rule).source})" for event in game.log))
    page += ["## " + _("Charts of the analysis")] if charts else []
    page += [f"![{chart.title}]({name}.svg)" for name, chart in charts.items()]
    found["README.md"] = "\n\n".join(filter(None, page)) + "\n"
    return found


def _scenes(found: Interactions, name: str) -> list[tuple[str, Game]]:
    """The table before and after a monster's ability. One that only prevents has no "before"."""
    for mark in [*views.edges(found, name, sign=1), *views.edges(found, name, sign=-1)][:1]:
        proof, play = mark.proof(found), partial(scenario, deck=found.box)
        if mark.kind == CAUSES:
            before = _("Before its ability"), play(proof.witness, moves=[])
            return [before, (_("After its ability"), play(proof.witness))]
        return [
            (_("Without its ability"), play(proof.control)),
            (_("With its ability"), play(proof.witness)),
        ]
    return []


def _figure_files(name: str, subject: Subject) -> Iterator[tuple[str, bytes]]:
    """The files of a subject, each with its name."""
    if isinstance(subject, str):
        yield name, subject.encode()
    elif isinstance(subject, View):
        yield f"{name}.svg", table_svg(subject).encode()
    else:
        picture = subject if isinstance(subject, Chart) else paint(subject)
        yield f"{name}.svg", picture.svg().encode()
        yield f"{name}.png", picture.png()


def _fingerprint(subject: Subject) -> str:
    """A fingerprint of the data behind a file, whatever the painting makes of it."""
    data = subject.to_dict() if isinstance(subject, View) else subject
    return hashlib.sha256(json.dumps(data, sort_keys=True, default=repr).encode()).hexdigest()[:16]


def _bullets(lines: Iterable[str]) -> str:
    return "\n".join("- " + _escaped(line) for line in lines)


def _escaped(text: str) -> str:
    """Text that Markdown will not read as markup."""
    return re.sub(r"[\\`*_~$&<>[\]]", r"\\\g<0>", " ".join(text.split()))


def _graphml(graph: InteractionGraph) -> str:
    numbered: nx.MultiDiGraph[str] = nx.MultiDiGraph()  # GraphML wants an id for each edge
    numbered.graph.update(graph.graph)
    numbered.add_nodes_from(graph.nodes(data=True))
    for number, (source, target, data) in enumerate(graph.edges(data=True)):
        numbered.add_edge(source, target, key=f"e{number}", **data)
    file = io.BytesIO()
    nx.write_graphml_xml(numbered, file, named_key_ids=True)
    return file.getvalue().decode("utf-8")

"""All that goes into figures/, in the reader's language."""

import hashlib
import io
import json
import re
from collections.abc import Iterable, Iterator, Mapping

import networkx as nx

from ggt.analysis.graph import InteractionGraph
from ggt.analysis.probes import nodes
from ggt.cases.scenario import scenario
from ggt.data import DATA
from ggt.draw.graphs import draw, monsters, views
from ggt.draw.graphs.parts import Flow, Grid
from ggt.draw.study.chart_frame import Chart
from ggt.draw.table import table_svg
from ggt.rules.view import View
from ggt.words.catalogue import _
from ggt.words.names import fold

#: What a file is drawn from.
Subject = Flow | Grid | Chart | View | str


def subjects(graph: InteractionGraph, charts: Mapping[str, Chart]) -> dict[str, Subject]:
    """What each file shows, by its name. A picture's name has no suffix."""
    general: dict[str, Flow | Grid] = {
        "road-to-capture": views.road_to_capture(graph),
        "ways-to-die": views.ways_to_die(graph),
        "vest": views.neighbourhood(graph, nodes.VEST),
        "shared-cards": views.shared_cards(graph),
        "whole-map": views.whole_map(graph),
        "monster-matrix": monsters.matrix(graph),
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
    page += [f"![{it.captions.title}]({name}.svg)" for name, it in general.items()]
    for monster in monsters.names(graph):
        name = "-".join(["monster", *re.findall(r"\w+", fold(monster))])
        while name in found:
            name += "_"
        label = _escaped(graph.label(monster))
        found[name] = monsters.portrait(graph, monster)
        page += [f"## {label}", f"![{label}]({name}.svg)"]
        page.append(_bullets(monsters.reading(graph, monster)))
        for when, scene in zip(("before", "after"), monsters.scenes(graph, monster), strict=False):
            found[f"{name}-{when}"] = scene.game.view()
            page += [f"**{scene.caption}**", f"![{scene.caption}]({name}-{when}.svg)"]
            page.append(_bullets(scene.story))
    page += ["## " + _("Charts of the analysis")] if charts else []
    page += [f"![{chart.title}]({name}.svg)" for name, chart in charts.items()]
    found["README.md"] = "\n\n".join(filter(None, page)) + "\n"
    return found


def files(name: str, subject: Subject) -> Iterator[tuple[str, bytes]]:
    """The files of a subject, each with its name."""
    if isinstance(subject, str):
        yield name, subject.encode()
    elif isinstance(subject, View):
        yield f"{name}.svg", table_svg(subject).encode()
    else:
        picture = subject if isinstance(subject, Chart) else draw(subject)
        yield f"{name}.svg", picture.svg().encode()
        yield f"{name}.png", picture.png()


def digest(subject: Subject) -> str:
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

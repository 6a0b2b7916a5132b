"""The views of monster effects: one monster, two side by side, and all of them in a matrix."""

from typing import NamedTuple

from ggt.game.game import Game
from ggt.game.scenarios import scenario
from ggt.graphs import nodes
from ggt.graphs.edge_kinds import KINDS
from ggt.graphs.edges import NO_EFFECT
from ggt.graphs.graph import InteractionGraph
from ggt.graphs.interactions import refused_moves
from ggt.graphs.views import (
    STILL_WORKS,
    Band,
    Flow,
    FlowBuilder,
    Grid,
    Mark,
    arrows_subtitle,
    between,
    captions,
    in_order,
    into,
    node_box,
    out_of,
    tried,
)
from ggt.text.card_text import character_rule
from ggt.text.catalogue import _
from ggt.text.rulebook import Rule


class Scene(NamedTuple):
    """A table, what to call it, and the sentences that say what led to it."""

    caption: str
    game: Game
    story: tuple[str, ...] = ()


def names(graph: InteractionGraph) -> list[str]:
    """The nodes that are monsters."""
    return [node for node in graph if graph.nodes[node]["group"] == nodes.MONSTER]


def monster_view(graph: InteractionGraph, name: str) -> Flow:
    """A monster's trigger, its ability, what it changes and what still works against it."""
    flow = FlowBuilder(graph)
    hub = flow.put(1, _("Ability"), name, note=_ability(graph, name))
    flow.attach(hub, into(graph, name, causes=True), 0, _("Trigger"))
    flow.attach(hub, into(graph, name, causes=False), 0, _("What gets in its way"))
    changes = [*out_of(graph, name, causes=True), *out_of(graph, name, causes=False)]
    flow.attach(hub, changes, 2, _("What it changes"))
    # The weapons stand on whichever side has fewer boxes.
    side = 0 if len(changes) > graph.in_degree(name) else 2
    flow.attach(hub, _weapons(graph, name), side, _("What still works against it"))
    return flow.flow(graph.label(name), arrows_subtitle(graph, name))


def reading(graph: InteractionGraph, name: str) -> list[str]:
    """A few lines on how to read a monster's graph."""
    lines = [
        (_("Start on the left. Its trigger: {things}."), into(graph, name, causes=True)),
        (_("On the right, what it brings about: {things}."), out_of(graph, name, causes=True)),
        (_("On the right, what it beats: {things}."), out_of(graph, name, causes=False)),
        (_("On the left, what gets in its way: {things}."), into(graph, name, causes=False)),
        (
            _("In grey dots, what still works against it after Terror: {things}."),
            _weapons(graph, name),
        ),
    ]
    said = [
        line.format(things="; ".join(node_box(graph, mark.far_end(name)).text for mark in alone))
        for line, marks in lines
        if (alone := [mark for mark in marks if not mark.double])
    ]
    if any(mark.double for mark in _touching(graph, name)):
        said.append(_("An arrow that is marked 2 needs a second monster in the game."))
    return said or [arrows_subtitle(graph, name)]


def scenes(graph: InteractionGraph, name: str) -> list[Scene]:
    """The table before and after a monster's ability. One that only prevents has no "before"."""
    if caused := out_of(graph, name, causes=True):
        witness = caused[0].proof(graph).witness
        before = Scene(_("Before its ability"), scenario(witness, deck=graph.found.box, moves=[]))
        return [before, _scene(graph, _("After its ability"), witness)]
    for mark in out_of(graph, name, causes=False):
        edge = graph.edges[mark.source, mark.target, mark.kind]
        return [
            _scene(graph, _("Without its ability"), edge["control"]),
            _scene(graph, _("With its ability"), edge["witness"]),
        ]
    return []


def comparison(graph: InteractionGraph, one: str, other: str) -> Flow:
    """What two monsters have in common, and what only one of them has to do with."""
    flow = FlowBuilder(graph)
    hubs = [
        flow.put(column, "", name, note=_ability(graph, name))
        for column, name in ((0, one), (2, other))
    ]
    touching = [_touching(graph, name) for name in (one, other)]
    both = {mark.far_end(one) for mark in touching[0]} & {
        mark.far_end(other) for mark in touching[1]
    }
    for index, common in ((0, False), (0, True), (1, True), (1, False)):
        name = hubs[index].node
        marks = [mark for mark in touching[index] if (mark.far_end(name) in both) == common]
        heading = _("Both") if common else _("Only {name}").format(name=graph.label(name))
        flow.attach(hubs[index], marks, 1, heading)
    title = _("{one} and {other}").format(one=graph.label(one), other=graph.label(other))
    return flow.flow(title, arrows_subtitle(graph, one, other))


def matrix(graph: InteractionGraph) -> Grid:
    """The monsters against every mechanic that they have met."""
    monsters = names(graph)

    def band(heading: str, *, by_monster: bool, causes: bool) -> Band:
        """What the monsters do to each node, or each node to them, where that makes an edge."""
        rows = []
        for node in graph:
            pairs = [(monster, node) if by_monster else (node, monster) for monster in monsters]
            cells = tuple(_cell(graph, *pair, causes) for pair in pairs)
            # What the monsters were tried against has its row even if none of them beats it.
            even_without_edges = by_monster and not causes and node not in monsters
            if any(even_without_edges or mark.kind in KINDS for cell in cells for mark in cell):
                rows.append((node_box(graph, node), cells))
        return Band(heading, tuple(rows))

    bands = (
        band(_("What sets the monster off"), by_monster=False, causes=True),
        band(_("What the monster brings about"), by_monster=True, causes=True),
        band(_("What gets in the monster's way"), by_monster=False, causes=False),
        band(_("What the monster beats"), by_monster=True, causes=False),
    )
    subtitle = _("Read down a column for one monster, or along a row for one mechanic.")
    columns = tuple(node_box(graph, monster) for monster in monsters)
    return Grid(captions(graph, _("Monsters against mechanics"), subtitle), columns, bands)


def _cell(graph: InteractionGraph, source: str, target: str, causes: bool) -> tuple[Mark, ...]:
    marks = between(graph, source, target, causes=causes)
    return marks if marks or causes else tried(graph, source, target)


def _scene(graph: InteractionGraph, caption: str, text: str) -> Scene:
    game = scenario(text, deck=graph.found.box)
    story = (f"{event} ({Rule(event.rule).source})" for event in game.log)
    return Scene(caption, game, (*story, *refused_moves(text, game)))


def _ability(graph: InteractionGraph, name: str) -> str:
    rule = character_rule(graph.found.nodes[name].names[0], graph.found.box)
    assert rule
    source = rule.source.replace(" ", "\N{NO-BREAK SPACE}")
    return f"{rule.text} ({source})"


def _touching(graph: InteractionGraph, name: str) -> list[Mark]:
    """Every edge of a node: those into it first, and of each way the causes first."""
    return [
        mark
        for way in (into, out_of)
        for causes in (True, False)
        for mark in way(graph, name, causes=causes)
    ]


def _weapons(graph: InteractionGraph, name: str) -> list[Mark]:
    """What was tried on this monster's player and worked as ever.

    The weapons are whatever Terror shields a monster from, and whatever turns a teen face up.
    """
    shielded = [mark.target for mark in out_of(graph, nodes.TERROR, causes=False)]
    revealing = [mark.source for mark in into(graph, nodes.FACE_UP, causes=True)]
    return [
        Mark(weapon, name, STILL_WORKS, mark.ours)
        for weapon in in_order(graph, [*shielded, *revealing])
        if graph.nodes[weapon]["group"] != nodes.MONSTER
        for mark in tried(graph, name, weapon)
        if mark.kind == NO_EFFECT
    ]

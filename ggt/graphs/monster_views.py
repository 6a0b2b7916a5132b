"""The views of monster effects: one monster, two side by side, and all of them in a matrix."""

from collections.abc import Callable
from typing import NamedTuple

from ggt.game.game import Game
from ggt.graphs import nodes
from ggt.graphs.edge_kinds import CAUSES, KINDS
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
    """The monsters."""
    return [node for node in graph if graph.nodes[node]["group"] == nodes.MONSTER]


def monster_view(graph: InteractionGraph, name: str) -> Flow:
    """A monster's trigger, its ability, what it changes and what still works against it."""
    flow = FlowBuilder(graph)
    hub = flow.put(1, _("Ability"), name, note=_ability(graph, name))
    flow.attach(hub, into(graph, name, True), 0, _("Trigger"))
    flow.attach(hub, into(graph, name, False), 0, _("What gets in its way"))
    changes = [*out_of(graph, name, True), *out_of(graph, name, False)]
    flow.attach(hub, changes, 2, _("What it changes"))
    # The weapons stand on whichever side has fewer boxes.
    side = 0 if len(changes) > graph.in_degree(name) else 2
    flow.attach(hub, _weapons(graph, name), side, _("What still works against it"))
    return flow.flow(graph.label(name), arrows_subtitle(graph, name))


def reading(graph: InteractionGraph, name: str) -> list[str]:
    """A few lines on how to read a monster's graph."""
    lines = [
        (_("Start on the left. Its trigger: {things}."), into(graph, name, True)),
        (_("On the right, what it brings about: {things}."), out_of(graph, name, True)),
        (_("On the right, what it beats: {things}."), out_of(graph, name, False)),
        (_("On the left, what gets in its way: {things}."), into(graph, name, False)),
        (
            _("In grey dots, what still works against it after Terror: {things}."),
            _weapons(graph, name),
        ),
    ]
    said = [
        line.format(things="; ".join(node_box(graph, _far(mark, name)).text for mark in alone))
        for line, marks in lines
        if (alone := [mark for mark in marks if not mark.double])
    ]
    if any(mark.double for mark in _touching(graph, name)):
        said.append(_("An arrow that is marked 2 needs a second monster in the game."))
    return said or [arrows_subtitle(graph, name)]


def scenes(graph: InteractionGraph, name: str) -> list[Scene]:
    """The table before and after a monster's ability. One that only prevents has no "before"."""
    if caused := out_of(graph, name, True):
        witness = caused[0].proof(graph).witness
        before = Scene(_("Before its ability"), graph.found.replay(witness, moves=[]))
        return [before, _scene(graph, _("After its ability"), witness)]
    for mark in out_of(graph, name, False):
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
    both = {_far(mark, one) for mark in touching[0]} & {_far(mark, other) for mark in touching[1]}
    for index, common in ((0, False), (0, True), (1, True), (1, False)):
        name = hubs[index].node
        marks = [mark for mark in touching[index] if (_far(mark, name) in both) == common]
        heading = _("Both") if common else _("Only {name}").format(name=graph.label(name))
        flow.attach(hubs[index], marks, 1, heading)
    title = _("{one} and {other}").format(one=graph.label(one), other=graph.label(other))
    return flow.flow(title, arrows_subtitle(graph, one, other))


def matrix(graph: InteractionGraph) -> Grid:
    """The monsters against every mechanic that they have met."""
    monsters = names(graph)

    def band(heading: str, cell: Callable[[str, str], tuple[Mark, ...]], tries: bool) -> Band:
        """The rows that hold an edge or, if the band shows what was tried, any mark."""
        rows = []
        for node in graph:
            cells = tuple(cell(monster, node) for monster in monsters)
            marks = [mark for each in cells for mark in each]
            shown = tries and node not in monsters
            if any(shown or mark.kind in KINDS for mark in marks):
                rows.append((node_box(graph, node), cells))
        return Band(heading, tuple(rows))

    def causes(source: str, target: str) -> tuple[Mark, ...]:
        return tuple(mark for mark in between(graph, source, target) if mark.kind == CAUSES)

    def beats(source: str, target: str) -> tuple[Mark, ...]:
        marks = tuple(mark for mark in between(graph, source, target) if mark.kind != CAUSES)
        return marks or tried(graph, source, target)

    bands = (
        band(_("What sets the monster off"), lambda monster, node: causes(node, monster), False),
        band(_("What the monster brings about"), causes, False),
        band(
            _("What gets in the monster's way"), lambda monster, node: beats(node, monster), False
        ),
        band(_("What the monster beats"), beats, True),
    )
    subtitle = _("Read down a column for one monster, or along a row for one mechanic.")
    columns = tuple(node_box(graph, monster) for monster in monsters)
    return Grid(captions(graph, _("Monsters against mechanics"), subtitle), columns, bands)


def _scene(graph: InteractionGraph, caption: str, text: str) -> Scene:
    game = graph.found.replay(text)
    story = (f"{event} ({Rule(event.rule).source})" for event in game.log)
    return Scene(caption, game, (*story, *refused_moves(text, game)))


def _ability(graph: InteractionGraph, name: str) -> str:
    rule = character_rule(graph.found.nodes[name].names[0], graph.found.box)
    assert rule
    source = rule.source.replace(" ", "\N{NO-BREAK SPACE}")
    return f"{rule.text} ({source})"


def _far(mark: Mark, node: str) -> str:
    return mark.target if mark.source == node else mark.source


def _touching(graph: InteractionGraph, name: str) -> list[Mark]:
    return [
        mark
        for way in (into, out_of)
        for causes in (True, False)
        for mark in way(graph, name, causes)
    ]


def _weapons(graph: InteractionGraph, name: str) -> list[Mark]:
    """What was tried on this monster's player and worked as ever.

    The weapons are whatever Terror shields a monster from, and whatever turns a teen face up.
    """
    shielded = [mark.target for mark in out_of(graph, nodes.TERROR, False)]
    revealing = [mark.source for mark in into(graph, nodes.FACE_UP, True)]
    return [
        Mark(weapon, name, STILL_WORKS, mark.ours)
        for weapon in in_order(graph, [*shielded, *revealing])
        if graph.nodes[weapon]["group"] != nodes.MONSTER
        for mark in tried(graph, name, weapon)
        if mark.kind == NO_EFFECT
    ]

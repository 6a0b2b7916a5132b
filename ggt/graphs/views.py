"""What each picture of the graph holds, and its reading in words. Each answers one question.

A view is stars, which are a node with groups of neighbours, or else a grid. It is plain data, which
a page lays out for its width and matplotlib for paper.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ggt.graphs import nodes
from ggt.graphs.edge_kinds import CAUSES, IMMUNE, KINDS, PIERCES, SHARED, STILL_WORKS, sign_of
from ggt.graphs.edges import EDGE, KNOCK_ON, NO_EFFECT
from ggt.graphs.interactions import Interactions, Proof
from ggt.graphs.nodes import GraphNode
from ggt.text.card_text import character_rule
from ggt.text.catalogue import N_, _
from ggt.text.narration import listed

_SENTENCES = {
    **KINDS,
    SHARED: N_("{source} and {target} share a card"),
    STILL_WORKS: N_("{source} still works against {target}"),
    NO_EFFECT: N_("{source} does nothing to {target}"),
    KNOCK_ON: N_("{source} makes a difference to {target}, but no rule names the two"),
}
#: The states that a card leaves on the table to act for it. So does a waiting bomb.
_TOKENS = (nodes.VEST, nodes.PARALYSIS, nodes.CAPTURE)
#: A thing that stops so many others is one of the few to learn well.
_MANY = 6


class Mark(NamedTuple):
    """An edge, a pair that was tried, or a shared card: whatever has a proof."""

    source: str
    target: str
    kind: str
    ours: bool = False
    #: Whether it takes two monsters.
    double: bool = False
    #: The third things that overturn it.
    unless: tuple[str, ...] = ()
    copies: int = 0
    #: Whether it is only about the probes in which its target would kill.
    deadly: bool = False

    def title(self, found: Interactions) -> str:
        """What it says, in a sentence."""
        sentence = _(_SENTENCES[self.kind])
        if self.deadly and self.kind == NO_EFFECT:
            sentence = _("{source} does not stop a death by {target}")
        source, target = (found.nodes[end].label for end in (self.source, self.target))
        return sentence.format(source=source, target=target)

    def proof(self, found: Interactions) -> Proof:
        """The scenarios behind it."""
        source, target, title = self.source, self.target, self.title(found)
        if self.kind == SHARED:
            return found.shared_proof(source, target, title)
        if self.kind == STILL_WORKS:
            return found.proof(found.trials[target, source], title, target)
        if self.kind in (NO_EFFECT, KNOCK_ON):
            trials = found.deadly_trials if self.deadly else found.trials
            return found.proof(trials[source, target], title, source)
        return found.edge_proof(source, self.kind, target, title)


class Group(NamedTuple):
    """Neighbours that stand alike to a node, each with its mark. A bold one is the answer."""

    heading: str
    members: tuple[tuple[GraphNode, Mark], ...]
    bold: bool = False

    def by_kind(self) -> dict[str, list[tuple[GraphNode, Mark]]]:
        """Its members, by the kind of their marks."""
        kinds = dict.fromkeys(mark.kind for _node, mark in self.members)
        return {kind: [one for one in self.members if one[1].kind == kind] for kind in kinds}

    def verb(self, kind: str) -> str:
        """What leads in its members of a kind, if the hub acts on them and no heading says so."""
        node, mark = self.by_kind()[kind][0]
        said = mark.source == node.id or (self.heading and len(self.by_kind()) == 1)
        return "" if (said and kind in KINDS) or kind == STILL_WORKS else kind_name(kind)


class Star(NamedTuple):
    """A node, the groups that point at it, and those that it points at."""

    hub: GraphNode
    before: tuple[Group, ...] = ()
    after: tuple[Group, ...] = ()
    heading: str = ""
    note: str = ""


class GridRow(NamedTuple):
    """A row of a grid, with the marks of each of its cells. A `heading` begins a band of rows."""

    node: GraphNode
    cells: tuple[tuple[Mark, ...], ...]
    heading: str = ""


class Picture(NamedTuple):
    """One view."""

    title: str
    #: The answer to its question, worked out.
    finding: str
    #: Whose deck and rulings were probed.
    note: str
    stars: tuple[Star, ...] = ()
    columns: tuple[GraphNode, ...] = ()
    rows: tuple[GridRow, ...] = ()

    def members(self, row: GridRow) -> Group:
        """A row of its grid, as the columns that have a mark."""
        cells = zip(self.columns, row.cells, strict=True)
        members = [(node, mark) for node, marks in cells for mark in marks]
        return Group(
            "", tuple(sorted(members, key=lambda one: one[1].kind in (NO_EFFECT, KNOCK_ON)))
        )

    def groups(self) -> Iterator[tuple[GraphNode, Group]]:
        """Every group, with the node that it stands around."""
        for star in self.stars:
            yield from ((star.hub, group) for group in (*star.before, *star.after))
        yield from ((row.node, self.members(row)) for row in self.rows)

    def marks(self) -> list[Mark]:
        """Every mark."""
        return [mark for _hub, group in self.groups() for _node, mark in group.members]

    @property
    def starred(self) -> bool:
        """Whether it shows a card of ours."""
        return any(
            node.ours for hub, group in self.groups() for node in (hub, *dict(group.members))
        )

    @property
    def alt(self) -> str:
        """What stands for it where it cannot be seen."""
        return " ".join([f"{self.title}.", self.finding, *self.reading()])

    def reading(self) -> list[str]:
        """All of it in words, but for the pairs that came to nothing."""
        lines = []
        for hub, group in self.groups():
            for kind, members in group.by_kind().items():
                outward = members[0][1].source == hub.id
                names = listed(
                    node.starred + f" ({mark.copies})" * bool(mark.copies) for node, mark in members
                )
                ends = (hub.starred, names) if outward else (names, hub.starred)
                if kind not in (NO_EFFECT, KNOCK_ON):
                    lines.append(f"{ends[0]} → {kind_name(kind)} → {ends[1]}.")
        return list(dict.fromkeys(lines))


def kind_name(kind: str) -> str:
    """A kind of mark in a few words."""
    if kind == KNOCK_ON:
        return _("a difference, but no rule names the two")
    return _("tried, no effect") if kind == NO_EFFECT else _(kind)


def edges(found: Interactions, source: str = "", target: str = "", sign: int = 0) -> list[Mark]:
    """The edges from one node, or to one, or all. With a `sign`: those that cause, or the rest."""
    return [
        Mark(one, other, kind, edge.ruling is not None, edge.double, found.thirds(one, kind, other))
        for (one, kind, other), edge in found.edges.items()
        if source in ("", one) and target in ("", other) and sign in (0, sign_of(kind))
    ]


def _groups(
    found: Interactions, hub: str, *given: tuple[str, list[Mark], bool]
) -> tuple[Group, ...]:
    """The groups that have members, each in the graph's order."""
    order = [*found.nodes]

    def members(marks: list[Mark]) -> Iterator[tuple[GraphNode, Mark]]:
        far = [mark.target if mark.source == hub else mark.source for mark in marks]
        for node, mark in sorted(zip(far, marks, strict=True), key=lambda one: order.index(one[0])):
            yield found.nodes[node], mark

    return tuple(Group(words, tuple(members(marks)), bold) for words, marks, bold in given if marks)


def _names(found: Interactions, some: Iterable[str]) -> str:
    names = [found.nodes[node].starred for node in dict.fromkeys(some)]
    return listed(names) if names else ""


def _star(found: Interactions, node: str, came_from: str = "") -> Star:
    """All around a node. For a token, what brought it about is known already."""
    causes = [] if came_from else edges(found, target=node, sign=1)
    before = (
        (_("What beats it"), edges(found, target=node, sign=-1), not came_from),
        (_("What brings it about"), causes, False),
    )
    after = (
        (_("What it brings about"), edges(found, node, sign=1), False),
        (_("What it beats"), edges(found, node, sign=-1), False),
    )
    heading = came_from and _("And what {name} leaves behind").format(
        name=found.nodes[came_from].label
    )
    return Star(
        found.nodes[node], _groups(found, node, *before), _groups(found, node, *after), heading
    )


def _unknown(found: Interactions, node: str) -> str:
    """Why a node has no edge, if it has none."""
    if edges(found, node) or edges(found, target=node):
        return ""
    unknown = _("{name}: no probe can play it, so its arrows are unknown.")
    alone = _("{name}: no probe found an arrow with this box.")
    return (unknown if found.nodes[node].by_hand else alone).format(name=found.nodes[node].label)


def _beaten(found: Interactions, node: str) -> str:
    stoppers = [mark.source for mark in edges(found, target=node, sign=-1) if not mark.double]
    text = _("Against {name}: {things}.") if stoppers else _("Nothing beats {name}.")
    return text.format(name=found.nodes[node].label, things=_names(found, stoppers))


def neighbourhood_view(found: Interactions, node: str) -> Picture:
    """What beats a node and what it beats, by itself or through a token that it leaves."""
    made = [mark.target for mark in edges(found, node, sign=1)]
    tokens = [other for other in made if other in _TOKENS or found.nodes[other].waits]
    tokens = [] if found.nodes[node].group == nodes.STATE else tokens
    title = _("{name}: what beats it, and what does it beat?").format(name=found.nodes[node].label)
    finding = _unknown(found, node) or " ".join(_beaten(found, one) for one in (node, *tokens))
    stars = _star(found, node), *(_star(found, token, node) for token in tokens)
    return Picture(title, finding, found.note, stars)


def capture_view(found: Interactions) -> Picture:
    """The reveal, and then the capture with all that blocks it."""
    reveal, capture = nodes.REVEALED, nodes.CAPTURE
    needs, blocks = (edges(found, target=capture, sign=sign) for sign in (1, -1))
    bears = {mark.source for mark in (*needs, *blocks)}
    revealers = [mark for mark in edges(found, target=reveal, sign=1) if not mark.double]
    follows = [mark for mark in edges(found, reveal, sign=1) if mark.target in bears]
    stars = (
        Star(
            found.nodes[reveal],
            _groups(found, reveal, (_("What can do it"), revealers, False)),
            _groups(found, reveal, (_("What it brings about"), follows, False)),
            _("1. Reveal the monster"),
        ),
        Star(
            found.nodes[capture],
            _groups(
                found,
                capture,
                (_("What you need"), needs, False),
                (_("What can still go wrong"), blocks, True),
            ),
            _groups(
                found, capture, (_("What it brings about"), edges(found, capture, sign=1), False)
            ),
            _("2. Capture it"),
        ),
    )
    return Picture(_("The road to a capture"), _beaten(found, capture), found.note, stars)


def ways_to_die_view(found: Interactions) -> Picture:
    """Whatever kills a teen, against whatever gets in the way of any of them."""
    killers = [mark.source for mark in edges(found, target=nodes.DEATH, sign=1)]
    counts = Counter(mark.source for mark in edges(found, sign=-1) if mark.target in killers)
    stoppers = [node for node, _count in counts.most_common()]

    def cell(stopper: str, killer: str) -> tuple[Mark, ...]:
        trial = found.deadly_trials.get((stopper, killer))
        if trial and trial.verdict == EDGE:
            return tuple(edges(found, stopper, killer, -1))
        pierces = tuple(mark for mark in edges(found, killer, stopper) if mark.kind == PIERCES)
        return pierces or ((Mark(stopper, killer, trial.verdict, deadly=True),) if trial else ())

    rows = tuple(
        GridRow(found.nodes[one], tuple(cell(other, one) for other in stoppers)) for one in killers
    )
    stopped = Counter(
        mark.source
        for row in rows
        for marks in row.cells
        for mark in marks
        if mark.kind in KINDS and mark.target == row.node.id
    )
    finding = " ".join(
        _("{name} answers the most: {n} of these {total} ways to die.").format(
            name=found.nodes[node].label, n=count, total=len(rows)
        )
        for node, count in stopped.most_common(1)
    )
    columns = tuple(found.nodes[node] for node in stoppers)
    return Picture(
        _("All the ways to die, and what stops each"), finding, found.note, (), columns, rows
    )


def shared_cards_view(found: Interactions) -> Picture:
    """How many cards have each pair of effects at their two ends, the commonest first."""
    pairs = Counter(found.shared)
    ones, others = (
        [node for node, _n in Counter(end[n] for end in found.shared).most_common()] for n in (0, 1)
    )
    rows = tuple(
        GridRow(
            found.nodes[one],
            tuple(
                (Mark(one, other, SHARED, copies=pairs[one, other]),) if pairs[one, other] else ()
                for other in others
            ),
        )
        for one in ones
    )
    finding = " ".join(
        _("{things} share the most cards: {n}.").format(things=_names(found, ends), n=count)
        for ends, count in pairs.most_common(1)
    )
    columns = tuple(found.nodes[node] for node in others)
    return Picture(_("Which effects share a card?"), finding, found.note, (), columns, rows)


def whole_map_view(found: Interactions, kind: str = "") -> Picture:
    """Every edge, or those of one kind: what stops things, by the stopper, and then the causes."""
    marks = [mark for mark in edges(found) if kind in ("", mark.kind)]
    stoppers = Counter(mark.source for mark in marks if mark.kind != CAUSES)
    caused = [mark for mark in marks if mark.kind == CAUSES]
    # A state that sets many things off is read forwards, and any other cause from its result.
    sources = Counter(
        mark.source for mark in caused if found.nodes[mark.source].group == nodes.STATE
    )
    triggers = [node for node, count in sources.most_common() if count >= _MANY]
    results = Counter(mark.target for mark in caused if mark.source not in triggers)
    stars = []
    for node, count in stoppers.most_common():
        own = [mark for mark in marks if mark.source == node and mark.kind != CAUSES]
        heading = (
            _("The few that stop many") if count >= _MANY else _("Answers to one thing or a few")
        )
        stars.append(Star(found.nodes[node], (), _groups(found, node, ("", own, False)), heading))
    for node in triggers:
        own = [mark for mark in caused if mark.source == node]
        stars.append(
            Star(
                found.nodes[node],
                (),
                _groups(found, node, ("", own, False)),
                _("What sets things off"),
            )
        )
    for node, _count in results.most_common():
        own = [mark for mark in caused if mark.target == node and mark.source not in triggers]
        stars.append(
            Star(
                found.nodes[node],
                _groups(found, node, ("", own, False)),
                (),
                _("The ways to each result"),
            )
        )
    title = _("The whole map: “{kind}”").format(kind=_(kind)) if kind else _("The whole map")
    few = _names(found, [node for node, count in stoppers.most_common() if count >= _MANY])
    finding = few and _("These stop the most: {things}.").format(things=few)
    return Picture(
        title, finding if marks else _("There is no edge of this kind."), found.note, tuple(stars)
    )


# The monsters.


def monsters_of(found: Interactions) -> list[str]:
    """The nodes that are monsters."""
    return [node.id for node in found.nodes.values() if node.group == nodes.MONSTER]


def monster_view(found: Interactions, name: str) -> Picture:
    """What still works against a monster, what sets it off, and what it does."""
    weapons, beats = _weapons(found, name), edges(found, name, sign=-1)
    before = _groups(
        found,
        name,
        (_("What gets in its way"), edges(found, target=name, sign=-1), True),
        (_("What still works against it"), weapons, True),
        (_("What sets the monster off"), edges(found, target=name, sign=1), False),
    )
    after = _groups(
        found,
        name,
        (_("What it brings about"), edges(found, name, sign=1), False),
        (_("What it is immune to"), [mark for mark in beats if mark.kind == IMMUNE], False),
        (_("What it changes"), [mark for mark in beats if mark.kind != IMMUNE], False),
    )
    works = _("Once Terror is over, these still work: {things}.")
    said = [works.format(things=_names(found, (mark.source for mark in weapons)))] * bool(weapons)
    stoppers = [mark.source for mark in edges(found, target=name, sign=-1) if not mark.double]
    stopped = (
        _("Its power meets its match in: {things}.") if stoppers else _("Nothing stops its power.")
    )
    finding = _unknown(found, name) or " ".join(
        [stopped.format(things=_names(found, stoppers)), *said]
    )
    rule = character_rule(found.nodes[name].names[0], found.box)
    star = Star(
        found.nodes[name], before, after, note=f"{rule.text} ({rule.source})" if rule else ""
    )
    return Picture(found.nodes[name].label, finding, found.note, (star,))


def monster_matrix_view(found: Interactions) -> Picture:
    """The monsters against every mechanic that they have met."""
    monsters = monsters_of(found)
    meddlers = _names(found, (name for name in monsters if edges(found, name, sign=-1)))
    finding = _("These change what other things do: {things}.").format(things=meddlers)
    return _monster_grid(found, monsters, _("Monsters against mechanics"), finding, trials=True)


def comparison_view(found: Interactions, one: str, other: str) -> Picture:
    """Two monsters, side by side."""
    ones, others = (
        {mark.source for mark in edges(found, target=name, sign=-1) if not mark.double}
        for name in (one, other)
    )
    parts = {
        _("both"): ones & others,
        found.nodes[one].label: ones - others,
        found.nodes[other].label: others - ones,
    }
    finding = " ".join(
        _("Against {name}: {things}.").format(name=name, things=_names(found, sorted(some)))
        for name, some in parts.items()
        if some
    )
    title = _("{one} and {other}").format(
        one=found.nodes[one].label, other=found.nodes[other].label
    )
    return _monster_grid(found, [one, other], title, finding or _("Nothing stops either power."))


def _monster_grid(
    found: Interactions, monsters: Sequence[str], title: str, finding: str, trials: bool = False
) -> Picture:
    """A column for each monster. With `trials`, what they were tried against has its row too."""
    bands = {
        _("What gets in the monster's way"): (False, -1),
        _("What the monster brings about"): (True, 1),
        _("What the monster beats"): (True, -1),
        _("What sets the monster off"): (False, 1),
    }
    rows = []
    for heading, (by_monster, sign) in bands.items():
        band = []
        for node in found.nodes.values():
            pairs = [(name, node.id) if by_monster else (node.id, name) for name in monsters]
            cells = tuple(
                tuple(edges(found, *pair, sign)) or (_tried(found, *pair) if sign < 0 else ())
                for pair in pairs
            )
            count = sum(mark.kind in KINDS for cell in cells for mark in cell)
            if count or (trials and by_monster and any(cells) and node.id not in monsters):
                band.append((-count, GridRow(node, cells, heading)))
        rows += [row for _count, row in sorted(band, key=lambda counted: counted[0])]
    columns = tuple(found.nodes[name] for name in monsters)
    return Picture(title, finding, found.note, (), columns, tuple(rows))


def _tried(found: Interactions, source: str, target: str) -> tuple[Mark, ...]:
    """The mark of a pair that was tried and made no edge, if it is one."""
    trial = found.trials.get((source, target))
    if trial is None or trial.verdict == EDGE:
        return ()
    return (Mark(source, target, trial.verdict, ours=trial.ruling is not None),)


def _weapons(found: Interactions, name: str) -> list[Mark]:
    """What was tried on this monster's player and worked as ever.

    The weapons are whatever Terror shields a monster from, and whatever turns a teen face up.
    """
    shielded = [mark.target for mark in edges(found, nodes.TERROR, sign=-1)]
    revealing = [mark.source for mark in edges(found, target=nodes.FACE_UP, sign=1)]
    return [
        Mark(weapon, name, STILL_WORKS, mark.ours)
        for weapon in dict.fromkeys([*shielded, *revealing])
        if found.nodes[weapon].group != nodes.MONSTER
        for mark in _tried(found, name, weapon)
        if mark.kind == NO_EFFECT
    ]

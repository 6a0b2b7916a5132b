"""Views of the interaction graph, to walk by tapping a node and to prove by tapping a mark.

Every public function takes the graph that ``ggt.interaction_graph()`` gives.
"""

from base64 import b64encode
from collections.abc import Callable, Mapping
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from htpy import Element, Node, b, div, li, p, span, ul

from ggt.errors import InputError
from ggt.graphs import nodes, views
from ggt.graphs.edge_kinds import KINDS
from ggt.graphs.interactions import Interactions
from ggt.graphs.nodes import GraphNode
from ggt.graphs.page_layout import MOST_COLUMNS, Layout
from ggt.graphs.proof_screen import ProofReplay
from ggt.graphs.views import Mark, Picture
from ggt.shown import load
from ggt.text.catalogue import N_, _
from ggt.text.names import fold, lookup
from ggt.ui.controls import Controls, note, row
from ggt.ui.prose import folded
from ggt.ui.screen import Screen, hosted

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def neighbourhood(graph: object, name: str) -> Any:
    """What beats a card, a character or a state of the game, and what it beats."""
    return _shown(graph, "neighbourhood", _probed(graph).find(name))


def ways_to_die(graph: object) -> Any:
    """All the ways to die, and what stops each."""
    return _shown(graph, "ways_to_die")


def road_to_capture(graph: object) -> Any:
    """What leads to a capture, and everything that can block it."""
    return _shown(graph, "road_to_capture")


def shared_cards(graph: object) -> Any:
    """Which effects are the two ends of one card."""
    return _shown(graph, "shared_cards")


def whole_map(graph: object, kind: str | None = None) -> Any:
    """Every edge, or those of one kind, such as "blocks"."""
    known = {name: kind for kind in KINDS for name in (kind, _(kind))}
    complaint = _("There is no kind of edge called {name}.")
    return _shown(graph, "whole_map", "" if kind is None else known[lookup(kind, known, complaint)])


def monster(graph: object, name: str) -> Any:
    """What one monster does, and what still works against it."""
    return _shown(graph, "monster", _monster_called(graph, name))


def monster_matrix(graph: object) -> Any:
    """Every monster against every mechanic."""
    return _shown(graph, "monster_matrix")


def compare(graph: object, one: str, other: str) -> Any:
    """Two monsters side by side."""
    return _shown(graph, "compare", _monster_called(graph, one), _monster_called(graph, other))


def _shown(graph: object, view: str, *choices: str) -> Any:
    return hosted(Explorer(_probed(graph), Stop(view, choices)))


def _probed(graph: object) -> Interactions:
    if isinstance(found := getattr(graph, "found", None), Interactions):
        return found
    text = _(
        "This needs the whole graph, as ggt.interaction_graph() gives it. "
        "ggt.graphs.draw takes any part."
    )
    raise InputError(text)


def _monster_called(graph: object, name: str) -> str:
    found = _probed(graph)
    known = {found.nodes[node].names[0]: node for node in views.monsters_of(found)}
    return known[lookup(name, known, _("There is no monster {name}."))]


def _any_node(found: Interactions) -> dict[str, str]:
    return {
        node.id: node.label
        for node in sorted(found.nodes.values(), key=lambda one: fold(one.label))
    }


def _any_monster(found: Interactions) -> dict[str, str]:
    return {node: found.nodes[node].label for node in views.monsters_of(found)}


def _any_kind(_found: Interactions) -> dict[str, str]:
    return {"": _("every kind")} | {kind: _(kind) for kind in KINDS}


Menu = Callable[[Interactions], Mapping[str, str]]
#: Each view, with the label and the options of each of its menus.
VIEWS: dict[str, tuple[Callable[..., Picture], dict[str, Menu]]] = {
    "neighbourhood": (views.neighbourhood_view, {N_("Pick:"): _any_node}),
    "ways_to_die": (views.ways_to_die_view, {}),
    "road_to_capture": (views.capture_view, {}),
    "shared_cards": (views.shared_cards_view, {}),
    "whole_map": (views.whole_map_view, {N_("Kind of edge:"): _any_kind}),
    "monster": (views.monster_view, {N_("Monster:"): _any_monster}),
    "monster_matrix": (views.monster_matrix_view, {}),
    "compare": (views.comparison_view, {N_("Left:"): _any_monster, N_("Right:"): _any_monster}),
}


class Stop(NamedTuple):
    """A view by its name, with what each of its menus says."""

    view: str
    choices: tuple[str, ...] = ()


class Explorer(Screen):
    """One picture, the trail that led to it, and the proof of the mark that was tapped."""

    public = ("figure",)

    def __init__(self, found: Interactions, first: Stop) -> None:
        super().__init__()
        self.found, self.trail = found, list[Stop]()
        self._walked = 0
        self._go(first)

    @property
    def figure(self) -> "Figure":
        """The picture that is shown, as a new matplotlib figure."""
        figure: Figure = load("ggt.graphs.painting:paint")(self.picture).figure
        return figure

    def body(self, ui: Controls) -> Node:
        """The menus, the finding, the picture, and a proof."""
        picture, (view, choices) = self.picture, self.trail[-1]
        menus = [
            ui.select(_(label), options(self.found), choices[n], partial(self._choose, n))
            for n, (label, options) in enumerate(VIEWS[view][1].items())
        ]
        back = bool(self.trail[1:]) and ui.button(f"← {_('Back')}", self._back, key="walk back")
        layout = Layout(picture, partial(self._node_button, ui), partial(self._mark_button, ui))
        hint = _("Tap a name to make it the centre, or a badge to see its proof.")
        return div(".ggt-graph")[
            p(".claim", data_sight=self._walked and f"walk {self._walked}")[b[picture.title]],
            row(back, menus),
            note(picture.finding),
            div(".picture")[layout.stars(), layout.grid(), self._one_row(ui, layout)],
            layout.legend(),
            p(".quiet")[hint, " ", picture.note],
            folded(_("In words"), ul[[li[line] for line in picture.reading()]]),
            div(".proof")[self.replay.body(ui) if self.replay else None],
        ]

    def stored_forms(self) -> tuple[dict[str, Any], dict[str, Any]]:
        """A PNG, which any viewer of notebooks shows, with its reading as its alt text."""
        canvas, picture = load("ggt.graphs.painting:paint")(self.picture), self.picture
        about = {"width": canvas.width, "alt": picture.alt}
        return {"image/png": b64encode(canvas.png()).decode("ascii")}, {"image/png": about}

    def _one_row(self, ui: Controls, layout: Layout) -> Node:
        """What a phone shows in place of a grid that cannot fit."""
        rows, at = self.picture.rows, self._row
        if not rows or len(self.picture.columns) <= MOST_COLUMNS:
            return None
        names = {
            n: ": ".join(filter(None, (one.heading, one.node.label))) for n, one in enumerate(rows)
        }
        turn = partial(setattr, self, "_row")
        earlier, later = (
            ui.button(sign, partial(turn, (at + step) % len(rows)), aria_label=label)
            for sign, step, label in (("‹", -1, _("The row before")), ("›", 1, _("The next row")))
        )
        menu = ui.select(f"{at + 1}/{len(rows)}", names, at, turn)
        return div(".one-row")[row(earlier, menu, later), layout.row(rows[at])]

    def _node_button(self, ui: Controls, node: GraphNode) -> Element:
        there = Stop("monster" if node.group == nodes.MONSTER else "neighbourhood", (node.id,))
        if there == self.trail[-1]:
            return span(".node")
        return ui.pressable(node.label, partial(self._walk, there), self.trail[-1], class_="node")

    def _mark_button(self, ui: Controls, mark: Mark) -> Element:
        title, chosen = mark.title(self.found), str(mark == self._chosen).lower()
        about: dict[str, Any] = {"title": title, "aria_label": title, "aria_pressed": chosen}
        return ui.pressable(
            title, partial(self._prove, mark), self.trail[-1], class_="mark", **about
        )

    def _go(self, step: Stop) -> None:
        self.picture = VIEWS[step.view][0](self.found, *step.choices)
        self.trail.append(step)
        self._row = 0
        self._chosen: Mark | None = None
        self.replay: ProofReplay | None = None

    def _walk(self, step: Stop) -> None:
        self._walked += 1
        self._go(step)

    def _back(self) -> None:
        self.trail.pop()
        self._walk(self.trail.pop())

    def _choose(self, which: int, value: str) -> None:
        view, choices = self.trail.pop()
        self._go(Stop(view, (*choices[:which], value, *choices[which + 1 :])))

    def _prove(self, mark: Mark) -> None:
        self._chosen, self.replay = mark, ProofReplay(mark.proof(self.found), self.found.box)

    def __repr__(self) -> str:
        return f"<Explorer: {self.picture.title} ({len(self.picture.marks())})>"

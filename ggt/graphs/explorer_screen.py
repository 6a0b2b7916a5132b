"""A drawing with menus to change it, and the proof of whatever is clicked in it, on a table.

It needs no matplotlib, so on the site it shows drawings that were made beforehand.
"""

import hashlib
import json
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import product
from operator import itemgetter
from typing import NamedTuple

from htpy import Node, b, div, img, p, path, pre, rect, svg, title
from markupsafe import Markup

from ggt.formats.scenario_files import Scenario
from ggt.game.scenarios import scenario
from ggt.graphs.interactions import Proof, refused_moves
from ggt.rules.box import Box
from ggt.text.catalogue import _
from ggt.ui.controls import Controls, note, row
from ggt.ui.pictures import data_address
from ggt.ui.prose import folded, rule_html
from ggt.ui.screen import Screen
from ggt.ui.table import Table

#: The file that lists an explorer's drawings, once they are made beforehand.
INDEX = "index.json"


class ProofReplay:
    """What a proof claims, by which rule, and its two scenarios."""

    def __init__(self, proof: Proof, box: Box | None = None) -> None:
        self.proof, self._box = proof, box
        self._play(proof.witness)

    def _play(self, text: str) -> None:
        game = scenario(text, deck=self._box)
        self._text, self._refused, self.table = text, refused_moves(text, game), Table(game)

    def body(self, ui: Controls) -> Node:
        """The claim, its rules, and the table of the chosen scenario, to be put in a screen."""
        proof, game = self.proof, self.table.line.end
        scenarios = {proof.witness: _("The experiment"), proof.control: _("The control")}
        rules = dict.fromkeys(filter(None, (proof.rule, proof.ruling)))
        return (
            p(".claim", data_sight=proof.title)[b[proof.title]],
            [rule_html(game.rule(name)) for name in rules],
            [note(refusal, "bad") for refusal in self._refused],
            proof.control and ui.choice("", scenarios, self._text, self._play),
            self.table.body(ui),
            folded(_("The scenario, to copy into ggt.scenario"), pre[self._text]),
        )


class CaseReplay:
    """A case's question, and its table before the first move."""

    def __init__(self, case: Scenario) -> None:
        self.case = case
        self.table = Table(scenario(case.fields.values), at=0)

    def body(self, ui: Controls) -> Node:
        """The question, its answer and the table, to be put in a screen."""
        title = _(self.case.title)
        return (
            p(".claim", data_sight=title)[b[title]],
            p[_(self.case.answer), " ", _("Tap Next to step through it.")],
            self.table.body(ui),
        )


def replay_of(shown: Scenario | Proof) -> CaseReplay | ProofReplay:
    """Put a case or a proof on a table."""
    return ProofReplay(shown) if isinstance(shown, Proof) else CaseReplay(shown)


class Setting(NamedTuple):
    """A menu over a drawing. Its options map each value to its label."""

    name: str
    options: Mapping[str, str]
    value: str


class ClickArea(NamedTuple):
    """What can be clicked in a picture."""

    title: str
    #: The x and y of two corners, or of the four points of a cubic curve.
    points: Sequence[float]
    proof: Callable[[], Proof]


class Drawing(NamedTuple):
    """What one choice of the menus shows."""

    picture: str
    #: What the picture shows, in words.
    alt: str
    width: int
    height: int
    #: The HTML that goes under it.
    notes: str = ""
    spots: Sequence[ClickArea] = ()


class Explorer(Screen):
    """Shows what `draw` gives for the menus' values, and plays its proofs with `box`.

    `address_of` gives the address of a picture, which by default is a whole SVG document.
    """

    def __init__(
        self,
        draw: Callable[..., Drawing],
        settings: Sequence[Setting] = (),
        box: Box | None = None,
        address_of: Callable[[str], str] = data_address,
    ) -> None:
        super().__init__()
        self.draw, self.settings, self.box = draw, list(settings), box
        self._address_of, self._enlarged = address_of, False
        self._redraw()

    @property
    def values(self) -> list[str]:
        """What the menus say."""
        return [setting.value for setting in self.settings]

    def body(self, ui: Controls) -> Node:
        """The menus, the picture, the list of its spots, and a proof."""
        menus = [
            ui.select(*setting, partial(self._set, n)) for n, setting in enumerate(self.settings)
        ]
        listed: dict[int | None, str] = {None: ""}
        listed |= sorted(enumerate(spot.title for spot in self.drawing.spots), key=itemgetter(1))
        words = _("Tap an arrow or a cell to see its proof, or pick one here:")
        return div(".ggt-graph")[
            row(menus, ui.button(_("Enlarge"), self._enlarge, "enlarge", on=self._enlarged)),
            div(style="overflow-x:auto", data_centre=self._enlarged)[self._picture(ui)],
            len(listed) > 1 and row(ui.select(words, listed, self._chosen, self._prove)),
            div(".proof")[self.replay.body(ui) if self.replay else None],
            Markup(self.drawing.notes),
        ]

    def _picture(self, ui: Controls) -> Node:
        _picture, alt, width, height, _notes, spots = self.drawing
        shapes = [self._spot(ui, *numbered) for numbered in enumerate(spots)]
        return div(".picture", style=self._enlarged and f"width:{width}px")[
            img(src=self._source, alt=alt, style=f"aspect-ratio:{width}/{height}"),
            svg(viewBox=f"0 0 {width} {height}", aria_hidden="true")[shapes],
        ]

    def _spot(self, ui: Controls, number: int, spot: ClickArea) -> Node:
        key = ui.offer(spot.title, partial(self._prove, number), self.values)
        attributes = {"data-key": key, "class": number == self._chosen and "chosen"}
        x, y, *rest = spot.points
        if len(rest) == 2:
            sides = {"x": x, "y": y, "width": rest[0] - x, "height": rest[1] - y}
            shape = rect(attributes, {name: f"{value:g}" for name, value in sides.items()})
        else:
            shape = path(attributes, d=f"M{x} {y} C{' '.join(map(str, rest))}")
        return shape[title[spot.title]]

    def _redraw(self) -> None:
        self.drawing = self.draw(*self.values)
        self._source = self._address_of(self.drawing.picture)
        self._prove(None)

    def _set(self, number: int, value: str) -> None:
        self.settings[number] = self.settings[number]._replace(value=value)
        self._redraw()

    def _enlarge(self) -> None:
        self._enlarged = not self._enlarged

    def _prove(self, number: int | None) -> None:
        self._chosen = number
        self.replay: ProofReplay | None = None
        if number is not None:
            self.replay = ProofReplay(self.drawing.spots[number].proof(), self.box)

    def __repr__(self) -> str:
        return f"<Explorer: {self.drawing.alt} ({len(self.drawing.spots)})>"


def drawn_files(explorer: Explorer, folder_url: str) -> dict[str, bytes]:
    """The index, and a picture for every choice of the menus, named by its content."""
    files: dict[str, bytes] = {}
    proofs: dict[Proof, int] = {}
    drawings = []
    for values in product(*(setting.options for setting in explorer.settings)):
        picture, *about, spots = explorer.draw(*values)
        name = hashlib.sha256(picture.encode()).hexdigest()[:12] + ".svg"
        files[name] = picture.encode()
        marks = [(proofs.setdefault(spot.proof(), len(proofs)), spot.points) for spot in spots]
        drawings.append((values, name, about, marks))
    index = {
        "folder": folder_url,
        "settings": explorer.settings,
        "drawings": drawings,
        "proofs": list(proofs),
    }
    return files | {INDEX: json.dumps(index, ensure_ascii=False, separators=(",", ":")).encode()}


def open_drawn(text: str) -> Explorer:
    """An explorer of drawings that were made beforehand, from the text of their index."""
    index = json.loads(text)
    drawings = {tuple(values): rest for values, *rest in index["drawings"]}
    proofs = index["proofs"]

    def draw(*values: str) -> Drawing:
        name, about, marks = drawings[values]
        spots = [ClickArea(proofs[n][0], points, partial(Proof, *proofs[n])) for n, points in marks]
        return Drawing(name, *about)._replace(spots=spots)

    settings = [Setting(*stored) for stored in index["settings"]]
    return Explorer(draw, settings, None, lambda name: index["folder"] + name)

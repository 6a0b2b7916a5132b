"""Asking without code whether something can happen, and what a search found, as a picture."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from htpy import Node, b, div, p, progress

from ggt.errors import InputError
from ggt.game.dealing import new_game
from ggt.game.lines import Position
from ggt.lab.discovering import DISCOVER_LIMIT, Discovery
from ggt.lab.editor_screen import Editor, Tool
from ggt.lab.exploring import EXPLORE_LIMIT, Exploration
from ggt.lab.found import Found, Search
from ggt.lab.goals import Goal, Within
from ggt.rules.setup import DOUBLE_PLAYERS, PLAYERS
from ggt.rules.state import State
from ggt.text.card_text import face_name
from ggt.text.catalogue import N_, _
from ggt.text.narration import listed
from ggt.ui.controls import Action, Controls, quiet, row
from ggt.ui.prose import AMBER, GREEN, SOFT, VIOLET, edged_box, folded, heading
from ggt.ui.settings import Settings
from ggt.ui.story import rule_words
from ggt.ui.trees import TreePicture, facts
from ggt.ui.variations import LiveTree

#: What can be picked, as "happens" spells it.
HAPPENINGS = {
    "died": N_("someone dies"),
    "out": N_("a player goes out"),
    "sacrificed": N_("someone dies for another"),
    "revived": N_("someone comes back to life"),
    "vest_saved": N_("the vest is spent"),
    "vest_failed": N_("the vest fails"),
    "paralysed": N_("someone is paralysed"),
    "skipped": N_("someone skips a turn"),
    "took": N_("a card changes hands"),
    "claim_fell": N_("a bluff is caught"),
    "inverted": N_("a Mesa card is turned around"),
    "bomb_fired": N_("a bomb goes off"),
    "bomb_defused": N_("a bomb is defused"),
    "unmasked": N_("the monster is revealed"),
    "terror_ended": N_("Terror ends"),
    "capture_failed": N_("a capture fails"),
    "won teens": N_("the teens win"),
    "won monsters": N_("the monster side wins"),
}
_TIMES: dict[Within, str] = {
    "turn": N_("this turn"),
    "round": N_("this round"),
    2: N_("this round or the next"),
    3: N_("three rounds"),
}
_SIDES = {
    None: N_("everyone helps"),
    "teens": N_("the teens force it"),
    "monsters": N_("the monster side forces it"),
}
MOST_PICKS = 4
#: The moves that are tried between two pages.
_SLICE = 600


def found_html(found: Found) -> Node:
    """The verdict, and under it each way that was found, or the tree of lines."""
    if found.made_up:
        shown = [_way(found, number, None) for number in range(len(found.lines))]
    else:
        shown = _lines(found, TreePicture(after=partial(_ending, found)))
    return div(style="line-height:1.4")[_verdict(found), shown, _sources(found)]


def _verdict(found: Found) -> Node:
    colour = AMBER if found.possible is None else GREEN if found.possible else VIOLET
    return edged_box(colour, b[found.verdict()])


def _ending(found: Found, _end: Position) -> Node:
    words = _("The goal is reached.") if found.possible else _("This defence holds.")
    return div(style=f"padding:2px 6px;{SOFT}")["✓ " if found.possible else "✗ ", words]


def _lines(found: Found, picture: TreePicture) -> list[Node]:
    return [picture.html(tree) for tree in found.trees if found.lines or found.defences]


def _way(found: Found, number: int, ui: Controls | None, watch: Action = id) -> Node:
    """A made-up position in words, its line, and the rulings of ours that this rests on."""
    line, root = found.lines[number], found.trees[number]
    told = dict(facts(root.game.view(), spare=False))
    picture = LiveTree(ui, lambda _at: watch(line), lambda _end: None) if ui else TreePicture()
    rulings = [rule_words(rule) for rule in found.rests_on(line)]
    label = _("The rulings of ours that it rests on ({n})").format(n=len(rulings))
    return div[
        heading(_("Way {n}").format(n=number + 1)),
        p(style=SOFT)[[(b[about, ": "], words, ". ") for about, words in told.items()]],
        picture.html(root),
        folded(label, rulings) if rulings else p(style=SOFT)[_("It rests on no ruling of ours.")],
    ]


def _sources(found: Found) -> Node:
    """How it was searched, and which of the cards that act in its lines are ours."""
    faces = (event.face for line in (*found.lines, *found.defences) for event in line.log)
    names = dict.fromkeys(face_name(face) for face in faces if face and face.ours)
    ours = names and _("These cards are our own version: {cards}.").format(cards=listed(names))
    return p(style=SOFT)[found.method(), " ", ours or None]


class WhatIf(Tool):
    """Lists that make a goal, and a search that is done a slice at a time."""

    def __init__(self, editor: Editor, settings: Settings) -> None:
        super().__init__(editor, settings)
        self._picks = ["died"]
        self._within: Within = "round"
        self._force: str | None = None
        self._running: tuple[Search, Iterator[None]] | None = None
        self._found: Found | None = None
        #: The position that was searched from. None for one among made-up positions.
        self._about: State | None = None

    def body(self, ui: Controls) -> Node:
        """The question, and its progress or its answer."""
        if self._about and self._about != self._position():
            self._drop()
        cast = self.editor.position.roster
        options = {key: _(words) for key, words in HAPPENINGS.items()}
        options |= {f"died {name}": _("{name} dies").format(name=name) for name in sorted(cast)}
        self._picks = [pick for pick in self._picks if pick in options] or ["died"]
        picks = [
            ui.select(
                _("and then") if n else _("Can it be that"),
                {"": "…"} | options if n else options,
                pick,
                partial(self._pick, n),
            )
            for n, pick in enumerate([*self._picks, ""][:MOST_PICKS])
        ]
        times, sides = ({key: _(words) for key, words in each.items()} for each in (_TIMES, _SIDES))
        return div(".ggt-what-if")[
            div(".asking")[
                picks,
                ui.select(_("within"), times, self._within, partial(self._set, "_within")),
                ui.select(_("if"), sides, self._force, partial(self._set, "_force")),
            ],
            div[self._progress(ui) if self._running else self._starters(ui)],
            div(aria_live="polite")[self._answer(ui, self._found) if self._found else None],
        ]

    def _position(self) -> State | None:
        with suppress(InputError):
            return self.editor.state()
        return None

    def _starters(self, ui: Controls) -> Node:
        return row(
            ui.button(_("From this table"), self._explore, "main"),
            ui.button(_("From any position"), None if self._force else self._discover),
        )

    def _progress(self, ui: Controls) -> Node:
        assert self._running
        search = self._running[0]
        return row(
            progress(max=search.limit, value=search.tried, aria_label=_("Moves tried")),
            quiet(_("Moves tried") + f": {search.tried}"),
            ui.button(_("Stop"), self._finish),
            ui.pressable("search on", self._work, search, hidden=True, data_working=True),
        )

    def _answer(self, ui: Controls, found: Found) -> Node:
        if found.made_up:
            shown = [_way(found, number, ui, self.watch) for number in range(len(found.lines))]
        else:
            shown = _lines(found, LiveTree(ui, partial(self._show, found), partial(_ending, found)))
        hint = bool(shown) and quiet(_("Tap a line to watch it on the table."))
        return div(data_sight=found.verdict())[_verdict(found)], hint, shown, _sources(found)

    def _show(self, found: Found, position: Position) -> None:
        self.editor.add_lines([*found.lines, *found.defences], position.game)

    def _pick(self, number: int, key: str) -> None:
        self._picks[number : number + 1] = [key] * bool(key)
        self._drop()

    def _set(self, name: str, value: object) -> None:
        setattr(self, name, value)
        self._drop()

    def _drop(self) -> None:
        self._running = self._found = self._about = None

    def _explore(self) -> None:
        """Search from what the table shows. What has happened there already does not count."""
        game = self.editor.shown()
        kinds = {pick.split()[0] for pick in self._picks}
        past = [event.kind for event in game.log if event.kind in kinds]
        goal = Goal({"happens": [*past, *self._picks]}, self._within, game)
        self._start(Exploration(game, goal, self._force, EXPLORE_LIMIT))
        self._about = self.editor.state()

    def _discover(self) -> None:
        s = self.editor.position
        rulings = self.settings.rulings_for(s).changed()
        players = DOUBLE_PLAYERS if s.double else PLAYERS[0]
        table = new_game(players, 0, double=s.double, deck=self.settings.box, rulings=rulings)
        self._start(Discovery(table, {"happens": self._picks}, self._within, DISCOVER_LIMIT))

    def _start(self, search: Search) -> None:
        self._drop()
        self._running = search, search.work()

    def _work(self) -> None:
        if self._running:
            search, pauses = self._running
            until = search.tried + _SLICE
            if not any(search.tried >= until for _pause in pauses):
                self._finish()

    def _finish(self) -> None:
        if self._running:
            self._found, self._running = self._running[0].result(), None

"""A proof, with and without its thing side by side, and a case on a table."""

from functools import partial

from htpy import Node, b, div, p, pre, small, span

from ggt.formats.scenario_files import Scenario
from ggt.game.game import Game
from ggt.game.scenarios import scenario
from ggt.graphs.interactions import Proof, refused_moves
from ggt.rules.box import Box
from ggt.text.catalogue import _
from ggt.ui.board import Board
from ggt.ui.controls import Controls, row
from ggt.ui.pictures import emblem
from ggt.ui.prose import folded, rule_html
from ggt.ui.story import CLOCKWORK, emblems_of, event_words, leading, weight
from ggt.ui.table import Table
from ggt.ui.trees import facts

#: The most events that one side of a proof tells.
_TOLD = 5


class ProofReplay:
    """What a proof claims, by which rule, and what happens with its thing and without."""

    def __init__(self, proof: Proof, box: Box | None = None) -> None:
        self.proof, self._box = proof, box
        texts = filter(None, (proof.witness, proof.control))
        self._games = {text: scenario(text, deck=box) for text in texts}
        #: One of the two on a table, once the reader has asked to watch it.
        self.table: Table | None = None
        self._watched = 0
        self._unless: ProofReplay | None = None

    def body(self, ui: Controls) -> Node:
        """The claim, its two sides, its rules and its exceptions, to be put in a screen."""
        proof, games = self.proof, [*self._games.values()]
        rules = dict.fromkeys(filter(None, (proof.rule, proof.ruling)))
        starts = [dict(facts(game.beginning().view(), spare=False)) for game in games]
        apart = [
            about for about in starts[0] | starts[-1] if len({one.get(about) for one in starts}) > 1
        ]
        labels = _("With {name}"), _("Without {name}")
        sides = [
            self._side(
                ui,
                label.format(name=proof.thing),
                text,
                [(k, start[k]) for k in apart if k in start],
            )
            for label, text, start in zip(labels, self._games, starts, strict=False)
        ]
        exceptions = [ui.button(other.title, partial(self._open, other)) for other in proof.unless]
        return (
            p(".claim", data_sight=proof.title)[b[proof.title]],
            div(".sides")[sides],
            div(data_sight=f"watch {self._watched}")[self.table.body(ui)] if self.table else None,
            [rule_html(games[0].rule(name)) for name in rules],
            self._unless.body(ui) if self._unless else row(exceptions),
            folded(_("The scenario, to copy into ggt.scenario"), pre[proof.witness]),
        )

    def _side(self, ui: Controls, label: str, text: str, apart: list[tuple[str, str]]) -> Node:
        game = self._games[text]
        events = [
            div(".told")[
                emblem(emblems_of(event)[-1]), span[event_words(event, lambda _name: None)]
            ]
            for event in leading([one for one in game.log if weight(one) > CLOCKWORK], _TOLD)
        ]
        refused = [div(".told.refused")[b["✗"], span[words]] for words in refused_moves(text, game)]
        return div[
            self.proof.thing and b[label],
            [small[about, ": ", b[words]] for about, words in apart],
            events,
            refused or (not events and small[_("Nothing happens.")]),
            div(".position")[Board(game.beginning().view()).html()],
            ui.button(_("Watch it"), partial(self._watch, game), key=label),
        ]

    def _watch(self, game: Game) -> None:
        self.table, self._watched = Table(game, at=0), self._watched + 1

    def _open(self, other: Proof) -> None:
        self._unless = ProofReplay(other, self._box)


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

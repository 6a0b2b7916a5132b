"""Every way the Mesa can fall: the chart, the policy behind it, and a replay of any bar."""

from collections import defaultdict
from fractions import Fraction
from functools import partial
from typing import Any

from htpy import Node, b, details, div, label, p, progress, span, summary

from ggt.errors import InputError
from ggt.game.game import Game
from ggt.lab.odds import (
    CHARACTERS,
    MONSTER,
    SACRIFICES,
    Odds,
    Outcome,
    Who,
    aim_sentence,
    fixed_sentence,
    mesa_odds,
)
from ggt.lab.readings import under
from ggt.rules.state import State
from ggt.rules.terms import EventKind
from ggt.text.card_text import face_name
from ggt.text.catalogue import _
from ggt.text.narration import listed
from ggt.text.rulebook import Rule
from ggt.ui.controls import Controls, note, quiet
from ggt.ui.prose import SOFT, bar, box_html, in_force_html, percent
from ggt.ui.screen import Screen
from ggt.ui.settings import Settings
from ggt.ui.table import Table

_SAFE, _DEADLY, _LOST = "#2a9d8f", "#d9536b", "#8d62e0"
#: The progress bar moves in this many steps, and a Mesa of so few cards needs none.
PROGRESS_STEPS, QUICK_MESA = 25, 6


def odds_html(odds: Odds) -> Node:
    """The chart, which cards' order matters, and what the numbers rest on."""
    policy = _("Policy: {sentences}").format(sentences=" ".join(odds.policy))
    notes = p(style=f"margin:6px 0;{SOFT}")[f"{policy} {_ours_text(odds)}"]
    chart = [_bar_html(outcome, chance) for outcome, chance in odds.items()]
    cautions = bool(odds.cautions) and _line(" ".join(odds.cautions), "")
    return div(style="max-width:60em")[
        cautions, chart, _order_html(odds), notes, in_force_html(odds.rulings)
    ]


def _bar_html(outcome: Outcome, chance: Fraction) -> Node:
    """An outcome and its chance, over a bar of that length."""
    colour = _LOST if outcome.winner else _DEADLY if outcome.dies else _SAFE
    return span(style="display:block;padding:4px 0;line-height:1.5;text-align:left")[
        (b[str(chance)], " ", span(style=SOFT)[f"({percent(chance)})"], f" {outcome}"),
        bar(chance, colour),
    ]


def _deaths_html(odds: Odds) -> Node:
    """Each character's own chance of dying, where no single bar shows it."""
    if all(len(outcome.dies) < 2 for outcome in odds) or len(odds) == 1:
        return None
    chances: dict[Who, Fraction] = defaultdict(Fraction)
    for outcome, chance in odds.items():
        for who in outcome.dies:
            chances[who] += chance
    ranked = sorted(chances, key=lambda who: -chances[who])
    shown = {who: _("always") if chances[who] == 1 else chances[who] for who in ranked}
    return _line(_("Chance of dying:"), "; ".join(f"{who} {share}" for who, share in shown.items()))


def _order_html(odds: Odds) -> Node:
    """The pairs of cards whose order can change the outcome."""
    partners: dict[str, list[str]] = {}
    for one, other in odds.order_matters:
        partners.setdefault(one, []).append(other)
    if not partners:
        return _line(_("The order of these cards makes no difference."), "")
    against = _("{card} against {others}")
    pairs = (against.format(card=one, others=listed(others)) for one, others in partners.items())
    return _deaths_html(odds), _line(_("Order matters for:"), "; ".join(pairs))


def _ours_text(odds: Odds) -> str:
    """Which cards of a Mesa the manual does not vouch for, if any."""
    names = dict.fromkeys(face_name(face) for face in odds.mesa if face.ours)
    if not names:
        return ""
    text = _(
        "These numbers rest on our own version of {cards}, which the manual does not spell out."
    )
    return text.format(cards=listed(names))


def _line(bold: str, text: str) -> Node:
    return p(style="margin:6px 0")[b[bold], " ", text]


class OddsScreen(Screen):
    """The odds of one Mesa."""

    def __init__(self, position: State, settings: Settings) -> None:
        super().__init__()
        self.settings = settings
        settings.on_change = self.follow
        tables = {"sacrifice": SACRIFICES, "character": CHARACTERS, "monster": MONSTER}
        self._policy: dict[str, Any] = {key: next(iter(options)) for key, options in tables.items()}
        self._steps_done: int | None = None
        self.load(position)

    def load(self, position: State) -> None:
        """Take up another Mesa. The house rules apply where it has no reading of its own."""
        self._position = position.copy()
        self._players = [player.player for player in position.players]
        self.follow()

    def follow(self) -> None:
        """Work the odds out again."""
        aim = self._policy.get("aim")
        self._choose("aim", aim if aim in self._players else None)

    def still(self) -> Node:
        """The chart, or why there is none."""
        return odds_html(self.odds) if self.odds else self._problem

    def body(self, ui: Controls) -> Node:
        """The cards, the policy, and the chart or the progress towards it."""
        self.settings.catch_up()
        mesa = self._position.mesa
        cards = listed(face_name(face) for face in mesa) if mesa else "…"
        if self._steps_done is not None:
            done = progress(max=PROGRESS_STEPS, value=self._steps_done)
            chart: Node = label[quiet(_("Opening the Mesa in every order")), done]
        elif self.odds:
            chart = self._chart(ui, self.odds)
        else:
            chart = note(self._problem, "bad", role="alert")
        return div(".ggt-odds")[
            self.settings.trouble(ui),
            p[b[_("On the Mesa: {cards}").format(cards=cards)]],
            in_force_html(self.settings.rulings_for(self._position)),
            self._choices(ui),
            chart,
            box_html(self.settings.own_box),
        ]

    def _choices(self, ui: Controls) -> Node:
        """The policy in words, which unfolds into its options."""
        aims = {name: aim_sentence(name) for name in (None, *self._players)}
        lists: dict[str, tuple[str, dict[Any, str]]] = {
            "sacrifice": (_("Sacrifices"), _translated(SACRIFICES)),
            "aim": (_("Targets"), aims),
            "character": (_("Characters"), _translated(CHARACTERS)),
            "monster": (_("The monster"), _translated(MONSTER)),
        }
        chosen = " ".join(options[self._policy[key]] for key, (_name, options) in lists.items())
        choices = [
            ui.choice(name, options, self._policy[key], partial(self._choose, key), "sentences")
            for key, (name, options) in lists.items()
        ]
        change = summary[_("Change the policy that players choose by")]
        policy = _("Policy: {sentences}").format(sentences=chosen)
        return quiet(policy), details(".folded")[change, choices]

    def _vest(self) -> Node:
        """The bars do not name the vest, so say that they count it."""
        if (worn := self._position.vest) is None:
            return None
        who = Who(self._position.at(worn).name, worn.player, worn.slot or 0)
        words = _("{character} has the vest, and the bars take it into account.")
        return p[b[words.format(character=who)], f" {Rule('vest.blocks')}"]

    def _chart(self, ui: Controls, odds: Odds) -> Node:
        bars = [
            ui.pressable(
                f"outcome {number}",
                partial(self._replay, odds, outcome),
                outcome,
                class_="line outcome",
                aria_pressed=str(outcome == self._replayed).lower(),
            )[_bar_html(outcome, chance)]
            for number, (outcome, chance) in enumerate(odds.items())
        ]
        return (
            note(" ".join(odds.cautions)),
            div(".scroll")[bars],
            self._vest(),
            note(self._order or _("Click a bar to replay an order that leads to it.")),
            _order_html(odds),
            quiet(f"{fixed_sentence()} {_ours_text(odds)}"),
            self.table.body(ui) if self.table else None,
        )

    def _progress(self, share: float) -> None:
        steps = int(share * PROGRESS_STEPS)
        if steps != self._steps_done and len(self._position.mesa) > QUICK_MESA:
            self._steps_done = steps
            self.repaint()

    def _choose(self, key: str, value: str | None) -> None:
        """Change one part of the policy, and work the odds out."""
        self._policy[key] = value
        self.odds: Odds | None = None
        self.table: Table | None = None
        self._replayed: Outcome | None = None
        self._problem = self._order = ""
        try:
            game = Game(under(self._position, self.settings.rulings_for(self._position).changed()))
            self.odds = mesa_odds(game, progress=self._progress, **self._policy)
        except InputError as error:
            self._problem = str(error)
        finally:
            self._steps_done = None

    def _replay(self, odds: Odds, outcome: Outcome) -> None:
        game = odds.replay(outcome)
        opened = (event.face for event in game.log if event.kind == EventKind.OPENED and event.face)
        text = _("One such order: {cards}. Step through it with Forward.")
        self._order = text.format(cards=", ".join(face_name(face) for face in opened))
        self._replayed, self.table = outcome, Table(game, at=0)


def _translated(sentences: dict[str, str]) -> dict[str, str]:
    return {key: _(text) for key, text in sentences.items()}

"""Every way the Mesa can fall: the chart, the policy behind it, and a replay of any bar."""

from collections import defaultdict
from fractions import Fraction
from functools import partial
from typing import Any

from htpy import Node, b, details, div, label, p, progress, span, summary

from ggt.errors import InputError
from ggt.game.game import Game
from ggt.game.lines import Position
from ggt.lab.editor_screen import Editor, Tool
from ggt.lab.mesa_tree import MesaTree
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
    outcome_of,
)
from ggt.rules.state import State
from ggt.text.card_text import face_name
from ggt.text.catalogue import _
from ggt.text.narration import listed
from ggt.text.rulebook import Rule
from ggt.ui.controls import Controls, note, quiet, row
from ggt.ui.prose import SOFT, bar, box_html, in_force_html, percent
from ggt.ui.settings import Settings
from ggt.ui.trees import TreePicture
from ggt.ui.variations import LiveTree

_SAFE, _DEADLY, _LOST = "#2a9d8f", "#d9536b", "#8d62e0"
#: The progress bar moves in this many steps. A Mesa of so few cards is worked out unasked.
PROGRESS_STEPS, QUICK_MESA = 25, 6
_FIRST_BRANCHES = 8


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


def mesa_tree_html(tree: MesaTree) -> Node:
    """The tree, with how the round ends under each branch that has been followed so far."""
    return TreePicture(after=partial(_ending, tree, None)).html(tree.root)


def _ending(tree: MesaTree, ui: Controls | None, end: Position) -> Node:
    if end not in tree.folded:
        return div(style="padding:2px 6px")[
            b["→ ", str(outcome_of(tree.root.game.state, end.game.state))]
        ]
    if ui is None:
        return div(style=f"padding:2px 6px;{SOFT}")[_("and so on")]
    return ui.button(
        _("What next?"), partial(tree.unfold, end), key=f"unfold {len(ui.offers)}", occasion=end
    )


class OddsScreen(Tool):
    """The odds of the Mesa that the editor shows, as bars or as a tree."""

    def __init__(self, editor: Editor, settings: Settings) -> None:
        super().__init__(editor, settings)
        tables = {"sacrifice": SACRIFICES, "character": CHARACTERS, "monster": MONSTER}
        self._policy: dict[str, Any] = {key: next(iter(options)) for key, options in tables.items()}
        self._policy["aim"] = None
        self._steps_done: int | None = None
        self._position: State | None = None
        self._odds: Odds | None = None
        self._tree: MesaTree | None = None
        self._as_tree = False

    @property
    def odds(self) -> Odds | None:
        """The odds as things stand. Those of a large Mesa are worked out only when asked for."""
        position = self.editor.mesa()
        if position != self._position:
            self._position, self._odds, self._tree, self.table = position, None, None, None
            if self._policy["aim"] not in (player.player for player in position.players):
                self._policy["aim"] = None
            if len(position.mesa) <= QUICK_MESA:
                self._work()
        return self._odds

    def _work(self, **policy: str | None) -> None:
        """Work the odds out, after any change to the policy."""
        self._policy |= policy
        self._odds = self.table = None
        try:
            self._odds = mesa_odds(
                Game(self.editor.mesa()), progress=self._progress, **self._policy
            )
        finally:
            self._steps_done = None

    def still(self) -> Node:
        """The chart, or why there is none."""
        try:
            return odds_html(self.odds or mesa_odds(Game(self.editor.mesa())))
        except InputError as error:
            return str(error)

    def body(self, ui: Controls) -> Node:
        """The cards, and then their chart or their tree."""
        try:
            shown = self._shown(ui, self.odds)
        except InputError as error:
            shown = note(str(error))
        alone = not self.holder
        return div(".ggt-odds")[
            alone and self.settings.trouble(ui), shown, alone and box_html(self.settings.own_box)
        ]

    def _shown(self, ui: Controls, odds: Odds | None) -> Node:
        s = self._position
        assert s
        if self._as_tree:
            tree = self._tree = self._tree or MesaTree(Game(s.copy()), _FIRST_BRANCHES)
            picture = LiveTree(ui, self._watch_branch, after=partial(_ending, tree, ui))
            chart: Node = picture.html(tree.root)
        elif self._steps_done is not None:
            done = progress(max=PROGRESS_STEPS, value=self._steps_done)
            chart = label[quiet(_("Opening the Mesa in every order")), done]
        elif odds:
            chart = self._chart(ui, odds), self._vest(s), self._choices(ui, s)
        else:
            chart = row(ui.button(_("Work the odds out"), self._work, "main"))
        views = {False: _("Outcomes"), True: _("Orders and choices")}
        return (
            p[b[_("On the Mesa: {cards}").format(cards=listed(map(face_name, s.mesa)))]],
            ui.choice("", views, self._as_tree, partial(setattr, self, "_as_tree")),
            div[chart],
            not self.holder and in_force_html(s.rulings),
            self.table.body(ui) if self.table else None,
        )

    def _watch_branch(self, position: Position) -> None:
        self.watch(position.main_line()[-1].game)

    def _choose(self, key: str, value: str | None) -> None:
        self._work(**{key: value})

    def _choices(self, ui: Controls, s: State) -> Node:
        """The policy in words, which unfolds into its options."""
        aims = {
            name: aim_sentence(name) for name in (None, *(player.player for player in s.players))
        }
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
        return quiet(policy), details(".folded")[change, choices, quiet(fixed_sentence())]

    def _vest(self, s: State) -> Node:
        """The bars do not name the vest, so say that they count it."""
        if (worn := s.vest) is None:
            return None
        who = Who(s.at(worn).name, worn.player, worn.slot or 0)
        words = _("{character} has the vest, and the bars take it into account.")
        return p[b[words.format(character=who)], f" {Rule('vest.blocks')}"]

    def _chart(self, ui: Controls, odds: Odds) -> Node:
        def replay(outcome: Outcome) -> None:
            self.watch(odds.replay(outcome))

        bars = [
            ui.pressable(f"outcome {n}", partial(replay, outcome), outcome, class_="line outcome")[
                _bar_html(outcome, chance)
            ]
            for n, (outcome, chance) in enumerate(odds.items())
        ]
        return (
            note(" ".join(odds.cautions)),
            div(".scroll")[bars],
            quiet(f"{_('Tap a bar to watch an order that leads to it.')} {_ours_text(odds)}"),
            _order_html(odds),
        )

    def _progress(self, share: float) -> None:
        steps = int(share * PROGRESS_STEPS)
        if steps != self._steps_done and self._position and self._position.mesa[QUICK_MESA:]:
            self._steps_done = steps
            self.repaint()


def _translated(sentences: dict[str, str]) -> dict[str, str]:
    return {key: _(text) for key, text in sentences.items()}

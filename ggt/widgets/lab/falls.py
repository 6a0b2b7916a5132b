"""Every way the Mesa can fall: the chart, the policy behind it, and a replay of any bar."""

from typing import Any

from ggt.analysis.odds import Odds, mesa_odds
from ggt.analysis.odds.policy import CHARACTERS, MONSTER, SACRIFICES, aim_sentence, fixed_sentence
from ggt.draw.odds import chart_html, odds_html, order_html, ours_text
from ggt.draw.svg import escape
from ggt.game import Game
from ggt.widgets.lab.surface import Part, command, control, label, notice, row, select
from ggt.words.cards import face_name
from ggt.words.catalogue import _
from ggt.words.narration import listed

#: The progress bar moves in this many steps, and a Mesa of so few cards needs none.
PROGRESS_STEPS, QUICK_MESA = 25, 6


class Falls(Part):
    """The odds of one Mesa."""

    def __init__(self, game: Game) -> None:
        super().__init__()
        self._game = game
        self._choices: dict[str, Any] = {}
        self._replayed: int | None = None
        self._steps_done: int | None = None
        self.odds: Odds | None = None
        self.do("load", game)

    def still(self) -> str:
        """The chart."""
        return odds_html(self.odds, self._game.state.mesa) if self.odds else self.problem()

    def html(self) -> str:
        """The cards, the policy, and the chart or the progress towards it."""
        mesa = self._game.state.mesa
        cards = listed(f"[{face_name(face)}]" for face in mesa) if mesa else "…"
        heading = _("On the Mesa: {cards}").format(cards=cards)
        policy = _("The policy that players choose by:")
        html = f'<div><b>{escape(heading)}</b></div><div class="ggt-soft">{escape(policy)}</div>'
        html += row(self._policy(), css="policy") + self.problem()
        if self._steps_done is not None:
            bar = f'<progress max="{PROGRESS_STEPS}" value="{self._steps_done}"></progress>'
            return html + row(label(_("Opening the Mesa in every order")), bar)
        if self.odds is None:
            return html
        notes = f"{fixed_sentence()} {ours_text(mesa)}"
        return (
            f'{html}<div class="scroll">{chart_html(self.odds, self._bar)}</div>'
            f'{self._hint()}{order_html(self.odds)}<div class="ggt-soft">{escape(notes)}</div>'
        )

    def _bar(self, index: int, html: str) -> str:
        return control(html, ["replay", index], "line outcome", on=index == self._replayed)

    def _hint(self) -> str:
        text = _("Click a bar to replay an order that leads to it.")
        if self.odds and self._replayed is not None:
            order = self.odds.replay([*self.odds][self._replayed]).log
            faces = [f"[{face_name(it.face)}]" for it in order if it.kind == "opened" and it.face]
            text = _("One such order: {cards}. Step through it with Forward.")
            text = text.format(cards=", ".join(faces))
        return notice(text)

    def _policy(self) -> list[str]:
        aims = {name: aim_sentence(name or None) for name in ("", *self._game.players)}
        lists = {
            "sacrifice": (_("Sacrifices"), _translated(SACRIFICES)),
            "aim": (_("Targets"), aims),
            "character": (_("Characters"), _translated(CHARACTERS)),
            "monster": (_("The monster"), _translated(MONSTER)),
        }
        return [
            select(name, options, self._choices.get(key) or "", "choose", key)
            for key, (name, options) in lists.items()
        ]

    def _progress(self, share: float) -> None:
        steps = int(share * PROGRESS_STEPS)
        if steps != self._steps_done and len(self._game.state.mesa) > QUICK_MESA:
            self._steps_done = steps
            self.paint()

    def _work_out(self) -> None:
        self.odds = self._replayed = None
        self.show_table(None)
        try:
            self.odds = mesa_odds(self._game, progress=self._progress, **self._choices)
        finally:
            self._steps_done = None

    @command
    def load(self, game: Game) -> None:
        """Take up another Mesa."""
        self._game = game.copy()
        if self._choices.get("aim") not in game.players:
            self._choices.pop("aim", None)
        self._work_out()

    @command
    def choose(self, key: str, value: str) -> None:
        """Change one part of the policy."""
        self._choices[key] = value or None
        self._work_out()

    @command
    def replay(self, index: int) -> None:
        """Put an order that leads to an outcome on the table."""
        if self.odds and index < len(self.odds):
            self._replayed = index
            self.show_table(self.odds.replay([*self.odds][index]))


def _translated(sentences: dict[str, str]) -> dict[str, str]:
    return {key: _(text) for key, text in sentences.items()}

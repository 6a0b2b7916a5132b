"""After a game against bots: how the chances went, and the decisions that cost most."""

from collections.abc import Callable
from functools import partial

from htpy import Node, b, div, li, p, ul

from ggt.analysis.review import Mistake, Review, calibration, reviewing
from ggt.draw.bars import percent
from ggt.draw.chances import calibration_html, chances_html, chances_svg, fall_html
from ggt.game import Game
from ggt.screens.controls import Controls, folded, quiet, row
from ggt.screens.table.buttons import marked
from ggt.screens.table.timeline import Timeline
from ggt.words.catalogue import _, ngettext
from ggt.words.prompts import move_text, waiting_text

_PROGRESS_STEPS = 10


class Reviewer:
    """Works a review out when it is asked for, and keeps it while the game is the same."""

    def __init__(
        self, repaint: Callable[[], object], try_again: Callable[[int, str], object]
    ) -> None:
        self._repaint, self._try_again = repaint, try_again
        self._of: object = None
        self._review: Review | None = None

    def button(self, ui: Controls, game: Game, seat: int) -> Node:
        """The button that asks for it, which the page scrolls to when the game ends."""
        wanted = self._of is not game.latest
        work = partial(self._work, game, seat) if wanted else None
        label, style = _("Review my game"), "main" * wanted
        return ui.button(label, work, style, occasion=game.latest, data_sight=True)

    def body(self, ui: Controls, line: Timeline, seat: int) -> Node:
        """The review of a finished line, or how far it has got."""
        review, game = self._review, line.end
        if review is None or self._of is not game.latest:
            return None
        if review.done < 1:
            words = _("Weighing your decisions: {done}").format(done=f"{review.done:.0%}")
            return div(".advice.working", data_sight=True)[words]
        won = (game.winner == "monsters") == (seat in game.state.monster_seats)
        judged = ngettext(
            "{n} decision was weighed, on what you knew then and not on how it turned out.",
            "{n} decisions were weighed, on what you knew then and not on how they turned out.",
            review.judged,
        )
        none = _("None was clearly worse than another move that you had.")
        return div(".advice")[
            p[b[_("Your side's chances, round by round")]],
            chances_svg(review.chances, won),
            folded(_("The same in words"), chances_html(review.chances, won)),
            fall_html(review.chances, won, game.log.for_seat(seat)),
            p[b[_("The decisions that cost most")]],
            p[judged.format(n=review.judged), " ", not review.mistakes and none],
            ul(".plain")[[self._mistake(ui, it, line, seat) for it in review.mistakes]],
            p(".quiet")[
                _(
                    "These chances are estimates, learnt from our bots playing our decks. "
                    "With people, or with the real cards, they would differ."
                )
            ],
            folded(_("How far can these chances be trusted?"), calibration_html(calibration())),
        ]

    def _mistake(self, ui: Controls, mistake: Mistake, line: Timeline, seat: int) -> Node:
        view = line.after(mistake.index).view(seat)
        played, better = (
            marked(move_text(it), it, view) for it in (mistake.played, mistake.better)
        )
        cost = _("Round {round}: about {loss} percentage points, give or take {margin}")
        if mistake.decisive and mistake.played_chance:
            cost = _("Round {round}: this let a sure win go")
        elif mistake.decisive:
            cost = _("Round {round}: this decided the game")
        cost = cost.format(
            round=mistake.round, loss=round(100 * mistake.loss), margin=round(100 * mistake.margin)
        )
        again = partial(self._try_again, mistake.index, better)
        return li(".note")[
            p[b[cost]],
            p[waiting_text(view.waiting[0])],
            p[quiet(_("You chose:")), f" {played} · {percent(mistake.played_chance)}"],
            p[quiet(_("Better:")), f" {better} · {percent(mistake.better_chance)}"],
            row(ui.button(_("Try it again"), again, key=f"again {mistake.index}")),
        ]

    def _work(self, game: Game, seat: int) -> None:
        self._of, self._review, shown = game.latest, None, -1
        try:
            for self._review in reviewing(game, seat):
                if shown < int(self._review.done * _PROGRESS_STEPS) < _PROGRESS_STEPS:
                    shown = int(self._review.done * _PROGRESS_STEPS)
                    self._repaint()
        except BaseException:  # so that it can be asked for again after an interrupt
            self._of = None
            raise

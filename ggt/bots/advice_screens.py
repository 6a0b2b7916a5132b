"""Hints and suspects during a game against bots, and its review afterwards."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from htpy import Node, b, circle, div, li, line, p, polyline, svg, table, td, text, th, tr, ul

from ggt.bots.advice import Bin, Hint, Mistake, Review, calibration, hint, reviewing
from ggt.game.card_tracking import PastMesa
from ggt.game.deduction import suspects
from ggt.game.game import Game
from ggt.game.view import View
from ggt.rules.state import Event
from ggt.rules.terms import EventKind
from ggt.text.card_text import face_name
from ggt.text.catalogue import _, ngettext
from ggt.text.narration import listed, move_text, sentence, waiting_text
from ggt.ui.controls import Controls, folded, note, quiet, row
from ggt.ui.picking import marked
from ggt.ui.prose import percent, suspects_html
from ggt.ui.timeline import Frame, Timeline

#: The chart of a review: its size, the edges of its plot, and how many rounds it names.
_WIDTH, _HEIGHT = 340, 150
_LEFT, _RIGHT, _TOP, _BOTTOM = 40, 324, 10, 126
_MOST_LABELS = 8
#: How many times the page is redrawn while a review is worked out.
_PROGRESS_STEPS = 10
#: A fall that is worth a word, and the events that are told of its round.
_STEEP = 0.15
_TELLING = (
    EventKind.REVEALED,
    EventKind.DIED,
    EventKind.OUT,
    EventKind.CAPTURE_FAILED,
    EventKind.CAPTURED,
    EventKind.WON,
)


class Adviser:
    """The hint and the panel of suspects. Neither is worked out until it is asked for."""

    def __init__(self) -> None:
        self._open = False
        self._hint: tuple[Frame, Hint] | None = None

    def buttons(self, ui: Controls, line: Timeline) -> Node:
        """The button that opens the panel, and the one that asks for a hint."""
        toggle = partial(setattr, self, "_open", not self._open)
        ask = partial(self._ask, line.frame, line.seat) if line.acts else None
        return (
            ui.button(_("Who is the monster?"), toggle, on=self._open, occasion=self._open),
            ui.button(_("Hint"), ask, occasion=line.frame.game.latest),
        )

    def body(self, line: Timeline) -> Node:
        """The hint, while its decision is shown, and the panel, while it is open."""
        advice = None
        if self._hint and self._hint[0] is line.frame:
            move, reason = self._hint[1]
            advice = b[move_text(move), ". "], reason, " ", quiet(_("(A bot's opinion.)"))
        panel = self._open and _panel(line.frame.view(line.seat))
        return div[note(advice, role="status", data_sight=True)], div[panel]

    def _ask(self, frame: Frame, seat: int | None) -> None:
        self._hint = frame, hint(frame.view(seat))


def _panel(view: View) -> Node:
    """Who may be the monster, and what the past Mesas held."""
    if not all(player.characters for player in view.players):
        return note(_("The characters have not been dealt yet."))
    mesas = [li[_mesa(mesa, view)] for mesa in reversed(view.knowledge.mesas)]
    return div(".advice")[
        suspects_html(suspects(view)),
        folded(_("What each Mesa held"), ul[mesas] if mesas else _("None has been opened yet.")),
    ]


def _mesa(mesa: PastMesa, view: View) -> Node:
    cards = " ".join(f"[{face_name(face)}]" for face in mesa.faces)
    names = [view.players[seat].name for seat in dict.fromkeys(mesa.placers)]
    placers = bool(names) and quiet(_("Put in by {players}.").format(players=listed(names)))
    return b[_("Round {round}:").format(round=mesa.round)], f" {cards} ", placers


class Reviewer:
    """Works a review out when it is asked for, and keeps it while the game is the same."""

    def __init__(
        self, repaint: Callable[[], object], try_again: Callable[[int, str], object]
    ) -> None:
        self._repaint, self._try_again = repaint, try_again
        #: The latest entry of the game that the review is of.
        self._reviewed: object = None
        self._review: Review | None = None

    def button(self, ui: Controls, game: Game, seat: int) -> Node:
        """The button that asks for it, which the page scrolls to when the game ends."""
        wanted = self._reviewed is not game.latest
        work = partial(self._work, game, seat) if wanted else None
        label, style = _("Review my game"), "main" * wanted
        return ui.button(label, work, style, occasion=game.latest, data_sight=True)

    def body(self, ui: Controls, line: Timeline, seat: int) -> Node:
        """The review of a finished line, or how far it has got."""
        review, game = self._review, line.end
        if review is None or self._reviewed is not game.latest:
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
            _chances_svg(review.chances, won),
            folded(_("The same in words"), _chances_html(review.chances, won)),
            fall_html(review.chances, won, game.log.for_seat(seat)),
            p[b[_("The decisions that cost most")]],
            p[judged.format(n=review.judged), " ", not review.mistakes and none],
            ul(".plain")[[self._mistake(ui, mistake, line, seat) for mistake in review.mistakes]],
            p(".quiet")[
                _(
                    "These chances are estimates, learnt from our bots playing our decks. "
                    "With people, or with the real cards, they would differ."
                )
            ],
            folded(_("How far can these chances be trusted?"), _calibration_html(calibration())),
        ]

    def _mistake(self, ui: Controls, mistake: Mistake, line: Timeline, seat: int) -> Node:
        view = line.after(mistake.index).view(seat)
        played, better = (
            marked(move_text(move), move, view) for move in (mistake.played, mistake.better)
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
        self._reviewed, self._review, shown = game.latest, None, -1
        try:
            for self._review in reviewing(game, seat):
                if shown < int(self._review.done * _PROGRESS_STEPS) < _PROGRESS_STEPS:
                    shown = int(self._review.done * _PROGRESS_STEPS)
                    self._repaint()
        except BaseException:  # so that it can be asked for again after an interrupt
            self._reviewed = None
            raise


def _chances_svg(chances: Sequence[tuple[int, float]], won: bool) -> Node:
    """A line chart of a side's chances, from the start of each round to the game's end."""
    names = [*(str(number) for number, _chance in chances), _("end")]
    values = [*(chance for _number, chance in chances), float(won)]
    step = (_RIGHT - _LEFT) / max(len(chances), 1)
    points = [(f"{_LEFT + n * step:.0f}", _height(value)) for n, value in enumerate(values)]
    every = 1 + len(chances) // _MOST_LABELS
    labelled = [*range(0, len(chances) - every + 1, every), len(chances)]
    return svg(".chances", viewBox=f"0 0 {_WIDTH} {_HEIGHT}", aria_hidden="true")[
        [
            (
                line(x1=_LEFT, x2=_RIGHT, y1=_height(level), y2=_height(level)),
                text(x=_LEFT - 6, y=_height(level) + 4, text_anchor="end")[f"{level:.0%}"],
            )
            for level in (0, 0.5, 1)
        ],
        [text(x=points[n][0], y=_HEIGHT - 6, text_anchor="middle")[names[n]] for n in labelled],
        polyline(points=" ".join(f"{x},{y}" for x, y in points)),
        [circle(cx=x, cy=y, r=3) for x, y in points],
    ]


def _height(chance: float) -> int:
    return round(_BOTTOM - chance * (_BOTTOM - _TOP))


def _chances_html(chances: Sequence[tuple[int, float]], won: bool) -> Node:
    """Each round's chance, and who won, as a list for those who cannot see the chart."""
    rounds = [li[_("Round {round}:").format(round=n), " ", percent(value)] for n, value in chances]
    end = li[_("Your side won.") if won else _("Your side lost.")]
    return p[_("At the start of each round, as you could judge it then:")], ul[rounds, end]


def fall_html(chances: Sequence[tuple[int, float]], won: bool, log: Iterable[Event]) -> Node:
    """What happened in the round of the largest fall, if that was a steep one."""
    after = [*(chance for _number, chance in chances), float(won)][1:]
    falls = [(chance - then, n) for (n, chance), then in zip(chances, after, strict=True)]
    fall, worst = max(falls, default=(0, 0))
    if fall < _STEEP:
        return None
    number, told = chances[0][0], []
    for event in log:
        if event.kind == EventKind.ROUND:
            number = event.count or number
        elif number == worst and event.kind in _TELLING:
            told.append(sentence(event))
    heading = _("The largest fall was in round {round}.").format(round=worst)
    return p[b[heading], " ", " ".join(told) or _("Nobody died or was revealed in it.")]


def _calibration_html(bins: Sequence[Bin]) -> Node:
    """A table of the chances that were foretold beside how often that side won."""
    words = _(
        "The estimate was tried on games between sensible bots that it had not learnt from. "
        "The closer the first two columns are, the better it is."
    )
    heads = _("It said"), _("That side won"), _("Games")
    rows = [(percent(tenth.predicted), percent(tenth.observed), tenth.games) for tenth in bins]
    return div[
        p[words],
        table[
            tr[[th[head] for head in heads]], [tr[[td[cell] for cell in cells]] for cells in rows]
        ],
    ]

"""Hints and suspects during a game against bots, and its review afterwards."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from htpy import Node, b, circle, div, li, line, p, polyline, svg, table, td, text, th, tr, ul

from ggt.bots.features import CERTAIN
from ggt.bots.hints import Hint, hint, told_apart, why_better
from ggt.bots.reviews import Bin, Mistake, Review, calibration, reviewing, side_won
from ggt.formats.fields import Fields
from ggt.game.card_tracking import PastMesa
from ggt.game.deduction import suspects
from ggt.game.game import Game
from ggt.game.view import View
from ggt.rules.state import Event
from ggt.rules.terms import EventKind
from ggt.text.card_text import face_name
from ggt.text.catalogue import N_, _, ngettext
from ggt.text.narration import listed, move_text, sentence, waiting_text
from ggt.ui.controls import Controls, note, quiet, row
from ggt.ui.dock import Extras, caption, sheet
from ggt.ui.picking import marked
from ggt.ui.prose import folded, percent, suspects_html
from ggt.ui.story import MOMENT, weight, weightiest_first
from ggt.ui.timeline import Frame, Timeline

#: The chart of a review: its size, the edges of its plot, and how many rounds it names.
_WIDTH, _HEIGHT = 340, 150
_LEFT, _RIGHT, _TOP, _BOTTOM = 40, 324, 10, 126
_MOST_LABELS = 8
#: How many times the page is redrawn while a review is worked out.
_PROGRESS_STEPS = 10
#: A fall that is worth a word, and how many moments of its round are told.
_STEEP, _MOST_TOLD = 0.15, 3
#: The parts of a mistake that are shares of 1.
_SHARES = ("played_chance", "better_chance", "margin")
_ESTIMATES = N_(
    "These chances are estimates, learnt from our bots playing our decks. "
    "With people, or with the real cards, they would differ."
)


class Adviser:
    """The hint and the sheet of suspects. Neither is worked out until it is asked for."""

    def __init__(self, changed: Callable[[], object]) -> None:
        self._changed = changed
        #: The frames at which the suspects and the hint were asked for.
        self._suspects_at: Frame | None = None
        self._hint: tuple[Frame, Hint] | None = None

    def hinted(self, line: Timeline) -> Hint | None:
        """The hint for the decision that is shown, if it was asked for."""
        return self._hint[1] if self._hint and self._hint[0] is line.frame else None

    def ask(self, line: Timeline) -> None:
        """Work the hint out, if the viewer decides here."""
        if _own_decision(line):
            self._hint = line.frame, hint(line.frame.view(line.seat))

    def extras(self, ui: Controls, line: Timeline) -> Extras:
        """Its two buttons, with the hint and the sheet if they were asked for here."""

        def ask() -> None:
            self.ask(line)
            self._changed()

        deciding = _own_decision(line)
        suspects_at = partial(partial, setattr, self, "_suspects_at")
        extras = Extras(
            tools=(
                ui.button(_("Hint"), ask if deciding else None, occasion=line.frame.game.latest),
                ui.button(_("Suspects"), suspects_at(line.frame)),
            )
        )
        if self._suspects_at is line.frame:
            panel = _panel(line.frame.view(line.seat))
            extras = extras._replace(
                sheet=sheet(ui, _("Who is the monster?"), panel, suspects_at(None), "wide")
            )
        if found := self.hinted(line):
            words = (
                b[move_text(found.move), ". "],
                found.reason,
                " ",
                quiet(_("(A bot's opinion.)")),
            )
            extras = extras._replace(caption=caption(words), asked=found.move)
        return extras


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
    cards = "; ".join(map(face_name, mesa.faces)) + "."
    names = [view.players[seat].name for seat in dict.fromkeys(mesa.placers)]
    placers = bool(names) and quiet(_("Put in by {players}.").format(players=listed(names)))
    return b[_("Round {round}:").format(round=mesa.round)], f" {cards} ", placers


class Reviewer:
    """Works a review out when it is asked for, and shows it in a sheet, a page at a time."""

    def __init__(
        self,
        repaint: Callable[[], object],
        changed: Callable[[], object],
        try_again: Callable[[int, str], object],
    ) -> None:
        self._repaint, self._changed, self._try_again = repaint, changed, try_again
        #: The latest entry of the game that the review is of.
        self._reviewed: object = None
        self._review: Review | None = None
        #: The page that is open: 0 for the chances, and then one for each mistake.
        self._page: int | None = None

    def button(self, ui: Controls, game: Game, seat: int) -> Node:
        """The button that opens it."""
        work = partial(self._work, game, seat)
        return ui.button(_("Review my game"), work, "move", occasion=game.latest)

    def body(self, ui: Controls, line: Timeline, seat: int) -> Node:
        """The open page of the review of a finished line, or how far it has got."""
        review, game = self._review, line.end
        if review is None or self._page is None or self._reviewed is not game.latest:
            return None
        content: Node
        if review.done < 1:
            content = p[_("Weighing your decisions: {done}").format(done=f"{review.done:.0%}")]
        else:
            names = {0: _("Chances")} | {
                page: _("Round {round}").format(round=mistake.round)
                for page, mistake in enumerate(review.mistakes, 1)
            }
            tabs = [
                ui.button(
                    name, partial(self._turn, page), on=page == self._page, key=f"page {page}"
                )
                for page, name in names.items()
            ]
            mistake = review.mistakes[self._page - 1] if self._page else None
            page = (
                self._mistake(ui, mistake, line, seat) if mistake else _summary(review, game, seat)
            )
            content = bool(review.mistakes) and row(tabs), page
        return sheet(
            ui, _("Your game, reviewed"), div(".advice")[content], partial(self._turn, None), "wide"
        )

    def stored(self, game: Game) -> dict[str, object] | None:
        """The review of this game, if it is whole, for a record. Shares are in millionths."""
        review = self._review
        if review is None or review.done < 1 or self._reviewed is not game.latest:
            return None
        mistakes = [
            {"index": mistake.index, "better": str(mistake.better), "decisive": mistake.decisive}
            | {key: round(getattr(mistake, key) * CERTAIN) for key in _SHARES}
            for mistake in review.mistakes
        ]
        chances = [{"round": n, "chance": round(value * CERTAIN)} for n, value in review.chances]
        page = {} if self._page is None else {"page": self._page}
        return {"chances": chances, "mistakes": mistakes, "judged": review.judged, **page}

    def restore(self, fields: Fields, line: Timeline) -> None:
        """Take up what was `stored` of the game of this line."""
        history, mistakes = line.end.history(), []
        for found in fields.tables("mistakes", ("index", "better", "decisive", *_SHARES)):
            index = found.number("index", 0, most=len(history) - 1)
            then, shares = line.after(index), [found.number(key, 0) / CERTAIN for key in _SHARES]
            with found.at("better"):
                better = then.resolve(found.text("better"))
            played, gained, margin = shares
            mistakes.append(
                Mistake(
                    index,
                    then.round,
                    history[index],
                    better,
                    played,
                    gained,
                    margin,
                    found.flag("decisive"),
                )
            )
        chances = [
            (point.number("round", 1), point.number("chance", 0) / CERTAIN)
            for point in fields.tables("chances", ("round", "chance"), most=len(history) + 1)
        ]
        self._review = Review(tuple(chances), tuple(mistakes), fields.number("judged", 0), 1)
        self._reviewed = line.end.latest
        self._page = fields.number("page", 0, most=len(mistakes)) if "page" in fields else None

    def _turn(self, page: int | None) -> None:
        self._page = page
        self._changed()

    def _mistake(self, ui: Controls, mistake: Mistake, line: Timeline, seat: int) -> Node:
        view, moves = line.after(mistake.index).view(seat), (mistake.played, mistake.better)
        played, better = (marked(told_apart(*pair), pair[0], view) for pair in (moves, moves[::-1]))
        loss, margin = round(100 * mistake.loss), round(100 * mistake.margin)
        if mistake.decisive:
            cost = (
                _("This let a sure win go.")
                if mistake.played_chance
                else _("This decided the game.")
            )
        elif margin:
            cost = _("This cost about {loss} points of chance, give or take {margin}.")
        else:
            cost = _("This cost about {loss} points of chance.")
        again = partial(self._try_again, mistake.index, better)
        return (
            p[b[cost.format(loss=loss, margin=margin)], " ", waiting_text(view.waiting[0])],
            note((quiet(_("You chose:")), f" {played} · {percent(mistake.played_chance)}"), "bad"),
            note(
                (
                    (quiet(_("Better:")), f" {better} · {percent(mistake.better_chance)}"),
                    p[why_better(view, mistake.better, mistake.played)],
                ),
                "good",
            ),
            row(ui.button(_("Try it again"), again, "move", key=f"again {mistake.index}")),
            p(".quiet")[_(_ESTIMATES)],
        )

    def _work(self, game: Game, seat: int) -> None:
        self._page, shown = 0, -1
        if self._reviewed is not game.latest:
            self._reviewed, self._review = game.latest, None
            try:
                for self._review in reviewing(game, seat):
                    if shown < int(self._review.done * _PROGRESS_STEPS) < _PROGRESS_STEPS:
                        shown = int(self._review.done * _PROGRESS_STEPS)
                        self._repaint()
            except BaseException:  # so that it can be asked for again after an interrupt
                self._reviewed = None
                raise
        self._changed()


def _summary(review: Review, game: Game, seat: int) -> Node:
    """A side's chances round by round, and how many decisions were weighed."""
    won = side_won(game, seat)
    judged = ngettext(
        "{n} decision was weighed, on what you knew then and not on how it turned out.",
        "{n} decisions were weighed, on what you knew then and not on how they turned out.",
        review.judged,
    )
    none = _("None was clearly worse than another move that you had.")
    return (
        p[b[_("Your side's chances, round by round")]],
        _chances_svg(review.chances, won),
        fall_html(review.chances, won, game.log.for_seat(seat)),
        p[judged.format(n=review.judged), " ", not review.mistakes and none],
        folded(_("The same in words"), _chances_html(review.chances, won)),
        folded(
            _("These chances are our estimates"),
            (p[_(_ESTIMATES)], _calibration_html(calibration())),
        ),
    )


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
        elif number == worst and weight(event) >= MOMENT:
            told.append(event)
    heading = _("The largest fall was in round {round}.").format(round=worst)
    moments = " ".join(map(sentence, weightiest_first(told)[:_MOST_TOLD]))
    return p[b[heading], " ", moments or _("Nobody died or was revealed in it.")]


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


def _own_decision(line: Timeline) -> bool:
    """Whether the viewer decides here, and not in a bot's place."""
    return line.acts and line.seat in (None, line.frame.game.to_move)

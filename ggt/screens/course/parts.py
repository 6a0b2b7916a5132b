"""The pieces that every kind of exercise is shown with."""

from collections.abc import Iterable

from htpy import Node, a, b, br, div, em, li, ul

from ggt.cases.exercises import Exercise
from ggt.cases.expectations import Check
from ggt.cases.lessons import LessonPart
from ggt.cases.reasons import Account
from ggt.draw.prose import log_html
from ggt.draw.suspects import suspects_html
from ggt.game import Game
from ggt.game.deduction import suspects
from ggt.rules.cards import BLANK
from ggt.rules.events import Event
from ggt.rules.terms import EventKind
from ggt.screens.controls import folded, quiet
from ggt.screens.table.table import Table
from ggt.words.catalogue import _

#: What happens in every round, whatever is played.
ROUTINE = (EventKind.TURN, EventKind.MESA, EventKind.MESA_CLEARED, EventKind.LUPA)
_LONGEST_STORY = 5


def story(events: Iterable[Event]) -> Node:
    """What happened. A long story leaves out the idle turns."""
    told = list(events)
    if len(told) > _LONGEST_STORY:
        news = [event for event in told if _is_news(event)]
        while news and news[-1].kind == EventKind.ROUND:
            news.pop()
        told = news or told[-_LONGEST_STORY:]
    return bool(told) and log_html(told)


def _is_news(event: Event) -> bool:
    """Whether an event is more than a round going by, or a blank card."""
    blank = (event.face and event.face.card == BLANK) or event.name == str(BLANK)
    drew_blank = (event.kind, event.cards) == (EventKind.DREW, (BLANK,))
    return not (blank or drew_blank or event.kind in (*ROUTINE, EventKind.PLACED_NOTHING))


def show_the_point(table: Table) -> None:
    """Step a table back over the idle moves that ended its game, to what decided it."""
    table.line.rewind(lambda event: _is_news(event) and event.kind != EventKind.ROUND)


def question(exercise: Exercise, kind: str) -> Node:
    """The kind of exercise, its title, its question, and its hint folded away."""
    title = f"{kind}: {exercise.title}" if exercise.title else kind
    return b[title], br, exercise.question, exercise.hint and folded(_("Hint"), exercise.hint)


def answer(exercise: Exercise) -> Node:
    """Why the right answer is right. Where its author has not said, its rules speak in full."""
    rules = [rule.under(exercise.game.state.rulings) for rule in exercise.rules]
    if not exercise.answer:
        return " ".join(map(str, rules))
    return exercise.answer, " ", quiet("; ".join(f"{it.title} ({it.source})" for it in rules))


def account(told: Account, wanted: str) -> Node:
    """What was `wanted`, what happened instead, and by which rules."""
    reasons = [
        li[text, " ", em[rule.text], " ", quiet(f"({rule.source})")] for text, rule in told.reasons
    ]
    return div(".account")[
        told.wanted and div[b[wanted], " ", told.wanted],
        div[told.wanted and b[_("Instead:")], " ", told.found],
        reasons and ul(style="margin:2px 0;padding-left:20px")[reasons],
    ]


def deduction(game: Game, checks: Iterable[Check]) -> Node:
    """If the checks are about a player's suspects, all of that player's chances and facts."""
    players = dict.fromkeys(check.about[0] for check in checks if check.key == "suspects")
    label = _("What {player} can work out")
    return [
        folded(label.format(player=it), suspects_html(suspects(game.view(it)))) for it in players
    ]


def link(section: LessonPart) -> Node:
    """A link to a notebook, or to a heading in it."""
    if section.lesson is None:
        label = _("Review: {heading}").format(heading=section.heading or section.notebook)
    elif section.heading:
        label = _("Review lesson {number}: {heading}")
        label = label.format(number=section.lesson, heading=section.heading)
    else:
        label = _("Review lesson {number}").format(number=section.lesson)
    return a(href=section.address, target="_blank")[label]

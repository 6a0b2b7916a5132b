"""The pieces that every kind of exercise is shown with."""

from collections.abc import Iterable
from urllib.parse import quote

from htpy import Node, a, b, br

from ggt.cases.exercises import Exercise, LessonPart
from ggt.draw.prose import log_html
from ggt.rules.cards import BLANK
from ggt.rules.events import Event
from ggt.rules.terms import EventKind
from ggt.screens.controls import folded, quiet
from ggt.screens.table.table import Table
from ggt.words.catalogue import N_, _

#: The notebooks that an exercise can send its reader back to.
LESSONS = (
    N_("01-start-here.ipynb"),
    N_("02-setup.ipynb"),
    N_("03-your-turn.ipynb"),
    N_("04-the-mesa.ipynb"),
    N_("05-bluffs-and-death.ipynb"),
    N_("06-the-capture.ipynb"),
    N_("07-monsters.ipynb"),
)
#: What happens in every round, whatever is played.
ROUTINE = (EventKind.TURN, EventKind.MESA, EventKind.MESA_CLEARED, EventKind.LUPA)
_LONGEST_STORY = 5


def story(events: Iterable[Event], seat: int | None = None) -> Node:
    """What happened, as a seat saw it. A long story leaves out the idle turns."""
    told = list(events)
    if len(told) > _LONGEST_STORY:
        news = [event for event in told if _is_news(event)]
        while news and news[-1].kind == EventKind.ROUND:
            news.pop()
        told = news or told[-_LONGEST_STORY:]
    return bool(told) and log_html(event.for_seat(seat) for event in told)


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
    """Why the right answer is right, and the rules that say so."""
    rules = "; ".join(f"{rule.title} ({rule.source})" for rule in exercise.rules)
    return exercise.answer, " ", quiet(rules)


def link(section: LessonPart) -> Node:
    """A link to a part of a lesson, from a notebook in the same folder."""
    address = f"{_(LESSONS[section.lesson - 1])}#{quote(section.heading.replace(' ', '-'))}"
    label = _("Review lesson {number}: {heading}")
    label = label.format(number=section.lesson, heading=section.heading)
    return a(href=address, target="_blank")[label]

"""The pieces that every kind of exercise is shown with."""

from collections.abc import Callable, Iterable

import ipywidgets

from ggt.cases.exercises import Exercise, Section
from ggt.draw.display import block, log_html
from ggt.draw.svg import escape, img
from ggt.draw.table import table_svg
from ggt.game import Game
from ggt.rules.cards import BLANK
from ggt.rules.events import Event
from ggt.widgets.base import Panel
from ggt.widgets.table import Table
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
_ROUTINE = ("turn", "mesa", "mesa_cleared", "lupa", "placed_nothing")
_LONGEST_STORY = 5


def html(content: str = "") -> ipywidgets.HTML:
    """A piece of HTML that takes the room that is left in its row."""
    return ipywidgets.HTML(block(content), layout={"flex": "1 1 auto", "min_width": "0"})


def button(label: str, callback: Callable[[], object], panel: Panel) -> ipywidgets.Button:
    """A button as wide as its label, whose errors show on a panel."""
    layout = {"width": "auto", "flex": "0 1 auto", "border": "1px solid var(--ggt-accent)"}
    made = ipywidgets.Button(description=label, tooltip=label, layout=layout)
    made.on_click(panel.guard(lambda _button: callback()))
    return made


def row(children: Iterable[ipywidgets.Widget]) -> ipywidgets.HBox:
    """Widgets side by side, on as many lines as they need."""
    return ipywidgets.HBox(tuple(children), layout={"flex_flow": "row wrap"})


def show(widget: ipywidgets.Widget, visible: bool) -> None:
    """Show or hide a widget."""
    widget.layout.display = None if visible else "none"


def box(kind: str, content: str) -> str:
    """HTML in a coloured box: "box", "good" or "bad"."""
    return block(f'<div class="ggt-{kind}">{content}</div>')


def picture(game: Game, seat: int | None = None) -> str:
    """A game as a seat sees it, with nothing to click."""
    image = img(table_svg(game.view(seat)), _("The position of the exercise"))
    return f'<div style="max-width:760px">{image}</div>'


def story(events: Iterable[Event], seat: int | None = None) -> str:
    """What happened, as a seat saw it. A long story leaves out the idle turns."""
    told = list(events)
    if len(told) > _LONGEST_STORY:
        news = [event for event in told if is_news(event)]
        while news and news[-1].kind == "round":
            news.pop()
        told = news or told[-_LONGEST_STORY:]
    return log_html(event.for_seat(seat) for event in told) if told else ""


def is_news(event: Event) -> bool:
    """Whether an event is more than a round going by, or a blank card."""
    blank = (event.face and event.face.card == BLANK) or event.name == str(BLANK)
    return not (blank or event.kind in _ROUTINE or (event.kind, event.cards) == ("drew", (BLANK,)))


def show_the_point(table: Table) -> None:
    """Step a table back over the idle moves that ended its game, to what decided it."""
    table.rewind(lambda event: is_news(event) and event.kind != "round")


def since(start: Game, game: Game) -> list[Event]:
    """The events that a game has had since an earlier point of it."""
    return list(game.log[len(start.log) :])


def question(exercise: Exercise, kind: str) -> str:
    """The kind of exercise, its title and its question."""
    title = f"{kind}: {exercise.title}" if exercise.title else kind
    return f"<b>{escape(title)}</b><br>{escape(exercise.question)}"


def hint(exercise: Exercise) -> str:
    """The hint, folded away."""
    return folded(_("Hint"), escape(exercise.hint)) if exercise.hint else ""


def folded(label: str, content: str) -> str:
    """HTML that shows only when its label is clicked."""
    return f'<details><summary style="cursor:pointer">{escape(label)}</summary>{content}</details>'


def answer(exercise: Exercise) -> str:
    """Why the right answer is right, and the rules that say so."""
    rules = "; ".join(f"{rule.title} ({rule.source})" for rule in exercise.rules)
    return f'{escape(exercise.answer)} <span class="ggt-soft">{escape(rules)}</span>'


def link(section: Section) -> str:
    """A link to a part of a lesson, from a notebook in the same folder."""
    address = f"{_(LESSONS[section.lesson - 1])}#{section.heading.replace(' ', '-')}"
    label = _("Review lesson {number}: {heading}")
    label = label.format(number=section.lesson, heading=section.heading)
    return f'<a href="{escape(address)}" target="_blank">{escape(label)}</a>'


class Links(ipywidgets.Output):  # type: ignore[misc]
    """HTML with links to notebooks. JupyterLab follows them in an output, not in an HTML widget."""

    def set(self, content: str) -> None:
        """Replace what is shown."""
        output = {"output_type": "display_data", "data": {"text/html": block(content)}}
        self.outputs = ({**output, "metadata": {}},) if content else ()

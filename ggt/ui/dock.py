"""What surrounds the felt: the dock with its prompt, the bar, a sheet over it, a page under it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

from htpy import Node, b, button, div, p, s, small, span

from ggt.game.view import View
from ggt.rules.cards import Side
from ggt.rules.moves import Move
from ggt.rules.state import TurnState
from ggt.text.catalogue import N_, _
from ggt.text.narration import waiting_text
from ggt.ui.board import Board, title
from ggt.ui.controls import Action, Controls
from ggt.ui.pictures import image, still_svg

#: The height of every table, in pixels, as `table.css` has it. A phone's browser shows about 640.
HEIGHT = 624
#: Each pace, with how many times the usual a beat lasts.
_PACES = {N_("Pace: normal"): 1, N_("Pace: fast"): 0.45, N_("Pace: slow"): 1.7}

_SHORTCUTS = {"back": "ArrowLeft", "forward": "ArrowRight", "close": "Escape"}


class Extras(NamedTuple):
    """What the owner of a table adds to it."""

    #: A question, a verdict, a coach's note or a hint.
    caption: Node = None
    #: Buttons that take the prompt's place, until the reader picks a card up.
    choices: Node = None
    #: One or two buttons for the bar, and more for its menu.
    tools: Node = None
    menu: Node = None
    sheet: Node = None
    #: The move that the reader should make. Only the next thing to tap for it is lit.
    asked: Move | None = None
    #: What Next does, in place of one step.
    onward: Action | None = None
    #: Whether things can only be looked at: nothing is played, and the position stays.
    frozen: bool = False


@dataclass
class Pace:
    """How bots play by themselves."""

    paused: bool = False
    #: How often the pace has been changed. It goes round `_PACES`.
    speed: int = 0

    @property
    def factor(self) -> float:
        """How many times the usual a beat lasts."""
        return [*_PACES.values()][self.speed % len(_PACES)]

    def speed_button(self, ui: Controls) -> Node:
        """The button that names the pace, and goes on to the next."""
        label = _([*_PACES][self.speed % len(_PACES)])
        return ui.button(label, partial(setattr, self, "speed", self.speed + 1), key="pace")

    def pause_button(self, ui: Controls) -> Node:
        """The button that stops the bots, or lets them go on."""
        icon, label = ("resume", _("Let the bots play")) if self.paused else ("pause", _("Pause"))
        return icon_button(
            ui, icon, label, partial(setattr, self, "paused", not self.paused), "tool"
        )


def framed(felt: Node, dock: Node, *more: Node, **attributes: Any) -> Node:
    """A whole table. It is laid out by the width of its room, and always has the same height."""
    return div(".room")[div(".ggt-table", **attributes)[felt, div(".dock")[dock], more]]


def still_table(board: Board, dock: Node, words: str) -> Node:
    """A picture that takes the same room as the live table. `words` say what its dock does."""
    name = title(board.view)
    picture = still_svg(framed(board.html(), dock), None, HEIGHT, name)
    return div(".ggt-still")[
        image(
            picture,
            f"{name}. {words}".strip(),
            f"display:block;width:100%;max-width:1120px;height:{HEIGHT}px",
        )
    ]


def caption(content: Node, kind: str = "") -> Node:
    """Words at the top of the dock. The `kind` may be "good" or "bad"."""
    return div(class_=["caption", kind and f"is-{kind}"], role="status", tabindex=0)[content]


def prompt(
    heading: str,
    buttons: Node = None,
    hint: str = "",
    view: View | None = None,
    turn: TurnState | None = None,
    by_hand: Side | None = None,
) -> Node:
    """Who must decide, about what, and how. A side that is to be applied by hand is quoted."""
    actions = turn and {_("Draw, swap or play"): turn.action, _("Use an ability"): turn.ability}
    waiting = _waiting(view) if view else []
    step: Node = not turn and [p(".step")[text] for text in waiting[:1]]
    if by_hand:
        words = (
            by_hand.title and b[by_hand.title, ". "],
            by_hand.text or _("Read the printed card."),
        )
        step = p(".words", tabindex=0)[words]
    elif waiting[1:]:
        step = (
            step,
            p(".waiting")[b[_("Still waiting")], [(" ", text) for text in waiting[1:]]],
        )
    return div(class_=["prompt", not (buttons or hint or turn) and "watching"])[
        p(".heading")[
            b[heading],
            actions and [(s if used else span)[words] for words, used in actions.items()],
        ],
        step,
        hint and p(".hint")[hint],
        div(".row")[buttons],
    ]


def _waiting(view: View) -> list[str]:
    """The step that is being decided, and then the rest of its chain."""
    first, *rest = view.chain()
    return list(map(waiting_text, [first, *(step for step in rest if not step.kind.resting)]))


def icon_button(
    ui: Controls, icon: str, label: str, action: Action | None, style: str = "", **options: Any
) -> Node:
    """A button of the bar, whose key names its icon. Its label shows where there is room."""
    options |= {"title": label, "aria_label": label, "aria_keyshortcuts": _SHORTCUTS.get(icon)}
    return ui.pressable(icon, action, class_=("button", "icon", icon, style), **options)[
        span[label]
    ]


def bar(buttons: Node, menu: Node) -> Node:
    """The buttons at the foot of a table. On a narrow screen, the `menu` is behind one more."""
    opener = button(".button.icon.more", type="button", aria_label=_("More"), data_menu=True)
    return div(".bar")[buttons, menu and (opener, div(".menu")[menu])]


def sheet(ui: Controls, heading: Node, content: Node, close: Action, style: str = "") -> Node:
    """Something to read, over the felt. A "wide" one stays over the felt on a wide screen too."""
    shut = icon_button(ui, "close", _("Close"), close)
    return div(class_=["sheet", style], role="group", aria_live="polite", tabindex=0)[
        shut, p(".title")[b[heading]], content
    ]


class Underneath:
    """A page that is too long for a sheet. It opens under the table, and leads back to it."""

    def __init__(self) -> None:
        self._page: tuple[str, Callable[[], Node]] | None = None
        #: How often one was opened, and closed. The page scrolls to whichever has changed.
        self._opened = self.closed = 0

    def open(self, heading: str, content: Callable[[], Node]) -> None:
        """Show a page, whose content is asked for at each repaint."""
        self._page = heading, content
        self._opened += 1

    def body(self, ui: Controls) -> Node:
        """The open page, under the button that closes it."""
        if self._page is None:
            return None
        heading, content = self._page
        return div(".underneath")[
            p(".claim", data_sight=f"page {self._opened}")[small[heading]],
            ui.button(_("Back to the table"), self._close),
            content(),
        ]

    def _close(self) -> None:
        self._page = None
        self.closed += 1

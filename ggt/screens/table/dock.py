"""What stays in sight under a table: what has happened, and what is to be decided."""

from collections.abc import Sequence

from htpy import Node, b, details, div, em, p, s, span, summary

from ggt.draw.prose import manual_pages, reason_text
from ggt.rules.cards import Side
from ggt.rules.state import Progress
from ggt.screens.table.notes import Line, Note
from ggt.words.catalogue import _
from ggt.words.rulebook import Rule


def story(steps: Sequence[Sequence[Line]], note: Note | None, more: Node = None) -> Node:
    """The explanation that was asked for, if any, and then the steps, the latest first."""
    latest, *earlier = [list(map(_line, step)) for step in steps]
    return div(".story", tabindex=0, role="group", aria_label=_("Just now"))[
        div(aria_live="polite")[note and _note(note, more), latest and div(".now")[latest]],
        any(earlier) and (b[_("Before that")], [div(".before")[it] for it in earlier if it]),
        p[_("Click a card or a token to learn what it is, or a sentence for its rule.")],
    ]


def prompt(
    heading: str,
    buttons: Node,
    hint: str = "",
    waiting: Sequence[Line] = (),
    turn: Progress | None = None,
    by_hand: Side | None = None,
) -> Node:
    """Who must decide, about what, and how. A side that is to be applied by hand is quoted."""
    actions = turn and {_("Draw, swap or play"): turn.action, _("Use an ability"): turn.ability}
    chain = len(waiting) > 1 and (b[_("Still waiting")], list(map(_line, waiting[1:])))
    step = div(class_=["step", turn and "routine"])[list(map(_line, waiting[:1]))]
    if by_hand:
        words = by_hand.text or _("Read the printed card.")
        quoted = _line(Line(words, heading=by_hand.title))
        step, chain = div(".words", tabindex=0)[quoted], False
    return div(class_=["prompt", bool(by_hand) and "by-hand"])[
        p(".heading")[
            b(aria_live="polite")[heading],
            actions and [(s if used else span)[words] for words, used in actions.items()],
        ],
        step,
        chain and div(".waiting")[chain],
        hint and p(".hint")[hint],
        div(".row")[buttons],
    ]


def _note(note: Note, more: Node) -> Node:
    box = div(class_=["explanation", note.refusal and "refusal"])
    return box[more, note.title and p[b[note.title]], list(map(_line, note.lines))]


def _line(line: Line) -> Node:
    """A sentence that unfolds into its rules."""
    ruling = next((rule.source for rule in line.rules if rule.marked), "")
    pages = manual_pages(line.rules)
    text: Node = (
        line.heading and b[f"{line.heading}. "],
        line.text,
        line.mark and (" ", em(".ours")[line.mark]),
        pages and (" ", span(".source")[pages]),
        ruling and (" ", span(".source.ours")[ruling]),
    )
    return details[summary[text], [_rule(it, line) for it in line.rules]] if line.rules else p[text]


def _rule(rule: Rule, line: Line) -> Node:
    reason = rule.ours and not rule.own and (" ", em[reason_text(rule)])
    return p[b[rule.title], f" ({rule.source}) ", rule.text != line.text and rule.text, reason]

"""The dock under a table: what a clicked thing is, what has happened, and what is to be decided."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from htpy import Node, b, details, div, em, p, s, small, span, summary

from ggt.game.game import Game
from ggt.game.view import View
from ggt.rules.box import Box, Character
from ggt.rules.cards import Card, Deck, Side
from ggt.rules.state import Event, TurnState
from ggt.rules.terms import Verb
from ggt.shown import load
from ggt.text.card_text import (
    card_name,
    character_rule,
    face_name,
    side_name,
    side_rules,
    side_text,
    source_text,
)
from ggt.text.catalogue import _
from ggt.text.narration import listed, sentence, waiting_text
from ggt.text.rulebook import Rule
from ggt.text.topics import Topic, printed_topics, topic_shown, topics_of
from ggt.ui.card_faces import portrait
from ggt.ui.click_targets import Thing
from ggt.ui.controls import Controls
from ggt.ui.prose import card_mark, manual_pages, reason_text


class Line(NamedTuple):
    """A sentence, with the rules that are one click away from it."""

    text: str
    rules: tuple[Rule, ...] = ()
    heading: str = ""
    #: A warning that the card is not the manual's, such as "our card".
    mark: str = ""


class Note(NamedTuple):
    """An explanation, or the reason for a refusal."""

    title: str
    lines: tuple[Line, ...]
    refusal: bool = False
    #: The pages of the reference that say more.
    topics: tuple[Topic, ...] = ()


def refusal_note(rule: Rule, explanation: Note | None = None) -> Note:
    """Why a click did nothing, followed by what it was that was clicked."""
    explanation = explanation or Note("", ())
    more = [line for line in explanation.lines if line.text != rule.text]
    return Note(_("Not allowed"), (_line(rule), *more), True, explanation.topics)


def told(event: Event, game: Game) -> Line:
    """An event of a game as a sentence."""
    return Line(sentence(event), (game.rule(event.rule),), mark=card_mark(event))


def waiting_lines(view: View) -> list[Line]:
    """The step that is being decided, and then the rest of its chain."""
    first, *rest = view.chain()
    steps = [first, *(step for step in rest if not step.kind.resting)]
    return [Line(waiting_text(step), (_rule(step.rule, view),)) for step in steps]


def abilities(view: View) -> Note:
    """What each teen that can be claimed would do."""
    teens = (move.word for move in view.moves if move.verb == Verb.CLAIM and move.word)
    rules = filter(None, (character_rule(teen, view.box) for teen in teens))
    lines = (_line(rule, rule.title if rule.own else "") for rule in rules)
    return Note("", tuple(dict.fromkeys(lines)))


def explain(thing: Thing, view: View) -> Note:
    """Explain what lies at a spot: what the viewer knows of it, its tokens, and then the thing."""
    spot, label, about, tokens = thing
    lines = []
    placed = None if view.seat is None else view.players[view.seat].placed
    if spot.kind in ("mesa", "placed") and placed:
        mine = listed(f"[{face_name(face)}]" for face in placed)
        lines.append(Line(_("This round you put in {cards}.").format(cards=mine)))
    if spot.kind == "pile" and view.pile:
        top = _("Only the referee sees the top card: {card}.")
        lines.append(Line(top.format(card=f"[{card_name(view.pile[0])}]")))
    for token in tokens:
        for number, name in enumerate(token.rules):
            lines.append(_line(_rule(name, view), "" if number else token.label))
    if spot.kind in ("seat", "pile"):
        lines += _remembered(view, spot.seat)
    if isinstance(about, Card):
        lines += _card(about, spot.end or 0, view)
        label = "" if spot.kind in ("hand", "card") else label
    elif isinstance(about, Character):
        lines += _character(about, view)
    else:
        lines += [_line(_rule(name, view)) for name in about]
    return Note(label, tuple(lines), topics=_topics(thing, view.box))


def _topics(thing: Thing, box: Box) -> tuple[Topic, ...]:
    """The reference's pages on a thing and its tokens. An owner's own page comes first."""
    spot, _label, about, tokens = thing
    found: list[Topic | None] = []
    if isinstance(about, Card):
        found += [own for own in printed_topics(box.with_deck(Deck((about,)))) if own.sides]
        found += [topic for side in about.actions(spot.end or 0) for topic in topics_of(side)[:1]]
    elif isinstance(about, Character):
        found += [own for own in printed_topics(box) if own.character and own.title == about.name]
        found.append(topic_shown(portrait(about)))
    else:
        found.append(topic_shown(spot.kind))
    found += [topic_shown(token.emblem) for token in tokens]
    return tuple(dict.fromkeys(filter(None, found)))


def _rule(name: str, view: View) -> Rule:
    return Rule(name).under(view.rulings, view.box.numbers)


def _line(rule: Rule, heading: str = "") -> Line:
    return Line(rule.text, (rule,), heading)


def _card(card: Card, end: int, view: View) -> list[Line]:
    lines = []
    for side in dict.fromkeys((card.sides[end], *card.sides)):
        mark = "" if side.source == "described" else source_text(side)
        rules = tuple(rule.under(view.rulings) for rule in side_rules(side))
        lines.append(Line(side_text(side), rules, side_name(side), mark))
    if card.broken:
        lines.append(_line(Rule("card.broken")))
    return lines


def _character(character: Character, view: View) -> list[Line]:
    rule = character_rule(character.name, view.box)
    lines = [_line(rule) if rule else Line(_("A stand-in with no ability, for this example."))]
    if not character.alive:
        lines.append(_line(Rule("death.no_ability")))
    elif character.monster and not character.revealed:
        lines.append(_line(Rule("monster.ability")))
    return lines


def _remembered(view: View, holder: int | None) -> Iterator[Line]:
    """What the viewer once saw in a hand or, with no holder, on top of the pile."""
    words = _("In round {round} you knew this to be here: {cards}.")
    for sighting in view.sightings:
        if sighting.holder == holder and sighting.cards:
            cards = listed(f"[{card_name(card)}]" for card in sighting.cards)
            yield Line(words.format(round=sighting.round, cards=cards))


def story(steps: Sequence[Sequence[Line]], note: Note | None, more: Node = None) -> Node:
    """The explanation that was asked for, if any, and then the steps, the latest first."""
    latest, *earlier = [list(map(_line_html, step)) for step in steps]
    return div(".story", tabindex=0, role="group", aria_label=_("Just now"))[
        div(aria_live="polite")[note and _note(note, more), latest and div(".now")[latest]],
        any(earlier) and (b[_("Before that")], [div(".before")[step] for step in earlier if step]),
        p[_("Click a card or a token to learn what it is, or a sentence for its rule.")],
    ]


def prompt(
    heading: str,
    buttons: Node,
    hint: str = "",
    waiting: Sequence[Line] = (),
    turn: TurnState | None = None,
    by_hand: Side | None = None,
) -> Node:
    """Who must decide, about what, and how. A side that is to be applied by hand is quoted."""
    actions = turn and {_("Draw, swap or play"): turn.action, _("Use an ability"): turn.ability}
    chain = len(waiting) > 1 and (b[_("Still waiting")], list(map(_line_html, waiting[1:])))
    step = div(class_=["step", turn and "routine"])[list(map(_line_html, waiting[:1]))]
    if by_hand:
        words = by_hand.text or _("Read the printed card.")
        quoted = _line_html(Line(words, heading=by_hand.title))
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
    return box[more, note.title and p[b[note.title]], list(map(_line_html, note.lines))]


def _line_html(line: Line) -> Node:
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
    if not line.rules:
        return p[text]
    return details[summary[text], [_rule_html(rule, line) for rule in line.rules]]


def _rule_html(rule: Rule, line: Line) -> Node:
    reason = rule.ours and not rule.own and (" ", em[reason_text(rule)])
    return p[b[rule.title], f" ({rule.source}) ", rule.text != line.text and rule.text, reason]


class Lookup:
    """The page of the reference that is open under a table, if any."""

    def __init__(self) -> None:
        self._page: tuple[Topic, Node] | None = None

    def buttons(self, ui: Controls, topics: Iterable[Topic], view: View) -> Node:
        """A small button for each topic, which opens its page."""
        return [
            ui.button(
                "",
                partial(self._open, topic, view),
                "lookup",
                art=topic.emblems[0],
                aria_label=_label(topic),
                title=_label(topic),
            )
            for topic in topics
        ]

    def body(self, ui: Controls) -> Node:
        """The open page, under the button that closes it."""
        if self._page is None:
            return None
        topic, html = self._page
        return (
            p(".claim", data_sight=True)[small[_label(topic)]],
            ui.button(_("Close the page"), self._close),
            html,
        )

    def _open(self, topic: Topic, view: View) -> None:
        self._page = topic, load("ggt.lab.pages:topic_html")(topic, view.rulings, view.box)

    def _close(self) -> None:
        self._page = None


def _label(topic: Topic) -> str:
    return _("Look up {name}").format(name=topic.name)

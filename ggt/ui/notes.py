"""What a tap on the table explains: a card, a character, a token, or the rule in the way."""

from collections.abc import Iterator
from typing import NamedTuple

from htpy import Node, b, details, em, p, span, summary

from ggt.game.view import View
from ggt.rules.box import Box, Character
from ggt.rules.cards import Card, Deck
from ggt.rules.state import Event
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
from ggt.text.narration import listed, sentence
from ggt.text.rulebook import Rule
from ggt.text.topics import Topic, printed_topics, topic_shown, topics_of
from ggt.ui.card_faces import portrait
from ggt.ui.click_targets import MESA, Spot, Thing
from ggt.ui.prose import manual_pages, our_reason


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
    #: The spot whose cards are shown close up.
    spot: Spot | None = None


def refusal_note(rule: Rule, explanation: Note | None = None) -> Note:
    """Why a click did nothing, followed by what it was that was clicked."""
    explanation = explanation or Note("", ())
    more = [line for line in explanation.lines if line.text != rule.text]
    return Note(_("Not allowed"), (_line(rule), *more), True, explanation.topics)


def event_note(event: Event, rule: Rule) -> Note:
    """The rule that an event follows from, and why we ruled so if it is ours."""
    reason = [Line(why)] if (why := our_reason(rule)) else []
    return Note(sentence(event), (_line(rule, rule.title), *reason))


def explain(thing: Thing, view: View) -> Note:
    """Explain what lies at a spot: what the viewer knows of it, its tokens, and then the thing."""
    spot, label, about, tokens = thing
    lines = []
    placed = None if view.seat is None else view.players[view.seat].placed
    if spot == MESA and placed:
        mine = listed(map(face_name, placed))
        lines.append(Line(_("This round you put in {cards}.").format(cards=mine)))
    if spot.kind == "pile" and view.pile:
        top = _("Only the referee sees the top card: {card}.")
        lines.append(Line(top.format(card=card_name(view.pile[0]))))
    for token in tokens:
        for number, name in enumerate(token.rules):
            lines.append(_line(_rule(name, view), "" if number else token.label))
    if spot.kind in ("seat", "character", "pile"):
        lines += _remembered(view, spot.seat)
    if isinstance(about, Card):
        lines += _card(about, spot.end or 0, view)
    elif isinstance(about, Character):
        lines += _character(about, view)
    else:
        lines += [_line(_rule(name, view)) for name in about]
    return Note(label, tuple(lines), topics=_topics(thing, view.box), spot=spot)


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
            cards = listed(map(card_name, sighting.cards))
            yield Line(words.format(round=sighting.round, cards=cards))


def line_html(line: Line) -> Node:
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
    reason = (why := our_reason(rule)) and (" ", em[why])
    return p[b[rule.title], f" ({rule.source}) ", rule.text != line.text and rule.text, reason]

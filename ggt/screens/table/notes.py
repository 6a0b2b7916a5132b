"""What a card, a character or a token says about itself."""

from typing import NamedTuple

from ggt.draw.cards import portrait
from ggt.draw.prose import card_mark
from ggt.draw.spots import Thing
from ggt.game import Game
from ggt.rules.box import Box
from ggt.rules.cards import Card, Deck
from ggt.rules.cast import Character
from ggt.rules.events import Event
from ggt.rules.terms import Verb
from ggt.rules.view import View
from ggt.search.printed import printed_topics
from ggt.search.topics import Topic, topic_shown, topics_of
from ggt.words.cards import (
    card_name,
    character_rule,
    face_name,
    side_name,
    side_rules,
    side_text,
    source_text,
)
from ggt.words.catalogue import _
from ggt.words.narration import listed, sentence
from ggt.words.prompts import waiting_text
from ggt.words.rulebook import Rule


class Line(NamedTuple):
    """A sentence, with the rules that are one click away from it."""

    text: str
    rules: tuple[Rule, ...] = ()
    heading: str = ""
    #: Whose the card is, where that is not plain.
    mark: str = ""


class Note(NamedTuple):
    """An explanation, or the reason for a refusal."""

    title: str
    lines: tuple[Line, ...]
    refusal: bool = False
    #: The pages of the reference that say more.
    topics: tuple[Topic, ...] = ()


def refusal(rule: Rule, explanation: Note | None = None) -> Note:
    """Why a click did nothing, followed by what it was that was clicked."""
    more = [line for line in explanation.lines if line.text != rule.text] if explanation else []
    return Note(
        _("Not allowed"), (_line(rule), *more), True, explanation.topics if explanation else ()
    )


def told(event: Event, game: Game) -> Line:
    """An event of a game as a sentence."""
    return Line(sentence(event), (game.rule(event.rule),), mark=card_mark(event))


def waiting(view: View) -> list[Line]:
    """The step that is being decided, and then the rest of its chain."""
    first, *rest = view.chain()
    steps = [first, *(step for step in rest if not step.kind.resting)]
    return [Line(waiting_text(step), (_rule(step.rule, view),)) for step in steps]


def abilities(view: View) -> Note:
    """What each teen that can be claimed would do."""
    teens = (move.word for move in view.moves if move.verb == Verb.CLAIM and move.word)
    rules = filter(None, (character_rule(teen, view.box) for teen in teens))
    lines = (_line(it)._replace(heading=it.title if it.own else "") for it in rules)
    return Note("", tuple(dict.fromkeys(lines)))


def explain(thing: Thing, view: View) -> Note:
    """Explain what lies at a spot."""
    spot, label, about, tokens = thing
    if isinstance(about, Card):
        lines = _card(about, spot.end or 0, view)
        label = "" if spot.kind in ("hand", "card") else label
    elif isinstance(about, Character):
        lines = _character(about, view)
    else:
        lines = tuple(_line(_rule(name, view)) for name in about)
    if spot.kind in ("seat", "pile"):
        lines = (*_remembered(view, spot.seat), *lines)
    worn = (
        _line(_rule(name, view))._replace(heading="" if number else token.label)
        for token in tokens
        for number, name in enumerate(token.rules)
    )
    lines = (*worn, *lines)
    if spot.kind == "pile" and view.pile:
        top = _("Only the referee sees the top card: {card}.")
        lines = (Line(top.format(card=f"[{card_name(view.pile[0])}]")), *lines)
    placed = None if view.seat is None else view.players[view.seat].placed
    if spot.kind in ("mesa", "placed") and placed:
        mine = listed(f"[{face_name(face)}]" for face in placed)
        lines = (Line(_("This round you put in {cards}.").format(cards=mine)), *lines)
    return Note(label, lines, topics=_topics(thing, view.box))


def _topics(thing: Thing, box: Box) -> tuple[Topic, ...]:
    """The pages of a thing: first an owner's own, if it has one."""
    spot, _label, about, tokens = thing
    found: list[Topic]
    if isinstance(about, Card):
        found = [it for it in printed_topics(box.with_deck(Deck((about,)))) if it.sides]
        found += [it for side in about.actions(spot.end or 0) for it in topics_of(side)[:1]]
    elif isinstance(about, Character):
        found = [it for it in printed_topics(box) if it.character and it.title == about.name]
        found += filter(None, [topic_shown(portrait(about))])
    else:
        found = [*filter(None, [topic_shown(spot.kind)])]
    return tuple(dict.fromkeys([*found, *filter(None, (topic_shown(it.emblem) for it in tokens))]))


def _rule(name: str, view: View) -> Rule:
    return Rule(name).under(view.rulings, view.box.numbers)


def _line(rule: Rule) -> Line:
    return Line(rule.text, (rule,))


def _card(card: Card, end: int, view: View) -> tuple[Line, ...]:
    lines = []
    for side in dict.fromkeys((card.sides[end], *card.sides)):
        mark = "" if side.source == "described" else source_text(side)
        rules = tuple(rule.under(view.rulings) for rule in side_rules(side))
        lines.append(Line(side_text(side), rules, side_name(side), mark))
    return (*lines, _line(Rule("card.broken"))) if card.broken else tuple(lines)


def _character(character: Character, view: View) -> tuple[Line, ...]:
    rule = character_rule(character.name, view.box)
    lines = [_line(rule) if rule else Line(_("A stand-in with no ability, for this example."))]
    if not character.alive:
        lines.append(_line(Rule("death.no_ability")))
    elif character.monster and not character.revealed:
        lines.append(_line(Rule("monster.ability")))
    return tuple(lines)


def _remembered(view: View, holder: int | None) -> list[Line]:
    """What the viewer once saw in a hand or, with no holder, on top of the pile."""
    words = _("In round {round} you knew this to be here: {cards}.")
    return [
        Line(words.format(round=it.round, cards=listed(f"[{card_name(x)}]" for x in it.cards)))
        for it in view.sightings
        if it.holder == holder and it.cards
    ]

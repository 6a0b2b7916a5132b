"""Ability cards, clues and characters. `table.css` gives them their sizes and colours."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from textwrap import wrap

from htpy import Node, Renderable, b, div, fragment, p, small, span
from markupsafe import Markup

from ggt.rules.box import BLANK_MONSTER, BLANK_TEEN, Box, Character
from ggt.rules.cards import BOMB, NORMAL, Card, CardKey, Face, Side
from ggt.rules.terms import Clue, Effect
from ggt.text.card_text import (
    card_name,
    character_name,
    character_rule,
    effect_name,
    side_name,
    side_text,
    starred,
    timing_name,
)
from ggt.text.catalogue import N_, _, language, pgettext
from ggt.ui.pictures import emblem, has_emblem, still_svg

#: How much a card says: a short name, or all that it does.
SMALL, FULL = "small", "full"
#: How many letters of an owner's title, and of their printed words, there is room for on a table.
_TITLE_ROOM, _WORDS_ROOM = 26, 44
#: A word of more letters than this is broken, so that it does not widen its card.
_LONGEST_WORD = 10
_SHORT_TARGETS = {
    "investigator": N_("Lupa"),
    "left": N_("on left"),
    "right": N_("on right"),
    "everyone": N_("everyone"),
    "self": N_("oneself"),
}


def card_svg(card: Card, end: int = 0, *, counts: bool = False) -> str:
    """A picture of one card with that end on top. If it `counts`, the other end is shaded."""
    own = [f"{side.title} {side_text(side)}" for side in card.sides if side.title or side.text]
    height = 310 + sum(14 * max(len(wrap(words, 20)) - 4, 0) for words in own)
    return still_svg(whole_card(Face(card, end), FULL, counts), 190, height, card_name(card))


def whole_card(face: Face, size: str = SMALL, counts: bool = False) -> Renderable:
    """A card by itself, away from any table."""
    return span(class_=card_style(face.card, size, counts))[printed(face, size)]


def whole_side(side: Side) -> Renderable:
    """One end of a card by itself, with all that it does."""
    return span(".card.full")[_side(side, FULL)]


def whole_character(name: str, box: Box) -> Renderable:
    """A character of a box, with all that it does."""
    character, rule = Character(name, name in box.monsters), character_rule(name, box)
    side = span(class_=["side", "death" if character.monster else NORMAL])[
        small[_("Monster") if character.monster else _("Teen")],
        span(".icons")[emblem(portrait(character))],
        b[character_name(name)],
        p[rule.text if rule else None],
    ]
    return span(".card.full")[side]


def card_style(card: Card, size: str = SMALL, counts: bool = False) -> list[str | bool]:
    """The classes of the element that holds what is `printed` on a card."""
    shaded = counts and len(card.ends) > 1
    return ["card", size, card.filler and "blank", card.broken and "broken", shaded and "counts"]


def printed(face: Face, size: str = SMALL) -> Markup:
    """What is printed on a card, with the given end first."""
    sides = _sides(face.card.key, size, language())
    return Markup().join(sides[::-1] if face.end else sides)


def printed_end(card: Card, end: int) -> Markup:
    """What is printed at one end of a card: all of it, if it can be turned only one way."""
    if len(card.ends) == 1:
        return printed(Face(card, 0))
    return _sides(card.key, SMALL, language())[end]


@lru_cache(maxsize=1024)
def _sides(key: CardKey, size: str, _language: str) -> list[Markup]:
    sides = key.card.sides[:1] if key.card.filler else key.card.sides
    return [Markup(_side(side, size)) for side in sides]


def _side(side: Side, size: str) -> Renderable:
    """A band in the colour of its type, its emblems and its name."""
    holder = span(class_=["side", _colour(side)])
    if _is_plain(side):
        return holder[span(".icons")[emblem(side.effect)], b[effect_name(side.effect)]]
    band = timing_name(side.timing) + (f" {side.fuse}" if side.timing == BOMB else "")
    if size == FULL:
        band = _("{type} · ours*").format(type=band) if side.ours else band
        name: Node
        name, words = b[side_name(replace(side, timing=NORMAL))], side_text(side)
    else:
        name = _fitted(starred(_cut(_short_name(side), _TITLE_ROOM), side.ours))
        words = _cut(side.text, _WORDS_ROOM) if side.by_hand and side.title else ""
    return holder[small[band], span(".icons")[list(_icons(side))], name, words and p[words]]


def _is_plain(side: Side) -> bool:
    """Whether a side is a clue or a blank, and so has no type of action."""
    return isinstance(side.effect, Clue) or (side.effect == Effect.BLANK and not side.by_hand)


def _colour(side: Side) -> str:
    if _is_plain(side):
        return side.effect
    return "death" if side.effect == Effect.KILL and side.timing == NORMAL else side.timing


def side_emblem(side: Side) -> str:
    """The name of the one emblem that stands for a side."""
    return "bomb" if side.timing == BOMB else Effect.BY_HAND if side.by_hand else side.effect


@lru_cache(maxsize=1024)
def chip(key: CardKey) -> Markup:
    """A card too small for words: an emblem for each end that is not blank."""
    sides = [side for side in dict.fromkeys(key.card.sides) if _colour(side) != Effect.BLANK]
    return Markup().join(
        span(class_=["side", _colour(side)])[emblem(side_emblem(side))] for side in sides
    )


def _cut(text: str, room: int) -> str:
    """A text, shortened to so many letters. A click on the card gives all of it."""
    return text if len(text) <= room else wrap(text, room - 1)[0] + "…"


def _fitted(name: str) -> Renderable:
    return b(class_={"long": any(len(word) > _LONGEST_WORD for word in name.split())})[name]


def _short_name(side: Side) -> str:
    """The name on a small card, where the emblems say the rest."""
    if side.title or side.by_hand:
        return side_name(replace(side, timing=NORMAL))
    target = side.named_teen or (side.target in _SHORT_TARGETS and _(_SHORT_TARGETS[side.target]))
    name = effect_name(side.effect)
    return f"{name}: {target}" if target else name


def _icons(side: Side) -> Iterator[Node]:
    names = ["bomb"] if side.timing == BOMB else []
    names.append(Effect.BY_HAND if side.by_hand else side.effect)
    names += [mark for mark in ("piercing", "strong", "secret") if getattr(side, mark)]
    if side.named_teen or side.target == "investigator":
        names.append(portrait(Character(side.named_teen)) if side.named_teen else "lupa")
    yield from map(emblem, names)
    if side.amount > 1:
        yield f"×{side.amount}"


def portrait(character: Character) -> str:
    """The name of a character's emblem."""
    if has_emblem(character.name):
        return character.name
    return BLANK_MONSTER if character.monster else BLANK_TEEN


def character_style(character: Character | None) -> list[str | bool]:
    """The classes of the element that holds what `character_card` gives."""
    if character is None or not character.revealed:
        return ["card", "character", "down"]
    return ["card", "character", character.monster and "monster", not character.alive and "dead"]


def character_card(character: Character | None, vest: bool = False) -> Node:
    """A character: face up, or face down, where its name shows to those who know it."""
    return _character(character, vest, language())


@lru_cache(maxsize=1024)
def _character(character: Character | None, vest: bool, _language: str) -> Markup:
    worn = emblem("vest") if vest else None
    filler = character is not None and character.name == BLANK_TEEN
    if character is None or (filler and not character.revealed):
        return Markup(span(".icons")[emblem("character-back"), worn])
    state: Node = None
    if not character.alive:
        state = pgettext("character", "dead")
    elif not character.revealed:
        state = pgettext("character", "face down")
    icons = emblem(portrait(character)), worn, bool(character.until) and emblem("revive_all")
    name = _cut(character_name(character.name), _TITLE_ROOM)
    # A narrow seat shows the first word of a long name.
    first, space, rest = name.partition(" ") if len(name) > _LONGEST_WORD else (name, "", "")
    named = not filler and b[first, rest and span(".rest")[space, rest]]
    return Markup(fragment[span(".icons")[icons], named, state and small[state]])


def card_row(cards: Node, zone: str | None = None) -> Markup:
    """Cards side by side. The page follows a card from one `zone` to another."""
    return Markup(div(".cards", data_zone=zone)[cards])

"""A box as it is being entered: what is likely to come next, and each change to it."""

from collections import Counter
from dataclasses import replace

from ggt.errors import InputError
from ggt.formats.box_rows import MOST_CARDS
from ggt.formats.decks import default_deck
from ggt.rules.box import Box, Teen
from ggt.rules.cards import BOMB, Card, Deck, Side
from ggt.rules.effects import VOCABULARY
from ggt.rules.hooks import Monster
from ggt.rules.terms import Effect
from ggt.text.catalogue import _
from ggt.text.characters import with_characters
from ggt.text.spelling import read_broken

#: What a printed box holds that the manual does not list or describe (p. 4).
CARDS_IN_A_BOX, CHARACTERS_UNDESCRIBED = 39, 4


def printed(side: Side) -> Side:
    """A side as one of the owner's own."""
    return replace(side, source="printed")


def likely_sides(box: Box, deaths_first: bool = True) -> list[Side]:
    """The Death of each teen who has none yet, the manual's sides, and the box's own."""
    own = [side for card in reversed(box.cards) if not card.broken for side in card.sides]
    named = {side.named_teen for side in own}
    deaths = [Side(Effect.KILL, target=teen) for teen in box.teens if teen not in named]
    ours = (side for card in default_deck() if not card.broken for side in card.sides)
    usual = [side for side in ours if side.source != "ours" and not side.named_teen]
    usual += [Side(Effect.KILL, target=target) for target in VOCABULARY[Effect.KILL].targets]
    again = [side for side in own if side.effect != Effect.BLANK and not side.named_teen]
    sides = [*deaths, *usual, *again] if deaths_first else [*usual, *again, *deaths]
    return list(map(printed, sides))


def described_cards() -> list[Card]:
    """The Broken cards that the manual shows whole."""
    broken = (card for card in default_deck() if card.broken and not card.sides[0].ours)
    return [Card(tuple(map(printed, card.sides)), broken=True) for card in broken]


def tidied(side: Side) -> Side:
    """A side without whatever its effect or its type cannot have."""
    term = VOCABULARY[side.effect]
    timing = side.timing if side.timing in term.timings else term.timings[0]
    aimed = side.target in term.targets or (side.named_teen and side.effect == Effect.KILL)
    side = replace(side, timing=timing, target=side.target if aimed else term.targets[0])
    amount = 1 if side.named_teen else min(side.amount, term.most)
    side = replace(side, amount=amount, fuse=(side.fuse or 1) * (timing == BOMB))
    return replace(side, **dict.fromkeys(side.idle_marks, False))  # type: ignore[arg-type]


def card_of(first: Side, second: Side, broken: bool, box: Box) -> Card:
    """The card with two ends, or two halves of which the second has the type of the first."""
    if not broken:
        return Card((first, second))
    if Effect.BLANK in (first.effect, second.effect):
        raise InputError(_("A Broken card needs both halves."))
    plain = tidied(replace(second, timing=VOCABULARY[second.effect].timings[0]))
    read_broken(first.bare, plain.bare, box.teens)  # which refuses halves that cannot go together
    return Card((first, replace(second, timing=first.timing, fuse=first.fuse)), broken=True)


def rows_of(box: Box) -> list[tuple[Card, int]]:
    """Each different card, with its copies."""
    copies = Counter((card, card.printing) for card in box)
    return [(card, count) for (card, _printing), count in copies.items()]


def with_rows(box: Box, rows: list[tuple[Card, int]]) -> Box:
    """The box with other cards."""
    cards = tuple(card for card, count in rows for _copy in range(count))
    if len(cards) > MOST_CARDS:
        raise InputError(_("A deck has at most {most} cards.").format(most=MOST_CARDS))
    return box.with_deck(Deck(cards, box.name))


def with_character(box: Box, new: Teen | Monster | None, old: str = "") -> Box:
    """The box with a character added, put in the place of the `old` one, or with that removed."""
    cast = [new if character.name == old else character for character in box.characters]
    box = with_characters(replace(box, characters=()), filter(None, cast if old else [*cast, new]))
    sides = [side for card in box for side in card.sides]
    sides += [character.side for character in box.characters if character.side]
    if old not in box.teens and any(side.named_teen == old for side in sides):
        message = _("A Death names {name}. Correct or remove that first.")
        raise InputError(message.format(name=old))
    return box

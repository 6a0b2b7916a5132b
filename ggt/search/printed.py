"""The cards and characters of an owner's box as topics, under the names that are printed."""

import re
import zlib
from collections.abc import Sequence
from dataclasses import dataclass, replace

from ggt.rules.box import Box
from ggt.rules.cards import BOMB, Card, Deck, Face, Side
from ggt.rules.cast import Teen
from ggt.rules.hooks import Monster
from ggt.rules.manual import MANUAL
from ggt.rules.terms import Effect
from ggt.search.topics import GROUPS, Topic, topic_shown, topics, topics_of
from ggt.search.words import words_of
from ggt.words.cards import character_rule, side_name, side_rules, side_text, timing_name
from ggt.words.catalogue import _
from ggt.words.characters import kind_of, own_characters, with_characters
from ggt.words.names import fold
from ggt.words.rulebook import Rule


@dataclass(frozen=True, eq=False, kw_only=True)
class Printed(Topic):
    """A character, or the sides that bear one title. Its `words` say what it does, in our terms."""

    #: The pages that explain what it does.
    like: Sequence[Topic]
    #: Each card that bears it, with that side.
    sides: Sequence[tuple[Card, Side]] = ()
    character: Teen | Monster | None = None

    @property
    def name(self) -> str:
        """What is printed is not translated."""
        return self.title

    @property
    def by_hand(self) -> bool:
        """Whether it does nothing without a person."""
        return "card.by_hand" in self.rules

    @property
    def face(self) -> Face | None:
        """The first card that bears it, with that end up."""
        for card, side in self.sides:
            return Face(card, next(end for end in card.ends if side in card.actions(end)))
        return None

    def statements(self) -> list[Rule]:
        """Its printed words and what we make of them, once for each way that it is printed."""
        if self.character:
            rule = character_rule(self.title, Box(Deck(()), (self.character,)))
            assert rule
            return [rule]
        texts = dict.fromkeys(_said(side) for _card, side in self.sides)
        return [replace(self.rule, own=(self.title, text)) for text in texts]


def _said(side: Side) -> str:
    quoted = f"“{side.text}” " if side.text else ""
    return f"{quoted}{timing_name(side.timing)}: {side_text(replace(side, text=''))}"


def printed_topics(box: Box) -> list[Printed]:
    """The characters that the manual lacks, then each title. Our own decks have neither."""
    titled: dict[str, list[tuple[Card, Side]]] = {}
    for card in box.deck:
        for side in card.sides:
            if side.title or side.text:
                titled.setdefault(_slug(side_name(side)), []).append((card, side))
    return [*map(_character, own_characters(box)), *(_card(*it) for it in titled.items())]


def topics_in(box: Box) -> dict[str, Topic]:
    """Every topic of a box, by its slug."""
    return {it.slug: it for it in (*printed_topics(box), *topics().values())}


def grouped(box: Box) -> dict[str, list[Topic]]:
    """The same, under their headings."""
    every = topics_in(box).values()
    groups = {_(name): [it for it in every if it.group == key] for key, name in GROUPS.items()}
    return {name: members for name, members in groups.items() if members}


def box_for(things: Sequence[Topic | None], box: Box) -> Box | None:
    """As much of a box as some topics need, or None if they are all the manual's."""
    own = [it for it in things if isinstance(it, Printed)]
    cards = tuple({id(card): card for it in own for card, _side in it.sides}.values())
    cast = with_characters(replace(MANUAL, numbers=box.numbers), own_characters(box))
    return cast.with_deck(Deck(cards, box.name)) if own or box.changed_numbers else None


def _slug(name: str) -> str:
    """Names that differ in more than case, accents and punctuation have different slugs."""
    whole = "-".join(words_of(name))
    if re.fullmatch("[a-z0-9-]+", whole):
        return whole
    return f"{zlib.crc32((whole or fold(name)).encode(errors='replace')):08x}"


def _card(slug: str, sides: list[tuple[Card, Side]]) -> Printed:
    (card, side), names = sides[0], (r.name for _card, it in sides for r in _rules(it))
    like = [topic for _card, it in sides for topic in _like(it)]
    like += [topics()["broken"]] * card.broken
    on_mesa = side.timing in ("normal", BOMB)
    spelled = [card.spell(0 if card.broken else card.sides.index(side))]
    return Printed(
        f"card-{slug}",
        "own cards",
        side_name(side),
        _meaning(side),
        [*dict.fromkeys(names)],
        [next(it.emblems[0] for it in like)],
        hand=() if on_mesa else spelled,
        mesa=spelled if on_mesa else (),
        like=[*dict.fromkeys(like)],
        sides=sides,
    )


def _character(character: Teen | Monster) -> Printed:
    kind, side = kind_of(character), character.side
    if side:
        like, words = [*_like(side)[:1], topics()["own"]], f"{kind} {_meaning(side)}"
        rules = [character.rule, _rules(side)[0].name]
    else:
        twin = topics()[next(name for name, it in MANUAL.rules.items() if it == character.rule)]
        like, words, rules = [twin], twin.words, [*twin.rules]
    return Printed(
        f"{kind}-{_slug(character.name)}",
        "own characters",
        character.name,
        words,
        rules,
        [kind],
        like=like,
        character=character,
    )


def _rules(side: Side) -> list[Rule]:
    """A titled Blank stands for a card that could not be spelled."""
    return side_rules(replace(side, effect=Effect.BY_HAND) if side.by_hand else side)


def _like(side: Side) -> list[Topic]:
    found = [topics()[Effect.BY_HAND]] if side.by_hand else topics_of(side)[::-1]
    return [*found, *filter(None, [topic_shown(side.timing)])]


def _meaning(side: Side) -> str:
    """A side in words that the search knows."""
    return "card" if side.by_hand else " ".join(it.words.split(",")[0] for it in topics_of(side))

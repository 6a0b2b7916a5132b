"""The things that can be asked about and looked up, an owner's included, and the words for them."""

import re
import tomllib
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from typing import Any

from ggt.data import DATA
from ggt.rules import MANUAL
from ggt.rules.box import Box, Teen
from ggt.rules.cards import BOMB, Card, Deck, Face, Side
from ggt.rules.hooks import Monster
from ggt.rules.terms import Effect
from ggt.text.card_text import character_rule, side_name, side_rules, side_text, timing_name
from ggt.text.catalogue import N_, _
from ggt.text.characters import character_kind, own_characters, with_characters
from ggt.text.names import DEFAULT_PLAYERS, fold
from ggt.text.rulebook import Rule, rulebook

#: The groups of topics, with their headings.
GROUPS = {
    "own cards": N_("The cards of your box"),
    "own characters": N_("The characters of your box"),
    "cards": N_("Cards"),
    "teens": N_("Teens"),
    "monsters": N_("Monsters"),
    "tokens": N_("Tokens"),
    "icons": N_("Types and icons"),
    "themes": N_("The game"),
}

#: The rules that bear on a character's own, besides those whose names begin like it.
_RELATED_RULES = {
    "teen.extort": ("teen.resist",),
    "teen.resist": ("teen.sacrifice_bluff",),
    "monster.sorveteiro": ("teen.sift_details",),
    "monster.gargula": ("card.invert_scope",),
    "monster.noriko": ("ruling.strong_paralysis",),
    "monster.rei_de_amarelo": ("ruling.rei_kills",),
    "monster.loira_do_banheiro": ("monster.loira_details",),
}

#: How many letters of an unlisted word count, and how many words a listed phrase may have.
STEM = 5
LONGEST_PHRASE = 4


@dataclass(frozen=True, eq=False)
class Topic:
    """A card, character, token or theme with a page. ``data/topics.toml`` explains the fields."""

    key: str
    group: str
    title: str
    words: str
    rules: Sequence[str]
    emblems: Sequence[str]
    nodes: Sequence[str] = ()
    hand: Sequence[str] = ()
    mesa: Sequence[str] = ()
    common: bool = False

    @property
    def name(self) -> str:
        """What a reader calls it."""
        return _(self.title)

    @property
    def slug(self) -> str:
        """What names its page in a link or a file's name, in any language."""
        return "-".join(re.findall("[a-z0-9]+", fold(self.key)))

    @property
    def term(self) -> str:
        """What it counts as in a text. Two teens with one ability have one term."""
        return self.rules[0] if self.group == "teens" else self.key

    @property
    def rule(self) -> Rule:
        """The main rule about it, which is the first of its `rules`."""
        return Rule(self.rules[0])


@cache
def topics() -> dict[str, Topic]:
    """Every topic, by its key."""
    groups = tomllib.loads((DATA / "topics.toml").read_text(encoding="utf-8"))
    listed = [
        Topic(key, name, **entry) for name, group in groups.items() for key, entry in group.items()
    ]
    return {topic.key: topic for topic in (*listed, *map(_character_topic, MANUAL.rules))}


def topics_of(side: Side) -> list[Topic]:
    """The pages that explain a side of a card, the most particular first."""
    marks = [mark for mark in ("piercing", "strong", "secret") if getattr(side, mark)]
    keys = [*[BOMB] * (side.timing == BOMB), *marks, side.effect]
    return [topic for key in keys if (topic := topic_shown(key))]


def topic_shown(key: str) -> Topic | None:
    """The topic with this key or, failing that, the first with this emblem."""
    known = topics()
    return known.get(key) or next((topic for topic in known.values() if key in topic.emblems), None)


def _character_topic(name: str) -> Topic:
    own, teen = MANUAL.rules[name], name in MANUAL.teens
    rules = [
        rule.name for rule in rulebook() if rule.name == own or rule.name.startswith(f"{own}_")
    ]
    node = "/".join(MANUAL.teens_who(MANUAL.teens[name])) if teen else name
    rules += [*_RELATED_RULES.get(own, ()), *([] if teen else ["monster.ability"])]
    return Topic(name, "teens" if teen else "monsters", name, name, rules, [name], [node])


@cache
def _vocabulary() -> dict[str, Any]:
    return tomllib.loads((DATA / "vocabulary.toml").read_text(encoding="utf-8"))


@cache
def phrases() -> dict[str, str]:
    """Each listed word or phrase, with the key of its topic or the first of its synonyms."""
    meanings = [(line.split(",")[0] + "=", line) for line in _vocabulary()["synonyms"]]
    meanings += [(key, topic.words) for key, topic in topics().items()]
    meanings += _vocabulary()["nicknames"].items()
    return {fold(word): meaning for meaning, words in meanings for word in words.split(",")}


@cache
def _phrase_starts() -> frozenset[str]:
    return frozenset(phrase.split()[0] for phrase in phrases() if " " in phrase)


@cache
def fillers() -> frozenset[str]:
    """The words that mean nothing alone, players' names among them."""
    return word_list("fillers") | word_list("names") | {*map(fold, DEFAULT_PLAYERS)}


@cache
def word_list(name: str) -> frozenset[str]:
    """One of the vocabulary's plain lists, such as its "articles"."""
    return frozenset(_vocabulary()[name].split())


def words_of(text: str) -> list[str]:
    """The words of a text, without case or accents."""
    return [fold(word) for word in re.findall(r"(?:[^\W_][\u0300-\u036f]*)+", text)]


@lru_cache(maxsize=16384)
def meaning_of(word: str) -> str | None:
    """What the vocabulary makes of one word."""
    known = phrases()
    starts = (f"{word[:n]}*" for n in range(len(word), 2, -1))
    return known.get(word) or next((known[start] for start in starts if start in known), None)


def meanings(words: Sequence[str]) -> Iterator[str]:
    """The key of each topic that is named, and a synonym or a stem for each other word."""
    index = 0
    while index < len(words):
        word, size, meaning = words[index], 1, meaning_of(words[index])
        for length in range(2, LONGEST_PHRASE + 1) if word in _phrase_starts() else ():
            phrase = " ".join(words[index : index + length])
            if index + length <= len(words) and phrase in phrases():
                size, meaning = length, phrases()[phrase]
        index += size
        if size > 1 or word not in fillers():
            yield meaning or word.removesuffix("s")[:STEM] + "-"


def is_stem(meaning: str) -> bool:
    """Whether a meaning stands for a word that the vocabulary does not list."""
    return meaning.endswith("-")


def terms(words: Sequence[str]) -> set[str]:
    """What some words count as when texts are compared."""
    known = topics()
    return {known[key].term if key in known else key for key in meanings(words)}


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
        """The name as it is printed, in any language."""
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
        texts = dict.fromkeys(_statement(side) for _card, side in self.sides)
        return [replace(self.rule, own=(self.title, text)) for text in texts]


def _statement(side: Side) -> str:
    quoted = f"“{side.text}” " if side.text else ""
    return f"{quoted}{timing_name(side.timing)}: {side_text(replace(side, text=''))}"


def printed_topics(box: Box) -> list[Printed]:
    """The characters that the manual lacks, then each title. Our own decks have neither."""
    titled: dict[str, list[tuple[Card, Side]]] = {}
    for card in box.deck:
        for side in card.sides:
            if side.title or side.text:
                titled.setdefault(_slug(side_name(side)), []).append((card, side))
    cards = [_card_topic(slug, sides) for slug, sides in titled.items()]
    return [*map(_own_character_topic, own_characters(box)), *cards]


def topics_in(box: Box) -> dict[str, Topic]:
    """Every topic of a box, by its slug."""
    return {topic.slug: topic for topic in (*printed_topics(box), *topics().values())}


def grouped(box: Box) -> dict[str, list[Topic]]:
    """Every topic of a box, under the heading of its group."""
    every = topics_in(box).values()
    groups = {
        _(name): [topic for topic in every if topic.group == key] for key, name in GROUPS.items()
    }
    return {name: members for name, members in groups.items() if members}


def box_for(things: Sequence[Topic | None], box: Box) -> Box | None:
    """As much of a box as some topics need, or None if they are all the manual's."""
    own = [printed for printed in things if isinstance(printed, Printed)]
    cards = tuple({id(card): card for printed in own for card, _side in printed.sides}.values())
    cast = with_characters(replace(MANUAL, numbers=box.numbers), own_characters(box))
    return cast.with_deck(Deck(cards, box.name)) if own or box.changed_numbers else None


def _slug(name: str) -> str:
    """A name as a link has it, without case, accents or punctuation. Other scripts get a digest."""
    whole = "-".join(words_of(name))
    if re.fullmatch("[a-z0-9-]+", whole):
        return whole
    return f"{zlib.crc32((whole or fold(name)).encode(errors='replace')):08x}"


def _card_topic(slug: str, sides: list[tuple[Card, Side]]) -> Printed:
    card, side = sides[0]
    names = (rule.name for _card, side in sides for rule in _rules(side))
    like = [topic for _card, side in sides for topic in _explaining(side)]
    like += [topics()["broken"]] * card.broken
    on_mesa = side.timing in ("normal", BOMB)
    spelled = [card.spell(0 if card.broken else card.sides.index(side))]
    return Printed(
        f"card-{slug}",
        "own cards",
        side_name(side),
        _search_words(side),
        [*dict.fromkeys(names)],
        [next(topic.emblems[0] for topic in like)],
        hand=() if on_mesa else spelled,
        mesa=spelled if on_mesa else (),
        like=[*dict.fromkeys(like)],
        sides=sides,
    )


def _own_character_topic(character: Teen | Monster) -> Printed:
    kind, side = character_kind(character), character.side
    if side:
        like, words = [*_explaining(side)[:1], topics()["own"]], f"{kind} {_search_words(side)}"
        rules = [character.rule, _rules(side)[0].name]
    else:
        twin = topics()[next(name for name, rule in MANUAL.rules.items() if rule == character.rule)]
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
    """The rules of a side. A Blank with a title counts as a side that is played by hand."""
    return side_rules(replace(side, effect=Effect.BY_HAND) if side.by_hand else side)


def _explaining(side: Side) -> list[Topic]:
    """The pages that explain a side: its effect, its marks, then its timing."""
    found = [topics()[Effect.BY_HAND]] if side.by_hand else topics_of(side)[::-1]
    return [*found, *filter(None, [topic_shown(side.timing)])]


def _search_words(side: Side) -> str:
    """A side in words that the search knows."""
    if side.by_hand:
        return "card"
    return " ".join(topic.words.split(",")[0] for topic in topics_of(side))

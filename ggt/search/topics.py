"""The things that can be asked about and looked up: characters, cards, tokens, icons and themes."""

import re
import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from ggt.data import DATA
from ggt.rules.cards import BOMB, Side
from ggt.rules.manual import MANUAL
from ggt.words.catalogue import N_, _
from ggt.words.names import fold
from ggt.words.rulebook import Rule, rulebook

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
_BESIDES = {
    "teen.extort": ("teen.resist",),
    "teen.resist": ("teen.sacrifice_bluff",),
    "monster.sorveteiro": ("teen.sift_details",),
    "monster.gargula": ("card.invert_scope",),
    "monster.rei_de_amarelo": ("ruling.rei_kills",),
    "monster.loira_do_banheiro": ("monster.loira_details",),
}


@dataclass(frozen=True, eq=False)
class Topic:
    """One thing. ``data/topics.toml`` explains the fields."""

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
        """Its own rule."""
        return Rule(self.rules[0])


@cache
def topics() -> dict[str, Topic]:
    """Every topic, by its key."""
    groups = tomllib.loads((DATA / "topics.toml").read_text(encoding="utf-8"))
    listed = [Topic(key, name, **it) for name, group in groups.items() for key, it in group.items()]
    return {topic.key: topic for topic in (*listed, *map(_character, MANUAL.rules))}


def topics_of(side: Side) -> list[Topic]:
    """The pages that explain a side of a card, the most particular first."""
    marks = [mark for mark in ("piercing", "strong", "secret") if getattr(side, mark)]
    keys = [*[BOMB] * (side.timing == BOMB), *marks, side.effect]
    return [it for key in keys if (it := topic_shown(key))]


def topic_shown(key: str) -> Topic | None:
    """The topic with this key or, failing that, the first with this emblem."""
    known = topics()
    return known.get(key) or next((it for it in known.values() if key in it.emblems), None)


def _character(name: str) -> Topic:
    own, teen = MANUAL.rules[name], name in MANUAL.teens
    rules = [it.name for it in rulebook() if it.name == own or it.name.startswith(f"{own}_")]
    node = "/".join(MANUAL.teens_who(MANUAL.teens[name])) if teen else name
    rules += [*_BESIDES.get(own, ()), *([] if teen else ["monster.ability"])]
    return Topic(name, "teens" if teen else "monsters", name, name, rules, [name], [node])

"""Teens and monsters that the manual does not describe: reading them, and spelling them out."""

import re
from collections.abc import Iterable
from dataclasses import replace

from ggt.errors import InputError
from ggt.rules import MANUAL
from ggt.rules.box import Ability, Box, Teen
from ggt.rules.cards import VISIBLE, Side
from ggt.rules.effects import VOCABULARY
from ggt.rules.hooks import ACTION, MONSTER_CLASSES, ON_REVEAL, TURN_START, Monster
from ggt.rules.monsters import OwnMonster
from ggt.text.catalogue import _, for_language
from ggt.text.names import LONGEST_NAME, find, fold, has_controls, short
from ggt.text.notation import SLOT_WORDS, VERBS
from ggt.text.spelling import printed_words, read_side
from ggt.text.vocabulary import only_keywords, spell_side

#: How many of each kind a box may add. The check that a deck goes round tries every roster.
MOST_OWN = 6

TEEN, MONSTER = "teen", "monster"
_KINDS = {
    TEEN: TEEN,
    "teenager": TEEN,
    "adolescente": TEEN,
    "jovem": TEEN,
    "monstra": MONSTER,
    MONSTER: MONSTER,
    "monstro": MONSTER,
}

_ON_TURN = (
    "on its turn, na sua vez, on their turn, on your turn, once a turn, em sua vez, no seu turno, "
    "na vez, uma vez por turno, uma vez por rodada, Ciclo Opcional"
)
#: When an ability of each kind works, with its words: the English, the Portuguese, then others.
_TIMINGS: dict[str, dict[str, str]] = {
    TEEN: {
        Ability.ON_TURN: f"{_ON_TURN}, Ciclo",
        Ability.ON_DEATH: "when it dies, ao morrer, when they die, on death, quando morre, "
        "quando morrer",
    },
    MONSTER: {
        ACTION: _ON_TURN,
        TURN_START: "at the start of its turn, no início da sua vez, no começo da sua vez, "
        "no início do seu turno, no começo do seu turno, Ciclo",
        ON_REVEAL: "when revealed, ao ser revelado, on the reveal, ao ser revelada, "
        "quando revelado, quando for revelado, ao revelar, Revelado",
    },
}
#: Timings that ggt cannot keep. They go only with "by hand", which is then offered on the turn.
_UNKEPT = "always, sempre, passive, passiva, at any time, a qualquer momento, Ciclo Rápido"
_NAME = re.compile(r"[^\W\d_][\w .'’!?&-]*")
_AS = re.compile(r"^(?:as|like|same as|como|igual a|igual ao)(?: [ao])? ")


def read_name(text: str) -> str:
    """A character's name, which must not be taken for a part of a card or of a move."""
    name = " ".join(text[: 10 * LONGEST_NAME].split())
    if len(name) > LONGEST_NAME or has_controls(name) or not _NAME.fullmatch(name):
        message = _(
            "A character's name begins with a letter, and has at most {most} letters, digits, "
            "spaces, hyphens and full stops, unlike {value}."
        )
        raise InputError(message.format(most=LONGEST_NAME, value=short(text)))
    folded = fold(name)
    if only_keywords(name) or folded in (*VERBS, *_KINDS) or folded.split()[-1] in SLOT_WORDS:
        message = _(
            "{name} cannot be a character's name, since cards or moves are spelled with it. "
            "Add a word to it."
        )
        raise InputError(message.format(name=short(name)))
    return name


def read_kind(text: str) -> str:
    """TEEN or MONSTER, from either language."""
    if word := find(text[:80], _KINDS):
        return _KINDS[word]
    raise InputError(_("A character is a teen or a monster, not {name}.").format(name=short(text)))


def read_character(
    name: str, kind: str, ability: str, text: str = "", teens: Iterable[str] = ()
) -> Teen | Monster:
    """A character, from its name, its kind, its ability and its printed words.

    The ability is the name of one of the manual's characters, or a side with a timing before it,
    as in "on its turn: Discard 1 chosen". That side may be "by hand", or name one of the `teens`.
    """
    name, kind, text = read_name(name), read_kind(kind), printed_words(text)
    alike = [character for character in MANUAL.characters if character_kind(character) == kind]
    typed = fold(ability[:200])
    named = _AS.sub("", typed)
    for character in alike:
        if typed == character.rule or fold(character.name) in (typed, named):
            if isinstance(character, Teen):
                return Teen(name, character.ability, text)
            return type(character)(name, text)
    if kind == MONSTER and MONSTER_CLASSES.get(ability, OwnMonster) is not OwnMonster:
        return MONSTER_CLASSES[ability](name, text)
    if re.fullmatch(r"monster\.\w+", ability):
        message = _("The ability {name} is a Python class, which has to be defined first.")
        raise InputError(message.format(name=short(ability)))
    timings = {
        word: timing for timing, words in _TIMINGS[kind].items() for word in fold(words).split(", ")
    }
    when, does = _split_timing(ability, [*timings, *fold(_UNKEPT).split(", ")])
    if not fold(does) or ":" in does.partition('"')[0] or find(named, MANUAL.cast):
        message = _(
            'The ability is "by hand"; or the name of a character that has the same one ({names}); '
            "or a timing ({timings}), a colon and what it does. {value} is none of these."
        )
        usual = ", ".join(ability_timings(kind))
        names = ", ".join(character.name for character in alike)
        raise InputError(message.format(names=names, timings=usual, value=short(ability)))
    side = replace(_ability_side(does, teens), title=name, text=text)
    if when and when not in timings and not side.by_hand:
        message = _('ggt cannot keep the timing {name}. Write "by hand" after it.')
        raise InputError(message.format(name=short(when)))
    timing = timings.get(when, next(iter(_TIMINGS[kind])))
    if kind == TEEN:
        return Teen(name, Ability(timing), text, side)
    return OwnMonster(name, text, side, timing=timing)


def _split_timing(ability: str, timings: Iterable[str]) -> tuple[str, str]:
    """The timing that an ability begins with, if any, and the rest of it."""
    words = "|".join(sorted(timings, key=len, reverse=True))
    found = re.match(rf"({words})\b[ :,]*(.*)", fold(ability[:1000]))
    return (found[1], found[2]) if found else ("", ability)


def _ability_side(text: str, teens: Iterable[str]) -> Side:
    """A side that happens at once, aimed by the character's player, as a Visible one is."""
    side = read_side(text, teens=teens)
    timings = VOCABULARY[side.effect].timings
    if VISIBLE not in timings or side.timing not in (VISIBLE, timings[0]):
        message = _(
            '{value} has a timing that only a card can have. Leave it out, or write "by hand".'
        )
        raise InputError(message.format(value=short(text.strip())))
    return replace(side, timing=VISIBLE, innate=True, source="printed")


def character_kind(character: Teen | Monster) -> str:
    """TEEN or MONSTER."""
    return TEEN if isinstance(character, Teen) else MONSTER


def spell_ability(character: Teen | Monster, english: bool = False) -> str:
    """An ability as `read_character` reads it, in the reader's language or in English."""
    if character.side is None:
        return next(
            (like.name for like in MANUAL.characters if like.rule == character.rule), character.rule
        )
    side = replace(character.side, timing=VOCABULARY[character.side.effect].timings[0])
    return f"{timing_words(character, english)}: {side.bare if english else spell_side(side)}"


def timing_words(character: Teen | Monster, english: bool = False) -> str:
    """When an ability that is not one of the manual's works."""
    return _usual_words(_TIMINGS[character_kind(character)][_timing(character)], english)


def ability_timings(kind: str) -> list[str]:
    """The moments at which a teen's, or a monster's, own ability can work."""
    return list(map(_usual_words, _TIMINGS[kind].values()))


def works_on_turn(character: Teen | Monster) -> bool:
    """Whether a character's ability is one that its player may use on their turn."""
    return _timing(character) in (Ability.ON_TURN, ACTION)


def _timing(character: Teen | Monster) -> str:
    return character.ability if isinstance(character, Teen) else character.timing


def _usual_words(words: str, english: bool = False) -> str:
    """How we write a timing, out of all the words that are read for it."""
    in_english, in_portuguese, *_others = words.split(", ")
    return in_english if english else for_language(in_english, in_portuguese)


def own_characters(box: Box) -> list[Teen | Monster]:
    """The characters of a box that are not the manual's."""
    return [character for character in box.characters if character not in MANUAL.characters]


def with_characters(box: Box, more: Iterable[Teen | Monster]) -> Box:
    """The box with more characters, after those that it has."""
    for character in more:
        if twin := find(character.name, box.cast):
            message = _("The box has a character {name} already. Case and accents do not count.")
            raise InputError(message.format(name=short(twin)))
        box = replace(box, characters=(*box.characters, character))
        added = len(box.teens) - len(MANUAL.teens), len(box.monsters) - len(MANUAL.monsters)
        if max(added) > MOST_OWN:
            message = _("A box has at most {most} more teens, and as many more monsters.")
            raise InputError(message.format(most=MOST_OWN))
    return box

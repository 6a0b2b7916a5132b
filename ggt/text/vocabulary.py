"""The words that a card is spelled with, in English and in Portuguese, and what each means."""

import re
from collections.abc import Iterable
from dataclasses import replace
from difflib import get_close_matches
from functools import lru_cache

from ggt.errors import InputError
from ggt.rules import MANUAL
from ggt.rules.cards import BOMB, EFFECTS, Card, Side
from ggt.rules.effects import VOCABULARY
from ggt.rules.terms import Effect
from ggt.text.catalogue import ENGLISH, N_, _, language
from ggt.text.names import find, fold, nearest, short, suggestion

_SYNONYMS = {
    "effect": {
        effect: ", ".join(filter(None, (record.words.portuguese, record.words.typed)))
        for effect, record in EFFECTS.items()
    },
    "timing": {
        "normal": "Normal",
        "bomb": "Bomb, Bomba",
        "visible": "Visible, Visível",
        "quick": "Quick, Rápida, rápido",
        "accusatory": "Accusatory, Acusatória",
    },
    "target": {
        "chosen": "chosen, escolhido, escolha, qualquer",
        "investigator": "Investigator, Investigador",
        "left": "left, esquerda, left of the Investigator, Investigator's left, "
        "esquerda do Investigador",
        "right": "right, direita, right of the Investigator, Investigator's right, "
        "direita do Investigador",
        "everyone": "everyone, everybody, all players, todos, todo mundo",
        "self": "self, próprio, dono, you, você, quem jogou",
        **{teen: teen for teen in MANUAL.teens},
    },
    "amount": {"1": "one, um, uma", "2": "two, dois, duas", "3": "three, três"},
    "piercing": {"yes": "piercing, broken shield, perfurante, escudo quebrado"},
    "strong": {"yes": "strong, forte"},
    "secret": {"yes": "secret, secreto, secreta"},
}
_FILLERS = {
    *("a", "of", "the", "to", "on", "with", "x", "player", "players", "action", "card", "cards"),
    *("o", "os", "ao", "de", "do", "da", "com", "para", "jogador", "jogadores", "acao"),
    *("carta", "cartas", "target", "alvo"),
}
_HOW_TO_ADD = N_(
    "If that is a character of your own box, add it to the workbook's sheet of characters, or to "
    "a scenario's box.characters."
)
_A_BOMB = ("timing", BOMB)
_HOURGLASSES = ("hourglass", "hourglasses", "ampulheta", "ampulhetas")

#: Each word as it is written, with the field that it sets and the value.
_WORDS = {term.name: ("effect", effect) for effect, term in VOCABULARY.items()} | {
    word: (field, value)
    for field, values in _SYNONYMS.items()
    for value, words in values.items()
    for word in words.split(", ")
}
_FOLDED = {fold(word): meaning for word, meaning in _WORDS.items()}
_BY_HAND, _KILL = ("effect", Effect.BY_HAND), ("effect", Effect.KILL)

#: The Portuguese for the words of a side's spelling.
_PORTUGUESE = {
    **{record.term.name: record.words.portuguese for record in EFFECTS.values()},
    "Bomb": "Bomba",
    "Visible": "Visível",
    "Quick": "Rápida",
    "Accusatory": "Acusatória",
    "chosen": "escolhido",
    "Investigator": "Investigador",
    "everyone": "todos",
    "left": "esquerda",
    "right": "direita",
    "self": "próprio",
    "piercing": "perfurante",
    "strong": "forte",
    "secret": "secreta",
    "kills": "mata",
}

_CLUE_WORDS = {
    "red": ("red", "vermelha", "vermelho"),
    "green": ("green", "verde"),
    "blue": ("blue", "azul"),
    "joker": ("joker", "joias", "coringa", "curinga", "white", "branca"),
}


def spell_sides(card: Card) -> list[str]:
    """Each side of a card, spelled out in the reader's language. Either language reads back."""
    sides = list(card.sides)
    if card.broken:  # its second half has the timing of the first without saying so
        sides[1] = replace(sides[1], timing=VOCABULARY[sides[1].effect].timings[0])
    return [spell_side(side) for side in sides]


def spell_side(side: Side) -> str:
    """One side in the reader's language, without its title and its words."""
    if not side.named_teen:
        return translated(side.bare)
    before, teen, after = side.bare.rpartition(side.named_teen)
    return translated(before) + teen + translated(after)


def idle_marks(side: Side) -> list[str]:
    """The marks on a side that change nothing, in the reader's language."""
    return [translated(mark) for mark in side.idle_marks]


def translated(spelling: str) -> str:
    """Words of a spelling in the reader's language."""
    if language() == ENGLISH:
        return spelling
    return re.sub("|".join(_PORTUGUESE), lambda word: _PORTUGUESE[word[0]], spelling)


def as_typed(words: tuple[str, ...]) -> str:
    """A list of timings or targets for a message, as the reader would type them."""
    typed = (word if word in _PORTUGUESE else word.capitalize() for word in words)
    return ", ".join(map(translated, typed))


def read_clue(text: str) -> str | None:
    """The colour that the text names, if it names a clue."""
    words = [word for word in fold(text).split() if word not in ("clue", "pista")]
    return next((clue for clue, names in _CLUE_WORDS.items() if " ".join(words) in names), None)


@lru_cache(maxsize=32)
def _vocabulary(teens: tuple[str, ...]) -> tuple[dict[str, tuple[str, str]], re.Pattern[str]]:
    """What each folded word means in a box with these teens, and how to find the words."""
    known = _FOLDED | {fold(teen): ("target", teen) for teen in teens}
    words = "|".join(map(re.escape, sorted(known, key=len, reverse=True)))
    return known, re.compile(rf"(?<!\w)(?:{words})(?!\w)|(?<!\w)-?[0-9]+|[0-9]+|[^\W\d]+")


def only_keywords(text: str) -> bool:
    """Whether a text has no word but those that cards are spelled with."""
    words = _vocabulary(())[1].findall(fold(text))
    keywords = {*_FOLDED.keys() - map(fold, MANUAL.teens), *_FILLERS, *_HOURGLASSES}
    return bool(read_clue(text)) or all(word in keywords or not word[0].isalpha() for word in words)


def read_words(text: str, teens: tuple[str, ...]) -> dict[str, str]:
    """The value that the words of one side give to each of its fields."""
    known, token = _vocabulary(teens)
    given: dict[str, str] = {}
    typed: dict[str, str] = {}
    words = [word for word in token.findall(fold(text)) if word not in _FILLERS]
    meant = {known.get(word) for word in words}
    if _BY_HAND in meant:  # then "kills" is a mark, and no effect
        known = known | {
            word: ("kills", "yes") for word, meaning in known.items() if meaning == _KILL
        }
    for before, word, after in zip(["", *words], words, [*words[1:], ""], strict=False):
        if not (meaning := known.get(word) or _number(word)):
            deadly = _KILL in meant and _BY_HAND not in meant
            raise InputError(_unknown(word, teens, deadly))
        field, value = meaning
        if field == "amount" and (_FOLDED.get(before) == _A_BOMB or after in _HOURGLASSES):
            field = "fuse"
        if given.setdefault(field, value) != value:
            message = _(
                "{text} says both {one} and {other}. "
                "One side does one thing: for more, write “by hand”."
            )
            raise InputError(message.format(text=short(text), one=typed[field], other=word))
        typed[field] = word
    return given


def _number(word: str) -> tuple[str, str] | None:
    """The field that a number, or the word for what it counts, sets, and to what."""
    if re.fullmatch(r"-?[0-9]{1,6}", word):
        return "amount", word
    return _A_BOMB if word in _HOURGLASSES else None


def _unknown(word: str, teens: tuple[str, ...], deadly: bool) -> str:
    """What to say of a word that we do not know. Beside a Death, it may be a teen's name."""
    clues = [name for names in _CLUE_WORDS.values() for name in names]
    if word in clues:
        return _("A clue is a whole card, so {word} stands alone.").format(word=short(word))
    known = [*_WORDS, *teens, *clues]
    close = get_close_matches(word, map(fold, known), n=1, cutoff=0.75)
    near = nearest(word, known) if close else None
    teen = near in (*MANUAL.teens, *teens)
    sentences = [_("The word {word} is beyond the card vocabulary.").format(word=short(word))]
    if deadly and (teen or not near):
        sentences.append(_(_HOW_TO_ADD))
    if near and not (teen and _is_another_name(word, near)):
        field, effect = _WORDS.get(near, ("", ""))
        if field == "effect" and language() != ENGLISH:  # the nearest may be an English synonym
            near = EFFECTS[effect].words.portuguese
        return " ".join([*sentences, _("Did you mean {word}?").format(word=short(near))])
    effects = (term.name for effect, term in VOCABULARY.items() if effect != Effect.BY_HAND)
    advice = _(
        'ggt can play only these effects: {effects}. For any other, write "by hand", and give '
        "the card's title and printed words."
    )
    return " ".join([*sentences, advice.format(effects=", ".join(map(translated, effects)))])


def _is_another_name(typed: str, name: str) -> bool:
    """Whether a name is more likely someone else's than a slip. Nina is not Mina."""
    return fold(typed)[:1] != fold(name)[:1]


def character_named(text: str, known: Iterable[str], complaint: str) -> str:
    """The character that the text names. One that the box lacks may be an owner's own."""
    known = list(known)
    if name := find(text, known):
        return name
    near = nearest(text, known)
    hint = [] if near and _is_another_name(text, near) else [suggestion(text, known)]
    raise InputError(" ".join([complaint.format(name=short(text)), _(_HOW_TO_ADD), *hint]))

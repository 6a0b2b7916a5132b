"""Reading a card that is spelled out, such as "Bomb 2 Death Investigator / Lanterna".

The words of a side may come in any order, in English or in Portuguese.
"""

import re
from collections.abc import Iterable
from dataclasses import replace
from difflib import get_close_matches
from functools import lru_cache
from itertools import pairwise

from ggt.errors import InputError
from ggt.rules.cards import BLANK_SIDE, BOMB, CLUES, VOCABULARY, Card, Face, Side, Spelled
from ggt.rules.manual import MANUAL
from ggt.rules.terms import Effect, Timing
from ggt.words.catalogue import ENGLISH, N_, _, language
from ggt.words.names import find, fold, has_controls, nearest, short, suggestion

LONGEST_CARD = 200
LONGEST_FUSE = 6
LONGEST_TITLE, LONGEST_TEXT = 60, 400
#: Two sides that are played by hand, each with its title and its words in quotes.
LONGEST_QUOTED = LONGEST_CARD + 4 * (LONGEST_TITLE + LONGEST_TEXT)

QUOTED = re.compile(r'"((?:[^"]|"")*)"|“([^”]*)”')

_SYNONYMS = {
    "effect": {
        "kill": "Morte, kill, kills, dies, Matar, Mata, mate, morre",
        "defuse": "Kit, defuse, Defusal Kit, desarme, desarmar",
        "draw": "Comprar, draws, compra, compre, compram",
        "discard": "Descartar, discards, descarta, descarte, descartam",
        "paralyse": "paralyse, paralyze, paralysis, lantern, flashlight, paralisar, paralisia",
        "protect": "protect, protection, vest, proteger, colete",
        "revive": "revive",
        "revive_all": "Reviver em Massa, revive_all",
        "phone": "phone, telephone",
        "swap": "swap",
        "extort": "Extorquir, extortion, extorsão, steal, roubar, rouba",
        "accuse": "accuse, accusation",
        "threaten": "threaten, threat",
        "mask": "mask",
        "invert": "Inverter",
        "blank": "Em Branco, nothing, nada, empty, vazio",
        "by_hand": "à mão, by_hand, na mão, manualmente, manually",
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
WORDS = {term.name: ("effect", effect) for effect, term in VOCABULARY.items()} | {
    word: (field, value)
    for field, values in _SYNONYMS.items()
    for value, words in values.items()
    for word in words.split(", ")
}
_FOLDED = {fold(word): meaning for word, meaning in WORDS.items()}
_BY_HAND, _KILL = ("effect", Effect.BY_HAND), ("effect", Effect.KILL)

#: The words of a side's spelling that are not Portuguese already.
_PORTUGUESE = {
    "Death": "Morte",
    "Draw": "Comprar",
    "Discard": "Descartar",
    "Extort": "Extorquir",
    "Mass Revive": "Reviver em Massa",
    "Invert": "Inverter",
    "Blank": "Em Branco",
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
    "by hand": "à mão",
    "kills": "mata",
}

CLUE_WORDS = {
    "red": ("red", "vermelha", "vermelho"),
    "green": ("green", "verde"),
    "blue": ("blue", "azul"),
    "joker": ("joker", "joias", "coringa", "curinga", "white", "branca"),
}

#: Sides that the manual describes or only names, when they have nothing but their defaults.
_DESCRIBED = ("paralyse", "protect", "mask", "accuse", "threaten", "phone", "defuse", "revive_all")
_NAMED = ("swap", "revive")


def spell_sides(card: Card) -> list[str]:
    """Each side of a card, spelled out in the reader's language. Either language reads back."""
    sides = list(card.sides)
    if card.broken:  # its second half has the timing of the first without saying so
        sides[1] = replace(sides[1], timing=VOCABULARY[sides[1].effect].timings[0])
    return [spell_side(side) for side in sides]


def spell_side(side: Side) -> str:
    """One side in the reader's language, without its title and its words."""
    before, teen, after = side.bare.rpartition(side.named_teen or side.bare)
    return (
        _translated(before) + (teen if side.named_teen else _translated(teen)) + _translated(after)
    )


def idle_marks(side: Side) -> list[str]:
    """The marks on a side that change nothing, in the reader's language."""
    return [_translated(mark) for mark in side.idle_marks]


def _translated(spelling: str) -> str:
    if language() == ENGLISH:
        return spelling
    return re.sub("|".join(_PORTUGUESE), lambda word: _PORTUGUESE[word[0]], spelling)


def read_clue(text: str) -> str | None:
    """The colour that the text names, if it names a clue."""
    words = [word for word in fold(text).split() if word not in ("clue", "pista")]
    return next((clue for clue, names in CLUE_WORDS.items() if " ".join(words) in names), None)


def read_side(
    text: str, timing: str | None = None, fuse: int = 0, teens: Iterable[str] = ()
) -> Side:
    """One action. The second half of a Broken card gets the `timing` and `fuse` of the first.

    A Death may name the manual's teens, and these `teens` too.
    """
    _check_length(text)
    given = _read_words(QUOTED.sub(" ", text), tuple(teens))
    if given.get("effect") != Effect.BY_HAND and QUOTED.search(text):
        given = _read_words(text, tuple(teens))  # on any other side, quotes mean nothing
    if "effect" not in given:
        message = _('{text} does not say what the card does, as "Bomb 2 Death left" would.')
        raise InputError(message.format(text=short(text)))
    effect = Effect(given["effect"])
    term = VOCABULARY[effect]
    side = Side(
        effect,
        Timing(timing or given.get("timing", term.timings[0])),
        given.get("target", term.targets[0]),
        int(given.get("amount", 1)),
        fuse or int(given.get("fuse", 0)),
        "piercing" in given,
        "strong" in given,
        "secret" in given,
        kills="kills" in given,
    )
    if effect == Effect.BY_HAND:
        side = _with_quoted(side, text)
    if timing and (given.get("timing", timing), int(given.get("fuse", fuse))) != (timing, fuse):
        raise InputError(_("Both halves of a Broken card have the timing of the first."))
    _check(side)
    return replace(side, source=_source(side))


def _with_quoted(side: Side, text: str) -> Side:
    """The side with the title, and then the words, that the text has in quotes."""
    quotes = [plain.replace('""', '"') or curly for plain, curly in QUOTED.findall(text)]
    if len(quotes) > 2:
        raise InputError(_("Only a title and the printed words go in quotes, in that order."))
    return labelled_side(side, *quotes)


def labelled_side(side: Side, title: str = "", text: str = "") -> Side:
    """The side with a title and printed words. One that is left empty stays as it was."""
    if len(title) > LONGEST_TITLE or has_controls(title):
        message = _("A title is plain text of at most {most} characters.")
        raise InputError(message.format(most=LONGEST_TITLE))
    return replace(side, title=title or side.title, text=printed_words(text) or side.text)


def printed_words(text: str) -> str:
    """The words of a card on one line, however they were typed."""
    words = " ".join(text[: 10 * LONGEST_TEXT].split())
    if len(words) > LONGEST_TEXT or len(text) > 10 * LONGEST_TEXT or has_controls(words):
        message = _("The printed words are plain text of at most {most} characters.")
        raise InputError(message.format(most=LONGEST_TEXT))
    return words


def too_long(text: str, most: int) -> bool:
    """Whether a text is longer than that, apart from the printed words that it may quote."""
    return len(text) > most and (
        len(text) > most + LONGEST_QUOTED or len(QUOTED.sub("", text)) > most
    )


def _check_length(text: str) -> None:
    if too_long(text, LONGEST_CARD):
        message = _("A card is spelled in at most {most} characters.")
        raise InputError(message.format(most=LONGEST_CARD))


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
    return bool(read_clue(text)) or all(it in keywords or not it[0].isalpha() for it in words)


def _read_words(text: str, teens: tuple[str, ...]) -> dict[str, str]:
    known, token = _vocabulary(teens)
    given: dict[str, str] = {}
    typed: dict[str, str] = {}
    words = [word for word in token.findall(fold(text)) if word not in _FILLERS]
    meant = {known.get(word) for word in words}
    if _BY_HAND in meant:  # then "kills" is a mark, and no effect
        known = known | {word: ("kills", "yes") for word, it in known.items() if it == _KILL}
    for before, word, after in zip(["", *words], words, [*words[1:], ""], strict=False):
        if not (meaning := known.get(word) or _number(word)):
            deadly = _KILL in meant and _BY_HAND not in meant
            raise InputError(_unknown(word, teens, deadly))
        field, value = meaning
        if field == "amount" and (_FOLDED.get(before) == _A_BOMB or after in _HOURGLASSES):
            field = "fuse"
        if given.setdefault(field, value) != value:
            message = _("{text} says both {one} and {other}. One side does one thing.")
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
    message = _("The word {word} is beyond the card vocabulary.").format(word=short(word))
    known = [*WORDS, *teens, *(name for names in CLUE_WORDS.values() for name in names)]
    if any(word in map(fold, names) for names in CLUE_WORDS.values()):
        return _("A clue is a whole card, so {word} stands alone.").format(word=short(word))
    close = get_close_matches(word, map(fold, known), n=1, cutoff=0.75)
    near = nearest(word, known) if close else None
    teen = near in (*MANUAL.teens, *teens)
    sentences = [message]
    if deadly and (teen or not near):
        sentences.append(_(_HOW_TO_ADD))
    if near and not (teen and _is_another_name(word, near)):
        return " ".join([*sentences, suggestion(word, known)])
    effects = (it.name for effect, it in VOCABULARY.items() if effect != Effect.BY_HAND)
    advice = _(
        'ggt can play only these effects: {effects}. For any other, write "by hand", and give '
        "the card's title and printed words."
    )
    return " ".join([*sentences, advice.format(effects=", ".join(map(_translated, effects)))])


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


def _check(side: Side) -> None:
    """Refuse a side whose words do not go together."""
    term = VOCABULARY[side.effect]
    if side.timing not in term.timings:
        message, allowed = _("The timing of {name} is one of: {allowed}."), _listed(term.timings)
    elif side.target not in term.targets and not (side.named_teen and side.effect == Effect.KILL):
        allowed = _listed(term.targets)
        message = _("The target of {name} is one of: {allowed}.")
        message = message if allowed else _("{name} takes no target.")
    elif not 1 <= side.amount <= (most := 1 if side.named_teen else term.most):
        message, allowed = _("The number on {name} is from 1 to {allowed}."), str(most)
        message = message if most > 1 else _("This {name} takes no number.")
    elif side.timing == BOMB and not 1 <= side.fuse <= LONGEST_FUSE:
        message = _('A bomb needs 1 to {allowed} hourglasses, as in "Bomb 2 {name}".')
        allowed = str(LONGEST_FUSE)
    elif "piercing" in side.idle_marks:
        message, allowed = _("Only a Death can be piercing, not {name}."), ""
    elif "strong" in side.idle_marks:
        message, allowed = _("Only a Lanterna can be strong, not {name}."), ""
    else:
        return
    raise InputError(message.format(name=_translated(term.name), allowed=allowed))


def _listed(words: tuple[str, ...]) -> str:
    """Timings or targets as they are typed."""
    typed = (word if word in _PORTUGUESE else word.capitalize() for word in words)
    return ", ".join(map(_translated, typed))


def _source(side: Side) -> str:
    """How much of a side is the manual's."""
    if side.effect == Effect.BY_HAND:
        return "printed"
    if side.named_teen in MANUAL.teens and side == Side(Effect.KILL, target=side.target):
        return "described"
    if str(side) != VOCABULARY[side.effect].name:
        return "ours"
    return (
        "described" if side.effect in _DESCRIBED else "named" if side.effect in _NAMED else "ours"
    )


def read_broken(first: str, second: str, teens: Iterable[str] = ()) -> tuple[Side, Side]:
    """The two halves of a Broken card."""
    one = read_side(first, teens=teens)
    other = read_side(second, one.timing, one.fuse, teens)
    if other.effect in (Effect.MASK, Effect.INVERT):
        message = _("{name} can only be the first half of a Broken card.")
        raise InputError(message.format(name=VOCABULARY[other.effect].name))
    if (
        one.source == "described"
        and one.effect == Effect.REVIVE_ALL
        and str(other).endswith("2 self")
    ):
        other = replace(
            other, source="described" if other.effect == Effect.KILL else "ours"
        )  # p. 16
    return one, other


def split_sides(text: str) -> tuple[list[str], bool]:
    """The sides that a text spells, and whether a plus joins them. Quotes may hold anything."""
    masked = QUOTED.sub(lambda it: " " * len(it[0]), text)
    cuts = [-1, *(it.start() for it in re.finditer("[/+]", masked)), len(text)]
    return [text[start + 1 : end] for start, end in pairwise(cuts)], "+" in masked


def read_face(text: str, teens: Iterable[str] = ()) -> Face:
    """A card, turned so that the end written first counts. One side alone has a blank far end."""
    return _read_face(text, tuple(teens))


@lru_cache(maxsize=1024)
def _read_face(text: str, teens: tuple[str, ...]) -> Face:
    _check_length(text)
    if clue := read_clue(text):
        return Face(CLUES[clue], 0)
    parts, broken = split_sides(text)
    if len(parts) > 2:
        raise InputError(_("{text} has more than two sides.").format(text=short(text)))
    if broken:
        return Face(Card(read_broken(parts[0], parts[1], teens), broken=True), 0)
    first, second, *_none = *(read_side(part, teens=teens) for part in parts), BLANK_SIDE
    card = Card((first, second))
    return Face(card, card.ends[-1] if first.effect == Effect.BLANK else card.sides.index(first))


def spelled_side(text: str) -> Side:
    """The side that an event or a waiting step names."""
    return text.side if isinstance(text, Spelled) else read_side(text)


def card(text: str) -> Card:
    """The card that the text spells out, such as ``"Death Kurt / Lanterna"``."""
    if not isinstance(text, str):
        raise InputError(_("A card is spelled out in text, not {value}.").format(value=short(text)))
    return read_face(text).card

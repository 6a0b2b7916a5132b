"""Reading a card that is spelled out, such as "Bomb 2 Death Investigator / Lanterna".

The words of a side may come in any order, in English or in Portuguese.
"""

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache

from ggt.errors import InputError
from ggt.rules.cards import BLANK_SIDE, BOMB, CLUES, VOCABULARY, Card, Face, Side, Spelled
from ggt.rules.manual import MANUAL
from ggt.rules.terms import Effect, Timing
from ggt.words.catalogue import _
from ggt.words.names import short
from ggt.words.printed import LONGEST_CARD, QUOTED, split_sides, too_long, with_quoted
from ggt.words.vocabulary import as_typed, read_clue, read_words, translated

LONGEST_FUSE = 6

#: Sides that the manual describes or only names, when they have nothing but their defaults.
_DESCRIBED = ("paralyse", "protect", "mask", "accuse", "threaten", "phone", "defuse", "revive_all")
_NAMED = ("swap", "revive")


def read_side(
    text: str, timing: str | None = None, fuse: int = 0, teens: Iterable[str] = ()
) -> Side:
    """One action. The second half of a Broken card gets the `timing` and `fuse` of the first.

    A Death may name the manual's teens, and these `teens` too.
    """
    _check_length(text)
    given = read_words(QUOTED.sub(" ", text), tuple(teens))
    if given.get("effect") != Effect.BY_HAND and QUOTED.search(text):
        given = read_words(text, tuple(teens))  # on any other side, quotes mean nothing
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
        side = with_quoted(side, text)
    if timing and (given.get("timing", timing), int(given.get("fuse", fuse))) != (timing, fuse):
        raise InputError(_("Both halves of a Broken card have the timing of the first."))
    _check(side)
    return replace(side, source=_source(side))


def _check_length(text: str) -> None:
    if too_long(text, LONGEST_CARD):
        message = _("A card is spelled in at most {most} characters.")
        raise InputError(message.format(most=LONGEST_CARD))


def _check(side: Side) -> None:
    """Refuse a side whose words do not go together."""
    term = VOCABULARY[side.effect]
    if side.timing not in term.timings:
        message, allowed = _("The timing of {name} is one of: {allowed}."), as_typed(term.timings)
    elif side.target not in term.targets and not (side.named_teen and side.effect == Effect.KILL):
        allowed = as_typed(term.targets)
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
    raise InputError(message.format(name=translated(term.name), allowed=allowed))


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
    first = read_side(parts[0], teens=teens)
    second = read_side(parts[1], teens=teens) if parts[1:] else BLANK_SIDE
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

"""The game's numbers when a designer changes them: which can make a game, and what to say."""

from collections.abc import Mapping

from ggt.errors import InputError
from ggt.rules.box import Numbers
from ggt.rules.capture import SET_SIZE
from ggt.rules.setup import CLUES_PER_COLOUR
from ggt.words.catalogue import N_, _
from ggt.words.names import is_whole, lookup, short

LARGEST = 100

_NAMES = {
    "opening_hand": N_("the opening hand"),
    "hand_limit": N_("the hand limit"),
    "terror": N_("Terror's length in hourglasses"),
    "clues_with_three": N_("the number of starting clues of each colour with three players"),
    "clues_with_four": N_("the number of starting clues of each colour with four players"),
    "clues_with_more": N_("the number of starting clues of each colour with five or six players"),
    "clues_in_double": N_("the number of starting clues of each colour in Assombro em Dobro"),
}


def changed_numbers(changes: Mapping[str, object], numbers: Numbers = Numbers()) -> Numbers:  # noqa: B008
    """The numbers with some changed, by name.

    Raises:
        InputError: They cannot make a game, and it says why.
    """
    for given, value in changes.items():
        key = lookup(given, Numbers._fields, _("The game has no number {name}."))
        if not is_whole(value) or not 0 <= int(value) <= LARGEST:
            message = _("{name} is a whole number from 0 to {most}, not {value}.")
            raise InputError(message.format(name=key, most=LARGEST, value=short(repr(value))))
        if key.startswith("clues") and int(value) > CLUES_PER_COLOUR:
            message = _("{name} cannot be {value}: the box has only {most} clues of each colour.")
            raise InputError(message.format(name=key, value=value, most=CLUES_PER_COLOUR))
        numbers = numbers._replace(**{key: int(value)})
    if numbers.hand_limit < SET_SIZE:
        message = _(
            "hand_limit cannot be {value}: a capture takes {size} clues from one hand, "
            "so the teens could never win."
        )
        raise InputError(message.format(value=numbers.hand_limit, size=SET_SIZE))
    if numbers.opening_hand > numbers.hand_limit:
        message = _(
            "opening_hand is {opening} and hand_limit is {limit}, so every hand would be dealt "
            "over the limit. Change the other one too."
        )
        raise InputError(message.format(opening=numbers.opening_hand, limit=numbers.hand_limit))
    return numbers


def variant_texts(changed: Mapping[str, int]) -> list[str]:
    """A sentence that marks each changed number."""
    message = _("Variant: {what} is {value}, where the manual has {usual}.")
    return [
        message.format(what=_(_NAMES[key]), value=value, usual=Numbers._field_defaults[key])
        for key, value in changed.items()
    ]

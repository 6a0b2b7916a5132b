"""The things on a table that can be clicked, and which of them a step has changed."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from ggt.game.view import View
from ggt.rules.box import Character
from ggt.rules.cards import Card
from ggt.rules.state import LIT
from ggt.text.catalogue import _, ngettext
from ggt.text.narration import listed
from ggt.ui.card_faces import portrait

#: How a spot stands out, from the weakest signal to the strongest.
CHANGED, OFFERED, PICKED = "changed", "lit", "picked"


class Spot(NamedTuple):
    """A place on the table. `at` is its index in a row, without which it is a whole zone."""

    #: "seat", "character", "card" (in a hand), "hand" (an `end` of such a card), "pile", "mesa",
    #: "placed" and "opened" (on the Mesa), "bomb", "held", and a few that only explain themselves.
    kind: str
    seat: int | None = None
    at: int | None = None
    end: int | None = None

    def __str__(self) -> str:
        return ":".join(str(field) for field in self if field is not None)


PILE, MESA = Spot("pile"), Spot("mesa")


class Token(NamedTuple):
    """A token, with the names of the rules that explain it. It may carry a number."""

    emblem: str
    label: str
    rules: tuple[str, ...]
    badge: str | int = ""


class Thing(NamedTuple):
    """What lies at a spot: its name, the card, character or rules that explain it, its tokens."""

    spot: Spot
    label: str
    about: Card | Character | tuple[str, ...] = ()
    tokens: tuple[Token, ...] = ()


def hourglasses(count: int, rule: str) -> Token:
    """The token for the hourglasses that are left on a bomb or on Terror's prey."""
    label = ngettext("{n} hourglass", "{n} hourglasses", count).format(n=count)
    return Token("hourglass", label, (rule,), count)


def tokens_of(view: View, seat: int, lupa: bool) -> Iterator[Token]:
    """The tokens in front of a player."""
    player = view.players[seat]
    if lupa and view.investigator == seat:
        words = _("The Lupa (magnifying glass): {player} is the Investigator")
        yield Token("lupa", words.format(player=player.name), ("mesa.open", "round.lupa"))
    if player.lantern == LIT:
        yield Token("lantern", _("Lantern: paralysed"), ("lantern.skip",))
    elif player.lantern:
        yield Token("lantern-spent", _("Flipped lantern"), ("lantern.immunity",))
    if any(terror.monster == seat for terror in view.terrors):
        shields = ("no_capture", "no_paralysis", "no_extortion", "no_troca")
        yield Token("terror", _("Terror"), tuple(f"terror.{shield}" for shield in shields))
    if clocks := [terror.hourglasses for terror in view.terrors if terror.prey == seat]:
        yield Token("prey", _("The prey"), ("terror.start",))
        yield from (hourglasses(count, "terror.clock") for count in clocks)
    if player.captured:
        yield Token("capture", _("Captured"), ("capture.free",))
    shown = {
        character.name
        for other in view.players
        for character in other.characters
        if character and character.revealed
    }
    hiding = not player.out and not all(
        character and character.revealed for character in player.characters
    )
    if hiding and (claims := [name for name in player.claims if name not in shown]):
        words = _("Has claimed to be {names}").format(names=listed(claims))
        yield Token(portrait(Character(claims[-1])), words, ("bluff.claim",), "?")


def changes(old: View, new: View) -> Iterator[Spot]:
    """The spots at which a later view of one viewer has something new."""
    new_vest = None if new.vest == old.vest else new.vest
    for seat, (was, now) in enumerate(zip(old.players, new.players, strict=True)):
        for slot, character in enumerate(now.characters):
            vested = new_vest and (new_vest.seat, new_vest.slot) == (seat, slot)
            if vested or was.characters[slot : slot + 1] != (character,):
                yield Spot("character", seat, slot)
        kept = Counter(was.hand or [None] * was.hand_size)
        for index, card in enumerate(now.hand or [None] * now.hand_size):
            kept[card] -= 1
            if kept[card] < 0:
                yield Spot("card", seat, index)
        gained = set(tokens_of(new, seat, True)) - set(tokens_of(old, seat, True))
        if gained or now.out != was.out:
            yield Spot("seat", seat)
    yield from (Spot("placed", at=index) for index in range(old.mesa_size, new.mesa_size))
    for kind, before, after in (("opened", old.opened, new.opened), ("bomb", old.bombs, new.bombs)):
        for index, item in enumerate(after):
            if before[index : index + 1] != (item,):
                yield Spot(kind, at=index)

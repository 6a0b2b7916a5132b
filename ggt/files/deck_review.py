"""What is worth knowing about a deck that reads well: who can play it, and who can win."""

from ggt.files.decks import too_small
from ggt.files.fields import Fields
from ggt.files.positions import POSITION_KEYS, read_position
from ggt.rules import engine, setup
from ggt.rules.cards import ACCUSATORY, Deck, Face, Side
from ggt.rules.effects import Accuse, Kill, Threaten
from ggt.rules.hooks import EFFECTS, MONSTERS
from ggt.rules.rulings import Rulings
from ggt.words.catalogue import _
from ggt.words.names import rulings_of
from ggt.words.narration import listed
from ggt.words.spelling import read_face, spell_sides

#: More moves than a monster's turn takes, with all that it asks of the others.
_TRIAL_MOVES = 30


def deck_warnings(deck: Deck, rulings: object = None) -> list[str]:
    """The tables that a deck cannot be dealt to, who cannot win with it, and stale sources."""
    chosen = rulings_of(rulings)
    reasons = [too_small(deck, players) for players in setup.PLAYERS]
    if reason := too_small(deck, setup.DOUBLE_PLAYERS, double=True):
        reasons.append(f"Assombro em Dobro: {reason}")
    small = [reason for reason in reasons if reason][:1]
    sides = {side for card in deck for side in card.sides}
    hopeless = [*_teens_warning(sides, chosen), *_monsters_warning(deck, sides, chosen)]
    return [*small, *hopeless, *_source_warning(deck)]


def _source_warning(deck: Deck) -> list[str]:
    """Point out the sides that were typed over one of the manual's, and kept its source."""
    stale = dict.fromkeys(
        spelling
        for card in dict.fromkeys(it for it in deck if any(map(_credits_manual, it.sides)))
        for side, plain, spelling in zip(
            card.sides, read_face(card.text).card.sides, spell_sides(card), strict=True
        )
        if _credits_manual(side) and not _credits_manual(plain)
    )
    message = _(
        "These sides have the manual as their source, but are not in it: {sides}. "
        "Empty their source cells if you copied them from the box."
    )
    return [message.format(sides=", ".join(stale))] if stale else []


def _credits_manual(side: Side) -> bool:
    return side.source in ("described", "named")


def _is(side: Side, effect: type) -> bool:
    return isinstance(EFFECTS[side.effect], effect)


def _hits_anyone(side: Side) -> bool:
    return _is(side, Kill) and not side.named_teen


def _can_unmask(sides: set[Side]) -> bool:
    """Whether some card can turn a monster face up: by accusing it, or by hitting it."""
    return any(_is(side, Accuse) or _hits_anyone(side) for side in sides)


def _teens_warning(sides: set[Side], rulings: Rulings) -> list[str]:
    """The teens win by a capture. The deal brings the clues, so only the reveal can be lacking."""
    if _can_unmask(sides):
        return []
    if rulings.self_reveal == "never":
        verdict = _(
            "The teens cannot win: no card can reveal the monster, so it is never captured."
        )
    else:
        verdict = _("The teens cannot win unless the monster reveals itself: no card can do that.")
    advice = _("Add an Acusação, an Ameaça or a Death that names no teen.")
    return [f"{verdict} {advice}"]


def _monsters_warning(deck: Deck, sides: set[Side], rulings: Rulings) -> list[str]:
    """The monster wins once at most one teen player is left, so the others' teens must die."""
    if any(map(_hits_anyone, sides)):
        return []
    named = {side.named_teen for side in sides} - {None}
    tables = [n for n in setup.PLAYERS if len(named) < 2 * (n - setup.monster_count(False) - 1)]
    if not tables:
        return []
    if named:
        verdict = _(
            "With {players} or more players the monster cannot win by this deck's cards: "
            "its Death cards name too few teens."
        ).format(players=tables[0])
    else:
        verdict = _("The monster cannot win by this deck's cards: none of them is a Death.")
    sentences = [verdict]
    challenges = any(_is(side, Threaten) and side.timing == ACCUSATORY for side in sides)
    if named or challenges:
        sentences.append(_("The teens can still die of their own bluffs or sacrifices."))
    revealed = _can_unmask(sides) or rulings.self_reveal != "never"
    if revealed and (killers := [it for it in MONSTERS if _kills(it, deck, rulings)]):
        message = _("Once revealed, only these monsters can keep on killing: {names}.")
        sentences.append(message.format(names=listed(killers)))
    return [" ".join([*sentences, _("Add a Death that names no teen.")])]


def _kills(monster: str, deck: Deck, rulings: Rulings) -> bool:
    """Whether a face-up monster turns a card into a Death, or kills in a trial of its turn."""
    if any(MONSTERS[monster].converts(Face(card, end)) for card in deck for end in card.ends):
        return True
    position = {
        "rulings": rulings._asdict(),
        "seats": {"Ana": {"characters": [f"{monster} revealed"]}},
    }
    s = read_position(Fields(position, monster, POSITION_KEYS))
    engine.advance(s)
    for _move in range(_TRIAL_MOVES):
        if s.turn is None or s.turn.seat != 0:
            break
        moves = engine.menu(s).moves
        engine.apply(s, max(moves, key=lambda move: move.verb == "use"))
    return any(event.kind == "died" for event in s.events)

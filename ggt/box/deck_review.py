"""What is worth knowing about a deck that reads well: who can play it, and who can win."""

from ggt.formats.decks import too_small
from ggt.rules import setup
from ggt.rules.box import Box, Rulings, Teen
from ggt.rules.cards import ACCUSATORY, Deck, Side
from ggt.rules.hooks import ACTION, TURN_START, Monster
from ggt.rules.terms import Effect
from ggt.text.catalogue import _
from ggt.text.narration import listed
from ggt.text.spelling import read_face
from ggt.text.vocabulary import spell_sides


def deck_warnings(box: Box) -> list[str]:
    """The tables that a deck cannot be dealt to, who cannot win with it, and stale sources.

    It judges by our rulings, under which a monster never reveals itself.
    """
    reasons = [too_small(box, players) for players in setup.PLAYERS]
    if reason := too_small(box, setup.DOUBLE_PLAYERS, double=True):
        reasons.append(f"Assombro em Dobro: {reason}")
    small = [reason for reason in reasons if reason][:1]
    sides = {side for card in box for side in card.sides}
    sides |= {teen.side for teen in box.characters if teen.side and isinstance(teen, Teen)}
    hopeless = [*_teens_warning(sides), *_monsters_warning(box, sides)]
    if box.by_hand and hopeless:
        text = _(
            "Simulations and odds skip what is played by hand, so their games may never end, and "
            "then give no figure. At a table you can apply it. Without it:"
        )
        hopeless = [" ".join([text, *hopeless])]
    return [*small, *hopeless, *_source_warning(box.deck)]


def _source_warning(deck: Deck) -> list[str]:
    """Point out the sides that were typed over one of the manual's, and kept its source."""
    stale = []
    for card in dict.fromkeys(card for card in deck if any(map(_credits_manual, card.sides))):
        as_spelled = read_face(card.text, card.named_teens).card.sides
        for side, plain, spelling in zip(card.sides, as_spelled, spell_sides(card), strict=True):
            if _credits_manual(side) and not _credits_manual(plain) and spelling not in stale:
                stale.append(spelling)
    message = _(
        "These sides have the manual as their source, but are not in it: {sides}. "
        "Empty their source cells if you copied them from the box."
    )
    return [message.format(sides=", ".join(stale))] if stale else []


def _credits_manual(side: Side) -> bool:
    return side.source in ("described", "named")


def _hits_anyone(side: Side) -> bool:
    return side.effect == Effect.KILL and not side.named_teen


def _can_unmask(sides: set[Side]) -> bool:
    """Whether some card can turn a monster face up: by accusing it, or by hitting it."""
    return any(
        side.effect in (Effect.ACCUSE, Effect.THREATEN) or _hits_anyone(side) for side in sides
    )


def _teens_warning(sides: set[Side]) -> list[str]:
    """The teens win by a capture. The deal brings the clues, so only the reveal can be lacking."""
    if _can_unmask(sides):
        return []
    verdict = _("The teens cannot win: no card can reveal the monster, so it is never captured.")
    advice = _("Add an Acusação, an Ameaça or a Death that names no teen.")
    return [f"{verdict} {advice}"]


def _monsters_warning(box: Box, sides: set[Side]) -> list[str]:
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
    challenges = any(side.effect == Effect.THREATEN and side.timing == ACCUSATORY for side in sides)
    if named or challenges:
        sentences.append(_("The teens can still die of their own bluffs or sacrifices."))
    killers = [name for name, monster in box.monsters.items() if _kills(monster, box.deck)]
    if killers and _can_unmask(sides):
        message = _("Once revealed, only these monsters can keep on killing: {names}.")
        sentences.append(message.format(names=listed(killers)))
    return [" ".join([*sentences, _("Add a Death that names no teen.")])]


def _kills(monster: Monster, deck: Deck) -> bool:
    """Whether a face-up monster turns a card of the deck into a Death, or kills on each turn."""
    if monster.timing in (ACTION, TURN_START):
        return monster.does == Effect.KILL and not monster.reuse_forbidden_by(Rulings())
    return any(monster.converts(card, end) for card in deck for end in card.ends)

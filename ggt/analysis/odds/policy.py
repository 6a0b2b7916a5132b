"""How the players choose while the Mesa's odds are worked out.

`orders` relies on one property of every policy here: which cards a player holds changes a
choice of card, and never whether somebody acts.
"""

from dataclasses import dataclass

from ggt.rules import engine
from ggt.rules.cards import MESA_TIMINGS, Face
from ggt.rules.death import Rescue, Sacrifice
from ggt.rules.mesa import Opened
from ggt.rules.moves import PASS, SLOTS, Menu, Move
from ggt.rules.state import State
from ggt.words.catalogue import N_, _

#: The values of each choice, the default first, with the sentence that states it.
SACRIFICES = {
    "never": N_("Mina and Murray never step in."),
    "own": N_("Mina and Murray step in for their own player's other teen only."),
    "always": N_("Mina and Murray step in for anyone."),
}
CHARACTERS = {
    "left": N_("Of two characters, the left one is picked."),
    "right": N_("Of two characters, the right one is picked."),
}
MONSTER = {
    "acts": N_("Monsters act on their reveal; Gárgula turns a card to a Death."),
    "waits": N_("A monster uses no ability that it may decline."),
}


@dataclass(frozen=True)
class Policy:
    """One fixed way of making every choice that can come up in the opening."""

    sacrifice: str = "never"
    character: str = "left"
    monster: str = "acts"
    #: The seat that is aimed at whenever it may be.
    aim: int | None = None

    def sentences(self, players: tuple[str, ...]) -> list[str]:
        """The whole policy in words."""
        return [
            _(SACRIFICES[self.sacrifice]),
            aim_sentence(None if self.aim is None else players[self.aim]),
            _(CHARACTERS[self.character]),
            _(MONSTER[self.monster]),
            fixed_sentence(),
        ]

    def choose(self, s: State) -> Move:
        """The move of the seat that must decide."""
        moves = engine.menu(s).moves
        if len(moves) == 1:
            return moves[0]
        wanted = [move for move in moves if self._wants(s, move, optional=PASS in moves)]
        return min(wanted, key=lambda move: self._rank(s, move)) if wanted else PASS

    def _wants(self, s: State, move: Move, optional: bool) -> bool:
        step = s.stack[-1]
        if move.verb == "claim" and isinstance(step, Rescue):
            own = step.hit.spot.seat == s.to_move
            willing = self.sacrifice == "always" or (self.sacrifice == "own" and own)
            return willing and _is_no_bluff(s, step, move)
        if move.verb == "use" and optional:
            worthwhile = not isinstance(step, Opened) or _kills_if_turned(s.opened[-1])
            return self.monster == "acts" and worthwhile
        return not optional

    def _rank(self, s: State, move: Move) -> tuple[int, ...]:
        """Lower is better. Among equals, the first of the menu is taken."""
        if move.verb == "place" and move.card:
            return (not _kills(Face(move.card, move.end or 0)),)
        if not move.targets:
            return ()
        assert s.to_move is not None
        target = move.targets[0]
        return (
            target.seat != self.aim,
            (target.seat - s.to_move - 1) % len(s.players),
            move.verb == "reveal" and s.at(target).monster,
            target.slot != SLOTS.index(self.character),
        )


def aim_sentence(player: str | None) -> str:
    """How targets are picked."""
    if player is None:
        return _("Whoever aims picks the nearest player on their left.")
    return _("Whoever aims picks {player}, when they may.").format(player=player)


def fixed_sentence() -> str:
    """The part of the policy that cannot be changed."""
    return _(
        "Nobody bluffs or plays a card from their hand, and an accused monster shows its teen. "
        "Extra Mesa cards are Deaths if possible; otherwise the first card or bomb is picked. "
        "The pile and all other chance are held fixed."
    )


def _is_no_bluff(s: State, rescue: Rescue, claim: Move) -> bool:
    """Whether the teen who is claimed would be the one to die."""
    assert s.to_move is not None and claim.word
    payments = Menu()
    Sacrifice(s.to_move, claim.word, rescue.hit, rescue).offer(s, payments)
    return any(payment.word == claim.word for payment in payments.moves)


def _kills(face: Face) -> bool:
    return face.side.effect == "kill" and face.side.timing in MESA_TIMINGS


def _kills_if_turned(face: Face) -> bool:
    return not _kills(face) and any(_kills(Face(face.card, end)) for end in face.card.ends)

"""How the players choose while the Mesa's odds are worked out.

`orders` relies on one property of every policy here: which cards a player holds changes a
choice of card, and never whether somebody acts.
"""

from dataclasses import dataclass

from ggt.game import Game
from ggt.rules import death
from ggt.rules.cards import MESA_TIMINGS, Face
from ggt.rules.moves import PASS, SLOTS, Move
from ggt.rules.state import State
from ggt.rules.terms import Decision, Effect, Verb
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

    def choose(self, game: Game) -> Move:
        """The move of the seat that must decide."""
        moves = game.moves()
        if len(moves) == 1:
            return moves[0]
        wanted = [move for move in moves if PASS not in moves or self._volunteers(game, move)]
        return min(wanted, key=lambda move: self._rank(game.state, move)) if wanted else PASS

    def _volunteers(self, game: Game, move: Move) -> bool:
        """Whether to make a move that could be let go."""
        s, seat = game.state, game.to_move or 0
        if move.verb == Verb.CLAIM and game.decision == Decision.RESCUE:
            own = death.threatened_seat(s) == seat
            willing = self.sacrifice == "always" or (self.sacrifice == "own" and own)
            return willing and death.pays_as_claimed(s, seat, str(move.character))
        if move.verb == Verb.USE and self.monster == "acts":
            return game.decision != Decision.OPENED or _kills_if_turned(s.opened[-1])
        return False

    def _rank(self, s: State, move: Move) -> tuple[int, ...]:
        """Lower is better. Among equals, the first of the menu is taken."""
        if move.verb == Verb.PLACE and move.card:
            return (not _kills(Face(move.card, move.end or 0)),)
        if not move.targets:
            return ()
        assert s.to_move is not None
        target = move.targets[0]
        return (
            target.seat != self.aim,
            (target.seat - s.to_move - 1) % len(s.players),
            move.verb == Verb.REVEAL and s.at(target).monster,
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


def _kills(face: Face) -> bool:
    return face.side.effect == Effect.KILL and face.side.timing in MESA_TIMINGS


def _kills_if_turned(face: Face) -> bool:
    return not _kills(face) and any(_kills(Face(face.card, end)) for end in face.card.ends)

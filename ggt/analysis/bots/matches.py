"""A game in which one person plays against bots: dealing it, playing on, and who was bluffing."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import NamedTuple

from ggt.analysis.bots.players import Bot
from ggt.analysis.bots.playing import bot_move
from ggt.files.decks import DeckSource
from ggt.game import Game, new_game
from ggt.rules.box import Box
from ggt.rules.terms import EventKind
from ggt.words.catalogue import _
from ggt.words.names import DEFAULT_PLAYERS, fold, lookup
from ggt.words.narration import Log

#: The roles besides a monster's name: a teen player, some monster, or whatever the deal gives.
TEEN, MONSTER, EITHER = "teen", "monster", "either"

#: A match's title, which is saved with it and so remembers the person's seat.
_TITLE = "{name} vs. bots"


def role_of(role: object, box: Box) -> str:
    """The role that a text spells."""
    return lookup(role, (TEEN, MONSTER, EITHER, *box.monsters), _("There is no role {name}."))


def deal(
    players: int,
    role: str,
    name: str,
    *,
    seed: int | None = None,
    double: bool = False,
    deck: DeckSource = None,
    rulings: Mapping[str, str] | None = None,
) -> Game:
    """Deal as usual, then seat the person where the deal has that role."""
    monster = None if role in (TEEN, MONSTER, EITHER) else role
    game = new_game(players, seed, monsters=monster, double=double, deck=deck, rulings=rulings)
    seats = [seat for seat in range(len(game.players)) if _has_role(game, seat, role)]
    seat = seats[game.seed % len(seats)]
    names = [other for other in DEFAULT_PLAYERS if fold(other) != fold(name)][
        : len(game.players) - 1
    ]
    names.insert(seat, name)
    game = new_game(
        names, game.seed, monsters=monster, double=double, deck=game.box, rulings=rulings
    )
    game.title = _TITLE.format(name=game.players[seat])
    return game


def _has_role(game: Game, seat: int, role: str) -> bool:
    if role in game.box.monsters:
        return any(character.name == role for character in game.state.characters[seat])
    return role == EITHER or (seat in game.state.monster_seats) == (role == MONSTER)


def persons_seat(game: Game) -> int:
    """The person's seat. In a game that was not dealt here, it is the first."""
    titles = [_TITLE.format(name=name) for name in game.players]
    return titles.index(game.title) if game.title in titles else 0


def play_on(game: Game, bot: Bot) -> Log:
    """Play until the person has a choice, or a whole round has gone by. Tell what they saw."""
    seat, last_round = persons_seat(game), game.round + 1
    policy = partial(bot_move, bots_of(game, bot))
    return game.play_until(policy, lambda game: game.round > last_round and game.resting).for_seat(
        seat
    )


def bots_of(game: Game, bot: Bot) -> dict[int, Bot]:
    """A bot for every seat but the person's."""
    return {seat: bot for seat in range(len(game.players)) if seat != persons_seat(game)}


class Bluff(NamedTuple):
    """A claim to be a teen that the player did not have."""

    round: int
    player: str
    teen: str
    challenged: bool


def bluffs(game: Game) -> Iterator[Bluff]:
    """Every false claim of a game, in order."""
    log, round_ = game.log, game.start.round
    for event, following in zip(log, [*log[1:], None], strict=True):
        if event.kind == EventKind.ROUND and event.count:
            round_ = event.count
        elif event.kind == EventKind.CLAIMED and event.who and event.name:
            held = [character.name for character in game.state.characters[event.who.seat]]
            if event.name not in held:
                challenged = following is not None and following.rule == "bluff.challenge"
                yield Bluff(round_, event.who.player, event.name, challenged)

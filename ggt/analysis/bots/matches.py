"""A game in which one person plays against bots: dealing it, playing on, and who was bluffing."""

from collections.abc import Iterator, Mapping
from os import PathLike
from typing import NamedTuple

from ggt.analysis.bots.players import Bot
from ggt.analysis.bots.playing import MOST_MOVES_IN_A_ROUND
from ggt.game import Game, new_game
from ggt.rules.cards import Deck
from ggt.rules.events import Event
from ggt.rules.hooks import MONSTERS
from ggt.words.catalogue import _
from ggt.words.names import DEFAULT_PLAYERS, fold, lookup
from ggt.words.narration import Log

#: The roles besides a monster's name: a teen player, some monster, or whatever the deal gives.
TEEN, MONSTER, EITHER = "teen", "monster", "either"

#: A match's title, which is saved with it and so remembers the person's seat.
_TITLE = "{name} vs. bots"


def role_of(role: object) -> str:
    """The role that a text spells."""
    return lookup(role, (TEEN, MONSTER, EITHER, *MONSTERS), _("There is no role {name}."))


def deal(
    players: int,
    role: str,
    name: str,
    *,
    seed: int | None = None,
    double: bool = False,
    deck: Deck | str | PathLike[str] | None = None,
    rulings: Mapping[str, str] | None = None,
) -> Game:
    """Deal as usual, then seat the person where the deal has that role."""
    monster = role if role in MONSTERS else None
    game = new_game(players, seed, monsters=monster, double=double, deck=deck, rulings=rulings)
    seats = [seat for seat in range(len(game.players)) if _has_role(game, seat, role)]
    seat = seats[game.seed % len(seats)]
    names = [other for other in DEFAULT_PLAYERS if fold(other) != fold(name)][
        : len(game.players) - 1
    ]
    names.insert(seat, name)
    game = new_game(
        names, game.seed, monsters=monster, double=double, deck=game.deck, rulings=rulings
    )
    game.title = _TITLE.format(name=game.players[seat])
    return game


def _has_role(game: Game, seat: int, role: str) -> bool:
    if role in MONSTERS:
        return any(character.name == role for character in game.state.characters[seat])
    return role == EITHER or game.state.is_monster(seat) == (role == MONSTER)


def persons_seat(game: Game) -> int:
    """The person's seat. In a game that was not dealt here, it is the first."""
    titles = [_TITLE.format(name=name) for name in game.players]
    return titles.index(game.title) if game.title in titles else 0


def leads_to(earlier: Game, later: Game) -> bool:
    """Whether the moves of one game are the first moves of another from the same deal."""
    few, many = ([entry.move for entry in game.entries()] for game in (earlier, later))
    return few == many[: len(few)]


def play_on(game: Game, bot: Bot) -> Log:
    """Play until the person has a choice, or a whole round has gone by. Tell what they saw."""
    seat, last_round = persons_seat(game), game.round + 1
    events: list[Event] = []
    for _step in range(MOST_MOVES_IN_A_ROUND):
        moves = game.moves()
        if game.over or (game.to_move == seat and len(moves) > 1):
            break
        if game.round > last_round and game.state.stack[-1].resting:
            break
        events += game.play(moves[0] if len(moves) == 1 else bot(game.view(game.to_move)))
    return Log(events).for_seat(seat)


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
        if event.kind == "round" and event.count:
            round_ = event.count
        elif event.kind == "claimed" and event.who and event.name:
            held = [character.name for character in game.state.characters[event.who.seat]]
            if event.name not in held:
                challenged = following is not None and following.rule == "bluff.challenge"
                yield Bluff(round_, event.who.player, event.name, challenged)

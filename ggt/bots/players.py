"""The three bots, and letting them play: a whole game, or every seat but a person's.

A bot is a function from one seat's view to one of that view's moves.
"""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import NamedTuple

from ggt.bots.beliefs import Beliefs
from ggt.bots.sensible_bot import habit, lucky_number, within_limit
from ggt.bots.thinking_bot import think
from ggt.errors import InputError
from ggt.formats.decks import DeckSource
from ggt.formats.save_files import Seating
from ggt.game.dealing import new_game
from ggt.game.game import Game, check_game
from ggt.game.view import Bot, View, view_of
from ggt.rules.box import Box
from ggt.rules.moves import Move
from ggt.rules.terms import EventKind
from ggt.text.catalogue import _
from ggt.text.names import DEFAULT_PLAYERS, check_type, fold, lookup, short

#: The rules set no limit, so bots stop after this round, and the game counts as unfinished.
MOST_ROUNDS = 40

#: The roles besides a monster's name: a teen player, some monster, or whatever the deal gives.
TEEN, MONSTER, EITHER = "teen", "monster", "either"
#: The role of someone who runs the game for every seat, with no bots.
REFEREE = "referee"


def random(view: View) -> Move:
    """Play any legal move, each as likely as the next."""
    view = deciding(view)
    return view.moves[lucky_number(view, len(view.moves))]


def sensible(view: View) -> Move:
    """Play as a sensible person does.

    It gathers one colour, keeps its Máscara, bluffs only what could be true, calls a claim that it
    knows is false, and does not aim a kill at its own side. It neither talks nor plans ahead.
    """
    return habit(Beliefs(deciding(view)))


def thinking(view: View) -> Move:
    """Deduce, weigh the claims, and look ahead.

    It tries its moves in games that it could not tell from this one, and plays the move that leaves
    its side the best chance. Its work is counted, not timed, so a view always gets the same move.
    """
    return think(Beliefs(deciding(view)))


def deciding(view: View) -> View:
    """The view with the moves that a bot may choose from. Any other argument is refused."""
    check_type("view", view, View, "game.view(game.to_move)")
    if view.seat is None or not view.moves:
        raise InputError(_("A bot needs the view of the seat that must decide."))
    return within_limit(view)


#: The bots by name, the weakest first.
BOTS: dict[str, Bot] = {"random": random, "sensible": sensible, "thinking": thinking}


def check_bot(bot: object) -> None:
    """Refuse something that cannot be a bot."""
    if not callable(bot):
        message = _("A bot is a function from a view to a move, such as {example}, not {value}.")
        raise InputError(message.format(example="ggt.bots.sensible", value=short(repr(bot))))


def play_out(game: Game, *, teen_bot: Bot = sensible, monster_bot: Bot = sensible) -> Game:
    """A copy of the game, played by bots until it is over or 40 more rounds have gone by.

    A bot is asked only when it has two moves or more, and sees only its own seat's view.
    """
    check_game(game)
    check_bot(teen_bot)
    check_bot(monster_bot)
    game, seats = game.copy(), range(len(game.players))
    bots = {seat: monster_bot if seat in game.state.monster_seats else teen_bot for seat in seats}
    last_round = game.round + MOST_ROUNDS - 1
    game.play_until(partial(_bot_move, bots), lambda game: game.round > last_round)
    return game


def _bot_move(bots: Mapping[int, Bot], game: Game) -> Move | None:
    """The only move if there is one, or else that of the deciding seat's bot, if it has one."""
    seat, moves = game.to_move, game.menu().moves
    if len(moves) == 1:
        return moves[0]
    if seat is None or seat not in bots:
        return None
    bot = bots[seat]
    unknowing = bot in (sensible, random)  # so the events need not be read for them
    move = bot(view_of(game.state, seat, tuple(moves)) if unknowing else game.view(seat))
    # None would end `play_until` quietly, so `resolve` is left to refuse it.
    return game.resolve(move) if move is None else move


def role_of(role: object, box: Box) -> str:
    """The role that a text spells."""
    roles = TEEN, MONSTER, EITHER, *box.monsters, REFEREE
    return lookup(role, roles, _("There is no role {name}."))


def deal_match(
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
    monster = None if role in (TEEN, MONSTER, EITHER, REFEREE) else role
    game = new_game(players, seed, monsters=monster, double=double, deck=deck, rulings=rulings)
    seats = [seat for seat in range(len(game.players)) if _has_role(game, seat, role)]
    seat = seats[game.seed % len(seats)]
    others = [other for other in DEFAULT_PLAYERS if fold(other) != fold(name)]
    names = [*others[:seat], name, *others[seat : len(game.players) - 1]]
    game = new_game(
        names, game.seed, monsters=monster, double=double, deck=game.box, rulings=rulings
    )
    game.title = "The referee's table" if role == REFEREE else f"{game.players[seat]} vs. bots"
    game.seating = Seating(None if role == REFEREE else seat)
    return game


def _has_role(game: Game, seat: int, role: str) -> bool:
    if role in game.box.monsters:
        return any(character.name == role for character in game.state.characters[seat])
    return role in (EITHER, REFEREE) or (seat in game.state.monster_seats) == (role == MONSTER)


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

"""Short real games that reach a chosen ending, for tests that click through one."""

from functools import cache

import ggt

LONGEST = 200


@cache
def short_game(winner):
    """The seed of a four-player deal, and the moves, without forced passes, that end it so."""
    games = [(seed, _played(seed, winner)) for seed in range(30)]
    return min(((seed, line) for seed, line in games if line), key=lambda pair: len(pair[1]))


def _played(seed, winner):
    game, line = ggt.new_game(players=4, seed=seed), []
    game.skip_passes()
    while not game.over and len(line) < LONGEST:
        line.append(max(game.moves(), key=lambda move: _worth(game, move, winner)))
        game.play(line[-1])
        game.skip_passes()
    return line if game.winner == winner else None


def _worth(game, move, winner):
    """Every seat, the monster's too, works for the same ending."""
    effect = move.card and move.card.sides[move.end or 0].effect
    if move.verb in ("pass", "open", "end"):
        return 1
    if winner == "monsters":
        return {"place": 4 if effect == "kill" else 2, "draw": 3}.get(move.verb, 0)
    if move.verb in ("place", "discard"):
        return 1 if move.card.clue else 2 if effect == "kill" else 3
    if move.verb == "reveal":
        return game.state.at(move.targets[0]).monster
    if effect == "accuse" and move.verb == "play" and move.targets:
        return 5 * ((move.targets[0].seat in game.state.monster_seats) and not game.state.unmasked)
    return {"capture": 6, "draw": 4}.get(move.verb, 0)


def play_on(game, seat):
    """Let sensible bots play until a seat has a choice."""

    def bot(game):
        chooses = game.to_move == seat and len(game.moves()) > 1
        return None if chooses else ggt.bots.sensible(game.view(game.to_move))

    game.play_until(bot, lambda game: game.over)

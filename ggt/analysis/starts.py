"""Many games from one position, each with chance of its own."""

from functools import partial
from hashlib import blake2b

from ggt.errors import InputError
from ggt.game.deduction import resample
from ggt.game.game import Game, check_game
from ggt.rules.chance import shuffled
from ggt.rules.view import View
from ggt.rules.witness import memory_of
from ggt.words.catalogue import _

Start = Game | View


def dealer(start: Start) -> partial[Game]:
    """What makes a game at this position from each seed."""
    if not isinstance(start, View):
        check_game(start)
    if start.winner:
        raise InputError(_("That game is over, so there is nothing left to simulate."))
    return partial(resample, start) if isinstance(start, View) else partial(afresh, start)


def afresh(game: Game, seed: int) -> Game:
    """The same position with other chance to come. A card that someone has placed stays put."""
    game = game.copy()
    s = game.state
    s.seed = seed
    remembered = memory_of(s).pile
    known = {place for pile in remembered for place, card in enumerate(pile) if card}
    unknown = [place for place in range(len(s.pile)) if place not in known]
    cards = shuffled(s, "pile", [s.pile[place] for place in unknown])
    for place, card in zip(unknown, cards, strict=True):
        s.pile[place] = card
    return game


def label(start: Start) -> str:
    """A short text that differs between positions."""
    view = start if isinstance(start, View) else start.view()
    return blake2b(repr(view.to_dict()).encode(), digest_size=4).hexdigest()

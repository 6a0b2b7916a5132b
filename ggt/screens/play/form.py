"""What the next game is dealt from, and which bot plays it."""

from collections.abc import Mapping
from functools import partial

from htpy import Node, div

from ggt.analysis.bots import matches
from ggt.analysis.bots.players import BOTS, Bot
from ggt.files.my_box import watched_box
from ggt.files.our_decks import our_deck
from ggt.files.stored_cards import box_data
from ggt.game import Game
from ggt.rules.box import Box
from ggt.rules.setup import DOUBLE_PLAYERS, PLAYERS
from ggt.screens.controls import Action, Controls, note
from ggt.screens.workspace import digest
from ggt.words.catalogue import N_, _
from ggt.words.names import DEFAULT_PLAYERS, fold
from ggt.words.our_decks import LOUD, OUR_DECKS, QUIET

#: The role of someone who runs the game for every seat, with no bots.
REFEREE = "referee"
#: Such a game's title, which is saved with it.
REFEREED = "The referee's table"

_LEVELS = {
    "random": N_("Easy: random"),
    "sensible": N_("Medium: sensible"),
    "thinking": N_("Hard: thinking"),
}
_MINE, _GIVEN, _SAVED = "mine", "given", "saved"


class DealForm:
    """The reader's name, the table's size, their role, the deck and the bots' level."""

    def __init__(self, players: int, role: str, double: bool, box: Box, bot: Bot) -> None:
        self.name, self.role, self.size = DEFAULT_PLAYERS[0], role, (players, double)
        self.level = next((name for name in _LEVELS if BOTS[name] is bot), _GIVEN)
        self._bots = {name: BOTS[name] for name in _LEVELS} | {self.level: bot}
        self._chosen = watched_box()
        self._mine = self._chosen().box
        self._other_boxes: dict[str, Box] = {}
        self._pick(box, _GIVEN)

    @property
    def bot(self) -> Bot:
        """The bot of the level that is picked."""
        return self._bots.get(self.level) or BOTS["sensible"]

    @property
    def box(self) -> Box:
        """The box that is picked."""
        boxes = self._boxes()  # first, since it may change the pick
        return boxes[self._deck]

    def deal(self, seed: int | None, rulings: Mapping[str, str] | None) -> Game:
        """A game as the form has it."""
        if self.role not in self._roles():  # the monster of another box
            self.role = matches.MONSTER
        (players, double), refereed = self.size, self.role == REFEREE
        role = matches.EITHER if refereed else self.role
        game = matches.deal(
            players, role, self.name, seed=seed, double=double, deck=self.box, rulings=rulings
        )
        if refereed:
            game.title = REFEREED
        return game

    def describe(self, game: Game, role: str = "") -> None:
        """Say what a game is. Its role is read from the deal unless it is given."""
        self.size = len(game.players), game.state.double
        self._pick(game.box, _SAVED)
        if (seat := seat_in(game)) is None:
            self.role = REFEREE
        else:
            held = (it.name for it in game.state.characters[seat] if it.monster)
            self.name, self.role = game.players[seat], role or next(held, matches.TEEN)

    def body(self, ui: Controls, deal: Action, on_level: Action) -> Node:
        """The fields, and the button that deals."""

        def set_level(level: str) -> None:
            self.level = level
            on_level()

        sizes = {(n, False): _("{n} players").format(n=n) for n in PLAYERS}
        sizes[DOUBLE_PLAYERS, True] = _("6 players, 2 monsters")
        decks = {key: _deck_label(key, box) for key, box in self._boxes().items()}
        levels = {it: _(_LEVELS[it]) if it in _LEVELS else _("Your own") for it in self._bots}
        roles, seated = self._roles(), self.role != REFEREE
        role = self.role if self.role in roles else matches.MONSTER
        return div[note(self._chosen().problem, "bad")], div(".deal")[
            ui.select(_("Role"), roles, role, partial(setattr, self, "role")),
            ui.select(_("Players"), sizes, self.size, partial(setattr, self, "size")),
            ui.select(_("Deck"), decks, self._deck, partial(setattr, self, "_deck")),
            seated and ui.select(_("Bots"), levels, self.level, set_level),
            seated and ui.field(_("Your name"), self.name, partial(setattr, self, "name")),
            ui.button(_("Deal a new game"), deal),
        ]

    def _roles(self) -> dict[str, str]:
        return {
            matches.TEEN: _("A teen"),
            matches.MONSTER: _("A monster, at random"),
            matches.EITHER: _("Whatever is dealt"),
            **{name: name for name in self.box.monsters},
            REFEREE: _("Referee: no bots"),
        }

    def _boxes(self) -> dict[str, Box]:
        """The boxes on offer. One that the reader has just chosen elsewhere becomes the pick."""
        if (mine := self._chosen().box) is not self._mine:
            self._mine, self._deck = mine, QUIET if mine is None else _MINE
        boxes = {name: our_deck(name) for name in OUR_DECKS} | self._other_boxes
        return boxes if mine is None else boxes | {_MINE: mine}

    def _pick(self, box: Box, otherwise: str) -> None:
        """Pick a box from the list, to which it is added if it is not there."""
        wanted = contents(box)
        found = (key for key, it in reversed(self._boxes().items()) if contents(it) == wanted)
        self._deck = next(found, "")
        if not self._deck:
            self._deck, self._other_boxes[otherwise] = otherwise, box


def _deck_label(key: str, box: Box) -> str:
    if key in OUR_DECKS:
        return {QUIET: _("Quiet (ours)"), LOUD: _("Loud (ours)")}[key]
    labels = {_MINE: _("Your box"), _GIVEN: _("As given"), _SAVED: _("As saved")}
    return f"{labels[key]}: {box.name}" if box.name else labels[key]


def contents(box: Box) -> str:
    """What tells one box from another: equal boxes may differ in their printed words."""
    return digest(box_data(box) | {"deck_name": ""})


def role_of(role: object, box: Box) -> str:
    """The role that a text spells."""
    refereed = isinstance(role, str) and fold(role) == REFEREE
    return REFEREE if refereed else matches.role_of(role, box)


def seat_in(game: Game) -> int | None:
    """The reader's seat, or None if they are the referee."""
    return None if game.title == REFEREED else matches.persons_seat(game)

"""One seat against bots: choose a role, play, save, resume, and replay it face up."""

import re
from collections.abc import Mapping
from functools import partial

from htpy import Node, b, div, li, p, ul

from ggt.analysis.bots import matches
from ggt.analysis.bots.players import Bot
from ggt.draw.prose import log_html
from ggt.draw.table import table_image
from ggt.errors import InputError
from ggt.files import storage
from ggt.game import Game
from ggt.game.loading import loads
from ggt.game.save_writer import LARGEST_SAVE, saved_text
from ggt.rules.box import Box
from ggt.rules.setup import DOUBLE_PLAYERS, PLAYERS
from ggt.screens.controls import Controls, note, row
from ggt.screens.screen import Screen
from ggt.screens.table.table import Table, policy_of
from ggt.words.cards import character_name
from ggt.words.catalogue import _
from ggt.words.names import DEFAULT_PLAYERS, short

FOLDER_NAME, SUFFIX = "saved-games", ".json"
_FILE_NAME = re.compile(r"\w[\w .-]{0,59}")


class Play(Screen):
    """A table with bots in every seat but one."""

    public = ("game",)

    def __init__(
        self,
        players: int,
        role: str,
        double: bool,
        seed: int | None,
        box: Box,
        rulings: Mapping[str, str] | None,
        bot: Bot,
    ) -> None:
        super().__init__()
        self._box, self._bot = box, bot
        self._deal = partial(matches.deal, deck=box, rulings=rulings)
        self._name, self._role = DEFAULT_PLAYERS[0], role
        self._sit_at(self._deal(players, role, self._name, seed=seed, double=double))
        self._size = len(self._game.players), double
        # A stored notebook must not change from run to run, so its picture has a fixed deal.
        self._pictured = matches.deal(
            players, role, self._name, seed=seed or 0, double=double, deck=box
        )
        self._chosen_save = ""

    @property
    def game(self) -> Game:
        """A copy of the game as far as it has been played."""
        return self._game.copy()

    def body(self, ui: Controls) -> Node:
        """The form, the table, and the saved games."""
        sizes = {(n, False): _("{n} players").format(n=n) for n in PLAYERS}
        sizes[DOUBLE_PLAYERS, True] = _("6 players, 2 monsters")
        roles = {matches.TEEN: _("A teen"), matches.MONSTER: _("A monster, at random")}
        roles |= {matches.EITHER: _("Whatever is dealt"), **{it: it for it in self._box.monsters}}
        saves = {name: name for name in _saves()}
        chosen = self._chosen_save if self._chosen_save in saves else next(reversed(saves), "")
        playing = bool(self.table.line.bots) and not self.table.game.over
        return div(".ggt-play")[
            row(
                ui.field(_("Your name"), self._name, partial(setattr, self, "_name")),
                ui.select(_("Players"), sizes, self._size, partial(setattr, self, "_size")),
                ui.select(_("Role"), roles, self._role, partial(setattr, self, "_role")),
                ui.button(_("Deal a new game"), self._new_game),
            ),
            self._warning(ui),
            self.table.body(ui),
            row(
                ui.button(_("Skip to my next decision"), self._skip if playing else None),
                ui.button(_("Replay face up"), self._replay if self._game.over else None),
            ),
            note(self._story, "note scroll", tabindex=0),
            row(
                ui.field(_("Save as"), self._file, partial(setattr, self, "_file")),
                ui.button(_("Save"), self._save, occasion=self._chosen_save),
                bool(saves)
                and ui.select(
                    _("Saved games"), saves, chosen, partial(setattr, self, "_chosen_save")
                ),
                ui.button(_("Resume"), partial(self._resume, chosen) if saves else None),
            ),
        ]

    def still(self) -> Node:
        """A first position, as its player sees it."""
        return table_image(self._pictured.view(matches.persons_seat(self._pictured)))

    def _warning(self, ui: Controls) -> Node:
        if self._wanted is None:
            return None
        ways = row(
            ui.button(_("Keep playing"), partial(setattr, self, "_wanted", None), "main"),
            ui.button(_("Lose it"), partial(self._sit_at, self._wanted)),
        )
        return note((b[_("Lose the unsaved game?")], ways), "bad", role="alert", data_sight=True)

    def _sit_at(self, game: Game) -> None:
        bots = matches.bots_of(game, self._bot)
        policies = {seat: policy_of(bot) for seat, bot in bots.items()}
        self.table = Table(game, matches.persons_seat(game), bots=policies)
        self.table.on_change(self._moved)
        self._game, self._unsaved, self._file = game, False, _free_name()
        #: The game to sit down at, once the reader has agreed to lose this one.
        self._wanted: Game | None = None
        self._story: Node = game.notice

    def _leave_for(self, game: Game) -> None:
        if self._unsaved:
            self._wanted = game
        else:
            self._sit_at(game)

    def _moved(self, game: Game) -> None:
        if not game.leads_to(self._game):  # looking back loses nothing
            self._game, self._unsaved = game, not game.over
        self._story = self._wanted = None

    def _new_game(self) -> None:
        players, double = self._size
        self._leave_for(self._deal(players, self._role, self._name, double=double))

    def _skip(self) -> None:
        game = self.table.game
        seen = matches.play_on(game, self._bot)
        if game == self.table.game:
            self.say(_("It is your decision now."))
            return
        self.table.go_on(game)
        self._moved(self.table.game)
        self._story = bool(seen) and (b[_("Meanwhile")], log_html(seen))

    def _replay(self) -> None:
        self.table = Table(self._game, at=0)
        self._story = b[_("Who was bluffing")], _disclosure(self._game)

    def _save(self) -> None:
        name = self._file.strip().removesuffix(SUFFIX)
        if not _FILE_NAME.fullmatch(name):
            message = _("Name the game with up to 60 letters, digits and spaces, not {value}.")
            raise InputError(message.format(value=short(name)))
        path = f"{FOLDER_NAME}/{name}{SUFFIX}"
        if storage.current().stamp(path):
            message = _("{file}: already exists, and was left as it is. Choose another name.")
            raise InputError(message.format(file=path))
        storage.current().write(path, saved_text(self._game))
        self._unsaved, self._wanted, self._chosen_save, self._file = False, None, name, _free_name()
        self.say(_("The game is saved in {file}.").format(file=path))

    def _resume(self, name: str) -> None:
        text = storage.current().read(f"{FOLDER_NAME}/{name}{SUFFIX}", LARGEST_SAVE) or ""
        self._leave_for(loads(text.encode(), name + SUFFIX))


def _saves() -> list[str]:
    names = storage.current().dates(FOLDER_NAME)
    return sorted(name.removesuffix(SUFFIX) for name in names if name.endswith(SUFFIX))


def _free_name() -> str:
    taken = _saves()
    names = (_("game {n}").format(n=n + 1) for n in range(len(taken) + 1))
    return next(name for name in names if name not in taken)


def _disclosure(game: Game) -> Node:
    """Who was who, and every bluff of the game."""
    lines = []
    for player, (left, right) in zip(game.players, game.state.characters, strict=True):
        names = {"left": character_name(left.name), "right": character_name(right.name)}
        lines.append(_("{player} had {left} and {right}.").format(player=player, **names))
    items = []
    for round_, player, teen, challenged in matches.bluffs(game):
        if challenged:
            message = _("Round {round}: {player} bluffed as {teen}, and was challenged.")
        else:
            message = _("Round {round}: {player} bluffed as {teen}, and got away with it.")
        items.append(li[message.format(round=round_, player=player, teen=teen)])
    return p[" ".join(lines)], ul[items] if items else p[_("Nobody bluffed.")]

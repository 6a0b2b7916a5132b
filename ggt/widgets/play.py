"""One seat against bots: choose a role, play, save, resume, and replay it face up."""

import re
from collections.abc import Callable, Mapping
from os import PathLike
from pathlib import Path

import ipywidgets

from ggt.analysis.bots import matches
from ggt.analysis.bots.players import Bot, sensible
from ggt.analysis.bots.playing import check_bot
from ggt.draw.display import block, log_html
from ggt.draw.svg import escape, img
from ggt.draw.table import table_svg, title
from ggt.errors import InputError
from ggt.files.house_rules import house_rules_path
from ggt.files.text import read_bytes
from ggt.game import Game
from ggt.game.loading import loads
from ggt.game.save_writer import LARGEST_SAVE
from ggt.rules.cards import Deck
from ggt.rules.manual import MANUAL
from ggt.rules.setup import DOUBLE_PLAYERS, PLAYERS
from ggt.widgets.base import Panel
from ggt.widgets.table import Table, table
from ggt.words.cards import character_name
from ggt.words.catalogue import _
from ggt.words.names import DEFAULT_PLAYERS, short

FOLDER_NAME, SUFFIX = "saved-games", ".json"
_FILE_NAME = re.compile(r"\w[\w .-]{0,59}")


class Play(Panel):
    """A table with bots in every seat but one. Get one from `play`."""

    def __init__(
        self,
        players: int,
        role: str,
        double: bool,
        seed: int | None,
        deck: Deck | str | PathLike[str] | None,
        rulings: Mapping[str, str] | None,
        bot: Bot,
    ) -> None:
        super().__init__()
        name = DEFAULT_PLAYERS[0]
        game = matches.deal(
            players, role, name, seed=seed, double=double, deck=deck, rulings=rulings
        )
        self._deck, self._rulings, self._bot = deck, rulings, bot
        # A stored notebook must not change from run to run, so its picture has a fixed deal.
        self._pictured = matches.deal(players, role, name, seed=seed or 0, double=double, deck=deck)

        tables = [(_("{n} players").format(n=n), (n, False)) for n in PLAYERS]
        tables.append((_("6 players, 2 monsters"), (DOUBLE_PLAYERS, True)))
        roles = [
            (_("A teen"), matches.TEEN),
            (_("A monster, at random"), matches.MONSTER),
            (_("Whatever is dealt"), matches.EITHER),
            *((monster, monster) for monster in MANUAL.monsters),
        ]
        self._name = _field(ipywidgets.Text(name), _("Your name"), 190)
        self._size = _field(ipywidgets.Dropdown(options=tables), _("Players"), 240)
        self._size.value = (len(game.players), double)
        self._role = _field(ipywidgets.Dropdown(options=roles, value=role), _("Role"), 240)
        self._file = _field(ipywidgets.Text(), _("Save as"), 230)
        self._saves = _field(ipywidgets.Dropdown(), _("Saved games"), 270)
        self._deal = self._button(_("Deal a new game"), self._on_deal)
        self._skip = self._button(_("Skip to my next decision"), self._on_skip)
        self._replay = self._button(_("Replay face up"), self._on_replay)
        self._save = self._button(_("Save"), self._on_save)
        self._resume = self._button(_("Resume"), self._on_resume)
        self._story = ipywidgets.HTML()
        self._stage = ipywidgets.VBox()
        self._table: Table | None = None
        self._list_saves()
        self._sit_at(game)
        self.children = (
            _row(self._name, self._size, self._role, self._deal),
            self._stage,
            _row(self._skip, self._replay),
            self._story,
            _row(self._file, self._save, self._saves, self._resume),
        )

    @property
    def game(self) -> Game:
        """A copy of the game as far as it has been played."""
        return self._game.copy()

    def still(self) -> str:
        """A first position, as its player sees it."""
        view = self._pictured.view(matches.persons_seat(self._pictured))
        return img(table_svg(view), title(view))

    def _button(self, label: str, action: Callable[[], None]) -> ipywidgets.Button:
        button = ipywidgets.Button(description=label, layout={"width": "auto"})
        button.on_click(self.guard(lambda _button: action()))
        return button

    def _put(self, new: Table) -> None:
        old, self._table = self._table, new
        self._stage.children = (new,)
        if old:
            old.close()

    def _sit_at(self, game: Game) -> None:
        seat = matches.persons_seat(game)
        bots = {other: self._bot for other in range(len(game.players)) if other != seat}
        new = table(game, seat, bots=bots)
        new.on_change(self._moved)
        self._put(new)
        self._game, self._unsaved = game, False
        self._refresh(game)
        self._file.value = self._free_name()

    def _moved(self, game: Game) -> None:
        if not matches.leads_to(game, self._game):  # looking back loses nothing
            self._game, self._unsaved = game, not game.over
        self._refresh(game)

    def _refresh(self, shown: Game) -> None:
        self._skip.disabled, self._replay.disabled = shown.over, not self._game.over
        self._story.value = ""
        self._withdraw_warning()

    def _withdraw_warning(self) -> None:
        self._deal.description = _("Deal a new game")
        self._resume.description = _("Resume")

    def _may_leave(self, button: ipywidgets.Button) -> bool:
        """Whether the game may be put away. One that is not saved takes a second click."""
        warning = _("Lose the unsaved game?")
        if self._unsaved and button.description != warning:
            button.description = warning
            return False
        return True

    def _on_deal(self) -> None:
        players, double = self._size.value
        role, name = self._role.value, self._name.value
        game = matches.deal(
            players, role, name, double=double, deck=self._deck, rulings=self._rulings
        )
        if self._may_leave(self._deal):
            self._sit_at(game)

    def _on_skip(self) -> None:
        assert self._table
        game = self._table.game
        seen = matches.play_on(game, self._bot)
        if game == self._table.game:
            self._story.value = _box(_("It is your decision now."))
            return
        self._table.show(game)
        self._moved(self._table.game)
        if seen:
            self._story.value = _box(_("Meanwhile"), log_html(seen))

    def _on_replay(self) -> None:
        self._put(table(self._game, at=0))
        self._skip.disabled = True
        self._story.value = _box(_("Who was bluffing"), _disclosure(self._game))

    def _on_save(self) -> None:
        name = self._file.value.strip().removesuffix(SUFFIX)
        if not _FILE_NAME.fullmatch(name):
            message = _("Name the game with up to 60 letters, digits and spaces, not {value}.")
            raise InputError(message.format(value=short(name)))
        path = _folder() / (name + SUFFIX)
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            message = _("{file}: cannot be written: {cause}.")
            raise InputError(message.format(file=path, cause=error.strerror)) from None
        self._game.save(path)
        self._unsaved = False
        self._withdraw_warning()
        self._list_saves()
        self._saves.value = path
        self._file.value = self._free_name()
        self.say(_("The game is saved in {file}.").format(file=path))

    def _on_resume(self) -> None:
        path = self._saves.value
        game = loads(read_bytes(path, LARGEST_SAVE), path.name)
        if self._may_leave(self._resume):
            self._sit_at(game)
            self.say(game.notice or "")

    def _list_saves(self) -> None:
        paths = sorted(_folder().glob(f"*{SUFFIX}"))
        self._saves.options = [(path.stem, path) for path in paths]
        self._saves.value = paths[-1] if paths else None
        self._saves.disabled = self._resume.disabled = not paths

    def _free_name(self) -> str:
        taken = {path.stem for path in _folder().glob(f"*{SUFFIX}")}
        names = (_("game {n}").format(n=n + 1) for n in range(len(taken) + 1))
        return next(name for name in names if name not in taken)


def _folder() -> Path:
    """Games are saved in the course folder, which both languages share."""
    return house_rules_path().with_name(FOLDER_NAME)


def _field(widget: ipywidgets.Widget, label: str, width: int) -> ipywidgets.Widget:
    widget.description = label
    widget.style.description_width = "initial"
    widget.layout.width = f"{width}px"
    return widget


def _row(*widgets: ipywidgets.Widget) -> ipywidgets.HBox:
    return ipywidgets.HBox(widgets, layout={"flex_flow": "row wrap", "grid_gap": "2px 8px"})


def _box(heading: str, body: str = "") -> str:
    html = f"<b>{escape(heading)}</b>{body}"
    return block(f'<div class="ggt-box" style="max-height:16em;overflow-y:auto">{html}</div>')


def _disclosure(game: Game) -> str:
    """Who was who, and every bluff of the game."""
    lines = []
    for player, (left, right) in zip(game.players, game.state.characters, strict=True):
        names = {"left": character_name(left.name), "right": character_name(right.name)}
        lines.append(_("{player} had {left} and {right}.").format(player=player, **names))
    cast = escape(" ".join(lines))
    items = []
    for round_, player, teen, challenged in matches.bluffs(game):
        if challenged:
            message = _("Round {round}: {player} bluffed as {teen}, and was challenged.")
        else:
            message = _("Round {round}: {player} bluffed as {teen}, and got away with it.")
        items.append(f"<li>{escape(message.format(round=round_, player=player, teen=teen))}</li>")
    nobody = escape(_("Nobody bluffed."))
    return f"<p>{cast}</p>" + (f"<ul>{''.join(items)}</ul>" if items else f"<p>{nobody}</p>")


def play(
    players: int = 4,
    role: str = matches.TEEN,
    *,
    double: bool = False,
    seed: int | None = None,
    deck: Deck | str | PathLike[str] | None = None,
    rulings: Mapping[str, str] | None = None,
    bot: Bot = sensible,
) -> Play:
    """Take one seat against bots. The players, the role and the mode can be changed on the page.

    Args:
        players: How many play, you included.
        role: "teen", "monster", "either", or the name of a monster.
        double: Play Assombro em Dobro: six players and two monsters.
        seed: The first deal. Left out, it is random, as each later deal is.
        deck: As for `new_game`.
        rulings: As for `new_game`.
        bot: The function that plays every other seat.
    """
    check_bot(bot)
    return Play(players, matches.role_of(role, MANUAL), double, seed, deck, rulings, bot)

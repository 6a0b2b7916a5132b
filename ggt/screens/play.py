"""One seat against bots: choose a role, play, save, resume, and replay it face up."""

from collections.abc import Mapping
from functools import partial

from htpy import Node, b, div, li, p, ul

from ggt.analysis.bots import matches
from ggt.analysis.bots.players import Bot
from ggt.draw.prose import log_html
from ggt.draw.readings import in_force_html
from ggt.draw.table import table_image
from ggt.files.fields import Fields
from ggt.files.house_rules import HouseReadings
from ggt.files.stored_cards import card_rows
from ggt.game import Game
from ggt.game.loading import loads
from ggt.game.save_writer import saved_text
from ggt.rules.box import Box
from ggt.rules.setup import DOUBLE_PLAYERS, PLAYERS
from ggt.screens.controls import Confirmation, Controls, note, row
from ggt.screens.house import HouseScreen
from ggt.screens.saves import Saves
from ggt.screens.table.table import Table, policy_of
from ggt.screens.table.timeline import start_of
from ggt.screens.workspace import Workspace
from ggt.words.cards import character_name
from ggt.words.catalogue import _
from ggt.words.names import DEFAULT_PLAYERS, rulings_of


class Play(HouseScreen):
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
        by_house = isinstance(rulings, HouseReadings) and rulings == self.saved_rulings()
        #: The readings of every deal, or None for the house rules as they are at each.
        self._fixed = None if by_house else rulings_of(rulings).changed()
        self._name, self._role, self._size = DEFAULT_PLAYERS[0], role, (players, double)
        self._confirmation = Confirmation()
        self._saves = Saves(self.say, self._on_save, self._resume)
        self._sit_at(self._deal(seed), role=role)
        # A stored notebook must not change from run to run, so its picture has a fixed deal.
        self._pictured = matches.deal(
            players, role, self._name, seed=seed or 0, double=double, deck=box
        )
        named = getattr(bot, "__name__", type(bot).__name__)
        origin = self._size, role, seed and int(seed), card_rows(box.deck), self._fixed, named
        self._workspace = Workspace("games", origin, self._restore)
        self._workspace.come_back()

    @property
    def game(self) -> Game:
        """A copy of the game as far as it has been played."""
        return self._match.line.end.copy()

    @property
    def table(self) -> Table:
        """The table that is shown."""
        return self._face_up or self._match

    def body(self, ui: Controls) -> Node:
        """The form, the table, and the saved games."""
        sizes = {(n, False): _("{n} players").format(n=n) for n in PLAYERS}
        sizes[DOUBLE_PLAYERS, True] = _("6 players, 2 monsters")
        roles = {matches.TEEN: _("A teen"), matches.MONSTER: _("A monster, at random")}
        roles |= {matches.EITHER: _("Whatever is dealt"), **{it: it for it in self._box.monsters}}
        line = self.table.line
        playing = bool(line.bots) and not line.frame.game.over
        games = {_("Save"): line.end}
        if line.has_next:
            games = {_("Save up to here"): line.frame.game, _("Save the whole game"): line.end}
        return div(".ggt-play")[
            div[self._fixed is None and self.trouble(ui), self._workspace.problem()],
            row(
                ui.field(_("Your name"), self._name, partial(setattr, self, "_name")),
                ui.select(_("Players"), sizes, self._size, partial(setattr, self, "_size")),
                ui.select(_("Role"), roles, self._role, partial(setattr, self, "_role")),
                ui.button(_("Deal a new game"), self._new_game),
            ),
            div[self._confirmation.body(ui), self._other_rulings()],
            self.table.body(ui),
            row(
                ui.button(_("Skip to my next decision"), self._skip if playing else None),
                ui.button(_("Replay face up"), self._replay if self._match.line.end.over else None),
            ),
            div[note(self._story, "note scroll", tabindex=0)],
            in_force_html(line.end.state.rulings),
            self._saves.body(ui, games),
            self._workspace.others(ui),
        ]

    def still(self) -> Node:
        """A first position, as its player sees it."""
        return table_image(self._pictured.view(matches.persons_seat(self._pictured)))

    def _other_rulings(self) -> Node:
        """A game keeps the readings that it was dealt under, so say if the next will not."""
        if self._fixed is None and self.game.state.rulings.changed() != self.saved_rulings():
            return note(
                _(
                    "This game keeps the rulings that it was dealt under. "
                    "The next deal follows your house rules as they are now."
                )
            )
        return None

    # Sitting down at a game.

    def _deal(self, seed: int | None = None) -> Game:
        (players, double), box = self._size, self._box
        rulings = self.saved_rulings() if self._fixed is None else self._fixed
        return matches.deal(
            players, self._role, self._name, seed=seed, double=double, deck=box, rulings=rulings
        )

    def _sit_at(self, game: Game, save: str = "", role: str = "") -> None:
        """Put a game on the table, and have the form above it say what it is."""
        seat, bots = matches.persons_seat(game), matches.bots_of(game, self._bot)
        policies = {seat: policy_of(bot) for seat, bot in bots.items()}
        self._match = Table(start_of(game), seat, bots=policies)
        self._match.go_on(game)
        self._match.on_change(self._moved)
        self._face_up: Table | None = None
        #: The game as it was dealt or last saved, and the name of that save.
        self._saved = self._match.line.end, save
        self._saves.name = save or None
        self._story: Node = game.notice
        self._name, self._size = game.players[seat], (len(game.players), game.state.double)
        held = (it.name for it in game.state.characters[seat] if it.name in self._box.monsters)
        self._role = self._dealt_as = role or next(held, matches.TEEN)

    @property
    def _unsaved(self) -> bool:
        (saved, name), game = self._saved, self._match.line.end
        if name and name not in self._saves.dates():
            saved = start_of(saved)
        return not (game.over or game.leads_to(saved))

    def _leave_for(self, game: Game, save: str = "", role: str = "") -> None:
        def leave() -> None:
            if self._unsaved:
                self._workspace.branch()
            self._sit_at(game, save, role)
            self._changed()

        if self._unsaved:
            question = _("Lose the unsaved game?")
            self._confirmation.ask(question, {_("Lose it"): leave}, _("Keep playing"))
        else:
            leave()

    def _new_game(self) -> None:
        self._leave_for(self._deal(), role=self._role)

    def _resume(self, game: Game, save: str) -> None:
        self._leave_for(game, save)

    # Remembering it.

    def _changed(self) -> None:
        """Remember the game, and take back any question that was about an earlier one."""
        self._confirmation.drop()
        self._saves.confirmation.drop()
        self._workspace.keep(
            game=saved_text(self._match.line.end),
            at=self._match.line.index,
            face_up=self._face_up.bookmark() if self._face_up else None,
            role=self._dealt_as,
            save=self._saved[1],
            unsaved=self._unsaved,
        )

    def _restore(self, fields: Fields) -> None:
        game = loads(fields.text("game").encode(errors="replace"), fields.place)
        with fields.at("role"):
            role = matches.role_of(fields.text("role"), self._box)
        self._sit_at(game, fields.text("save"), role)
        self._match.line.go(len(self._match.line.frames) if game.past else fields.number("at", 0))
        if fields.flag("unsaved"):
            self._saved = start_of(game), self._saved[1]
        if "face_up" in fields:
            self._turn_face_up().reopen(fields.table("face_up"))

    def _on_save(self, game: Game, save: str) -> None:
        self._saved, self._saves.name = (game, save), save
        self._changed()

    # Playing it.

    def _moved(self, _shown: Game) -> None:
        self._story = None
        self._changed()

    def _skip(self) -> None:
        line, game = self._match.line, self._match.game
        seen = matches.play_on(game, self._bot)
        if game == line.frame.game:
            self.say(_("It is your decision now."))
            return
        place = line.start + len(game.history())
        self._match.go_on(line.end if game.leads_to(line.end) else game)
        self._match.line.go(place)
        self._story = bool(seen) and (b[_("Meanwhile")], log_html(seen))
        self._changed()

    def _replay(self) -> None:
        self._turn_face_up()
        self._changed()

    def _turn_face_up(self) -> Table:
        self._face_up = Table(self.game, at=0)
        self._face_up.on_change(lambda _shown: self._changed())
        self._story = b[_("Who was bluffing")], _disclosure(self.game)
        return self._face_up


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

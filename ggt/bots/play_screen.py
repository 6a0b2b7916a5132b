"""One seat against bots, or a referee's table: deal, play, save, resume, and look back."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from htpy import Node, b, div, li, p, ul

from ggt.bots.advice_screens import Adviser, Reviewer
from ggt.bots.players import (
    BOTS,
    EITHER,
    MONSTER,
    REFEREE,
    TEEN,
    bluffs,
    check_bot,
    deal_match,
    role_of,
    sensible,
)
from ggt.bots.reviews import side_won
from ggt.bots.saved_games import Saves
from ggt.formats.decks import DeckSource, box_data, box_of, our_deck
from ggt.formats.fields import Fields
from ggt.formats.preferences import HouseReadings, watched_box
from ggt.formats.save_files import Seating, bookmark_in
from ggt.game.game import Game
from ggt.game.saving import remembered_game, saved_text
from ggt.game.view import Bot
from ggt.rules.box import Box
from ggt.rules.setup import DOUBLE_PLAYERS, PLAYERS
from ggt.text.card_text import LOUD, OUR_DECKS, QUIET, box_notes, character_name
from ggt.text.catalogue import N_, _
from ggt.text.names import DEFAULT_PLAYERS, find, rulings_of
from ggt.ui.autosave import Autosave, caption_of, digest
from ggt.ui.controls import Action, Confirmation, Controls, note
from ggt.ui.dock import Extras, Pace, caption
from ggt.ui.prose import in_force_html
from ggt.ui.screen import Screen, hosted
from ggt.ui.settings import Settings
from ggt.ui.table import Table, policy_of
from ggt.ui.timeline import Timeline

_LEVELS = {
    "random": N_("Easy: random"),
    "sensible": N_("Medium: sensible"),
    "thinking": N_("Hard: thinking"),
}
#: The boxes on offer besides ours: the reader's own, that of the call, and that of a save.
_MINE, _GIVEN, _SAVED = "mine", "given", "saved"


def play(
    players: int = 4,
    role: str = TEEN,
    *,
    double: bool = False,
    seed: int | None = None,
    deck: DeckSource = None,
    rulings: Mapping[str, str] | None = None,
    bot: Bot = sensible,
) -> Any:
    """Take one seat against bots. The table, the role, the deck and the bots can be changed there.

    Args:
        players: How many play, you included.
        role: "teen", "monster", "either", or the name of a monster. The "referee" has no bots:
            they play every seat, and apply the cards that are played by hand.
        double: Play Assombro em Dobro: six players and two monsters.
        seed: The first deal. Left out, it is random, as each later deal is.
        deck: As for `new_game`.
        rulings: As for `new_game`.
        bot: The function that plays every other seat: one of `ggt.bots`, or your own.
    """
    check_bot(bot)
    box = box_of(deck)
    return hosted(Play(DealForm(players, role_of(role, box), double, box, bot), seed, rulings))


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
        return self._bots[self.level]

    @property
    def box(self) -> Box:
        """The box that is picked."""
        boxes = self._boxes()  # first, since it may change the pick
        return boxes[self._deck]

    def deal(self, seed: int | None, rulings: Mapping[str, str] | None) -> Game:
        """A game as the form has it."""
        if self.role not in self._roles():  # the monster of another box
            self.role = MONSTER
        players, double = self.size
        return deal_match(
            players, self.role, self.name, seed=seed, double=double, deck=self.box, rulings=rulings
        )

    def seating_at(self, game: Game) -> Seating:
        """Where the reader sits: as the game says, or else by their role and their name."""
        if game.seating or self.role == REFEREE:
            return game.seating or Seating(None)
        name = find(self.name, game.players)
        return Seating(game.players.index(name) if name else 0)

    def describe(self, game: Game, role: str = "") -> None:
        """Fill the form in from a game. The reader's role is read from the deal unless given."""
        self.size = len(game.players), game.state.double
        self._pick(game.box, _SAVED)
        seat, level = self.seating_at(game)
        self.level = level if level in self._bots else self.level
        if seat is None:
            self.role = REFEREE
        else:
            pair = game.state.characters[seat]
            held = (character.name for character in pair if character.monster)
            self.name, self.role = game.players[seat], role or next(held, TEEN)

    def body(self, ui: Controls, deal: Action, on_level: Action) -> Node:
        """The fields, and the button that deals."""

        def set_level(level: str) -> None:
            self.level = level
            on_level()

        sizes = {(n, False): _("{n} players").format(n=n) for n in PLAYERS}
        sizes[DOUBLE_PLAYERS, True] = _("6 players, 2 monsters")
        decks = {key: _deck_label(key, box) for key, box in self._boxes().items()}
        levels = {bot: _(_LEVELS[bot]) if bot in _LEVELS else _("Your own") for bot in self._bots}
        roles, seated = self._roles(), self.role != REFEREE
        role = self.role if self.role in roles else MONSTER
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
            TEEN: _("A teen"),
            MONSTER: _("A monster, at random"),
            EITHER: _("Whatever is dealt"),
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
        wanted = _box_digest(box)
        offered = reversed(self._boxes().items())
        found = (key for key, other in offered if _box_digest(other) == wanted)
        self._deck = next(found, "")
        if not self._deck:
            self._deck, self._other_boxes[otherwise] = otherwise, box


def _deck_label(key: str, box: Box) -> str:
    if key in OUR_DECKS:
        return {QUIET: _("Ours, for a long hunt"), LOUD: _("Ours, for a quick one")}[key]
    labels = {_MINE: _("Your box"), _GIVEN: _("As given"), _SAVED: _("As saved")}
    return f"{labels[key]}: {box.name}" if box.name else labels[key]


def _box_digest(box: Box) -> str:
    """What tells one box from another: equal boxes may differ in their printed words."""
    return digest(box_data(box) | {"deck_name": ""})


class Play(Screen):
    """A table with bots in every seat but one or, for a referee, in none."""

    public = ("game",)

    def __init__(self, form: DealForm, seed: int | None, rulings: Mapping[str, str] | None) -> None:
        super().__init__()
        self._form, self.settings = form, Settings(form.box)
        by_house = isinstance(rulings, HouseReadings) and rulings == self.settings.house_rules
        #: The readings of every deal, or None for the house rules as they are at each.
        self._fixed = None if by_house else rulings_of(rulings).changed()
        self._given = _box_digest(form.box)
        self._confirmation = Confirmation()
        self._adviser, self._pace = Adviser(self._changed), Pace()
        self._reviewer = Reviewer(self.repaint, self._changed, self._try_again)
        self._saves = Saves(self, self._on_save, self._leave_for)
        self._sit_at(self._deal(seed), role=form.role)
        # A stored notebook must not change from run to run, so its picture has a fixed deal.
        self._pictured = form.deal(seed or 0, None)
        named = getattr(form.bot, "__name__", type(form.bot).__name__)
        origin = form.size, form.role, seed and int(seed), self._fixed, named
        self._autosave = Autosave("games", origin, self._restore)
        # A box may have been chosen since a game began. That game then waits among the others.
        self._autosave.come_back(lambda fields: self._given not in fields.texts("boxes"))

    @property
    def game(self) -> Game:
        """A copy of the game as far as it has been played."""
        return self._seated(self._match.line.with_lines(self._match.line.end))

    @property
    def table(self) -> Table:
        """The table that is shown."""
        return self._aside or self._match

    def body(self, ui: Controls) -> Node:
        """The table, the form, and the saved games."""
        line = self.table.line
        whole = line.with_lines(line.end)
        games = {_("Save"): whole}
        if line.has_next:
            games = {_("Save up to here"): line.frame.game, _("Save the whole game"): whole}
        return div(".ggt-play")[
            self.table.body(ui, self._extras(ui)),
            div[note(self._notice, tabindex=0)],
            div[self._fixed is None and self.settings.trouble(ui), self._autosave.problem()],
            self._form.body(ui, self._new_game, self._changed),
            div[self._confirmation.body(ui), self._other_rulings()],
            self._about_box(),
            in_force_html(line.end.state.rulings),
            self._saves.body(ui, {label: self._seated(game) for label, game in games.items()}),
            self._autosave.others(ui),
        ]

    def still(self) -> Node:
        """A first position, as the reader sees it."""
        return Table(self._pictured, self._form.seating_at(self._pictured).seat, at=0).still()

    def _about_box(self) -> Node:
        return p(".quiet")[" ".join(box_notes(self.table.line.end.box))]

    def _extras(self, ui: Controls) -> Extras | None:
        """What a game against bots offers while it goes on, and once it is over."""
        line, game, seat = self.table.line, self._match.line.end, self._seat
        if seat is None:
            return None
        advising = line.bots and line.seat is not None and not line.frame.game.over
        extras = self._adviser.extras(ui, line) if advising else Extras()
        if self._aside:
            back = ui.button(_("Back to the finished game"), self._come_back)
            words = (
                _("This is a replay, face up.")
                if self._tried is None
                else _("You are trying a decision again.")
            )
            if line.index == line.start + (self._tried or 0):
                words = f"{words} {self._suggestion}".strip()
            said = caption(div(".beside")[div[words], back])
            return extras._replace(caption=extras.caption or said)
        if not line.frame.game.over:
            return extras._replace(caption=extras.caption or _briefing(line, seat))
        won = side_won(game, seat)
        monsters = [
            _("{player} was {monster}.").format(
                player=player, monster=character_name(character.name)
            )
            for player, pair in zip(game.players, game.state.characters, strict=True)
            for character in pair
            if character.monster
        ]
        verdict = b[_("Your side won.") if won else _("Your side lost.")], " ", " ".join(monsters)
        return Extras(
            caption(verdict, "good" if won else "bad"),
            choices=(
                self._reviewer.button(ui, game, seat),
                ui.button(_("Replay face up"), self._replay),
                ui.button(_("Play again"), self._new_game),
            ),
            sheet=self._reviewer.body(ui, self._match.line, seat),
        )

    def _other_rulings(self) -> Node:
        """A game keeps the readings that it was dealt under, so say if the next will not."""
        if self._fixed is None and self.game.state.rulings.changed() != self.settings.house_rules:
            return note(
                _(
                    "This game keeps the rulings that it was dealt under. "
                    "The next deal follows your house rules as they are now."
                )
            )
        return None

    # Sitting down at a game.

    def _deal(self, seed: int | None = None) -> Game:
        return self._form.deal(
            seed, self.settings.house_rules if self._fixed is None else self._fixed
        )

    def _seated(self, game: Game) -> Game:
        """A copy of a game that says where the reader sits, and how well the bots play."""
        game = game.copy()
        game.seating = Seating(self._seat, "" if self._seat is None else self._form.level)
        return game

    def _table_for(self, game: Game) -> Table:
        """The reader's table, whose bots are always of the level that the form shows."""
        seat, policy = self._seat, policy_of(lambda view: self._form.bot(view))
        others = [other for other in range(len(game.players)) if seat not in (None, other)]
        bots, pace = dict.fromkeys(others, policy), self._pace if others else None
        table = Table(game, seat, bots=bots, pace=pace)
        table.on_change(self._moved)
        return table

    def _sit_at(self, game: Game, save: str = "", role: str = "") -> None:
        """Put a game on the table, and have the form under it say what it is."""
        self._seat: int | None = self._form.seating_at(game).seat
        self._match = self._table_for(game.beginning())
        self._match.go_on(game)
        self._set_aside(None)
        #: The game as it was dealt or last saved, and the name of that save.
        self._saved = self._match.line.with_lines(self._match.line.end), save
        self._saves.name = save or None
        self._notice: Node = game.notice
        self._form.describe(game, role)
        self._dealt_as, self._boxes = self._form.role, [self._given, _box_digest(game.box)]

    @property
    def _unsaved(self) -> bool:
        """Whether the reader has made a choice that is not saved. Bots would make theirs again."""
        (saved, name), game = self._saved, self._match.line.end
        if name and name not in self._saves.dates():
            saved = saved.beginning()
        if self._match.line.scripts not in ((), saved.scripts):
            return True
        if self._seat is None or not saved.leads_to(game):
            return not game.leads_to(saved)
        line = self._match.line
        passed = (frame.game for frame in line.frames[line.start + len(saved.history()) : -1])
        return any(then.to_move == self._seat and len(then.moves()) > 1 for then in passed)

    def _leave_for(self, game: Game, save: str = "", role: str = "") -> None:
        """Go over to another game, once the reader agrees to lose what is unsaved."""

        def leave() -> None:
            if self._unsaved:
                self._autosave.branch()
            self._sit_at(game, save, role)
            self._changed()
            self.come_into_view()

        if self._unsaved or self._tried is not None:
            stay = _("Keep it") if self.table.line.end.over else _("Keep playing")
            self._confirmation.ask(_("Lose the unsaved game?"), {_("Lose it"): leave}, stay)
        else:
            leave()

    def _new_game(self) -> None:
        self._leave_for(self._deal(), role=self._form.role)

    # Remembering it.

    def _changed(self) -> None:
        """Remember the game, and take back any question that was about an earlier one."""
        self._confirmation.drop()
        self._saves.confirmation.drop()
        self._autosave.keep(
            game=saved_text(self.game, self._match.line.index),
            aside=self._aside.stored() if self._aside else None,
            tried=self._tried,
            hint=bool(self._adviser.hinted(self.table.line)),
            review=self._reviewer.stored(self._match.line.end),
            pace=self._pace.speed,
            role=self._dealt_as,
            boxes=self._boxes,
            save=self._saved[1],
            unsaved=self._unsaved,
            **caption_of(self._match.line.end),
        )

    def _restore(self, fields: Fields) -> None:
        (game, at), aside = remembered_game(fields), bookmark_in(fields, "aside")
        with fields.at("role"):
            role = role_of(fields.text("role"), game.box)
        seat, level = game.seating or Seating(0)
        game.seating = Seating(seat, level or fields.text("level"))  # it lay apart before format 3
        self._sit_at(game, fields.text("save"), role)
        self._match.line.go(len(self._match.line.frames) if game.past else at)
        if fields.flag("unsaved"):
            self._saved = game.beginning(), self._saved[1]
        if aside:
            self._open_aside(fields.number("tried", 0) if "tried" in fields else None)
            self.table.reopen(aside)
        self._pace.speed = fields.number("pace", 0)
        if fields.flag("hint"):
            self._adviser.ask(self.table.line)
        if "review" in fields:
            self._reviewer.restore(fields.table("review"), self._match.line)

    def _on_save(self, game: Game, save: str) -> None:
        self._saved, self._saves.name = (game, save), save
        self._changed()

    # Playing it.

    def _moved(self, _shown: Game) -> None:
        if self.table.line.bots:
            self._notice = None
        self._changed()

    # Looking back on it, at a second table.

    def _set_aside(self, table: Table | None, tried: int | None = None) -> None:
        self._aside, self._tried, self._suggestion = table, tried, ""
        self._notice = None

    def _open_aside(self, tried: int | None) -> None:
        """Play again from the decision that followed so many moves or, with None, face up."""
        if tried is None:
            self._set_aside(Table(self.game, at=0))
            self.table.on_change(self._moved)
            self._notice = b[_("Who was bluffing")], _disclosure(self.game)
        else:
            self._set_aside(self._table_for(self._match.line.after(tried)), tried)

    def _replay(self) -> None:
        self._open_aside(None)
        self._changed()

    def _try_again(self, tried: int, better: str) -> None:
        self._open_aside(tried)
        self._suggestion = _("The review suggests: {move}.").format(move=better)
        self._changed()

    def _come_back(self) -> None:
        self._set_aside(None)
        self._changed()


def _briefing(line: Timeline, seat: int) -> Node:
    """Which side the reader is on, until the first Mesa has been opened, or that they are out."""
    s = line.frame.game.state
    if line.frame.stage or line.seat != seat:
        return None
    if seat in s.out:
        return caption(_("You are out, but your side can still win."))
    if s.round > 1 or s.placed[seat] or not s.turn:
        return None
    if monster := next((c.name for c in s.characters[seat] if c.monster), None):
        words = _("You are the monster, {name}. Kill the teens before they capture you.")
    else:
        words = _(
            "You are with the teens. Gather three clues alike, expose the monster, and capture it."
        )
    return caption(words.format(name=monster))


def _disclosure(game: Game) -> Node:
    """Who was who, and every bluff of the game."""
    lines = []
    for player, (left, right) in zip(game.players, game.state.characters, strict=True):
        names = {"left": character_name(left.name), "right": character_name(right.name)}
        lines.append(_("{player} had {left} and {right}.").format(player=player, **names))
    items = []
    for round_, player, teen, challenged in bluffs(game):
        if challenged:
            message = _("Round {round}: {player} bluffed as {teen}, and was challenged.")
        else:
            message = _("Round {round}: {player} bluffed as {teen}, and got away with it.")
        items.append(li[message.format(round=round_, player=player, teen=teen)])
    return p[" ".join(lines)], ul[items] if items else p[_("Nobody bluffed.")]

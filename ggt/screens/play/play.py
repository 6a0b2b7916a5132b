"""One seat against bots, or a referee's table: deal, play, save, resume, and look back."""

from collections.abc import Mapping

from htpy import Node, b, div, li, p, ul

from ggt.analysis.bots import matches
from ggt.draw.prose import log_html
from ggt.draw.readings import in_force_html
from ggt.draw.table import table_image
from ggt.files.fields import Fields
from ggt.files.house_rules import HouseReadings
from ggt.game import Game
from ggt.game.loading import loads
from ggt.game.save_writer import saved_text
from ggt.screens.controls import Confirmation, Controls, note, row
from ggt.screens.house import HouseScreen
from ggt.screens.play.adviser import Adviser
from ggt.screens.play.form import REFEREE, REFEREED, DealForm, contents, role_of, seat_in
from ggt.screens.play.review import Reviewer
from ggt.screens.play.saves import Saves
from ggt.screens.table.table import Table, policy_of
from ggt.screens.table.timeline import start_of
from ggt.screens.workspace import Workspace, caption_of
from ggt.words.cards import character_name
from ggt.words.catalogue import _
from ggt.words.names import rulings_of


class Play(HouseScreen):
    """A table with bots in every seat but one or, for a referee, in none."""

    public = ("game",)

    def __init__(self, form: DealForm, seed: int | None, rulings: Mapping[str, str] | None) -> None:
        super().__init__()
        self._form = form
        by_house = isinstance(rulings, HouseReadings) and rulings == self.saved_rulings()
        #: The readings of every deal, or None for the house rules as they are at each.
        self._fixed = None if by_house else rulings_of(rulings).changed()
        self._given = contents(form.box)
        self._confirmation = Confirmation()
        self._adviser, self._reviewer = Adviser(), Reviewer(self.repaint, self._try_again)
        self._saves = Saves(self, self._on_save, self._resume)
        self._sit_at(self._deal(seed), role=form.role)
        # A stored notebook must not change from run to run, so its picture has a fixed deal.
        self._pictured = form.deal(seed or 0, None)
        named = getattr(form.bot, "__name__", type(form.bot).__name__)
        origin = form.size, form.role, seed and int(seed), self._fixed, named
        self._workspace = Workspace("games", origin, self._restore)
        # A box may have been chosen since a game began. That game then waits among the others.
        self._workspace.come_back(lambda fields: self._given not in fields.texts("boxes"))

    @property
    def game(self) -> Game:
        """A copy of the game as far as it has been played."""
        return self._match.line.end.copy()

    @property
    def table(self) -> Table:
        """The table that is shown."""
        return self._aside or self._match

    def body(self, ui: Controls) -> Node:
        """The form, the table, and the saved games."""
        line = self.table.line
        games = {_("Save"): line.end}
        if line.has_next:
            games = {_("Save up to here"): line.frame.game, _("Save the whole game"): line.end}
        return div(".ggt-play")[
            div[self._fixed is None and self.trouble(ui), self._workspace.problem()],
            self._form.body(ui, self._new_game, self._changed),
            div[self._confirmation.body(ui), self._other_rulings(), self._aside_note(ui)],
            self._about_box(),
            self.table.body(ui),
            self._under_table(ui),
            in_force_html(line.end.state.rulings),
            self._saves.body(ui, games),
            self._workspace.others(ui),
        ]

    def still(self) -> Node:
        """A first position, as the reader sees it."""
        return table_image(self._pictured.view(seat_in(self._pictured)))

    def _about_box(self) -> Node:
        if self.table.warns:
            return p(".quiet")[_("To apply what is played by hand, deal a game as the referee.")]
        return p(".quiet")[self.table.about_box()]

    def _under_table(self, ui: Controls) -> Node:
        """What a game against bots offers while it goes on, and once it is over."""
        line, game = self.table.line, self._match.line.end
        seat, story = seat_in(game), div[note(self._story, "note scroll", tabindex=0)]
        if seat is None or not line.bots:
            return story
        playing = not line.frame.game.over
        finished = game.over and self._aside is None
        advising = playing and line.seat is not None
        return (
            row(
                playing and ui.button(_("Skip to my next decision"), self._skip),
                advising and self._adviser.buttons(ui, line),
                finished and self._reviewer.button(ui, game, seat),
                finished and ui.button(_("Replay face up"), self._replay),
            ),
            div[advising and self._adviser.body(line)],
            div[finished and self._reviewer.body(ui, self._match.line, seat)],
            story,
        )

    def _aside_note(self, ui: Controls) -> Node:
        """Say that the table is not the game itself, and offer the way back."""
        if self._aside is None:
            return None
        words = _("This is a replay, face up. The finished game is kept.")
        if self._tried is not None:
            words = _("You are trying a decision again. The finished game is kept.")
            words = f"{words} {self._suggestion}".strip()
        back = ui.button(_("Back to the finished game"), self._come_back)
        return note(row(words, back), data_sight=True)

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
        return self._form.deal(seed, self.saved_rulings() if self._fixed is None else self._fixed)

    def _table_for(self, game: Game) -> Table:
        """The reader's table, whose bots are always of the level that the form shows."""
        seat, policy = seat_in(game), policy_of(lambda view: self._form.bot(view))
        others = [it for it in range(len(game.players)) if seat not in (None, it)]
        table = Table(game, seat, bots=dict.fromkeys(others, policy), by_hand=seat is None)
        table.on_change(self._moved)
        return table

    def _sit_at(self, game: Game, save: str = "", role: str = "") -> None:
        """Put a game on the table, and have the form above it say what it is."""
        self._match = self._table_for(start_of(game))
        self._match.go_on(game)
        self._set_aside(None)
        #: The game as it was dealt or last saved, and the name of that save.
        self._saved = self._match.line.end, save
        self._saves.name = save or None
        self._story: Node = game.notice
        self._form.describe(game, role)
        self._dealt_as, self._boxes = self._form.role, [self._given, contents(game.box)]

    @property
    def _unsaved(self) -> bool:
        (saved, name), game = self._saved, self._match.line.end
        if name and name not in self._saves.dates():
            saved = start_of(saved)
        return not game.leads_to(saved)

    def _leave_for(self, game: Game, save: str = "", role: str = "") -> None:
        def leave() -> None:
            if self._unsaved:
                self._workspace.branch()
            self._sit_at(game, save, role)
            self._changed()
            self._show_hand()

        if self._unsaved or self._tried is not None:
            stay = _("Keep it") if self.table.line.end.over else _("Keep playing")
            self._confirmation.ask(_("Lose the unsaved game?"), {_("Lose it"): leave}, stay)
        else:
            leave()

    def _show_hand(self) -> None:
        """A table may be taller than a phone, and its dock would then cover the reader's cards."""
        self.repaint()
        self.request(scroll="hand")

    def _new_game(self) -> None:
        self._leave_for(self._deal(), role=self._form.role)

    def _resume(self, game: Game, save: str) -> None:
        if self._form.role == REFEREE and not game.title:
            game.title = REFEREED
        self._leave_for(game, save)

    # Remembering it.

    def _changed(self) -> None:
        """Remember the game, and take back any question that was about an earlier one."""
        self._confirmation.drop()
        self._saves.confirmation.drop()
        self._workspace.keep(
            game=saved_text(self._match.line.end),
            at=self._match.line.index,
            aside=self._aside.bookmark() if self._aside else None,
            tried=self._tried,
            role=self._dealt_as,
            boxes=self._boxes,
            level=self._form.level,
            save=self._saved[1],
            unsaved=self._unsaved,
            **caption_of(self._match.line.end),
        )

    def _restore(self, fields: Fields) -> None:
        game = loads(fields.text("game").encode(errors="replace"), fields.place)
        with fields.at("role"):
            role = role_of(fields.text("role"), game.box)
        self._form.level = fields.text("level") or self._form.level
        self._sit_at(game, fields.text("save"), role)
        self._match.line.go(len(self._match.line.frames) if game.past else fields.number("at", 0))
        if fields.flag("unsaved"):
            self._saved = start_of(game), self._saved[1]
        if "aside" in fields:
            self._open_aside(fields.number("tried", 0) if "tried" in fields else None)
            self.table.reopen(fields.table("aside"))

    def _on_save(self, game: Game, save: str) -> None:
        self._saved, self._saves.name = (game, save), save
        self._changed()

    # Playing it.

    def _moved(self, _shown: Game) -> None:
        if self.table.line.bots:
            self._story = None
        self._changed()

    def _skip(self) -> None:
        line, game = self.table.line, self.table.game
        seen = matches.play_on(game, self._form.bot)
        if game == line.frame.game:
            self.say(_("It is your decision now."))
            return
        place = line.start + len(game.history())
        self.table.go_on(line.end if game.leads_to(line.end) else game)
        self.table.line.go(place)
        self._story = bool(seen) and (b[_("Meanwhile")], log_html(seen))
        self._changed()

    # Looking back on it, at a second table.

    def _set_aside(self, table: Table | None, tried: int | None = None) -> None:
        self._aside, self._tried, self._suggestion = table, tried, ""
        self._story = None

    def _open_aside(self, tried: int | None) -> None:
        """Play again from the decision that followed so many moves or, with None, face up."""
        if tried is None:
            self._set_aside(Table(self.game, at=0))
            self.table.on_change(self._moved)
            self._story = b[_("Who was bluffing")], _disclosure(self.game)
        else:
            self._set_aside(self._table_for(self._match.line.after(tried)), tried)

    def _replay(self) -> None:
        self._open_aside(None)
        self._changed()

    def _try_again(self, tried: int, better: str) -> None:
        self._open_aside(tried)
        self._suggestion = _("The review suggests: {move}.").format(move=better)
        self.table.remark(self._suggestion)
        self._changed()
        self._show_hand()

    def _come_back(self) -> None:
        self._set_aside(None)
        self._changed()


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

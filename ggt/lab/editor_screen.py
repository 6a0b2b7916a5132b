"""The editor: arrange any position by clicking, play on from it, and keep it as a file."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

from htpy import Node, b, div

from ggt.errors import InputError
from ggt.formats.decks import card_rows, read_card_rows
from ggt.formats.fields import Fields
from ggt.formats.links import Kind, Link
from ggt.formats.positions import read_draft, read_position, scenario_of
from ggt.formats.scenario_files import Scenario
from ggt.game.game import MOST_MOVES, Game
from ggt.game.scenarios import scenario, start_scenario, with_own_cards
from ggt.game.script import is_wait
from ggt.lab import draft
from ggt.lab.arranging import (
    Arranged,
    Played,
    file_of,
    link_to,
    played,
    read_position_link,
    read_scenario_file,
    respelled,
    retold,
    story_to_compare,
)
from ggt.lab.readings import Story, lines_to
from ggt.lab.tray import DraftBoard, Tray
from ggt.rules import MANUAL, edits
from ggt.rules.box import Box, Rulings
from ggt.rules.cards import Deck
from ggt.rules.position import moment_of
from ggt.rules.setup import PLAYERS
from ggt.rules.state import State, TurnState
from ggt.rules.terms import Decision
from ggt.text.catalogue import _, ngettext
from ggt.text.names import short
from ggt.ui.autosave import Autosave
from ggt.ui.board import table_image
from ggt.ui.controls import Action, Controls, note, quiet, row
from ggt.ui.prose import box_html, in_force_html
from ggt.ui.screen import Screen, copyable_link
from ggt.ui.settings import SentRulings, Settings
from ggt.ui.table import Table

MOST_UNDOS = 100


class Editor(Screen):
    """The position editor. An impossible position stays as it is, with the reason under it."""

    public = ("game",)

    def __init__(
        self,
        game: Game,
        to_odds: Callable[[State], None],
        to_readings: Callable[[Story], None],
        settings: Settings,
    ) -> None:
        super().__init__()
        self.settings = settings
        settings.on_change = self.follow
        self._to_odds, self._to_readings = to_odds, to_readings
        self._tray = Tray(self._edit, self._rename)
        #: The table to play on, while it takes the place of the one to arrange.
        self.table: Table | None = None
        self._sharing = False
        self._own_first = Arranged(game.start, lines_to(game), game.title)
        self._begin(self._own_first)

    # What the position comes to.

    @property
    def game(self) -> Game:
        """The game as arranged or, while playing on, as the table shows it."""
        self.settings.catch_up()
        return self.table.game if self.table else self._played().game

    @property
    def _step(self) -> int | None:
        """The step that the table shows, or None while arranging."""
        return self.table.line.index if self.table else None

    def follow(self) -> None:
        """Play the table's moves again, under the readings as they are now."""
        if table := self.table:
            self.table = None
            with suppress(InputError):  # the page for arranging says why it is impossible now
                self._play(table.line.index)

    def _state(self, s: State | None = None) -> State:
        """The position, or `s`, under the rulings in force. If impossible, an `InputError`."""
        rulings = self.settings.rulings_for(self.position).changed()
        fields = Fields(scenario_of(s or self.position) | {"rulings": rulings}, _("Position"))
        return read_position(fields, with_own_cards(fields))

    def _with_own_readings(self, s: State) -> State:
        """The state with only the position's own readings, so that it follows the house rules."""
        return s.replaced(rulings=self.position.rulings)

    def _played(self) -> Played:
        return played(self._state(), self._lines, self._title)

    # Remembering it.

    def _begin(self, first: Arranged, at: int | None = None) -> None:
        """Take up the work that began from a position: the lab's own, or that of a link."""
        self._first = first
        #: A record may hold a deck of its own, whose cards are offered until a box is chosen.
        self._deck = Deck(())
        self._past: list[Arranged] = []
        self._load(*first)
        if at is not None:
            self._play(at)
        self._autosave = Autosave("positions", self._record(), self._restore)
        self._autosave.come_back()
        self._kept = self._record()

    def _record(self) -> dict[str, object]:
        sent = {"sent": True} if isinstance(self.position.rulings, SentRulings) else {}
        return sent | {
            "position": scenario_of(self.position),
            "moves": list(self._lines),
            "title": self._title,
            "deck": card_rows(self._deck),
            "at": self._step,
        }

    def _remember(self) -> None:
        if (record := self._record()) != self._kept:
            self._autosave.keep(**{"sent": None, **record})
            self._kept = record

    def _restore(self, fields: Fields) -> None:
        written, deck = fields.table("position"), Deck(read_card_rows(fields, "deck"))
        position, at = read_draft(written, with_own_cards(written)), fields.number("at", 0)
        if fields.flag("sent"):
            position = position.replaced(rulings=SentRulings(*position.rulings))
        self._load(position, fields.texts("moves", MOST_MOVES), fields.text("title"))
        self._deck = deck
        if "at" in fields:
            with suppress(InputError):
                self._play(at)
        self._kept = self._record()

    # Links.

    def opens(self, kind: str) -> bool:
        """Whether the link is to a position."""
        return kind == Kind.POSITION

    def take(self, link: Link) -> None:
        """Work on a link's position is remembered apart, so it never replaces the reader's own."""
        self._begin(*read_position_link(link))

    def _leave_link(self) -> None:
        if self._first is not self._own_first:
            self._begin(self._own_first)
            self.request(forget_link=True)

    def _link_notes(self, ui: Controls) -> Node:
        if self._first is self._own_first:
            return None
        told = _("This position came by a link. What you do to it is kept apart from your own.")
        title = self._title and div[b[self._title]]
        back = row(ui.button(_("Back to my own position"), self._leave_link))
        sent = self.settings.sent_note(ui, self.position.rulings, self._edit(self._drop_readings))
        return note((title, told, back)), sent

    def _toggle_sharing(self) -> None:
        self._sharing, self._tray.selected = not self._sharing, None

    def _address(self) -> Node:
        """The link to what is showing, once it has been asked for."""
        with suppress(InputError):  # an impossible position has none
            if self._sharing:
                link = link_to(self._state(), self._played().game, self._step)
                return div(data_sight=True)[copyable_link(_("Copy a link to this position"), link)]
        return None

    # Drawing.

    def still(self) -> Node:
        """The position as a picture."""
        try:
            return table_image(self.game.view())
        except InputError as error:
            return str(error)

    def body(self, ui: Controls) -> Node:
        """The table, to play on or to arrange, with the notices about it."""
        self.settings.catch_up()
        return div(".ggt-editor")[
            div[self.link_problem(ui), self.settings.trouble(ui), self._link_notes(ui)],
            div[self._autosave.problem()],
            self._playing(ui, self.table) if self.table else self._arranging(ui),
            in_force_html(self.settings.rulings_for(self.position)),
            box_html(self.settings.own_box),
            self._autosave.others(ui),
        ]

    def _playing(self, ui: Controls, table: Table) -> Node:
        back = ui.button(_("Back to arranging"), self._edit(setattr, self, "table", None))
        adopt = ui.button(_("Arrange from here"), self._edit(self._adopt))
        return row(back, adopt, self._exits(ui, True)), div[self._address()], table.body(ui)

    def _arranging(self, ui: Controls) -> Node:
        try:
            self._state()
            fault = ""
        except InputError as error:
            fault = str(error).removeprefix(_("Position") + ": ")
        s, tray = self.position, self._tray
        select = self._edit(lambda thing: tray.select(s, thing.spot))
        return (
            row(
                ui.button(_("Play on"), None if fault else self._edit(self._play), "main"),
                self._exits(ui, not fault),
            ),
            div[self._address()],
            row(self._toolbar(ui)),
            div(".workbench")[
                DraftBoard(s, tray.selected, ui, select).html(),
                div[
                    note(fault, "bad", role="alert") or div[quiet(_("This position is possible."))],
                    tray.body(ui, s, self._offered()),
                ],
            ],
            row(self._footnotes(ui)),
        )

    def _offered(self) -> Box:
        """The box that cards and characters are picked from."""
        if self._deck and self.settings.own_box is None:
            return MANUAL.with_deck(self._deck)
        return self.settings.box

    def _exits(self, ui: Controls, ready: bool) -> Node:
        """The buttons that send the position elsewhere, disabled unless `ready`, and Upload."""
        exits = {
            _("Odds of this Mesa"): self._send_to_odds,
            _("Compare two readings"): self._send_to_readings,
        }
        if self.table and self.table.line.has_next:
            exits[_("Download up to here")] = partial(self._download, self.table.game)
            exits[_("Download all the moves")] = self._download
        else:
            exits[_("Download")] = self._download
        buttons = [ui.button(label, action if ready else None) for label, action in exits.items()]
        if self.address:
            share = self._toggle_sharing if ready else None
            buttons.append(ui.button(_("Show a link"), share, on=self._sharing))
        return buttons, ui.upload(_("Upload"), self._upload)

    def _toolbar(self, ui: Controls) -> Node:
        s, edit, at_mesa = self.position, self._edit, edits.turn_of(self.position) is None
        earlier, later = (edit(edits.set_plain, s, "round", s.round + step) for step in (-1, 1))
        moment = edit(edits.set_turn, s, TurnState(s.investigator) if at_mesa else None)
        double = edit(edits.set_plain, s, "double", not s.double)
        counts = {n: str(n) for n in PLAYERS}
        return (
            ui.choice(_("Players:"), counts, len(s.players), edit(self._seats)),
            ui.button("Assombro em Dobro", double, on=s.double),
            row(
                quiet(_("Round {number}").format(number=s.round)),
                ui.button("−", earlier if s.round > 1 else None, aria_label=_("Earlier round")),
                ui.button("+", later, aria_label=_("Later round")),
            ),
            ui.button(_("Time to open the Mesa"), moment, on=at_mesa),
            ui.button(_("Undo"), self._undo if self._past else None),
            ui.button(_("Clear the table"), edit(self._clear)),
            ui.button(_("First position"), edit(self._replace, *self._first)),
        )

    def _footnotes(self, ui: Controls) -> Node:
        notes = []
        if count := sum(not is_wait(line) for line in self._lines):
            text = ngettext("{n} move goes with it.", "{n} moves go with it.", count)
            forget = self._edit(setattr, self, "_lines", ())
            notes += [quiet(text.format(n=count)), ui.button(_("Forget the moves"), forget)]
        if self.position.rulings.changed() and not isinstance(self.position.rulings, SentRulings):
            drop = self._edit(self._drop_readings)
            text = _("This position has readings of its own, which outrank the house rules.")
            notes += [quiet(text), ui.button(_("Drop its readings"), drop)]
        return notes

    # Changing it.

    def open_scenario(self, written: Scenario, title: str, box: Box) -> None:
        """Take up a scenario's position and moves."""
        position = start_scenario(written, box).start
        self._leave_link()
        self._edit(self._replace, position, written.moves, title)()

    def _edit(self, change: Action, *arguments: object) -> Action:
        """An action that Undo can take back."""

        def edit(*values: object) -> None:
            before = Arranged(self.position.copy(), self._lines, self._title)
            change(*arguments, *values)
            if before != (self.position, self._lines, self._title) and [before] != self._past[-1:]:
                self._past = [*self._past[-MOST_UNDOS:], before]
            self._remember()

        return edit

    def _undo(self) -> None:
        self._load(*self._past.pop())
        self._remember()

    def _load(self, position: State, lines: Sequence[str] = (), title: str = "") -> None:
        self.position, self._title, self._tray.selected = position.copy(), title, None
        #: The moves that go with the position: a file's, a case's, or those played on the table.
        self._lines = tuple(lines)
        self.table = None

    def _replace(self, position: State, lines: Sequence[str] = (), title: str = "") -> None:
        """Load other work, without overwriting a record that another tab may be using."""
        self._autosave.branch()
        self._load(position, lines, title)

    def _drop_readings(self) -> None:
        edits.set_plain(self.position, "rulings", Rulings())
        self.follow()

    def _clear(self) -> None:
        players = [player.player for player in self.position.players]
        numbers = draft.with_numbers_of(self.settings.box)
        self._replace(scenario(players=players, deck=numbers).start)

    def _seats(self, count: int) -> None:
        self._tray.selected = None
        draft.set_seats(self.position, count)

    def _rename(self, seat: int, name: str) -> None:
        """Rename a player, in the moves too."""
        rest = self._lines
        told: tuple[str, ...] = ()
        renamed = self.position.copy()
        draft.rename(renamed, seat, name)
        with suppress(InputError):  # an impossible position plays none of them
            game, rest, _refusal = self._played()
            told = retold(game, seat, name)
        old, new = ([player.player for player in s.players] for s in (self.position, renamed))
        self._lines = (*told, *respelled(rest, old, new))
        self.position = renamed

    def _play(self, at: int = 0) -> None:
        game, _rest, refusal = self._played()
        self.table = Table(game, at=0)
        self.table.line.go(max(at, self.table.line.index))
        self.table.on_change(self._moved)
        self._end = self.table.line.end
        if refusal:
            self.say(_("The moves stop early here. {reason}").format(reason=refusal))

    def _moved(self, _shown: Game) -> None:
        """Keep the table's whole line as the position's moves, so that going back loses none."""
        assert self.table
        if (end := self.table.line.end) is not self._end:
            self._end, self._lines = end, lines_to(end)
        self._remember()

    def _adopt(self) -> None:
        """Make what the table shows the position to arrange."""
        state = self.game.state
        if not moment_of(state):
            raise InputError(_("Play on to a turn, or to the next Mesa card, and then arrange."))
        self._load(self._with_own_readings(self._state(state)), title=self._title)

    # Where it can go, and come from.

    def _send_to_odds(self) -> None:
        """Hand over the Mesa: as the table has it, or else as if the turns were over."""
        if self.table and self.game.decision == Decision.OPENING:
            self._to_odds(self._with_own_readings(self.game.state))
            return
        state = self.game.state if self.table else self._state()
        if not state.mesa:
            raise InputError(_("There is no card on the Mesa. Add some with its +."))
        if not moment_of(state):
            raise InputError(_("Play on to a turn, or to the next Mesa card, and then ask again."))
        edits.set_turn(state, None)
        self._to_odds(self._with_own_readings(state))

    def _send_to_readings(self) -> None:
        """Hand over the position and its moves."""
        state, lines = story_to_compare(self._state(), self._lines)
        self._to_readings(Story(self._with_own_readings(state), lines))

    def _download(self, shown: Game | None = None) -> None:
        """Download the position with its moves or, given the game `shown`, with those so far."""
        game, _rest, refusal = Played(shown) if shown else self._played()
        lines = lines_to(game) if shown or refusal else self._lines
        text = file_of(Arranged(self._state(), lines, self._title))
        self.request(download=text, name=_("position.toml"))
        if refusal:
            self.say(_("The file's moves stop early. {reason}").format(reason=refusal))

    def _upload(self, name: str, data: bytes) -> None:
        found = read_scenario_file(name, data)
        self.open_scenario(found[0], found[0].title, self._offered())
        text = ngettext(
            "Opened {file}.", "Opened the first of the {n} scenarios in {file}.", len(found)
        )
        self.say(text.format(file=short(name), n=len(found)))

"""The lab's one table: arrange a position by tapping, play on from it, and use tools beside it."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from htpy import Node, b, div

from ggt.errors import InputError
from ggt.formats.decks import card_rows, read_card_rows
from ggt.formats.fields import Fields
from ggt.formats.links import Kind, Link
from ggt.formats.positions import read_draft, read_position, scenario_of
from ggt.formats.scenario_files import Scenario, read_scenario, read_variations, variation_rows
from ggt.game.game import MOST_MOVES, Game
from ggt.game.lines import Played, Position, Script, script_of, script_to, scripts_of
from ggt.game.scenarios import scenario, with_own_cards
from ggt.game.script import is_comment, is_wait
from ggt.lab import draft
from ggt.lab.arranging import (
    MOST_LINKED_EVENTS,
    Arranged,
    TablePlace,
    arranged_in,
    file_of,
    place_in,
    played,
    read_scenario_file,
    respelled,
    retold,
    story_to_compare,
    table_of,
)
from ggt.lab.readings import Story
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
_OWN_TAB, _FILE_TAB = "table", "file"
#: A step that lies past the end of any line.
_THE_END = TablePlace(MOST_MOVES)


class _Left(NamedTuple):
    """Work that waits while the table shows something else."""

    first: Arranged
    arranged: Arranged
    place: TablePlace | None
    past: list[Arranged]
    autosave: Autosave


class Editor(Screen):
    """The position editor. An impossible position stays as it is, with the reason beside it."""

    public = ("game",)

    def __init__(self, game: Game, settings: Settings) -> None:
        super().__init__()
        self.settings = settings
        settings.on_change = self.follow
        #: The screens that can stand beside the table, by their labels.
        self.tools: dict[str, Screen] = {}
        #: Called whenever the position, or the place on its table, has changed.
        self.on_change: Callable[[], object] = lambda: None
        self._tray = Tray(self._edit, self._rename)
        #: The table to play on, while it takes the place of the one to arrange.
        self.table: Table | None = None
        self._tab = _OWN_TAB
        #: A record may hold a deck of its own, whose cards are offered until a box is chosen.
        self._deck = Deck(())
        self._left: list[_Left] = []
        self._begin(Arranged(game.start, game.scripts or (script_of(game),), game.title))
        self._origin = self._record()
        self._autosave = Autosave("positions", self._origin, self._restore)
        self._autosave.come_back()
        self._kept = self._record()

    # What the position comes to.

    @property
    def game(self) -> Game:
        """The game as arranged or, while playing on, as the table shows it."""
        self.settings.catch_up()
        return self.table.game if self.table else self._played()[0].end.game.copy()

    def shown(self) -> Game:
        """The game that is to be seen: without its moves, while it is being arranged."""
        self.settings.catch_up()
        return self.table.line.frame.game.copy() if self.table else Game(self.state())

    def mesa(self) -> State:
        """The Mesa that is shown: as it is being opened, or else as if the turns were over."""
        game = self.shown()
        if not game.state.mesa:
            raise InputError(_("There is no card on the Mesa. Add some with its +."))
        if not moment_of(game.state):
            raise InputError(_("Play on to a turn, or to the next Mesa card, to see the odds."))
        if game.decision != Decision.OPENING:
            edits.set_turn(game.state, None)
        return game.state

    def story(self) -> Story:
        """The position, and the moves of the line that is shown."""
        self.settings.catch_up()
        script = script_to(self.table.line.frames[-1].position) if self.table else self._scripts[0]
        return story_to_compare(self.state(), script)

    def state(self, s: State | None = None) -> State:
        """The position, or `s`, under the rulings in force. If impossible, an `InputError`."""
        rulings = self.settings.rulings_for(self.position).changed()
        fields = Fields(scenario_of(s or self.position) | {"rulings": rulings}, _("Position"))
        return read_position(fields, with_own_cards(fields))

    def follow(self) -> None:
        """Play the table's moves again, under the readings as they are now."""
        if place := self._place:
            self.table = None
            with suppress(InputError):  # the page for arranging says why it is impossible now
                self._play(place)

    @property
    def _arranged(self) -> Arranged:
        return Arranged(self.position.copy(), self._scripts, self._title)

    @property
    def _place(self) -> TablePlace | None:
        """Where the table stands, or None while arranging."""
        if self.table is None:
            return None
        line = self.table.line
        return TablePlace(line.index, line.root.ends().index(line.frames[-1].position))

    def _played(self) -> list[Played]:
        return played(self.state(), self._scripts, self._title)

    # Remembering it.

    def _record(self) -> dict[str, object]:
        """What is kept. That of a first position names a folder, so its keys must not change."""
        (main, *others), place = self._scripts, self._place
        sent = {"sent": True} if isinstance(self.position.rulings, SentRulings) else {}
        tree: dict[str, object] = {
            "variations": variation_rows(others, main),
            "line": place and place.line,
        }
        plain: dict[str, object] = {
            "position": scenario_of(self.position),
            "moves": list(main),
            "title": self._title,
            "deck": card_rows(self._deck),
            "at": place and place.at,
        }
        return {**sent, **plain, **(tree if others else {})}

    def _remember(self) -> None:
        if (record := self._record()) != self._kept:
            self._autosave.keep(**{"sent": None, "variations": None, "line": None, **record})
            self._kept = record
            self.on_change()

    def _restore(self, fields: Fields) -> None:
        written, deck = fields.table("position"), Deck(read_card_rows(fields, "deck"))
        position, main = (
            read_draft(written, with_own_cards(written)),
            fields.texts("moves", MOST_MOVES),
        )
        if fields.flag("sent"):
            position = position.replaced(rulings=SentRulings(*position.rulings))
        scripts = tuple(main), *read_variations(fields, "variations", main)
        self._load(Arranged(position, scripts, fields.text("title")), place_in(fields))
        self._deck = deck
        self._kept = self._record()
        self.on_change()

    # Showing something else for a while.

    def visit(self, other: Arranged, place: TablePlace | None = None) -> None:
        """Show another position. The reader's waits, and a change to this one is kept apart."""
        self._leave_for(other, place)
        self._autosave = Autosave("positions", self._origin, self._restore)
        self.come_into_view()

    def _leave_for(self, other: Arranged, place: TablePlace | None) -> None:
        left = _Left(self._first, self._arranged, self._place, self._past, self._autosave)
        self._left.append(left)
        self._begin(other, place)
        self._kept = self._record()
        self.on_change()

    def watch(self, game: Game) -> None:
        """Visit a game at its first move."""
        start = game.start.replaced(rulings=SentRulings(*game.state.rulings))
        own = start.rulings == self.settings.rulings_for(self.position)
        start = start.replaced(rulings=self.position.rulings) if own else start
        self.visit(Arranged(start, (script_of(game),), game.title), TablePlace(0))

    def add_lines(self, games: Iterable[Game], shown: Game) -> None:
        """Add games from this position as variations, and go to where one of them stands."""
        if self.table is None:
            self._play()
        assert self.table
        self._past.append(self._arranged)
        self.table.line.graft(games)
        self.table.line.show(self.table.line.root.after(*shown.history()))
        self._moved(shown)
        self.come_into_view()

    def opens(self, kind: str) -> bool:
        """Whether the link is to a position."""
        return kind == Kind.POSITION

    def take(self, link: Link) -> None:
        """Show just what was sent. What the reader did to it before is offered under the table."""
        written = read_scenario(link.data, _("Link"))
        position, scripts, title = arranged_in(written, most=MOST_LINKED_EVENTS)
        sent = position.replaced(rulings=SentRulings(*position.rulings))
        self._leave_for(Arranged(sent, scripts, title), _opening_place(written))
        origin = self._record() | ({} if "at" in written.fields else {"at": None})
        self._autosave = Autosave("positions", origin, self._restore)

    def _come_back(self) -> None:
        self._first, arranged, place, self._past, self._autosave = self._left.pop()
        self._load(arranged, place)
        self._kept = self._record()
        self.on_change()
        self.request(forget_link=True)

    def _visit_note(self, ui: Controls) -> Node:
        drop = self._edit(self._drop_readings)
        sent = self.settings.sent_note(ui, self.position.rulings, drop)
        if not self._left:
            return sent
        label = _("Back to the one before") if self._left[1:] else _("Back to my own position")
        told = (
            self._title and b[self._title, ". "],
            _("Your own position is waiting, as you left it."),
        )
        return note(div(".beside")[div[told], ui.button(label, self._come_back)]), sent

    # Drawing.

    def still(self) -> Node:
        """The position as a picture."""
        try:
            return table_image(self.game.view())
        except InputError as error:
            return str(error)

    def body(self, ui: Controls) -> Node:
        """The table, to play on or to arrange, and beside it one tool at a time."""
        self.settings.catch_up()
        s, tray, fault = self.position, self._tray, self._fault()
        undo = ui.button(_("Undo"), self._undo if self._past else None)
        if self.table:
            back = ui.button(_("Back to arranging"), self._edit(setattr, self, "table", None))
            modes = row(back, ui.button(_("Arrange from here"), self._edit(self._adopt)), undo)
            felt = self.table.body(ui)
        else:
            play = ui.button(_("Play on"), None if fault else self._edit(self._play), "main")
            select = self._edit(lambda thing: tray.select(s, thing.spot))
            modes, felt = row(play, undo), DraftBoard(s, tray.selected, ui, select).html()
        tool = not self.table and tray.body(ui, s, self._offered())
        return div(".ggt-editor")[
            div[self.link_problem(ui), self.settings.trouble(ui), self._visit_note(ui)],
            div[self._autosave.problem()],
            div(".workbench")[
                div[div(".modes")[modes], felt],
                div[div[note(fault, "bad", role="alert")], tool or self._tools(ui, not fault)],
            ],
            in_force_html(self.settings.rulings_for(s)),
            box_html(self.settings.own_box),
            self._autosave.others(ui),
        ]

    def _fault(self) -> str:
        """Why the position that is being arranged is impossible, if it is."""
        try:
            _possible = self.table or self.state()
        except InputError as error:
            return str(error).removeprefix(_("Position") + ": ")
        return ""

    def _tools(self, ui: Controls, possible: bool) -> Node:
        tabs = {_OWN_TAB: _("Lines") if self.table else _("Set up")}
        tabs |= {label: _(label) for label in self.tools} | {_FILE_TAB: _("File")}
        if self._tab in self.tools:
            tool = self.tools[self._tab].body(ui)
        elif self._tab == _FILE_TAB:
            tool = self._files(ui, possible)
        else:
            tool = (
                self.table.variations.body(ui, self.table.line)
                if self.table
                else self._setting_up(ui)
            )
        return div[
            ui.choice("", tabs, self._tab, partial(setattr, self, "_tab"), "tabs"), div[tool]
        ]

    def _offered(self) -> Box:
        """The box that cards and characters are picked from."""
        if self._deck and self.settings.own_box is None:
            return MANUAL.with_deck(self._deck)
        return self.settings.box

    def _setting_up(self, ui: Controls) -> Node:
        s, edit, at_mesa = self.position, self._edit, edits.turn_of(self.position) is None
        earlier, later = (edit(edits.set_plain, s, "round", s.round + step) for step in (-1, 1))
        moment = edit(edits.set_turn, s, TurnState(s.investigator) if at_mesa else None)
        double = edit(edits.set_plain, s, "double", not s.double)
        counts = {n: str(n) for n in PLAYERS}
        return (
            quiet(_("Tap a name, a character, a card or a + to change it.")),
            row(
                ui.choice(_("Players:"), counts, len(s.players), edit(self._seats)),
                row(
                    quiet(_("Round {number}").format(number=s.round)),
                    ui.button("−", earlier if s.round > 1 else None, aria_label=_("Earlier round")),
                    ui.button("+", later, aria_label=_("Later round")),
                ),
                ui.button("Assombro em Dobro", double, on=s.double),
                ui.button(_("Time to open the Mesa"), moment, on=at_mesa),
                ui.button(_("Clear the table"), edit(self._clear)),
                ui.button(_("First position"), edit(self._replace, self._first)),
            ),
            row(self._footnotes(ui)),
        )

    def _footnotes(self, ui: Controls) -> Node:
        notes = []
        moves = {script[: n + 1] for script in self._scripts for n in range(len(script))}
        if count := sum(not (is_wait(said[-1]) or is_comment(said[-1])) for said in moves):
            text = ngettext("{n} move goes with it.", "{n} moves go with it.", count)
            forget = self._edit(setattr, self, "_scripts", ((),))
            notes += [quiet(text.format(n=count)), ui.button(_("Forget the moves"), forget)]
        if self.position.rulings.changed() and not isinstance(self.position.rulings, SentRulings):
            drop = self._edit(self._drop_readings)
            text = _("This position has readings of its own, which outrank the house rules.")
            notes += [quiet(text), ui.button(_("Drop its readings"), drop)]
        return notes

    def _files(self, ui: Controls, possible: bool) -> Node:
        """Downloading and sharing, which need a possible position, and uploading."""
        ways: dict[str, Action] = {_("Download"): self._download}
        if self.table and self.table.line.has_next:
            so_far = partial(self._download, self.table.line.frame.position)
            ways = {_("Download up to here"): so_far, _("Download all the moves"): self._download}
        buttons = [ui.button(label, way if possible else None) for label, way in ways.items()]
        link = possible and Link(Kind.POSITION, data=table_of(self._playable(), self._place))
        return (
            row(buttons, ui.upload(_("Upload"), self._upload)),
            link and copyable_link(_("Copy a link to this position"), link),
        )

    # Changing it.

    def _edit(self, change: Action, *arguments: object) -> Action:
        """An action that Undo can take back."""

        def edit(*values: object) -> None:
            before, position = self._arranged, self.position
            change(*arguments, *values)
            if self.position is position and position.mesa != before.position.mesa:
                edits.forget_who_placed(position)
            if before != self._arranged and [before] != self._past[-1:]:
                self._past = [*self._past[-MOST_UNDOS:], before]
            self._remember()

        return edit

    def _undo(self) -> None:
        earlier = self._past.pop()
        self._load(earlier, self._place if earlier.position == self.position else None)
        self._remember()

    def _begin(self, first: Arranged, place: TablePlace | None = None) -> None:
        self._first, self._past = first, list[Arranged]()
        self._load(first, place)

    def _load(self, arranged: Arranged, place: TablePlace | None = None) -> None:
        position, self._scripts, self._title = arranged
        self.position, self._tray.selected, self.table = position.copy(), None, None
        if place:
            with suppress(InputError):  # the page for arranging says why it is impossible
                self._play(place)

    def _replace(self, arranged: Arranged, place: TablePlace | None = None) -> None:
        """Load other work, without overwriting a record that another tab may be using."""
        self._autosave.branch()
        self._load(arranged, place)

    def _drop_readings(self) -> None:
        edits.set_plain(self.position, "rulings", Rulings())
        self.follow()

    def _clear(self) -> None:
        players = [player.player for player in self.position.players]
        numbers = draft.with_numbers_of(self.settings.box)
        self._replace(Arranged(scenario(players=players, deck=numbers).start))

    def _seats(self, count: int) -> None:
        self._tray.selected = None
        draft.set_seats(self.position, count)

    def _rename(self, seat: int, name: str) -> None:
        """Rename a player, in the moves too."""
        renamed = self.position.copy()
        draft.rename(renamed, seat, name)
        parts = [(Script(), script) for script in self._scripts]
        with suppress(InputError):  # an impossible position plays none of them
            parts = [(retold(end, seat, name), rest) for end, rest, _refusal in self._played()]
        old, new = ([player.player for player in s.players] for s in (self.position, renamed))
        self._scripts = tuple((*told, *respelled(rest, old, new)) for told, rest in parts)
        self.position = renamed

    def _play(self, place: TablePlace = TablePlace(0)) -> None:  # noqa: B008 - it is immutable
        game = Game(self.state(), title=self._title)
        game.scripts = self._scripts
        self.table = Table(game)
        line, ends = self.table.line, self.table.line.root.ends()
        line.show(ends[min(place.line, len(ends) - 1)])
        line.go(place.at)
        self._revision = line, line.revision
        self.table.on_change(self._moved)
        if refusal := next(filter(None, (line.refusal for line in self._played())), None):
            self.say(_("The moves stop early here. {reason}").format(reason=refusal))

    def _moved(self, _shown: Game) -> None:
        """Keep the table's whole tree as the position's lines, so that going back loses none."""
        assert self.table
        line = self.table.line
        if (line, line.revision) != self._revision:
            self._revision, self._scripts = (line, line.revision), scripts_of(line.root)
        self._remember()

    def _adopt(self) -> None:
        """Make what the table shows the position to arrange."""
        state = self.game.state
        if not moment_of(state):
            raise InputError(_("Play on to a turn, or to the next Mesa card, and then arrange."))
        position = self.state(state).replaced(rulings=self.position.rulings)
        self._load(Arranged(position, title=self._title))

    # Files.

    def _playable(self) -> Arranged:
        """The position under the rulings in force, with its lines as far as they can be played."""
        lines = zip(self._scripts, self._played(), strict=True)
        scripts = tuple(script_to(line.end) if line.refusal else script for script, line in lines)
        return Arranged(self.state(), scripts, self._title)

    def _download(self, upto: Position | None = None) -> None:
        """Download the position with its lines, or with only the moves `upto` one place."""
        arranged, place = self._playable(), self._place
        if upto:
            arranged, place = arranged._replace(scripts=(script_to(upto),)), None
        at_the_end = place and not (place.line or (self.table and self.table.line.has_next))
        self.request(
            download=file_of(arranged, None if at_the_end else place), name=_("position.toml")
        )
        if refusal := next(filter(None, (line.refusal for line in self._played())), None):
            self.say(_("The file's moves stop early. {reason}").format(reason=refusal))

    def _upload(self, name: str, data: bytes) -> None:
        found = read_scenario_file(name, data)
        self._edit(
            self._replace, arranged_in(found[0], self._offered()), _opening_place(found[0])
        )()
        text = ngettext(
            "Opened {file}.", "Opened the first of the {n} scenarios in {file}.", len(found)
        )
        self.say(text.format(file=short(name), n=len(found)))


def _opening_place(written: Scenario) -> TablePlace | None:
    """A file or a link opens where it was left. If it does not say, that is after its moves."""
    return place_in(written.fields) or (_THE_END if written.moves else None)


class Tool(Screen):
    """A screen about the editor's position. It stands beside the table, or else by itself."""

    def __init__(self, editor: Editor, settings: Settings) -> None:
        super().__init__()
        self.editor, self.settings = editor, settings
        #: A table of its own, which it has only when it stands by itself.
        self.table: Table | None = None

    def watch(self, game: Game) -> None:
        """Put a game on a table, at its first move."""
        if self.holder:
            self.editor.watch(game)
        else:
            self.table = Table(game, at=0)

"""Build it: arrange any position by clicking, play on from it, and keep it as a file."""

from collections.abc import Callable, Sequence
from functools import partial

from htpy import Node, div

from ggt.analysis.compare import Story, story_of
from ggt.analysis.odds.policy import Policy
from ggt.cases.scenario import scenario, start
from ggt.draw.table import table_image
from ggt.errors import InputError
from ggt.files.decks import default_deck, parse_deck
from ggt.files.export import position_of, scenario_text
from ggt.files.fields import Fields
from ggt.files.positions import read_position
from ggt.files.scenarios import FORMAT, Scenario, parse_scenarios
from ggt.files.text import decode
from ggt.game import Game
from ggt.rules.manual import MANUAL
from ggt.rules.moments import moment_of
from ggt.rules.rulings import Rulings
from ggt.rules.setup import PLAYERS
from ggt.rules.state import Progress, State
from ggt.rules.terms import Decision
from ggt.screens.controls import Action, Controls, note, quiet, row
from ggt.screens.lab import draft
from ggt.screens.lab.board import DraftBoard
from ggt.screens.lab.part import LabScreen
from ggt.screens.lab.tray import Tray
from ggt.screens.table.table import Table
from ggt.words.catalogue import _, ngettext
from ggt.words.names import rulings_of, short
from ggt.words.rulebook import IllegalMove, Rule

MOST_UNDOS = 100


class Editor(LabScreen):
    """The position editor. An impossible position stays as it is, with the reason under it."""

    public = ("game",)

    def __init__(
        self, game: Game, to_odds: Callable[[Game], None], to_readings: Callable[[Story], None]
    ) -> None:
        super().__init__()
        self._to_odds, self._to_readings = to_odds, to_readings
        self._box, self._tray = MANUAL, Tray(self._edit)
        self._past: list[tuple[State, tuple[str, ...], str]] = []
        self._load(game.start, story_of(game).lines, game.title)

    # What the position comes to.

    @property
    def rulings(self) -> Rulings:
        """The house rules, except where the position has a reading of its own."""
        return rulings_of(self.saved_rulings() | self.position.rulings.changed())

    @property
    def game(self) -> Game:
        """The game as arranged or, while playing on, as the table shows it."""
        return self.table.game if self.table else self._played()[0]

    def _state(self) -> State:
        """The position as the scenario reader takes it."""
        position = position_of(self.position) | {"rulings": self.rulings.changed()}
        return read_position(Fields(position, _("Position")), self._box)

    def _played(self) -> tuple[Game, IllegalMove | None]:
        """The game after as many of the moves as are legal, and why the next one is not."""
        game = Game(self._state(), title=self._title)
        game.skip_passes()
        for line in self._lines:
            try:
                game.script(line, "wait")
            except IllegalMove as refusal:
                return game, refusal
        if self._lines and self._lines[-1] != "wait":
            game.script()
        return game, None

    # Drawing.

    def still(self) -> Node:
        """The position as a picture."""
        try:
            return table_image(self.game.view())
        except InputError as error:
            return str(error)

    def body(self, ui: Controls) -> Node:
        """The table, to play on or to arrange, and where the position can go."""
        if self.table:
            ways = ui.button(_("Back to arranging"), partial(setattr, self, "table", None))
            adopt = ui.button(_("Arrange from here"), self._edit(self._adopt))
            return div(".ggt-editor")[row(ways, adopt, self._exits(ui, True)), self.table.body(ui)]
        try:
            self._state()
            fault = ""
        except InputError as error:
            fault = str(error).removeprefix(_("Position") + ": ")
        s, tray = self.position, self._tray
        select = self._edit(lambda thing: tray.select(s, thing.spot))
        return div(".ggt-editor")[
            row(
                ui.button(_("Play on"), None if fault else self._play, "main"),
                self._exits(ui, not fault),
                ui.upload(_("Upload"), self._edit(self._upload)),
                ui.upload(_("Load my deck"), self._load_deck),
            ),
            note(self.unreadable, "bad"),
            row(self._settings(ui)),
            DraftBoard(s, tray.selected).clickable(ui, select, sight=tray.selected),
            div(".dock")[
                note(fault, "bad", role="alert") or div[quiet(_("This position is possible."))],
                tray.body(ui, s, self._box.deck or default_deck()),
            ],
            row(self._footnotes(ui)),
        ]

    def _exits(self, ui: Controls, ready: bool) -> Node:
        exits = {
            _("Odds of this Mesa"): self._send_to_odds,
            _("Compare two readings"): self._send_to_readings,
            _("Download"): self._download,
        }
        return [ui.button(label, action if ready else None) for label, action in exits.items()]

    def _settings(self, ui: Controls) -> Node:
        s, edit, at_mesa = self.position, self._edit, draft.turn_of(self.position) is None
        earlier, later = (edit(setattr, s, "round", s.round + step) for step in (-1, 1))
        moment = edit(draft.set_turn, s, Progress(s.investigator) if at_mesa else None)
        return (
            ui.choice(
                _("Players:"), {n: str(n) for n in PLAYERS}, len(s.players), edit(self._seats)
            ),
            ui.button("Assombro em Dobro", edit(setattr, s, "double", not s.double), on=s.double),
            row(
                quiet(_("Round {number}").format(number=s.round)),
                ui.button("−", earlier if s.round > 1 else None, aria_label=_("Earlier round")),
                ui.button("+", later, aria_label=_("Later round")),
            ),
            ui.button(_("Time to open the Mesa"), moment, on=at_mesa),
            ui.button(_("Undo"), self._undo if self._past else None),
            ui.button(_("Clear the table"), edit(self._clear)),
        )

    def _footnotes(self, ui: Controls) -> Node:
        notes = []
        if count := sum(line != "wait" for line in self._lines):
            text = ngettext("{n} move goes with it.", "{n} moves go with it.", count)
            forget = self._edit(setattr, self, "_lines", ())
            notes += [quiet(text.format(n=count)), ui.button(_("Forget the moves"), forget)]
        for switch, key in self.rulings.changed().items():
            reading = Rule(f"ruling.{switch}").readings[key].text
            notes.append(quiet(_("Not our ruling: {reading}").format(reading=reading)))
        return notes

    # Changing it.

    def open_scenario(self, written: Scenario, title: str) -> None:
        """Take up a scenario's position and moves."""
        self._edit(self._load, start(written, self._box).start, written.moves, title)()

    def _edit(self, change: Action, *arguments: object) -> Action:
        """An action that Undo can take back."""

        def edit(*values: object) -> None:
            before = (self.position.copy(), self._lines, self._title)
            change(*arguments, *values)
            if before != (self.position, self._lines, self._title) and [before] != self._past[-1:]:
                self._past = [*self._past[-MOST_UNDOS:], before]

        return edit

    def _undo(self) -> None:
        self._load(*self._past.pop())

    def _load(self, position: State, lines: Sequence[str] = (), title: str = "") -> None:
        self.position, self._title, self._tray.selected = position.copy(), title, None
        #: The moves that go with the position: a file's, a case's, or those played on the table.
        self._lines = tuple(lines)
        #: The table to play on, while it takes the place of the one to arrange.
        self.table: Table | None = None

    def _clear(self) -> None:
        self._load(scenario(players=[it.player for it in self.position.players]).start)

    def _seats(self, count: int) -> None:
        self._tray.selected = None
        while len(self.position.players) < count:
            draft.add_seat(self.position)
        while len(self.position.players) > count:
            draft.remove_seat(self.position)

    def _play(self) -> None:
        self._longest, refusal = self._played()
        self.table = Table(self._longest, at=0)
        self.table.on_change(self._moved)
        if refusal:
            self.say(_("The moves stop early here. {reason}").format(reason=refusal))

    def _moved(self, game: Game) -> None:
        """New moves on the table become the position's moves. Going back loses none."""
        lines = story_of(game).lines
        if lines != story_of(self._longest).lines[: len(lines)]:
            self._longest, self._lines = game, lines

    def _adopt(self) -> None:
        state = self.game.state
        if not moment_of(state):
            raise InputError(_("Play on to a turn, or to the next Mesa card, and then arrange."))
        position = read_position(Fields(position_of(state), _("Position")), self._box)
        self._load(position, title=self._title)

    # Where it can go, and come from.

    def _send_to_odds(self) -> None:
        """Hand over the Mesa: as the table has it, or else as if the turns were over."""
        if self.table and self.game.decision == Decision.OPENING:
            self._to_odds(self.game)
            return
        state = self.game.state if self.table else self._state()
        if not state.mesa:
            raise InputError(_("There is no card on the Mesa. Add some with its +."))
        if not moment_of(state):
            raise InputError(_("Play on to a turn, or to the next Mesa card, and then ask again."))
        draft.set_turn(state, None)
        self._to_odds(Game(state))

    def _send_to_readings(self) -> None:
        """Hand over the position and its moves. A Mesa that has none is opened, as by the odds."""
        state, lines = self._state(), self._lines
        game = Game(state.copy())
        if not lines and game.decision == Decision.OPENING:
            game.play_until(Policy().choose, lambda game: game.round != state.round)
            lines = story_of(game).lines
        self._to_readings(Story(state, lines))

    def _download(self) -> None:
        written = {"format": FORMAT, **position_of(self._state())}
        extras = {"title": self._title, "moves": list(self._lines)}
        text = scenario_text(written | {key: it for key, it in extras.items() if it})
        self.request(download=text, name=_("position.toml"))

    def _upload(self, name: str, data: bytes) -> None:
        found = parse_scenarios(decode(data, name), name)
        if not found:
            raise InputError(_("{file}: is empty.").format(file=name))
        self.open_scenario(found[0], found[0].title)
        text = ngettext(
            "Opened {file}.", "Opened the first of the {n} scenarios in {file}.", len(found)
        )
        self.say(text.format(file=short(name), n=len(found)))

    def _load_deck(self, name: str, data: bytes) -> None:
        deck = parse_deck(data, name)
        self._box, self._tray.tab = MANUAL.with_deck(deck), "whole"
        text = ngettext(
            "Loaded {n} card from {file}. Click a + to use it.",
            "Loaded {n} cards from {file}. Click a + to use them.",
            len(deck),
        )
        self.say(text.format(file=short(name), n=len(deck)))

"""Build it: arrange any position by clicking, play on from it, and keep it as a file."""

from collections.abc import Callable, Sequence

from ggt.analysis.compare import Story, story_of
from ggt.analysis.odds.policy import Policy
from ggt.cases.scenario import scenario, start
from ggt.draw.svg import img
from ggt.draw.table import table_svg
from ggt.errors import InputError
from ggt.files.decks import box_of, parse_deck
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
from ggt.rules.state import State
from ggt.widgets.lab import draft
from ggt.widgets.lab.arranging import Arranging
from ggt.widgets.lab.board import Board
from ggt.widgets.lab.surface import GAP, chip, command, label, notice, picker, row
from ggt.widgets.lab.tray import tray_html
from ggt.words.catalogue import _, ngettext
from ggt.words.names import rulings_of, short
from ggt.words.rulebook import IllegalMove, Rule

MOST_UNDOS = 100


class Editor(Arranging):
    """The position editor. An impossible position stays as it is, with the reason under it."""

    def __init__(
        self, game: Game, to_odds: Callable[[Game], None], to_readings: Callable[[Story], None]
    ) -> None:
        super().__init__(game.start.copy())
        self._to_odds, self._to_readings = to_odds, to_readings
        self._title = game.title
        #: The moves that go with the position: a file's, a case's, or those played on the table.
        self._lines = story_of(game).lines
        self._playing: Game | None = None
        self._past: list[tuple[State, tuple[str, ...], str]] = []
        self._news = ""
        self.paint()

    # --- What the position comes to

    @property
    def rulings(self) -> Rulings:
        """The house rules, except where the position has a reading of its own."""
        return rulings_of(self.saved_rulings() | self.position.rulings.changed())

    def _state(self) -> State:
        """The position as the scenario reader takes it."""
        position = position_of(self.position) | {"rulings": self.rulings.changed()}
        return read_position(
            Fields(position, _("Position")),
            MANUAL if self.own_deck is None else box_of(self.own_deck),
        )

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

    @property
    def game(self) -> Game:
        """The game as arranged or, while playing on, as the table shows it."""
        return self.table.game.copy() if self._playing and self.table else self._played()[0]

    # --- Drawing

    def still(self) -> str:
        """The position as a picture."""
        try:
            return img(table_svg(self.game.view()), _("The position being arranged"))
        except InputError as error:
            return notice(str(error))

    def html(self) -> str:
        """The files, the board, the tray, and where the position can go."""
        if self._playing:
            ways = [chip(_("Back to arranging"), "arrange"), chip(_("Arrange from here"), "adopt")]
            return row(ways, self._exits(True), GAP, self._download(True)) + self._messages()
        try:
            self._state()
            fault = ""
        except InputError as error:
            fault = str(error).removeprefix(_("Position") + ": ")
        ready = not fault
        possible = _("This position is possible. A * marks our invention, not in the manual.")
        play = chip(_("Play on"), "play", main=True, enabled=ready)
        files = [picker(_("Upload"), "upload"), picker(_("Load my deck"), "load_deck")]
        return (
            row(play, self._exits(ready), GAP, self._download(ready), files)
            + row(self._settings())
            + Board(self.position, self.selected).html()
            + (notice(fault, "ggt-bad") if fault else notice(possible, "standing"))
            + self._messages()
            + tray_html(self.position, self.selected, self.deck, self.card_tab)
            + row(self._footnotes())
        )

    def _messages(self) -> str:
        return self.problem() + notice(self._news)

    @staticmethod
    def _exits(ready: bool) -> list[str]:
        return [
            chip(_("Odds of this Mesa"), "send_to_odds", enabled=ready),
            chip(_("Compare two readings"), "send_to_readings", enabled=ready),
        ]

    @staticmethod
    def _download(ready: bool) -> str:
        return chip(_("Download"), "download", enabled=ready)

    def _settings(self) -> list[str]:
        s = self.position
        return [
            label(_("Players:")),
            *(chip(str(n), "seats", n, on=n == len(s.players)) for n in PLAYERS),
            chip("Assombro em Dobro", "double", on=s.double),
            label(_("Round {number}").format(number=s.round)),
            chip("−", "set_round", s.round - 1, enabled=s.round > 1, name=_("Earlier round")),
            chip("+", "set_round", s.round + 1, name=_("Later round")),
            label(""),
            chip(_("Time to open the Mesa"), "to_mesa", on=draft.turn_of(s) is None),
            GAP,
            chip(_("Undo"), "undo", enabled=bool(self._past)),
            chip(_("Clear the table"), "clear"),
        ]

    def _footnotes(self) -> list[str]:
        notes = []
        if count := sum(line != "wait" for line in self._lines):
            text = ngettext("{n} move goes with it.", "{n} moves go with it.", count)
            notes += [label(text.format(n=count)), chip(_("Forget the moves"), "forget")]
        for switch, key in self.rulings.changed().items():
            reading = Rule(f"ruling.{switch}").readings[key].text
            notes.append(label(_("Not our ruling: {reading}").format(reading=reading)))
        return notes

    # --- Commands

    def do(self, name: str, *arguments: object) -> None:
        """Carry out a command, remembering what it changed for Undo."""
        self._news = ""
        before = (self.position.copy(), self._lines, self._title)
        self._past.append(before)
        super().do(name, *arguments)
        if name != "undo" and before == (self.position, self._lines, self._title):
            self._past.pop()
            self.paint()
        del self._past[:-MOST_UNDOS]

    @command
    def undo(self) -> None:
        """Take back the last change."""
        self._past.pop()  # the one that `do` has just noted
        if self._past:
            self.position, self._lines, self._title = self._past.pop()
            self.selected = None

    @command
    def load(self, position: State, lines: Sequence[str] = (), title: str = "") -> None:
        """Take up another position."""
        self.position, self._lines, self._title = position.copy(), tuple(lines), title
        self.selected = None
        self.arrange()

    @command
    def clear(self) -> None:
        """Start again from blanks, with the same players."""
        self.load(scenario(players=[it.player for it in self.position.players]).start)

    @command
    def forget(self) -> None:
        """Keep the position without its moves."""
        self._lines = ()

    @command
    def play(self) -> None:
        """Swap the board for a table on which every seat can be played."""
        game, refusal = self._played()
        self.show_table(game)
        self._playing = game
        if refusal:
            self._news = _("The moves stop early here. {reason}").format(reason=refusal)

    def table_moved(self, game: Game) -> None:
        """New moves on the table become the position's moves. Going back loses none."""
        if self._playing:
            lines = story_of(game).lines
            if lines != story_of(self._playing).lines[: len(lines)]:
                self._playing, self._lines = game.copy(), lines

    @command
    def arrange(self) -> None:
        """Swap the table for the board."""
        self._playing = None
        self.show_table(None)

    @command
    def adopt(self) -> None:
        """Arrange the moment that the table shows."""
        game = self.game
        if not moment_of(game.state):
            raise InputError(_("Play on to a turn, or to the next Mesa card, and then arrange."))
        position = read_position(
            Fields(position_of(game.state), _("Position")),
            MANUAL if self.own_deck is None else box_of(self.own_deck),
        )
        self.load(position, title=self._title)

    @command
    def send_to_odds(self) -> None:
        """Hand over the Mesa: as the table has it, or else as if the turns were over."""
        if self._playing and self.game.decision == "opening":
            self._to_odds(self.game)
            return
        state = self.game.state if self._playing else self._state()
        if not state.mesa:
            raise InputError(_("There is no card on the Mesa. Add some with its +."))
        if not moment_of(state):
            raise InputError(_("Play on to a turn, or to the next Mesa card, and then ask again."))
        draft.set_turn(state, None)
        self._to_odds(Game(state))

    @command
    def send_to_readings(self) -> None:
        """Hand over the position and its moves. A Mesa that has none is opened, as by the odds."""
        state, lines = self._state(), self._lines
        game = Game(state.copy())
        if not lines and game.decision == "opening":
            while not game.over and game.round == state.round:
                game.push(Policy().choose(game))
            lines = story_of(game).lines
        self._to_readings(Story(state, lines))

    @command
    def download(self) -> None:
        """Send the position and its moves to the browser as a scenario file."""
        written = {"format": FORMAT, **position_of(self._state())}
        extras = {"title": self._title, "moves": list(self._lines)}
        text = scenario_text(written | {key: it for key, it in extras.items() if it})
        self.send_file(_("position.toml"), text)

    @command
    def upload(self, name: str, data: bytes) -> None:
        """Take up a scenario file."""
        found = parse_scenarios(decode(data, name), name)
        if not found:
            raise InputError(_("{file}: is empty.").format(file=name))
        self.open_scenario(found[0], found[0].title)
        self._news = ngettext(
            "Opened {file}.", "Opened the first of the {n} scenarios in {file}.", len(found)
        ).format(file=short(name), n=len(found))

    @command
    def open_scenario(self, written: Scenario, title: str) -> None:
        """Take up a scenario's position and moves."""
        self.load(
            start(written, MANUAL if self.own_deck is None else box_of(self.own_deck)).start,
            written.moves,
            title,
        )

    @command
    def load_deck(self, name: str, data: bytes) -> None:
        """Offer the cards of the reader's own deck."""
        self.own_deck, self.card_tab = parse_deck(data, name), "whole"
        self._news = ngettext(
            "Loaded {n} card from {file}. Click a + to use it.",
            "Loaded {n} cards from {file}. Click a + to use them.",
            len(self.own_deck),
        ).format(file=short(name), n=len(self.own_deck))

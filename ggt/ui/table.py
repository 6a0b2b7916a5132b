"""The table's screen: what it shows, and what each click means."""

from collections.abc import Callable, Mapping
from functools import partial
from itertools import islice
from typing import Any

from htpy import Node, b, div, p, span

from ggt.errors import InputError
from ggt.formats.fields import Fields
from ggt.formats.save_files import Bookmark
from ggt.game.game import Game, Policy, check_game
from ggt.game.saving import remembered_game, saved_text
from ggt.game.script import move_spelled
from ggt.game.view import Bot, View
from ggt.rules.cards import Card, Face
from ggt.rules.moves import PASS, Move
from ggt.rules.state import Event
from ggt.rules.terms import Decision, EventKind, Verb
from ggt.text.card_text import box_notes
from ggt.text.catalogue import _
from ggt.text.names import seat_of, short
from ggt.text.narration import Log, waiting_text
from ggt.text.rulebook import Rule
from ggt.text.spelling import spelled_side
from ggt.ui import notes, picking
from ggt.ui.autosave import Autosave, caption_of
from ggt.ui.board import Board, Focus, Hand, LiveBoard, title
from ggt.ui.click_targets import CHANGED, OFFERED, PICKED, PILE, Spot, Thing, changes
from ggt.ui.controls import Action, Confirmation, Controls, note, row
from ggt.ui.notes import Line, Lookup, Note, prompt, story
from ggt.ui.picking import CLAIM, Meaning, MoveButton, Picker, Refused, Selection
from ggt.ui.pictures import image
from ggt.ui.prose import log_html
from ggt.ui.screen import Screen, hosted
from ggt.ui.timeline import At, Frame, Timeline, others_asked, reacting

#: How many of the latest steps the dock tells.
_STEPS_TOLD = 4
#: The events that show a card to everyone.
_SHOWN = (EventKind.PLAYED, EventKind.OPENED, EventKind.INVERTED, EventKind.BOMB_FIRED)


class Table(Screen):
    """A game on the table, seen from a seat or by the referee. `bots` play some seats.

    What is played `by_hand` is applied by clicking, unless that is switched off, as against bots.
    Its owner may answer a move with `go_on`, explain with `show_refusal`, and keep what is
    `stored` in a record, to `reopen` the table where the reader left it.
    """

    public = ("game", "show", "on_change")
    #: Whether Restart asks before it drops moves. An attempt at a puzzle is not worth asking for.
    asks_to_restart = True

    def __init__(
        self,
        game: Game,
        seat: int | None = None,
        at: At = None,
        bots: Mapping[int, Policy] | None = None,
        *,
        by_hand: bool = True,
    ) -> None:
        super().__init__()
        self._home, self._bots, self._by_hand = seat, bots or {}, by_hand
        self._callbacks: list[Callable[[Game], object]] = []
        self._confirmation = Confirmation()
        self._note: Note | None = None
        self._lookup = Lookup()
        self.show(game, at)

    @property
    def game(self) -> Game:
        """A copy of the game at the position that is shown."""
        return self.line.frame.game.copy()

    @property
    def view(self) -> View:
        """The position that is shown, as the viewer knows it."""
        return self.line.frame.view(self.line.seat)

    def show(self, game: Game, at: At = None) -> None:
        """Put another game on the table. This does not call the `on_change` callbacks."""
        check_game(game)
        for seat in (self._home, *self._bots):
            if seat is not None:
                seat_of(seat, game.players)
        line = Timeline(game, self._home, self._bots, self._by_hand)
        line.open_at(at)
        self._opening_frames, self._opening_index = line.frames[:], line.index
        self._show_line(line)

    def go_on(self, game: Game) -> None:
        """Show other moves from the same start. Unlike `show`, this leaves Restart where it was."""
        self._show_line(Timeline(game, self.line.seat, self._bots, self._by_hand))

    def show_refusal(self, rule: Rule) -> None:
        """Say that a rule is in the way, as after a refused click, until the next click."""
        self._note = notes.refusal_note(rule)

    def remark(self, text: str) -> None:
        """Say something in the dock, until the next click."""
        self._note = Note("", (Line(text),))

    def stored(self, with_start: bool = False) -> str:
        """Its game and the place that is shown, as the text of a save."""
        return saved_text(self.line.end, self.line.index, with_start)

    def reopen(self, bookmark: Bookmark | None) -> bool:
        """Play stored moves from this table's start, calling no callback. Say whether they fit."""
        if bookmark is None:
            return False
        game = self.line.after(0).copy()
        for text in bookmark.moves:
            if (move := move_spelled(game, text)) is None:
                return False
            game.push(move)
        self.go_on(game)
        self.line.go(bookmark.at)
        return True

    def on_change(self, callback: Callable[[Game], object]) -> None:
        """Have a function called with the game whenever the reader changes the position."""
        self._callbacks.append(callback)

    def body(self, ui: Controls, *, coached: bool = False, asked: Move | None = None) -> Node:
        """The bar, the board and the dock.

        A table that is `coached` has no Next or Restart. The page scrolls to where the reader
        must click for the move that is `asked`.
        """
        view = self.view
        picker = Picker(view, self._selection) if self.line.acts else None
        marks = self._changes(view)
        if picker:
            marks |= dict.fromkeys(picker.lit(), OFFERED) | dict.fromkeys(picker.picked(), PICKED)
        board = LiveBoard(view, self._focus(view, picker), marks)
        sight = picker.towards(asked) if picker and asked else None
        bar = div(".bar")[self._travel(ui, coached), self._viewers(ui, view)]
        felt = board.clickable(ui, self._doing(self._click), self._position, sight)
        steps = [self._told(step) for step in islice(self.line.steps(), _STEPS_TOLD)]
        asking = self._decision(ui, picker) if picker else self._onlooking(ui, view, coached)
        pages = self._lookup.buttons(ui, self._note.topics if self._note else (), view)
        dock = div(".dock")[story(steps, self._note, pages), asking]
        table = div(".ggt-table", tabindex=-1)[bar, self._confirmation.body(ui), felt, dock]
        return div[self.warns and note(self.about_box())], table, self._lookup.body(ui)

    @property
    def warns(self) -> bool:
        """Whether `about_box` is shown over it, because cards played by hand do nothing here."""
        return not self._by_hand and bool(self.line.end.box.by_hand)

    def about_box(self) -> str:
        """Whose deck it is, what is played by hand, and what is a variant."""
        return " ".join(box_notes(self.line.end.box))

    def still(self) -> Node:
        """The position and its last step."""
        view, events = self.view, self._latest_events()
        picture = Board(view, self._focus(view, None), self._changes(view)).svg()
        waiting = bool(view.waiting) and p[b[waiting_text(view.waiting[0])]]
        return image(picture, title(view)), bool(events) and log_html(events), waiting

    def _show_line(self, line: Timeline) -> None:
        self.line, self._selection = line, Selection()
        self._note = None
        self._confirmation.drop()
        self.repaint()

    # Clicks.

    @property
    def _position(self) -> object:
        """The occasion of a move: it is offered for one position only, and never played twice."""
        return self.line.frame.game.latest, self.line.index, self.line.seat

    @property
    def _locked(self) -> bool:
        """Whether the viewer plays against bots, and so may not look at another seat."""
        return bool(self._bots) and self._home is not None and not self.line.end.over

    def _doing(self, action: Action, *arguments: object) -> Action:
        """An action after which the callbacks hear of any new position."""

        def act(*values: object) -> None:
            before, end, self._note = self.line.frame.game, self.line.end, None
            self._confirmation.drop()
            action(*arguments, *values)
            if self._locked:
                self.line.seat = self._home
            if self.line.frame.game is not before or self.line.end is not end:
                for callback in self._callbacks:
                    callback(self.game)

        return act

    def _going(self, travel: Action, *arguments: object) -> Action:
        """Like `_doing`, for an action that leaves the position and so drops the selection."""
        return self._doing(self._go, travel, *arguments)

    def _go(self, travel: Action, *arguments: object) -> None:
        self._selection, self._note = Selection(), None
        travel(*arguments)

    def _click(self, thing: Thing) -> None:
        """Explain the thing that was clicked, and act on it or say why the viewer cannot."""
        view, spot = self.view, thing.spot
        self._note = notes.explain(thing, view)
        if self.line.acts:
            meaning = Picker(view, self._selection).click(spot)
            if isinstance(meaning, Selection) and self._selection.cards and spot.kind != "hand":
                self._note = None
            self._follow(meaning)
        elif view.seat is not None and not self.line.frame.stage:
            if spot.kind == "hand" and isinstance(thing.about, Card):
                self._refuse(Move(Verb.PLAY, thing.about, spot.end))
            elif spot == PILE:
                self._refuse(Move(Verb.DRAW))

    def _follow(self, meaning: Meaning) -> None:
        """Do what a click came to."""
        if isinstance(meaning, Move):
            self._go(self.line.play, meaning)
        elif isinstance(meaning, Selection):
            self._selection = meaning
            if meaning.move == CLAIM:
                self._note = notes.abilities(self.view)
            elif meaning.move is None:
                self._note = None
        elif isinstance(meaning, Refused):
            self._refuse(meaning.move)

    def _refuse(self, move: Move) -> None:
        rule = self.line.frame.game.rule_against(move, self.line.seat)
        self._note = notes.refusal_note(rule, None if self._selection.move else self._note)

    def _ask_to_restart(self) -> None:
        if self.asks_to_restart and not self.line.end.leads_to(self._opening_frames[-1].game):
            ways = {_("Restart, and lose them"): self._going(self._restart)}
            question = _("Restarting drops the moves that were played here.")
            self._confirmation.ask(question, ways, _("Keep playing"))
        else:
            self._restart()

    def _restart(self) -> None:
        self.line.frames = self._opening_frames[:]
        self.line.go(self._opening_index)

    def _see_as(self, seat: int | None) -> None:
        self.line.seat = seat
        self.line.go(self.line.index)

    def _next(self) -> None:
        if self.line.has_next:
            self.line.forward()
        elif move := self.line.next_move():
            self.line.play(move)

    def _all_pass(self, players: int) -> None:
        for _player in range(players):
            self.line.play(PASS)

    # What is shown.

    def _travel(self, ui: Controls, coached: bool) -> Node:
        """The buttons that move along the line."""
        line = self.line
        earlier = line.previous(line.index)
        first = line.start if (earlier or 0) >= line.start else 0
        moved = line.index != self._opening_index or line.end != self._opening_frames[-1].game
        ways: dict[str, tuple[str, bool, Action, str | None]] = {
            "first": (_("To the start"), earlier is not None, partial(line.go, first), None),
            "back": (_("Back"), earlier is not None, line.back, "ArrowLeft"),
            "forward": (_("Forward"), line.has_next, line.forward, "ArrowRight"),
            "last": (_("To the end"), line.has_next, partial(line.go, len(line.frames)), None),
            "restart": (_("Restart"), moved, self._ask_to_restart, None),
        }
        return [
            ui.pressable(
                key,
                self._going(travel) if possible else None,
                line,
                class_=("button", "travel", key),
                title=label,
                aria_label=label,
                aria_keyshortcuts=shortcut,
            )[span[label]]
            for key, (label, possible, travel, shortcut) in ways.items()
            if not (coached and key == "restart")
        ]

    def _viewers(self, ui: Controls, view: View) -> Node:
        names: dict[int | None, str] = {None: _("Referee")}
        names |= {seat: player.name for seat, player in enumerate(view.players)}
        if self._locked:
            names = {view.seat: names[view.seat]}
        return ui.select(_("See as"), names, view.seat, self._going(self._see_as))

    def _onlooking(self, ui: Controls, view: View, coached: bool) -> Node:
        """The prompt where the viewer has nothing to decide."""
        line, game = self.line, self.line.frame.game
        onward = not coached and ui.button(_("Next"), self._going(self._next), "move", key="next")
        if line.frame.stage:
            return prompt(_("Setup"), onward, _("Deal the game one stage at a time."))
        if game.to_move is None:
            return prompt(_("The game is over."), None, _("Go back to try another line."))
        name = view.players[game.to_move].name
        heading = _("The others may react") if line.others_react else _("{player} decides")
        unasked = game.to_move in line.bots or reacting(game) or game.decision == Decision.OPENING
        if not (line.has_next or unasked):
            follow = self._going(self._see_as, game.to_move)
            onward = ui.button(_("See as {player}").format(player=name), follow, "move")
        return prompt(heading.format(player=name), onward, "", notes.waiting_lines(view))

    def _decision(self, ui: Controls, picker: Picker) -> Node:
        """The prompt where the viewer decides."""
        view, game = picker.view, self.line.frame.game
        made = [self._move_button(ui, picker, button) for button in picking.buttons(picker)]
        if view.seat is None and not self._selection.move and (others := others_asked(game)):
            action, label = self._going(self._all_pass, 1 + others), _("Everyone lets it go")
            made.append(ui.button(label, action, "move", key="all pass", occasion=self._position))
        side = spelled_side(picker.step.name or "") if picker.by_hand else None
        if side:
            heading = _("By hand, for {player}")
        else:
            heading = _("{player} may react") if reacting(game) else _("{player} decides")
        heading = heading.format(player=view.players[picker.seat].name)
        turn = view.turn if picker.on_turn else None
        hint = picking.instruction(picker)
        return prompt(heading, made, hint, notes.waiting_lines(view), turn, side)

    def _move_button(self, ui: Controls, picker: Picker, button: MoveButton) -> Node:
        return ui.button(
            button.label,
            self._doing(self._follow, button.meaning),
            picking.button_style(picker, button),
            key=button.key,
            # Opening a card decides nothing, so like Forward it may be clicked again at once.
            occasion=self.line if button.key == Verb.OPEN else self._position,
            art=button.art,
            title=button.tip or None,
            aria_keyshortcuts="Escape" if button.key == "cancel" else None,
        )

    def _focus(self, view: View, picker: Picker | None) -> Focus:
        line = self.line
        if line.frame.stage:
            return Focus(setup=True, lupa=line.index == line.start - 1)
        hand = picker.hand if picker else None
        if picker is None and view.seat is not None:
            hand = Hand(view.seat, view.players[view.seat].hand or ())
        return Focus(None if line.others_react else view.to_move, hand, self._latest_cards(view))

    def _events(self, step: list[Frame]) -> list[Event]:
        return [event.for_seat(self.line.seat) for frame in step for event in frame.events]

    def _latest_events(self) -> Log:
        return self.line.end.log_of(self._events(next(self.line.steps())))

    def _latest_cards(self, view: View) -> list[Face]:
        """The cards that everyone saw in the last step, unless they still lie on the table."""
        lying = {*view.opened, *(bomb.face for bomb in view.bombs)}
        for event in reversed(self._latest_events()):
            if event.kind == EventKind.CAPTURE_TRIED:
                return [Face(card, 0) for card in event.cards]
            if event.kind in _SHOWN and event.face:
                return [] if event.face in lying else [event.face]
        return []

    def _changes(self, view: View) -> dict[Spot, str]:
        earlier = self.line.previous(self.line.index)
        if earlier is None:
            return {}
        return dict.fromkeys(changes(self.line.frames[earlier].view(view.seat), view), CHANGED)

    def _told(self, step: list[Frame]) -> list[Line]:
        """The sentences of one step. A pass is told only where the viewer made it."""
        seat, game = self.line.seat, step[0].game
        lines = []
        for event in self._events(step):
            lines.append(notes.told(event, game))
            if event.kind == EventKind.BY_HAND and not self._by_hand:
                lines.append(Line(_("In a game against bots, that does nothing.")))
        entry = game.latest
        declined = entry.move == PASS and step[0].answered != Decision.BY_HAND
        if declined and entry.seat is not None and seat in (None, entry.seat):
            words = _("{player} lets it go.").format(player=game.players[entry.seat])
            lines.insert(0, Line(words))
        return lines


class KeptTable(Screen):
    """A table whose game is kept under a name, and comes back in place of the one given."""

    public = Table.public

    def __init__(self, table: Table, game: Game, at: At, name: str) -> None:
        super().__init__()
        self.table, self._given, self._at = table, game.copy(), at
        self._confirmation = Confirmation()
        self.on_change = table.on_change
        self._autosave = Autosave("tables", name, self._restore)
        self._autosave.come_back()
        table.on_change(lambda _game: self._keep())

    @property
    def game(self) -> Game:
        """A copy of the game at the position that is shown."""
        return self.table.game

    def show(self, game: Game, at: At = None) -> None:
        """Put another game on its table."""
        self.table.show(game, at)
        self.repaint()

    def body(self, ui: Controls) -> Node:
        """The table and, if its game is a kept one, a button that deals the given one instead."""
        earlier = self.table.line.end.beginning() != self._given.beginning()
        ways = {_("Lose it"): self._leave}
        ask = partial(self._confirmation.ask, _("Lose the unsaved game?"), ways, _("Keep playing"))
        return (
            self._autosave.problem(),
            self.table.body(ui),
            row(earlier and ui.button(_("Deal a new game"), ask)),
            self._confirmation.body(ui),
            self._autosave.others(ui),
        )

    def still(self) -> Node:
        """The picture of its table."""
        return self.table.still()

    def _leave(self) -> None:
        self.table.show(self._given, self._at)
        self._keep()

    def _keep(self) -> None:
        self._autosave.keep(
            game=self.table.stored(with_start=True), **caption_of(self.table.line.end)
        )

    def _restore(self, fields: Fields) -> None:
        game, at = remembered_game(fields)
        self.table.show(game.beginning(), "setup" if self._at == "setup" else None)
        self.table.go_on(game)
        self.table.line.go(at)


def table(
    game: Game,
    seat: int | str | None = None,
    *,
    at: At = None,
    bots: Mapping[int, Bot] | Mapping[str, Bot] | None = None,
    remember: str | None = None,
) -> Any:
    """Put a copy of a game on a table that can be clicked.

    Args:
        game: The game. Its history is the line that Back and Forward step along.
        seat: The player, by name or number, whose eyes are used. Left out, the referee's.
        at: Where to open: after that many steps, at the "setup" or, left out, at the end.
        bots: For each seat that plays itself, a function from its view to its move. The table
            then stays with `seat` until the game is over.
        remember: A name under which the game is kept, to come back after a reload.
    """
    check_game(game)
    if not isinstance(bots, Mapping | None) or not all(map(callable, (bots or {}).values())):
        message = _("bots maps each seat to a function from a view to a move, not {value}.")
        raise InputError(message.format(value=short(bots)))
    if not isinstance(remember, str | None):
        raise InputError(_("remember is a name, not {value}.").format(value=short(remember)))
    players = {seat_of(who, game.players): policy_of(bot) for who, bot in (bots or {}).items()}
    viewer = None if seat is None else seat_of(seat, game.players)
    shown = Table(game, viewer, at, players, by_hand=not players)
    return hosted(shown if remember is None else KeptTable(shown, game, at, remember))


def policy_of(bot: Callable[[View], Move]) -> Policy:
    """Let a bot play a seat, on nothing but that seat's view."""
    return lambda game: game.resolve(bot(game.view(game.to_move)))

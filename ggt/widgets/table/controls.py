"""Everything that a table does, in plain Python: what it shows, and what each click means."""

from collections.abc import Callable, Mapping
from functools import partial
from itertools import islice
from typing import Literal

from ggt.draw.middle import PILE
from ggt.draw.sheet import CHANGED, LIT, PICKED, Sheet, Spot, Thing
from ggt.draw.table import Focus, changes, draw_table
from ggt.draw.tray import Hand
from ggt.errors import InputError
from ggt.game import Game
from ggt.rules import engine
from ggt.rules.cards import Card, Face
from ggt.rules.events import Event
from ggt.rules.moves import PASS, Move
from ggt.rules.view import View
from ggt.widgets.table import notes, page
from ggt.widgets.table.choices import choices, hint
from ggt.widgets.table.page import Button, Prompt
from ggt.widgets.table.picking import Outcome, Picker, Refused, Selection
from ggt.widgets.table.timeline import Bot, Frame, Timeline, opening, reacting, same_question
from ggt.words.catalogue import _
from ggt.words.names import short
from ggt.words.rulebook import Rule

At = int | Literal["setup"] | None

_STEPS_TOLD = 4


class Controls:
    """A table without a browser. `paint` gives its HTML, and `click` takes a key from that."""

    def __init__(self, game: Game, seat: int | None, at: At, bots: Mapping[int, Bot]) -> None:
        self.home = seat
        self.line = Timeline(game, seat, bots)
        self._open_at(at)
        self._opened = (self.line.frames[:], self.line.index)
        self.selection = Selection()
        self.note: notes.Note | None = None
        self._things: dict[str, Thing] = {}
        self._actions: dict[str, Callable[[], object]] = {}

    @property
    def view(self) -> View:
        """The position that is shown, as the viewer knows it."""
        return self.line.frame.view(self.line.seat)

    @property
    def locked(self) -> bool:
        """Whether the viewer plays against bots, and so may not look at another seat."""
        playing = not self.line.frames[-1].game.over
        return bool(self.line.bots) and self.home is not None and playing

    def click(self, key: str) -> None:
        """Act on a spot or a button of the last painting. Any other key does nothing."""
        if key in self._actions:
            self.note = None
            self._actions[key]()
        elif key in self._things:
            self._click_spot(self._things[key])
        if self.locked:
            self.line.seat = self.home

    def paint(self) -> str:
        """The whole table as HTML."""
        view = self.view
        picker = Picker(view, self.selection) if self.line.acts else None
        focus = self._focus(view, picker)
        marks = self._changes(view)
        if picker:
            marks |= dict.fromkeys(picker.lit(), LIT) | dict.fromkeys(picker.picked(), PICKED)
        sheet = Sheet(marks, live=True)
        picture = draw_table(sheet, view, focus)
        self._things, self._actions = sheet.things, {"cancel": partial(self._take, Selection())}
        prompt = self._prompt(view, picker)
        story = [self._told(step) for step in islice(self.line.steps(), _STEPS_TOLD)]
        return page.table(self._travel(), self._viewers(view), picture, story, self.note, prompt)

    def still(self) -> tuple[str, list[Event]]:
        """A small picture of the position, and the events that led to it."""
        view = self.view
        sheet = Sheet(self._changes(view))
        return draw_table(sheet, view, self._focus(view, None)), self._latest_events()

    def _open_at(self, at: At) -> None:
        line = self.line
        if at == "setup":
            if not line.start:
                raise InputError(_("This game starts from a position, so it has no setup to show."))
            line.go(0)
        elif isinstance(at, int) and not isinstance(at, bool) and at >= 0:
            line.go(line.start)
            for step in range(at):
                if not line.has_next:
                    message = _("This game has no step {at}. Its last step is {last}.")
                    raise InputError(message.format(at=at, last=step))
                line.forward()
        elif at is not None:
            message = _('at is a number of steps from 0, "setup" or None, not {value}.')
            raise InputError(message.format(value=short(at)))

    # Clicks.

    def _click_spot(self, thing: Thing) -> None:
        view = self.view
        self.note = notes.explain(thing, view)
        if self.line.acts:
            outcome = Picker(view, self.selection).click(thing.spot)
            if (
                isinstance(outcome, Selection)
                and self.selection.cards
                and thing.spot.kind != "hand"
            ):
                self.note = None
            self._take(outcome)
        elif rule := self._out_of_turn(thing):
            self.note = notes.refusal(rule, self.note)

    def _out_of_turn(self, thing: Thing) -> Rule | None:
        """The rule that keeps the viewer from drawing, or from playing a card, at this moment."""
        if self.line.seat is None or self.line.frame.stage:
            return None
        if thing.spot.kind == "hand" and isinstance(thing.about, Card):
            move = Move("play", thing.about, thing.spot.part)
        elif thing.spot == PILE:
            move = Move("draw")
        else:
            return None
        return self._rule_against(move)

    def _rule_against(self, move: Move) -> Rule:
        game = self.line.frame.game
        name = engine.refusal(game.state, self.line.seat, move)
        return Rule(name).under(game.state.rulings)

    def _take(self, outcome: Outcome) -> None:
        if isinstance(outcome, Move):
            self._go(partial(self.line.play, outcome))
        elif isinstance(outcome, Selection):
            self.selection = outcome
            if outcome.move == Move("claim"):
                claims = self.line.frame.game.menu().completions(Move("claim"))
                self.note = notes.abilities(move.word for move in claims if move.word)
            elif outcome.move is None:
                self.note = None
        elif isinstance(outcome, Refused):
            rule = self._rule_against(outcome.move)
            self.note = notes.refusal(rule, None if self.selection.move else self.note)

    def _go(self, travel: Callable[[], None]) -> None:
        self.selection, self.note = Selection(), None
        travel()

    def _restart(self) -> None:
        frames, index = self._opened
        self.line.frames = frames[:]
        self.line.go(index)

    def _see_as(self, seat: int | None) -> None:
        self.line.seat = seat
        self.line.go(self.line.index)

    def _next(self) -> None:
        if self.line.has_next:
            self.line.forward()
        elif move := self.line.next_move():
            self.line.play(move)

    def _all_pass(self) -> None:
        for _asked in range(1 + self._others_asked()):
            self.line.play(PASS)

    def _others_asked(self) -> int:
        """How many more players could really answer, if this one and each of them lets it go."""
        before, count = self.line.frame.game, 0
        game = before.copy()
        while reacting(game):
            game.push(PASS)
            if not same_question(before, game):
                break
            count += game.menu().moves != [PASS]
        return count

    # What is shown.

    def _button(self, key: str, label: str, travel: Callable[[], None], on: bool = True) -> Button:
        if on:
            self._actions[key] = partial(self._go, travel)
        return Button(key, label, "" if on else "off")

    def _travel(self) -> list[Button]:
        line = self.line
        earlier = line.previous(line.index) is not None
        first = line.start if (line.previous(line.index) or 0) >= line.start else 0
        frames, index = self._opened
        moved = line.index != index or line.frames[-1] is not frames[-1]
        return [
            self._button("first", _("To the start"), partial(line.go, first), earlier),
            self._button("back", _("Back"), line.back, earlier),
            self._button("forward", _("Forward"), line.forward, line.has_next),
            self._button(
                "last", _("To the end"), partial(line.go, len(line.frames)), line.has_next
            ),
            self._button("restart", _("Restart"), self._restart, moved),
        ]

    def _viewers(self, view: View) -> list[Button]:
        names: dict[int | None, str] = {None: _("Referee")}
        names |= {seat: player.name for seat, player in enumerate(view.players)}
        buttons = []
        for seat, name in names.items():
            if seat == view.seat or not self.locked:
                key = f"see {'referee' if seat is None else seat}"
                button = self._button(key, name, partial(self._see_as, seat))
                buttons.append(button._replace(style="current") if seat == view.seat else button)
        return buttons

    def _prompt(self, view: View, picker: Picker | None) -> Prompt:
        line, game = self.line, self.line.frame.game
        onward = partial(self._button, "next", _("Next"), self._next)
        if line.frame.stage:
            return Prompt(_("Setup"), _("Deal the game one stage at a time."), [onward()])
        if game.to_move is None:
            return Prompt(_("The game is over."), _("Go back to try another line."), [])
        name = view.players[game.to_move].name
        if picker:
            heading = _("{player} may react") if reacting(game) else _("{player} decides")
            turn = view.turn if picker.on_turn else None
            buttons = self._choices(picker)
            return Prompt(
                heading.format(player=name), hint(picker), buttons, notes.waiting(view), turn
            )
        heading = _("The others may react") if line.others_react else _("{player} decides")
        if line.has_next or game.to_move in line.bots or reacting(game) or opening(game):
            button = onward()
        else:
            words = _("See as {player}").format(player=name)
            button = self._button("follow", words, partial(self._see_as, game.to_move))
        return Prompt(heading.format(player=name), "", [button], notes.waiting(view))

    def _choices(self, picker: Picker) -> list[Button]:
        buttons = []
        for key, label, outcome, tip in choices(picker):
            self._actions[key] = partial(self._take, outcome)
            style = "barred" if isinstance(outcome, Refused) else "quiet" * (key == "cancel")
            buttons.append(Button(key, label, style, tip))
        if self.line.seat is None and not self.selection.move and self._others_asked():
            buttons.append(self._button("all pass", _("Everyone lets it go"), self._all_pass))
        return buttons

    def _focus(self, view: View, picker: Picker | None) -> Focus:
        frame, line = self.line.frame, self.line
        if frame.stage:
            return Focus(setup=True, lupa=line.index == line.start - 1)
        holder = view.to_move if view.seat is None else view.seat
        hand = None
        mesa_matters = view.opened or opening(frame.game)
        if holder is not None and (any(move.card for move in view.moves) or not mesa_matters):
            hand = picker.hand if picker else Hand(holder, view.players[holder].hand or ())
        return Focus(None if line.others_react else view.to_move, hand, self._latest_cards(view))

    def _latest_events(self) -> list[Event]:
        step = next(self.line.steps())
        return [event.for_seat(self.line.seat) for frame in step for event in frame.events]

    def _latest_cards(self, view: View) -> list[Face]:
        """The cards that everyone saw in the last step, unless they still lie on the table."""
        lying = {*view.opened, *(bomb.face for bomb in view.bombs)}
        for event in reversed(self._latest_events()):
            if event.kind == "capture_tried":
                return [Face(card, 0) for card in event.cards]
            if event.kind in ("played", "opened", "inverted", "bomb_fired") and event.face:
                return [] if event.face in lying else [event.face]
        return []

    def _changes(self, view: View) -> dict[Spot, str]:
        earlier = self.line.previous(self.line.index)
        if earlier is None:
            return {}
        return dict.fromkeys(changes(self.line.frames[earlier].view(view.seat), view), CHANGED)

    def _told(self, step: list[Frame]) -> list[notes.Line]:
        """The sentences of one step. A pass is told only where the viewer made it."""
        seat = self.line.seat
        events = (event.for_seat(seat) for frame in step for event in frame.events)
        lines = [notes.told(event, step[0].game.state.rulings) for event in events]
        entry = step[0].game.latest
        if entry.move == PASS and entry.seat is not None and seat in (None, entry.seat):
            player = step[0].game.players[entry.seat]
            lines.insert(0, notes.Line(_("{player} lets it go.").format(player=player)))
        return lines

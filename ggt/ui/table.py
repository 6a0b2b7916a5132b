"""The table's screen: what it shows, and what each click means."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import cache, partial
from typing import Any

from htpy import Element, Node, b, div, p, span

from ggt.errors import InputError
from ggt.formats.fields import Fields
from ggt.formats.save_files import Bookmark
from ggt.game.game import Game, Policy, check_game
from ggt.game.lines import Position
from ggt.game.saving import remembered_game, saved_text
from ggt.game.script import move_spelled
from ggt.game.view import Bot, View
from ggt.rules.cards import Card
from ggt.rules.moves import PASS, Move
from ggt.rules.state import Event
from ggt.rules.terms import EventKind, Verb
from ggt.shown import load
from ggt.text.catalogue import _
from ggt.text.names import seat_of, short
from ggt.text.narration import waiting_text
from ggt.text.rulebook import Rule
from ggt.text.spelling import spelled_side
from ggt.ui import notes, picking
from ggt.ui.autosave import Autosave, caption_of
from ggt.ui.board import Board, Focus, LiveBoard
from ggt.ui.click_targets import CHANGED, OFFERED, PICKED, PILE, Spot, Thing, changes
from ggt.ui.controls import Action, Confirmation, Controls, Offer, row
from ggt.ui.dock import (
    Extras,
    Pace,
    Underneath,
    bar,
    caption,
    framed,
    icon_button,
    prompt,
    sheet,
    still_table,
)
from ggt.ui.narrator import Narrator, whole_story
from ggt.ui.notes import Note
from ggt.ui.picking import CLAIM, Meaning, MoveButton, Picker, Refused, Selection
from ggt.ui.refereeing import Refereeing
from ggt.ui.screen import Screen, hosted
from ggt.ui.timeline import At, Timeline, others_asked, reacting
from ggt.ui.trees import comments_on
from ggt.ui.variations import Variations


class Table(Screen):
    """A game on the table, seen from a seat or by the referee. `bots` play some seats.

    With a `pace` they play by themselves, and otherwise a step for each Next.
    Its owner may add `Extras`, answer a move with `go_on`, explain with `show_refusal`, and keep
    what is `stored` in a record, to `reopen` the table where the reader left it.
    """

    public = ("game", "show", "on_change")

    def __init__(
        self,
        game: Game,
        seat: int | None = None,
        at: At = None,
        bots: Mapping[int, Policy] | None = None,
        *,
        pace: Pace | None = None,
        branches: bool = True,
    ) -> None:
        """Unless it `branches`, as for a puzzle, no line is kept and Restart does not ask."""
        super().__init__()
        self._pace, self._branches = pace, branches
        self.variations = Variations(self._doing, self._going(self._visit))
        #: Whether the lines are in a sheet over it, and how often one of them was picked.
        self._listing, self._visits = False, 0
        self._home, self._bots = seat, bots or {}
        self._refereeing: Refereeing | None = None
        self._callbacks: list[Callable[[Game], object]] = []
        self._confirmation = Confirmation()
        #: What the sheet explains, and what the card that is picked up does.
        self._note: Note | None = None
        self._about_picked: Note | None = None
        self._underneath = Underneath()
        self._narrator = Narrator()
        self.show(game, at)

    @property
    def game(self) -> Game:
        """A copy of the game at the position that is shown."""
        return self.line.with_lines(self.line.frame.game)

    @property
    def view(self) -> View:
        """The position that is shown, as the viewer knows it."""
        line = self.line
        view = line.frame.view(line.seat)
        in_a_bots_place = line.acts and not view.moves
        return replace(view, moves=tuple(line.frame.game.moves())) if in_a_bots_place else view

    def show(self, game: Game, at: At = None) -> None:
        """Put another game on the table. This does not call the `on_change` callbacks."""
        check_game(game)
        for seat in (self._home, *self._bots):
            if seat is not None:
                seat_of(seat, game.players)
        line = Timeline(game, self._home, self._bots)
        line.open_at(at)
        self._opening, self._opening_index = line.with_lines(line.end), line.index
        self._show_line(line)

    def go_on(self, game: Game) -> None:
        """Show other moves from the same start. Unlike `show`, this leaves Restart where it was."""
        self._show_line(Timeline(game, self.line.seat, self._bots))

    def show_refusal(self, rule: Rule) -> None:
        """Say that a rule is in the way, as after a refused click, until the next click."""
        self._note = notes.refusal_note(rule)

    def stored(self, with_start: bool = False) -> str:
        """Its game and the place that is shown, as the text of a save."""
        return saved_text(self.line.with_lines(self.line.end), self.line.index, with_start)

    def reopen(self, bookmark: Bookmark | None) -> bool:
        """Play stored moves from this table's start, calling no callback. Say whether they fit."""
        if bookmark is None:
            return False
        game = self.line.after(0).copy()
        for text in bookmark.moves:
            if (move := move_spelled(game, text)) is None:
                return False
            game.push(move)
        game.scripts = bookmark.scripts
        self.go_on(game)
        self.line.go(bookmark.at)
        return True

    def on_change(self, callback: Callable[[Game], object]) -> None:
        """Have a function called with the game whenever the reader changes the position."""
        self._callbacks.append(callback)

    def body(self, ui: Controls, extras: Extras | None = None) -> Node:
        """The felt, the dock and the bar, and whatever is open over or under them."""
        view, added = self.view, extras or Extras()
        deciding = self.line.acts and not (added.frozen or self._automatic)
        picker = Picker(view, self._selection) if deciding else None
        way = picking.towards(picker, added.asked) if picker and added.asked else None
        offering = bool(added.choices) and not self._selection.move
        marks = self._changes(view)
        if picker and not offering:
            lit = picker.lit() if way is None else [way] if isinstance(way, Spot) else []
            marks |= dict.fromkeys(lit, OFFERED) | dict.fromkeys(picker.picked(), PICKED)
        click = Offer(self._doing(self._look if added.frozen else self._click), self._position)
        board = LiveBoard(view, self._focus(view, picker), marks, ui, click)
        felt, telling = board.html(), self._narrator.tell(self.line, view, bool(self._pace))
        asking: Node
        if offering:
            asking = div(".prompt")[div(".row")[added.choices]]
        else:
            asking = self._decision(ui, picker, way) if picker else self._onlooking(ui, view)
        over = (
            added.sheet
            or self._sheet(ui, board)
            or self._lines_sheet(ui)
            or (
                self._refereeing
                and self._refereeing.body(ui, self.line.frame.game, view, self._doing)
            )
            or (self._menu(ui, picker, way) if picker else None)
        )
        returns = self._underneath.closed + self._visits
        whole = framed(
            felt,
            (added.caption or self._remark() or div, self._news(ui), asking),
            self._bar(ui, view, extras, bool(picker)),
            telling,
            over,
            tabindex=-1,
            data_pace=str(self._pace.factor) if self._pace else None,
            data_sight=f"table {returns}" if returns else None,
        )
        return whole, self._underneath.body(ui)

    def still(self, words: str = "", dock: Node = None) -> Node:
        """The position with its news, or with an owner's `dock` and the `words` that it says."""
        view = self.view
        if dock is None:
            narrator, waiting = Narrator(), [waiting_text(step) for step in view.waiting[:1]]
            narrator.tell(self.line, view)
            news = narrator.news(self.line, lambda _number, _event, style: div(class_=style))
            dock = news, [div(".prompt")[text] for text in waiting]
            words = " ".join([narrator.heard(self.line), *waiting])
        return still_table(Board(view, self._focus(view, None), self._changes(view)), dock, words)

    def _show_line(self, line: Timeline) -> None:
        self.line, self._selection, self._note = line, Selection(), None
        line.branches, self._refereeing = self._branches, None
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

    @property
    def _due(self) -> bool:
        """Whether the line ends here, at a move that is not the viewer's to choose."""
        return not self.line.has_next and self.line.plays_on

    @property
    def _automatic(self) -> bool:
        """Whether the page is to press Next by itself."""
        return self._pace is not None and not self._pace.paused and self._due

    def _standing(self) -> object:
        return self.line.frame.position, self.line.frames[-1].position, self.line.revision

    def _doing(self, action: Action, *arguments: object) -> Action:
        """An action after which the callbacks hear of any new position."""

        def act(*values: object) -> None:
            before, self._note = self._standing(), None
            self._confirmation.drop()
            action(*arguments, *values)
            if self._locked:
                self.line.seat = self._home
            if self._standing() != before:
                for callback in self._callbacks:
                    callback(self.game)

        return act

    def _going(self, travel: Action, *arguments: object) -> Action:
        """Like `_doing`, for an action that leaves the position and so drops the selection."""
        return self._doing(self._go, travel, *arguments)

    def _go(self, travel: Action, *arguments: object) -> None:
        self._selection, self._note, self._about_picked = Selection(), None, None
        self._listing, self.line.forked, self._refereeing = False, False, None
        travel(*arguments)

    def _look(self, thing: Thing) -> None:
        self._note = notes.explain(thing, self.view)

    def _click(self, thing: Thing) -> None:
        """Act on the thing that was clicked, or explain it, or say why the viewer cannot use it."""
        view, spot = self.view, thing.spot
        self._look(thing)
        if self.line.acts:
            meaning = Picker(view, self._selection).click(spot)
            if isinstance(meaning, Selection) and (spot.kind == "hand" or not self._selection.move):
                self._about_picked = self._note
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
            self._selection, self._note = meaning, None
            if not (meaning.cards or (meaning.move and meaning.move.word)):
                self._about_picked = None
        elif isinstance(meaning, Refused):
            self._refuse(meaning.move)

    def _refuse(self, move: Move) -> None:
        rule = self.line.frame.game.rule_against(move, self.line.seat)
        self._note = notes.refusal_note(rule, None if self._selection.move else self._note)

    def _ask_to_restart(self) -> None:
        line, opening = self.line, self._opening
        if self._branches and (line.scripts != opening.scripts or not line.end.leads_to(opening)):
            ways = {_("Restart, and lose them"): self._going(self._restart)}
            question = _("Restarting drops the moves that were played here.")
            self._confirmation.ask(question, ways, _("Keep playing"))
        else:
            self._restart()

    def _restart(self) -> None:
        line = Timeline(self._opening, self.line.seat, self._bots)
        line.go(self._opening_index)
        self._show_line(line)

    def _visit(self, position: Position) -> None:
        self.line.show(position)
        self._visits += 1

    def _see_as(self, seat: int | None) -> None:
        self.line.seat = seat
        self.line.go(self.line.index)

    def _all_pass(self, players: int) -> None:
        for _player in range(players):
            self.line.play(PASS)

    # What is shown.

    def _bar(self, ui: Controls, view: View, extras: Extras | None, deciding: bool) -> Node:
        """Back and Next, the owner's tools or those of the bots, the story, and a menu."""
        pace, added = self._pace, extras or Extras()
        tell = partial(self._underneath.open, _("The whole story"), lambda: whole_story(self.line))
        told = icon_button(ui, "story", _("The whole story"), tell)
        if added.frozen:
            return bar((added.tools, told), None)
        first, back, forward, last, restart = self._travel(ui, added, deciding)
        toggle = self._doing(setattr, self, "_listing", not self._listing)
        lines = self._branches and icon_button(ui, "lines", _("Lines and comments"), toggle)
        in_bar = bool(self.line.scripts) and not (extras or pace)
        speed = pace.speed_button(ui) if pace else None
        hands = deciding and self._may_referee and self._hands_button(ui)
        menu = hands, not in_bar and lines, restart, speed, self._viewers(ui, view), added.menu
        if pace and self._due:
            return bar(
                (back, forward, pace.pause_button(ui), last, told), (added.tools, first, menu)
            )
        if extras or pace:
            return bar((back, forward, div(".tools")[added.tools], told), (first, last, menu))
        if in_bar:
            return bar((back, forward, last, lines, told), (first, menu))
        return bar((first, back, forward, last, told), menu)

    @property
    def _may_referee(self) -> bool:
        """Whether the table can be changed between moves, as a box's own cards may ask."""
        game = self.line.frame.game
        return self._branches and game.resting and bool(game.box.by_hand)

    def _hands_button(self, ui: Controls, style: str = "") -> Node:
        def begin() -> None:
            close = partial(setattr, self, "_refereeing", None)
            self._refereeing = Refereeing(self._make_change, close)

        return ui.button(_("Change the table…"), self._doing(begin), style, key=Verb.REFEREE)

    def _make_change(self, move: Move) -> None:
        """Play a referee's change. What a look shows stays open until it is closed."""
        before = self.line.index
        self._go(self.line.play, move)
        for event in self.line.events(before, self.line.index):
            if event.kind in (EventKind.SHOWN, EventKind.PEEKED):
                self._explain(event)

    def _travel(self, ui: Controls, added: Extras, deciding: bool) -> Iterator[Node]:
        """The buttons that move along the line. Next is bright if nothing else is asked for."""
        line, earlier = self.line, self.line.previous(self.line.index)
        start = partial(line.go, line.start if (earlier or 0) >= line.start else 0)
        goes_on = bool(added.onward) or line.has_next or self._due
        opening = self._opening_index, self._opening, self._opening.scripts
        moved = (line.index, line.end, line.scripts) != opening
        ways: dict[str, tuple[str, bool, Action]] = {
            "first": (_("To the start"), earlier is not None, start),
            "back": (_("Back"), earlier is not None, line.back),
            "forward": (_("Next"), goes_on, added.onward or line.onward),
            "last": (_("To the end"), line.has_next, partial(line.go, len(line.frames))),
            "restart": (_("Restart"), moved, self._ask_to_restart),
        }
        if self._pace:
            ways["last"] = _("Skip to my next decision"), goes_on, line.skip
        asked = added.choices or (deciding and (added.asked or not self._due))
        for key, (label, possible, way) in ways.items():
            action, automatic = (
                self._going(way) if possible else None,
                key == "forward" and self._automatic,
            )
            style = "move" if key == "forward" and possible and not (asked or automatic) else ""
            yield icon_button(ui, key, label, action, style, occasion=line, data_auto=automatic)

    def _viewers(self, ui: Controls, view: View) -> Node:
        names: dict[int | None, str] = {None: _("Referee")}
        names |= {seat: player.name for seat, player in enumerate(view.players)}
        if self._locked:
            names = {view.seat: names[view.seat]}
        return ui.select(_("See as"), names, view.seat, self._going(self._see_as))

    def _onlooking(self, ui: Controls, view: View) -> Node:
        """The prompt where the viewer has nothing to decide."""
        line, game = self.line, self.line.frame.game
        if line.frame.stage:
            return prompt(_("Setup"), hint=_("Tap Next to deal the game, one stage at a time."))
        if game.to_move is None:
            return prompt(_("The game is over."), hint=_("Go back to try another line."))
        name, follow = view.players[game.to_move].name, None
        heading = _("The others may react") if line.others_react else _("{player} decides")
        if not (line.has_next or line.plays_on):
            see_as = self._going(self._see_as, game.to_move)
            follow = ui.button(_("See as {player}").format(player=name), see_as, "move")
        return prompt(heading.format(player=name), follow, "", view)

    def _decision(self, ui: Controls, picker: Picker, way: object) -> Node:
        """The prompt where the viewer decides."""
        view, game = picker.view, self.line.frame.game
        offered = [button for button in picking.buttons(picker) if not button.art]
        made = [self._move_button(ui, picker, button, way) for button in offered]
        if view.seat is None and not self._selection.move and (others := others_asked(game)):
            action, label = self._going(self._all_pass, 1 + others), _("Everyone lets it go")
            made.insert(0, ui.button(label, action, key="all pass", occasion=self._position))
        side = spelled_side(picker.step.name or "") if picker.by_hand else None
        if side:
            heading = _("By hand, for {player}")
            made.insert(1, not self._selection.move and self._hands_button(ui, "move"))
        elif view.seat is not None:
            heading = _("You may react") if reacting(game) else _("You decide")
        else:
            heading = _("{player} may react") if reacting(game) else _("{player} decides")
        heading = heading.format(player=view.players[picker.seat].name)
        turn = view.turn if picker.on_turn else None
        hint = _("Tap what is lit.") if way else picking.instruction(picker)
        return prompt(heading, made, hint, view, turn, side)

    def _menu(self, ui: Controls, picker: Picker, way: object) -> Node:
        """A sheet of the teens to claim, grouped by what they do, or of the effects to apply."""
        claiming = self._selection.move == CLAIM
        groups: dict[str, list[Node]] = {}
        for button in picking.buttons(picker):
            if button.art:
                made = self._move_button(ui, picker, button, way)
                groups.setdefault(button.tip if claiming else "", []).append(made)
        options = [
            div(".option")[div(".row")[made], tip and p[tip]] for tip, made in groups.items()
        ]
        heading = _("Who do you say you are?") if claiming else _("Which effect?")
        cancel = self._doing(self._follow, Selection())
        return bool(options) and sheet(ui, heading, options, cancel, "wide")

    def _move_button(self, ui: Controls, picker: Picker, button: MoveButton, way: object) -> Node:
        style = picking.button_style(picker, button)
        return ui.button(
            button.label,
            self._doing(self._follow, button.meaning),
            "move" if way == button.key else "" if way or button.art else style,
            key=button.key,
            occasion=self._position,
            art=button.art,
            title=button.tip or None,
            aria_keyshortcuts="Escape" if button.key == "cancel" else None,
        )

    def _sheet(self, ui: Controls, board: Board) -> Node:
        """A question that must be answered, or else what was tapped to be explained."""
        if asked := self._confirmation.body(ui):
            return div(".sheet")[asked]
        if not (shown := self._note):
            return None
        view, pages = board.view, []
        for topic in shown.topics:
            label = _("Look up {name}").format(name=topic.name)
            page = cache(partial(load("ggt.lab.pages:topic_html"), topic, view.rulings, view.box))
            look_up = partial(self._underneath.open, label, page)
            pages.append(
                ui.button(topic.name, look_up, "lookup", art=topic.emblems[0], aria_label=label)
            )
        lines = map(notes.line_html, shown.lines)
        content = shown.spot and board.close_up(shown.spot), list(lines), row(pages)
        style = "explanation refusal" if shown.refusal else "explanation"
        return sheet(ui, shown.title, content, partial(setattr, self, "_note", None), style)

    def _lines_sheet(self, ui: Controls) -> Node:
        if not self._listing:
            return None
        close = partial(setattr, self, "_listing", False)
        return sheet(
            ui, _("Lines and comments"), self.variations.body(ui, self.line), close, "wide"
        )

    def _remark(self) -> Node:
        """The comments on the move that is shown or, once, that a new line has not lost the old."""
        line = self.line
        if said := comments_on(line.commented, line.seat):
            return caption(" ".join(said))
        return line.forked and caption(
            _("This is a new line. The other is kept, under “Lines and comments”.")
        )

    def _focus(self, view: View, picker: Picker | None) -> Focus:
        line = self.line
        if line.frame.stage:
            return Focus(setup=True, lupa=line.index == line.start - 1)
        hand = picker.hand if picker and view.seat in (None, view.to_move) else None
        return Focus(None if line.others_react else view.to_move, hand)

    def _changes(self, view: View) -> dict[Spot, str]:
        earlier = self.line.previous(self.line.index)
        if earlier is None:
            return {}
        return dict.fromkeys(changes(self.line.frames[earlier].view(view.seat), view), CHANGED)

    def _news(self, ui: Controls) -> Node:
        """What the picked card does, or else what has happened since the viewer's last choice."""
        if self._selection.move and (about := self._about_picked):
            first, more = about.lines[0], self._doing(setattr, self, "_note", about)
            words = first.heading and b[first.heading, ". "], first.text
            return div(".news")[ui.pressable("about", more, class_="said about")[span[words]]]

        def holder(number: int, event: Event, style: tuple[str, ...]) -> Element:
            explain = self._doing(self._explain, event)
            return ui.pressable(
                f"news {number}", explain, self._position, class_=style, tabindex=-1
            )

        return self._narrator.news(self.line, holder, bool(self._pace))

    def _explain(self, event: Event) -> None:
        self._note = notes.event_note(event, self.line.end.rule(event.rule))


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
            self.table.body(ui),
            self._autosave.problem(),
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
        game: The game. Its history is the line that Back and Next step along.
        seat: The player, by name or number, whose eyes are used. Left out, the referee's.
        at: Where to open: after that many steps, at the "setup" or, left out, at the end.
        bots: For each seat that plays itself, a function from its view to its move. The
            table then stays with `seat` until the game is over.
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
    shown = Table(game, viewer, at, players, pace=Pace() if players else None)
    return hosted(shown if remember is None else KeptTable(shown, game, at, remember))


def policy_of(bot: Callable[[View], Move]) -> Policy:
    """Let a bot play a seat, on nothing but that seat's view."""
    return lambda game: game.resolve(bot(game.view(game.to_move)))

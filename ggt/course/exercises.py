"""Exercises, which are scenarios with a question, and what is remembered of each.

The engine marks them. See docs/exercises.md.
"""

from collections.abc import Mapping, Sequence
from functools import cache
from hashlib import sha256
from os import PathLike
from typing import Any, NamedTuple

from ggt.course.explanations import Account, Decided, Playback, account
from ggt.course.lessons import EXAM, LessonPart, lesson_of, read_part
from ggt.data import DATA
from ggt.errors import InputError
from ggt.formats.fields import Fields
from ggt.formats.keys import POSITION_KEYS
from ggt.formats.positions import scenario_of
from ggt.formats.save_files import Bookmark, bookmark_in
from ggt.formats.scenario_files import Scenario, load_scenarios, parse_scenarios, read_scenario
from ggt.formats.store import Record, record_names
from ggt.game import idle
from ggt.game.expectations import Check
from ggt.game.game import Game
from ggt.game.lines import script_of
from ggt.game.scenarios import compare_expected, start_scenario
from ggt.game.script import WAIT
from ggt.rules.mesa import OPEN
from ggt.rules.moves import Move
from ggt.text.catalogue import _
from ggt.text.names import lookup, seat_of, short
from ggt.text.narration import Log, waiting_text
from ggt.text.notation import read_move

MOST_CHOICES = 8
#: An attempt that has gone on for this many rounds is over, whatever its `until` says.
MOST_ROUNDS = 10

_SHARED_KEYS = ("hint", "lesson", "player")
_PREDICTION_KEYS = ("choices", "then")
_PUZZLE_KEYS = ("goal", "until", "opponents", "solution", "tempting")
_WALKTHROUGH_KEYS = ("steps",)
EXERCISE_KEYS = (*_SHARED_KEYS, *_PREDICTION_KEYS, *_PUZZLE_KEYS, *_WALKTHROUGH_KEYS)
_TABLE_KEYS = (*POSITION_KEYS, "deal", "moves", "then")
#: The store's folders for the records of our exercises, and of anyone else's.
_OURS, _OWN = "course", "exercises"

Source = str | PathLike[str] | Mapping[str, Any] | Game | None


class Choice(NamedTuple):
    """One answer to a prediction, and whether the engine bears it out."""

    #: What it is remembered by, which rewording and reordering leave alone.
    id: str
    title: str
    explanation: str
    right: bool
    checks: list[Check]


class CoachedStep(NamedTuple):
    """A line of coaching, and the game once its moves have been played."""

    note: str
    #: Whether the reader makes the first of those moves.
    mine: bool
    after: Game


def _meets(game: Game, expected: Fields) -> bool:
    """Whether a game meets a whole table of expectations."""
    return all(check.met for check in compare_expected(game, expected))


def no_choice(game: Game) -> bool:
    """Whether the one legal move can be played for the reader. A turn is always theirs to end."""
    return len(game.moves()) == 1 and (game.moves()[0] == OPEN or not game.resting)


class Exercise:
    """What the three kinds share. Reading one proves that it can be answered."""

    #: The keys of this kind alone. Having the first makes an exercise of this kind.
    keys: tuple[str, ...] = ()

    def __init__(self, written: Scenario, shipped: bool = False) -> None:
        self.written, self.shipped = written, shipped
        fields = self.fields = written.fields
        for key in fields.values:
            if key in (*EXERCISE_KEYS, "expect") and key not in (*_SHARED_KEYS, *self.keys):
                message = _("This key does not go with {kind}.")
                raise fields.error(key, message.format(kind=self.keys[0]))
        self.title, self.question = self.text(fields, "title"), self.text(fields, "question")
        self.hint, self.answer = self.text(fields, "hint"), self.text(fields, "answer")
        self.rules = written.rules
        self.section = self._section()
        #: The game when the question is asked. Copy it before playing on.
        self.game = self._position()
        #: The seat whose view the reader has, or None for a referee's.
        self.seat: int | None = None
        if "player" in fields:
            with fields.at("player"):
                self.seat = seat_of(fields.text("player"), self.game.players)

    def text(self, fields: Fields, key: str) -> str:
        """One of the exercise's texts. Only ours are translated."""
        text = fields.text(key)
        return _(text) if self.shipped and text else text

    def events(self, game: Game) -> Log:
        """What has happened in a game since the question was asked, as the reader saw it."""
        return game.log_of(game.log[len(self.game.log) :]).for_seat(self.seat)

    def _section(self) -> LessonPart | None:
        if "lesson" not in self.fields:
            return None
        lesson = self.fields.table("lesson", ("number", "notebook", "title"))
        return read_part(lesson, self.text(lesson, "title"))

    def _position(self) -> Game:
        game = start_scenario(self.written)
        if not self.written.moves:
            return game
        with self.fields.at("moves"):
            game.script(*self.written.moves)
        return Game(game.state)  # the exercise's history begins here

    def _expectations(self, fields: Fields, key: str) -> Fields:
        table = fields.table(key)
        if not compare_expected(self.game, table):
            raise fields.error(key, _("This needs at least one expectation."))
        return table


class Prediction(Exercise):
    """Pick the one right choice: the one whose expectations are met, or that is marked `right`."""

    keys = _PREDICTION_KEYS

    def __init__(self, written: Scenario, shipped: bool = False) -> None:
        super().__init__(written, shipped)
        #: The game once it has been played out.
        self.outcome = self.game.copy()
        if lines := self.fields.texts("then"):
            with self.fields.at("then"):
                self.outcome.script(*lines)
        keys = ("title", "explanation", "expect", "right", "id")
        tables = self.fields.tables("choices", keys, "title", MOST_CHOICES)
        #: Whether it is plain multiple choice, which its author marks and not the engine.
        self.plain = any("right" in table for table in tables)
        #: Whether there is a table to look at.
        self.on_table = not self.plain or any(key in self.fields for key in _TABLE_KEYS)
        self.choices = [self._choice(table) for table in tables]
        if sum(choice.right for choice in self.choices) != 1:
            raise self.fields.error("choices", self._complaint())

    def account(self, checks: Sequence[Check]) -> Account:
        """Explain how the outcome meets some checks, or fails them."""
        return account(Playback(self.outcome, self.events(self.outcome)), checks)

    def _choice(self, fields: Fields) -> Choice:
        if not fields.text("title"):
            raise fields.error("title", _("A choice needs a title."))
        if self.plain == ("expect" in fields):
            message = _("Give every choice an expect table, or mark one with right = true.")
            raise fields.error("expect", message)
        if self.plain:
            checks, right = [], fields.flag("right")
        else:
            checks = compare_expected(self.outcome, self._expectations(fields, "expect"))
            right = all(check.met for check in checks)
        meaning = "; ".join(sorted(f"{check.what} = {check.expected}" for check in checks))
        name = fields.text("id") or meaning or fields.text("title")
        title, explanation = self.text(fields, "title"), self.text(fields, "explanation")
        return Choice(name, title, explanation, right, checks)

    def _complaint(self) -> str:
        """Tell an author what did happen, when no choice is right or several are."""
        right = [choice for choice in self.choices if choice.right]
        if self.plain:
            return _("Exactly one choice must be right, not {count}.").format(count=len(right))
        message = _("Exactly one choice must come true, and the engine finds {count}.")
        told = (
            f"- {short(choice.title)}. {self.account(choice.checks)}"
            for choice in right or self.choices
        )
        return "\n".join([message.format(count=len(right)), *told])


class Puzzle(Exercise):
    """Find the move. Any line that reaches the goal counts."""

    keys = _PUZZLE_KEYS

    def __init__(self, written: Scenario, shipped: bool = False) -> None:
        super().__init__(written, shipped)
        fields = self.fields
        if self.seat is None:
            self.seat = self.game.to_move
        self.goal = self._expectations(fields, "goal")
        self.until = self._expectations(fields, "until") if "until" in fields else None
        self.opponents = fields.texts("opponents")
        with fields.at("opponents"):
            for line in self.opponents:  # a misspelt line would never be legal, in silence
                read_move(line, self.game.state, self.game.menu())

        with fields.at("solution"):
            self.solution = self.attempt(fields.texts("solution"))
        if not self.solved(self.solution) or not fields.texts("solution"):
            complaint = _("These moves do not reach the goal.")
            raise fields.error("solution", f"{complaint} {self._where_it_led(self.solution)}")
        #: The first move of each tempting line, with what is wrong with it.
        self.mistakes = [
            self._mistake(table) for table in fields.tables("tempting", ("moves", "explanation"))
        ]

    def _mistake(self, fields: Fields) -> tuple[Move, str]:
        with fields.at("moves"):
            game = self.attempt(fields.texts("moves"))
        if self.solved(game) or not self.finished(game):
            complaint = _("A tempting line is played to its end, and fails.")
            raise fields.error("moves", f"{complaint} {self._where_it_led(game)}")
        return self.decisions(game)[0].move, self.text(fields, "explanation")

    def _where_it_led(self, game: Game) -> str:
        """Tell an author where a line of theirs has led."""
        story = Playback(game, game.log[len(self.game.log) :], self.decisions(game))
        told = account(story, compare_expected(game, self.goal))
        if not self.finished(game):
            message = _("The moves run out before the attempt is over. {decision}")
            unfinished = message.format(decision=waiting_text(game.view().waiting[0]))
            return f"{unfinished} {told}" if told.wanted else unfinished
        return str(told) if told.wanted else f"{_('This line reaches the goal.')} {told}"

    def attempt(self, lines: Sequence[Move | str] = ()) -> Game:
        """The game after these moves of the reader's, and the answers to them."""
        game = self.respond(self.game)
        for line in lines:
            game.play(line)
            game = self.respond(game)
        return game

    def respond(self, game: Game) -> Game:
        """The game played on until the reader has something to decide, or the attempt is over."""
        game = game.copy()
        game.play_until(self._reply, self.finished)
        return game

    def _reply(self, game: Game) -> Move | None:
        """The move of another seat, or the reader's if there is no choice."""
        if game.to_move != self.seat:
            return idle.obliging(game, self.opponents)
        return game.moves()[0] if no_choice(game) else None

    def finished(self, game: Game) -> bool:
        """Whether an attempt can be marked."""
        if game.over or game.round > self.game.round + MOST_ROUNDS:
            return True
        if not game.resting or not self.decisions(game):
            return False
        if self.until is not None:
            return _meets(game, self.until)
        turn = game.state.turn
        still_my_turn = turn and turn.seat == self.seat and game.round == self.game.round
        return not still_my_turn or _meets(game, self.goal)

    def solved(self, game: Game) -> bool:
        """Whether an attempt is over, and has reached the goal."""
        return self.finished(game) and _meets(game, self.goal)

    def explain(self, game: Game) -> str:
        """What went wrong in a failed attempt, if it fell for a tempting move."""
        mine = [decided.move for decided in self.decisions(game)]
        return next((why for move, why in self.mistakes if move in mine), "")

    def account(self, game: Game) -> Account:
        """Which parts of the goal an attempt failed, what happened instead, and by which rules."""
        mine, best = (
            Playback(played, self.events(played), self.decisions(played))
            for played in (game, self.solution)
        )
        return account(mine, compare_expected(game, self.goal), best)

    def decisions(self, game: Game) -> list[Decided]:
        """The reader's decisions, without the moves that were played for them."""
        replayed, mine = self.game.copy(), []
        for move in game.history()[len(self.game.history()) :]:
            if replayed.to_move == self.seat and not no_choice(replayed):
                mine.append(Decided(replayed.copy(), move))
            replayed.push(move)
        return mine


class Walkthrough(Exercise):
    """A game that is played along one line, with coaching at each step."""

    keys = _WALKTHROUGH_KEYS

    def __init__(self, written: Scenario, shipped: bool = False) -> None:
        super().__init__(written, shipped)
        if self.seat is None:
            self.seat = self.game.to_move
        self.steps: list[CoachedStep] = []
        game = self.game
        for fields in self.fields.tables("steps", ("note", "moves")):
            mine, played = game.to_move == self.seat, len(game.history())
            game = game.copy()
            with fields.at("moves"):
                game.script(*fields.texts("moves"), WAIT)
            if len(game.history()) == played:
                raise fields.error("moves", _("A step needs at least one move."))
            self.steps.append(CoachedStep(self.text(fields, "note"), mine, game))
        if not self.steps:
            raise self.fields.error("steps", _("A step needs at least one move."))
        #: Every move, from the first step to the last.
        self.line = game.history()

    def follows(self, game: Game) -> bool:
        """Whether a game has kept to the line."""
        return game.leads_to(self.steps[-1].after)

    def next_move(self, game: Game) -> Move:
        """The line's next move or, in a game that has left the line, an idle one."""
        ahead = self.line[len(game.history()) :] if self.follows(game) else []
        return ahead[0] if ahead else idle.obliging(game)

    def after(self, steps: int) -> Game:
        """The game once so many steps are done."""
        return self.steps[steps - 1].after if steps else self.game

    def steps_done(self, game: Game) -> int:
        """How many whole steps a game played before it stopped or left the line."""
        return sum(step.after.leads_to(game) for step in self.steps)


@cache
def shipped_exercises() -> dict[str, Scenario]:
    """The course's exercises, by id."""
    return {
        written.id: written
        for path in sorted((DATA / "lessons").glob("*.toml"))
        for written in parse_scenarios(path.read_text(encoding="utf-8"), path.name, EXERCISE_KEYS)
    }


def load_exercise(source: Source = None, /, **keys: Any) -> Exercise:
    """An exercise from an id of the course's, TOML text, a file, a dict or a game."""
    written = _scenario_in(source)
    ours = written is shipped_exercises().get(written.id)
    if keys:
        written = read_scenario(written.fields.values | keys, written.fields.place, EXERCISE_KEYS)
    for kind in (Prediction, Puzzle, Walkthrough):
        if kind.keys[0] in written.fields:
            return kind(written, ours)
    raise written.fields.error(None, _("An exercise needs choices, a goal or steps."))


def _scenario_in(source: Source) -> Scenario:
    if isinstance(source, Game):
        source = scenario_of(source.start) | {"moves": list(script_of(source))}
    if isinstance(source, str) and ("\n" in source or "=" in source):
        found = parse_scenarios(source, _("exercise"), EXERCISE_KEYS)
    elif isinstance(source, str) and not any(mark in source for mark in "./\\"):
        name = lookup(source, shipped_exercises(), _("The course has no exercise {name}."))
        found = [shipped_exercises()[name]]
    elif isinstance(source, str | PathLike):
        found = load_scenarios(source, EXERCISE_KEYS)
    else:
        found = [read_scenario({} if source is None else source, _("exercise"), EXERCISE_KEYS)]
    if len(found) != 1:
        message = _("{file}: holds {count} exercises, and only one can be shown at a time.")
        place = _("exercise") if isinstance(source, str) and "\n" in source else str(source)
        raise InputError(message.format(file=place, count=len(found)))
    return found[0]


class Standing(NamedTuple):
    """How far the reader has got with an exercise."""

    #: Whether the first answer was right, or None until there is one.
    first_try: bool | None = None
    #: Whether it was ever taken to its end.
    done: bool = False
    #: The id of the choice that is picked.
    choice: str = ""
    #: Whether the table shows our solution, and not an attempt.
    solution: bool = False
    #: Where the table was left.
    table: Bookmark | None = None


class Progress(Record):
    """The record of one exercise."""

    @property
    def standing(self) -> Standing:
        """The standing that is stored, whichever tab wrote it."""
        return self.read(_read_standing) or Standing()

    @property
    def begun(self) -> bool:
        """Whether there is anything to forget."""
        return self.standing != Standing() or bool(self.problem)


def progress_of(loaded: Exercise, in_exam: bool) -> Progress:
    """An exercise's record. One of ours is kept apart if changed, or moved in or out of an exam."""
    written = loaded.written
    if written is shipped_exercises().get(written.id) and in_exam == (lesson_of(written) == EXAM):
        return Progress(f"{_OURS}/{written.id}")
    has_own_id = written.id and written.id not in shipped_exercises()
    identity = written.id if has_own_id else written.fields.values
    return Progress(f"{_OWN}/{sha256(ascii((identity, in_exam)).encode()).hexdigest()[:20]}")


def lesson_progress(lesson: int) -> list[Progress]:
    """The records of a lesson's exercises."""
    names = (name for name, written in shipped_exercises().items() if lesson_of(written) == lesson)
    return [Progress(f"{_OURS}/{name}") for name in names]


def latest_exercise() -> Scenario | None:
    """The exercise of ours that the reader touched last."""
    names = (name.removeprefix(f"{_OURS}/") for name in record_names(_OURS))
    return next(filter(None, map(shipped_exercises().get, names)), None)


def other_progress() -> list[Progress]:
    """The records of the exercises that readers and teachers wrote."""
    return [Progress(name) for name in record_names(_OWN)]


def _read_standing(fields: Fields) -> Standing:
    return Standing(
        fields.flag("first_try") if "first_try" in fields else None,
        fields.flag("done"),
        fields.text("choice"),
        fields.flag("solution"),
        bookmark_in(fields, "table"),
    )

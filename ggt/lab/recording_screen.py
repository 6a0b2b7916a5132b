"""A teacher's exercise from the lab's table: the line that was played becomes its solution."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from htpy import Node, p

from ggt.course.exercises import load_exercise, no_choice
from ggt.course.explanations import fact
from ggt.errors import InputError
from ggt.formats.fields import Fields
from ggt.formats.positions import scenario_of, scenario_text
from ggt.game import idle
from ggt.game.game import Game
from ggt.game.scenarios import compare_expected
from ggt.lab.editor_screen import Editor, Tool
from ggt.text.catalogue import _
from ggt.ui.controls import Controls, copyable, note
from ggt.ui.settings import Settings

LONGEST_QUESTION = 300


class Recorder(Tool):
    """A question, a choice of goals, and the cell that they make."""

    def __init__(self, editor: Editor, settings: Settings) -> None:
        super().__init__(editor, settings)
        self._question = self._goal = ""

    def body(self, ui: Controls) -> Node:
        """What is still to do, or the cell to copy."""
        table = self.editor.table
        if not (table and (game := table.game).history() and (goals := dict(goals_of(game)))):
            text = _(
                "Arrange the position, tap Play on, and play the solution until it has had its "
                "effect. The reader will be whoever moves first."
            )
            return p[text]
        goal = self._goal if self._goal in goals else next(iter(goals))
        question = self._question or _("You are {player}. Bring this about: {goal}").format(
            player=game.players[game.beginning().to_move or 0], goal=goal
        )
        try:
            cell = copyable(_("Copy it as a cell"), cell_of(game, question, goals[goal]))
        except InputError as error:
            cell = note(str(error), "bad")
        choose, ask = (partial(setattr, self, name) for name in ("_goal", "_question"))
        return (
            ui.choice(_("The goal:"), {words: words for words in goals}, goal, choose, "sentences"),
            ui.field(_("Question"), question, ask, maxlength=LONGEST_QUESTION, size=60),
            cell,
        )


def goals_of(game: Game) -> Iterator[tuple[str, dict[str, Any]]]:
    """What a line brought about that doing nothing would not have, in words and as a goal."""
    s, idled, reader = game.state, game.beginning(), game.beginning().to_move or 0
    others = _moves_of(game)[1]

    def lazily(game: Game) -> Any:
        return idle.obliging(game, () if game.to_move == reader else others)

    def as_far(idled: Game) -> bool:
        moved = idled.history() and idled.resting
        return bool(moved and idled.round >= game.round and idled.to_move != reader)

    idled.play_until(lazily, lambda idled: idled.round > game.round or as_far(idled))
    living = [
        one.name for pair in s.characters for one in pair if one.alive and one.name in s.roster
    ]
    goals: list[dict[str, Any]] = [{"winner": game.winner or "none"}]
    goals += [{"alive": [name]} for name in living]
    for key in ("dead", "revealed", "paralysed", "bombs", "terror"):
        (check,) = compare_expected(game, Fields({key: []}, ""))
        goals.append({key: check.actual})
    goals.append({"hands": {game.players[reader]: [card.text for card in s.hands[reader]]}})
    for goal in goals:
        (check,) = compare_expected(idled, Fields(goal, ""))
        if not check.met:
            yield fact(game, check, check.expected), goal


def cell_of(game: Game, question: str, goal: dict[str, Any]) -> str:
    """The code of an exercise that a game's moves solve. One that would not load is refused."""
    solution, opponents = _moves_of(game)
    until = {"round": game.round} if game.round > game.start.round else {}
    keys = {"question": question, "goal": goal, "until": until}
    table = scenario_of(game.start) | keys | {"solution": solution, "opponents": opponents}
    text = scenario_text({key: value for key, value in table.items() if value})
    load_exercise(text)
    plain = '"""' not in text and "\\" not in text
    return f'ggt.exercise("""\n{text}""")' if plain else f"ggt.exercise({text!r})"


def _moves_of(game: Game) -> tuple[list[str], list[str]]:
    """The decisions of whoever moves first, and those of the others that are not idle."""
    replayed, mine, theirs = game.beginning(), [], []
    reader = replayed.to_move
    for move in game.history():
        if replayed.to_move == reader and not no_choice(replayed):
            mine.append(str(move))
        elif replayed.to_move != reader and move != idle.obliging(replayed):
            theirs.append(f"{game.players[replayed.to_move or 0]}: {move}")
        replayed.push(move)
    return mine, list(dict.fromkeys(theirs))

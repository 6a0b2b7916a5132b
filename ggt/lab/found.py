"""A search that can be paused, and what it finds: its verdict, its lines and their graph."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

from ggt.errors import InputError
from ggt.game.game import Game
from ggt.game.lines import Position
from ggt.lab.goals import Goal
from ggt.lab.playouts import Attempt
from ggt.lab.readings import Story, compare_story, story_of
from ggt.rules.box import READINGS
from ggt.rules.moves import PASS
from ggt.rules.position import essence
from ggt.rules.terms import EventKind, Verb
from ggt.shown import Shown, load
from ggt.text.catalogue import _, ngettext
from ggt.text.names import check_progress, is_whole, short
from ggt.text.narration import move_text
from ggt.text.rulebook import Rule, rulebook
from ggt.text.topics import topics

if TYPE_CHECKING:
    import networkx as nx

MOST_WORK = 10_000_000


class Search:
    """Work that is counted in moves tried, so that its answer repeats on any machine."""

    def __init__(self, goal: Goal, limit: int) -> None:
        if not is_whole(limit) or not 1 <= limit <= MOST_WORK:
            message = _("limit is a number of moves from 1 to {most}, not {value}.")
            raise InputError(message.format(most=MOST_WORK, value=short(limit)))
        self.goal, self.limit, self.tried = goal, int(limit), 0

    def work(self) -> Iterator[None]:
        """Search, with frequent pauses at which a page may draw itself, or stop."""
        raise NotImplementedError

    def result(self) -> "Found":
        """What the work so far comes to."""
        raise NotImplementedError

    def counted(self, attempt: Attempt) -> Attempt:
        """Count an attempt's moves as work."""
        self.tried += len(attempt.moves) + 1
        return attempt

    def finish(self, progress: Callable[[float], object] | None = None) -> "Found":
        """Do all the work."""
        check_progress(progress)
        for _pause in self.work():
            if progress:
                progress(min(self.tried / self.limit, 1))
        return self.result()


@dataclass(repr=False)
class Found(Shown):
    """The answer of `ggt.explore` or `ggt.discover`."""

    #: True; False once everything has been tried; None if the search gave up.
    possible: bool | None
    #: Games that are played up to the goal, the shortest first.
    lines: list[Game]
    #: Where a goal cannot be forced: games that end with a defence which holds.
    defences: list[Game]
    #: The lines or the defences, from each position that they start at.
    trees: list[Position]
    tried: int
    positions: int
    #: Every line of up to so many moves has been tried.
    depth: int = 0
    force: str | None = None
    #: Whether all is known but what a shuffle of the pile decides.
    shuffled: bool = False
    #: Whether no line is shorter than the first.
    shortest: bool = True
    made_up: bool = False

    def verdict(self) -> str:
        """The answer, in a sentence or two."""
        if self.made_up and self.lines:
            text = ngettext("Yes. Here is {n} way.", "Yes. Here are {n} ways.", len(self.lines))
            return text.format(n=len(self.lines))
        if self.made_up:
            return _("None was found, which does not prove that there is none.")
        if self.shuffled:
            return _("It depends on the shuffle of the pile, so the search cannot say.")
        if self.possible is None:
            text = _(
                "The search gave up, so it cannot say. It tried every line of up to {n} moves."
            )
            return text.format(n=self.depth)
        if self.force:
            sides = {"teens": _("the teens"), "monsters": _("the monster side")}
            yes = _("Yes: {side} can force it, whatever the others and chance do.")
            no = _("No: {side} cannot force it.")
            return (yes if self.possible else no).format(side=sides.get(self.force, self.force))
        if self.possible:
            return (
                _("Yes, it can happen.")
                if self.shortest
                else _("Yes, it can happen, and there may be a shorter way.")
            )
        return _("No, it cannot happen: everything has been tried.")

    def method(self) -> str:
        """What the answer rests on."""
        if self.made_up:
            text = _("Positions made up: {positions}. Moves tried: {tried}.")
        else:
            text = _(
                "Every card is taken as face up. Positions: {positions}. Moves tried: {tried}."
            )
        return text.format(positions=self.positions, tried=self.tried)

    def rests_on(self, line: Game) -> list[Rule]:
        """The rulings of ours that a line cites, or needs."""
        return rulings_behind(line)

    @cached_property
    def graph(self) -> "nx.DiGraph[int]":
        """The positions on the lines, with equal ones merged, and the moves between them."""
        graph: nx.DiGraph[int] = load("networkx:DiGraph")()
        numbers: dict[Any, int] = {}
        goals = {_moves(line) for line in self.lines}

        def add(position: Position, depth: int) -> int:
            position = _rested(position)
            game, s = position.game, position.game.state
            reached = not position.children and _moves(game) in goals
            key = essence(s), s.round, *s.pile, reached
            if key not in numbers:
                player = None if game.to_move is None else game.players[game.to_move]
                number = numbers[key] = len(numbers)
                graph.add_node(number, game=game.copy(), player=player, goal=reached, depth=depth)
            for child in position.children:
                assert child.move
                told = {
                    "move": str(child.move),
                    "label": move_text(child.move),
                    "chance": child.chance,
                }
                graph.add_edge(numbers[key], add(child, depth + 1), **told)
            return numbers[key]

        for tree in self.trees:
            add(tree, 0)
        return graph

    def __repr__(self) -> str:
        shown = self.lines or self.defences
        lines = [f"{number}. {_told(line, self)}" for number, line in enumerate(shown[:10], 1)]
        return "\n".join([self.verdict(), *lines, *["…"] * bool(shown[10:]), self.method()])


def _moves(game: Game) -> tuple[object, ...]:
    return tuple(game.history())


def _rested(position: Position) -> Position:
    """The position after the forced passes that follow it."""
    while len(position.children) == 1 and position.children[0].idle:
        position = position.children[0]
    return position


def _told(line: Game, found: Found) -> str:
    """The moves of a line that were not played before the search, without its passes."""
    skipped = 0 if found.made_up else len(found.trees[0].game.history())
    told, picks = [], list[str]()
    for entry in line.entries()[skipped + 1 :]:
        if entry.move and entry.move.verb == Verb.BLIND:
            picks.append(move_text(entry.move))
        elif entry.move and entry.move != PASS:
            told += [f"{line.players[entry.seat or 0]}: {move_text(entry.move)}", *picks]
            picks = []
    return "; ".join([*told, *picks]) or _("No move is needed.")


def rulings_behind(line: Game) -> list[Rule]:
    """Our rulings that a game cites or that detail its monster, and each switch that it needs."""
    names = {event.rule for event in line.log}
    for event in line.log:
        if event.kind == EventKind.TERROR and event.who == event.whom:
            names.add("terror.clock_edges")
    cast = {
        character.name for pair in line.state.characters for character in pair if character.revealed
    }
    for name in cast & line.box.monsters.keys() & topics().keys():
        names.update(topics()[name].rules)
    story = story_of(line)
    for switch, readings in READINGS.items():
        own = line.rulings[switch]
        if any(_parts(story, switch, own, other) for other in readings if other != own):
            names.add(f"ruling.{switch}")
    return [line.rule(rule.name) for rule in rulebook() if rule.ours and rule.name in names]


def _parts(story: Story, switch: str, one: str, other: str) -> bool:
    try:
        return compare_story(story, switch, one, other).first_difference is not None
    except InputError:  # its position is impossible under the other reading
        return True

"""The same moves under two readings of one ruling."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import zip_longest
from typing import NamedTuple

from ggt.data import DATA
from ggt.errors import InputError
from ggt.formats.positions import read_position
from ggt.formats.scenario_files import Scenario, load_scenarios
from ggt.game.game import Game, check_game
from ggt.game.lines import script_of
from ggt.game.script import WAIT, is_comment, is_wait
from ggt.rules.box import READINGS
from ggt.rules.moves import PASS, Move
from ggt.rules.position import faults
from ggt.rules.state import Event, State
from ggt.shown import Shown
from ggt.text.catalogue import _
from ggt.text.names import lookup, rulings_of
from ggt.text.narration import fault_text, line_text, move_text
from ggt.text.rulebook import IllegalMove, Rule


class Story(NamedTuple):
    """A position and the lines of a script to play from it."""

    start: State
    lines: tuple[str, ...]


class RefusedLine(NamedTuple):
    """A line that a reading does not allow. Its side of the story stops there."""

    line: str
    rule: str
    #: The reading in force, if the rule is a ruling that can be switched.
    reading: str | None

    def __str__(self) -> str:
        if self.rule == "move.unclear":
            return _("“{move}” needs a choice that these moves do not make.").format(move=self.line)
        rule = Rule(self.rule)
        why = rule.readings[self.reading].text if self.reading else rule.text
        return _("Not allowed: “{move}”. {rule}").format(move=self.line, rule=why)


class Playthrough(NamedTuple):
    """A story played under one reading: its events, and any refused line that ended it."""

    reading: str
    game: Game
    steps: tuple[Event | RefusedLine, ...]


@dataclass(frozen=True, repr=False)
class Comparison(Shown):
    """Two playthroughs of one story."""

    ruling: str
    sides: tuple[Playthrough, Playthrough]

    @property
    def first_difference(self) -> int | None:
        """How many steps the two have in common before they part, or None if they never do."""
        pairs = zip_longest(*(side.steps for side in self.sides))
        return next((index for index, (one, other) in enumerate(pairs) if one != other), None)

    def only_under(self, side: int) -> list[Move]:
        """The next moves that this side allows and the other does not."""
        mine, theirs = self.sides[side].game, self.sides[1 - side].game
        return [move for move in mine.moves() if move not in theirs.moves()]

    def verdict(self) -> str:
        """In one sentence, whether the ruling matters here."""
        if self.first_difference is not None:
            return _("The ruling changes what happens here.")
        if self.only_under(0) or self.only_under(1):
            return _("The moves so far go the same way, but what is allowed next differs.")
        return _("These moves go the same way under both readings.")

    def parting(self, side: int) -> list[str]:
        """What one side tells from the first difference on."""
        index = self.first_difference
        if index is None:
            allowed = _("Allowed next: {move}.")
            return [allowed.format(move=move_text(move)) for move in self.only_under(side)]
        return [*map(str, self.sides[side].steps[index:])] or [_("Nothing more happens.")]

    def __repr__(self) -> str:
        readings = Rule(f"ruling.{self.ruling}").readings
        partings = (
            (readings[side.reading].title, self.parting(n)) for n, side in enumerate(self.sides)
        )
        return "\n".join(
            [self.verdict(), *(f"{name}: {lines[0]}" for name, lines in partings if lines)]
        )


def compare(game: Game, *moves: str, **flipped: str) -> Comparison:
    """A game's moves under its own reading of one ruling, and under another.

    Args:
        game: The game, which is left as it is.
        *moves: More moves to try after its own. One reading may well refuse them.
        **flipped: The ruling and its other reading, as in ``vest_covers="player"``.
    """
    check_game(game)
    if len(flipped) != 1:
        message = _("Flip one ruling, as in {example}.")
        raise InputError(message.format(example='vest_covers="player"'))
    ruling = lookup(next(iter(flipped)), READINGS, _("There is no ruling {name}."))
    other = getattr(rulings_of(flipped), ruling)
    story = Story(game.start, (*story_of(game).lines, *moves))
    comparison = compare_story(story, ruling, game.rulings[ruling], other)
    ends = [step for side in comparison.sides for step in side.steps[-1:]]
    if [step.rule for step in ends] == ["move.unclear"] * 2:
        game.copy().script(*moves)  # a line that neither reading understands: raise its error
    return comparison


def compare_story(story: Story, ruling: str, one: str, other: str) -> Comparison:
    """Tell a story under two readings. The other rulings stay as the story has them."""
    return Comparison(ruling, (_tell(story, ruling, one), _tell(story, ruling, other)))


def _tell(story: Story, ruling: str, reading: str) -> Playthrough:
    game = Game(under(story.start, story.start.rulings.changed() | {ruling: reading}))
    refusals = []
    for line in story.lines:
        try:
            game.script(line, WAIT)
        except IllegalMove as refusal:
            rule, text = refusal.rule.name, line_text(line, game.state, game.menu())
            refusals.append(RefusedLine(text, rule, game.rulings.get(rule.removeprefix("ruling."))))
            break
    game.script()
    return Playthrough(reading, game, (*game.log, *refusals))


def story_of(game: Game) -> Story:
    """A game's first position, and its history as a script that declines a last reaction."""
    return Story(game.start, without_last_waits(script_of(game)))


def without_last_waits(lines: Sequence[str]) -> tuple[str, ...]:
    """The moves of a script, without those at its end that only stop at a reaction."""
    kept = [line for line in lines if not is_comment(line)]
    while kept and (is_wait(kept[-1]) or kept[-1].endswith(f": {PASS}")):
        kept.pop()
    return tuple(kept)


def under(position: State, readings: Mapping[str, str]) -> State:
    """A copy of a position under these readings, and ours for the rest, if they allow it."""
    s = position.replaced(rulings=rulings_of(readings))
    if found := faults(s):
        reasons = " ".join(fault_text(fault, s.box.numbers) for fault in found)
        raise InputError(_("This position is impossible. {reasons}").format(reasons=reasons))
    return s


def example(ruling: str, reading: str) -> Story:
    """A short story that this reading of a ruling tells differently from ours."""
    written = _examples().get(f"{ruling}.{reading}") or _examples()[ruling]
    return Story(read_position(written.fields), tuple(written.moves))


@cache
def _examples() -> dict[str, Scenario]:
    return {written.id: written for written in load_scenarios(DATA / "readings.toml")}

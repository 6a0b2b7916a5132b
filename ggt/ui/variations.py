"""A table's lines: choosing one, commenting, promoting, deleting, comparing and keeping it."""

from collections.abc import Callable, Container
from functools import partial

from htpy import Element, Node, b, div

from ggt.errors import InputError
from ggt.formats.positions import scenario_of, scenario_text
from ggt.formats.scenario_files import FORMAT
from ggt.game.expectations import NONE
from ggt.game.lines import Position, script_to
from ggt.text.catalogue import _
from ggt.ui.controls import Action, Confirmation, Controls, copyable, quiet, row
from ggt.ui.pictures import emblem
from ggt.ui.story import NOTABLE, weight
from ggt.ui.timeline import Timeline
from ggt.ui.trees import Run, TreePicture, UnderEnd, side_by_side

LONGEST_COMMENT = 300
#: A case expects the last so many of its line's notable events.
_MOST_EXPECTED = 12


class LiveTree(TreePicture):
    """A tree in which a run can be tapped. `lit` are the positions of the line that is shown."""

    def __init__(
        self,
        ui: Controls,
        go: Action,
        after: UnderEnd,
        seat: int | None = None,
        lit: Container[Position] = (),
    ) -> None:
        super().__init__(seat, after)
        self._ui, self._go, self._lit = ui, go, lit

    def holder(self, run: Run) -> Element:
        """A button that leads to the run's first move."""
        key, go = f"run {len(self._ui.offers)}", partial(self._go, run[0])
        return self._ui.pressable(
            key, go, run[0], class_="run", aria_pressed=str(run[0] in self._lit).lower()
        )

    def art(self, name: str) -> Node:
        """An emblem from the page's style sheet."""
        return emblem(name)


class Variations:
    """The controls of a timeline's tree. `doing` wraps each action, for the table to hear it."""

    def __init__(self, doing: Callable[..., Action], go: Action) -> None:
        self._doing, self._go = doing, go
        self._confirmation = Confirmation()
        self._beside: Position | None = None

    def body(self, ui: Controls, line: Timeline) -> Node:
        """The tree, and what can be done with the line that is shown."""
        ends, end = line.root.ends(), line.frames[-1].position
        names = {other: _("Line {n}").format(n=n) for n, other in enumerate(ends, 1)}

        def numbered(end: Position) -> Node:
            return bool(ends[1:]) and div(".quiet.ends")[names[end]]

        tree = LiveTree(ui, self._go, numbered, line.seat, set(end.path()))
        tree.told = 3
        said = line.commented.comments.get(line.seat, "")
        label, write = _("Your comment on this move"), self._doing(_comment, line)
        return div(".variations")[
            tree.html(line.root),
            not ends[1:] and quiet(_("Go back and play another move: both lines are kept.")),
            ui.question(label, said, write, _("Save"), maxlength=LONGEST_COMMENT),
            div[bool(ends[1:]) and self._among(ui, line, names, tree)],
            line.seat is None and _keeping(ui, end),
        ]

    def _among(
        self, ui: Controls, line: Timeline, names: dict[Position, str], tree: LiveTree
    ) -> Node:
        end = line.frames[-1].position
        others = {n: name for n, (other, name) in enumerate(names.items()) if other is not end}
        beside = self._beside if self._beside in names and self._beside is not end else None
        question = _("Delete {line}?").format(line=names[end])

        def delete() -> None:
            if line.frames[-1].position is end:
                line.delete()

        ask = partial(self._confirmation.ask, question, {_("Delete it"): self._doing(delete)})
        promote = None if end is next(iter(names)) else self._doing(line.promote)

        def choose(number: int | None) -> None:
            self._beside = None if number is None else [*names][number]

        chosen = beside and [*names].index(beside)
        return (
            row(
                b[names[end]],
                ui.button(_("Make it the main one"), promote, occasion=end),
                ui.button(_("Delete"), ask, key="delete line", occasion=end),
            ),
            self._confirmation.body(ui),
            row(ui.select(_("Set it beside:"), {None: "…", **others}, chosen, choose)),
            beside is not None and side_by_side(end, beside, [names[end], names[beside]], tree),
        )


def _comment(line: Timeline, words: str) -> None:
    if len(words) > LONGEST_COMMENT:
        raise InputError(_("A comment has at most {most} characters.").format(most=LONGEST_COMMENT))
    line.comment(words)


def _keeping(ui: Controls, end: Position) -> Node:
    """A line as a file for ``ggt check``, or as code. Both hold every secret of the game."""
    try:
        case = case_text(end)
    except InputError:  # it began in the middle of a reaction
        return None
    return (
        row(ui.download(_("Download this line as a case"), _("case.toml"), lambda: case)),
        copyable(_("Copy it as a notebook cell"), cell_text(case)),
    )


def case_text(end: Position) -> str:
    """A line as a scenario that expects what came of it."""
    game, script = end.game, script_to(end)
    since = game.log[len(end.path()[0].game.log) :]
    notable = [event.kind for event in since if weight(event) >= NOTABLE][-_MOST_EXPECTED:]
    dead = [one.name for pair in game.state.characters for one in pair if not one.alive]
    expect = {"happens": notable or None, "dead": dead, "winner": game.winner or NONE}
    about = {"format": FORMAT, "title": game.title or None}
    return scenario_text(about | scenario_of(game.start) | {"moves": script, "expect": expect})


def cell_text(case: str) -> str:
    """The code that puts a scenario on a table. Whatever its text holds stays text."""
    escaped = case.replace("\\", "\\\\").replace('"""', '\\"\\"\\"')
    return f'import ggt\n\ngame = ggt.scenario("""\n{escaped}""")\nggt.table(game, at=0)\n'

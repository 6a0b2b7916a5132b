"""A tree of lines as a picture, and two lines side by side. Both show only what a seat saw."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction

from htpy import Element, Node, b, div, em, span, table, tbody, td, th, thead, tr

from ggt.game.lines import Position
from ggt.game.view import View
from ggt.rules.box import BLANK_TEEN, Character
from ggt.rules.moves import PASS
from ggt.rules.state import LIT, Event
from ggt.rules.terms import EventKind
from ggt.text.card_text import character_name, face_name
from ggt.text.catalogue import _, ngettext, pgettext
from ggt.text.narration import cards_listed, listed
from ggt.ui.click_targets import hourglasses
from ggt.ui.prose import SOFT
from ggt.ui.story import MINOR, MOMENT, emblems_of, event_words, stored_emblem, weight

#: The moves from a fork, or from a comment, to the next.
Run = Sequence[Position]
#: Gives what is shown under the last move of a line.
UnderEnd = Callable[[Position], Node]

# A stored output keeps only inline styles.
_EDGE = "2px solid rgba(128,110,190,0.7)"
_BOX = "display:block;padding:3px 6px;border-radius:8px;background-color:rgba(128,110,190,0.14)"
_CHANCE = "padding:0 6px;margin-right:4px;border-radius:9px;background-color:#5b3fb5;color:#fff"
_CELL = (
    "padding:3px 6px;text-align:left;vertical-align:top;border-top:1px solid rgba(128,128,128,0.4)"
)


class TreePicture:
    """Draws a tree from top to bottom, so that it fits a phone. A live page overrides the hooks."""

    def __init__(self, seat: int | None = None, after: UnderEnd = lambda _end: None) -> None:
        self.seat, self.after = seat, after
        #: How many events of a run are told, besides its first.
        self.told = 18

    def holder(self, run: Run) -> Element:
        """The element that holds a run."""
        return span(style=_BOX)

    def art(self, name: str) -> Node:
        """A small emblem."""
        return stored_emblem(name, 20)

    def html(self, root: Position) -> Node:
        """All that follows a position."""
        drawn = self._comments(root), self._onward(root)
        return div(".ggt-tree", style="margin:6px 0;max-width:46em;line-height:1.35")[drawn]

    def _onward(self, position: Position) -> list[Node]:
        parts: list[Node] = []
        while len(position.children) == 1:
            box, position = self._run(position.children[0])
            parts.append(box)
        for child in position.children:
            box, end = self._run(child)
            trunk = "2px solid transparent" if child is position.children[-1] else _EDGE
            elbow = f"float:left;width:8px;height:16px;margin-left:-12px;border-left:{_EDGE}"
            parts.append(
                div(style=f"margin-left:6px;padding-left:10px;border-left:{trunk}")[
                    span(style=f"{elbow};border-bottom:{_EDGE}"), box, self._onward(end)
                ]
            )
        return parts if position.children else [*parts, self.after(position)]

    def _run(self, first: Position) -> tuple[Node, Position]:
        run = [first]
        while len(run[-1].children) == 1 and not self._comments(run[-1]):
            run.append(run[-1].children[0])
        box = self.holder(run)[self.words(run), self._comments(run[-1])]
        return div(style="padding-top:3px")[box], run[-1]

    def words(self, run: Run) -> Node:
        """How a run begins, what chance did in it, and what else matters most."""
        game, lines = run[0].game, list[Node]()
        if run[0].move == PASS and not run[0].idle and self.seat in (None, game.latest.seat):
            lines.append(
                _("{player} lets it go.").format(player=game.players[game.latest.seat or 0])
            )
        events = list(self._events(run))
        weights = [
            MINOR if event.kind == EventKind.PLACED else weight(event) for event, _c in events
        ]
        by_weight = sorted(range(len(events)), key=lambda n: (weights[n], n))
        for n, (event, chance) in enumerate(events):
            if chance or not lines or (n in by_weight[-self.told :] and weights[n] >= MINOR):
                said = event_words(event, lambda _name: None)
                pill = b(style=_CHANCE)[str(chance)] if chance else None
                art = self.art(emblems_of(event)[0])
                lines.append((pill, art, " ", b[said] if weight(event) >= MOMENT else said))
        return [span(style="display:block")[line] for line in lines or ["…"]]

    def _events(self, run: Run) -> Iterator[tuple[Event, Fraction | None]]:
        """Each event, with its chance if it is chance's doing. That would tell a seat too much."""
        chance = None
        for position in run:
            chance = position.chance or chance
            for event in position.game.latest.events:
                fell = self.seat is None and event.kind in (EventKind.OPENED, EventKind.TOOK)
                yield event.for_seat(self.seat), chance if fell else None
                chance = None if fell else chance

    def _comments(self, position: Position) -> list[Node]:
        return [em(style="display:block")[words] for words in comments_on(position, self.seat)]


def comments_on(position: Position, seat: int | None) -> list[str]:
    """The comments that a viewer may read. Another's could give a secret away."""
    return [f"“{words}”" for author, words in position.comments.items() if seat in (None, author)]


def side_by_side(
    one: Position, other: Position, names: Sequence[str], picture: TreePicture
) -> Node:
    """Two lines from where they part, and what differs at their ends."""
    paths = [end.path() for end in (one, other)]
    shared = sum(mine is theirs for mine, theirs in zip(*paths, strict=False))
    ends = [dict(facts(end.game.view(picture.seat))) for end in (one, other)]
    rows: list[Node] = [tr[[td(style=_CELL)[picture.words(path[shared:])] for path in paths]]]
    for about in ends[0] | ends[1]:
        if len(told := [end.get(about, "–") for end in ends]) == len(set(told)):
            rows.append(
                tr[[td(style=_CELL)[span(style=SOFT)[about, ": "], b[text]] for text in told]]
            )
    return (
        table(".ggt-compared", style="width:100%;table-layout:fixed;border-collapse:collapse")[
            thead[tr[[th(style=_CELL)[name] for name in names]]], tbody[rows]
        ],
        not rows[1:] and div[_("Nothing that you can see differs at their ends.")],
    )


def facts(view: View, spare: bool = True) -> Iterator[tuple[str, str]]:
    """How a table stands, as what each fact is about and its words. Fillers are `spare`."""
    names = [player.name for player in view.players]
    if view.winner:
        yield _("Winner"), _("the teens") if view.winner == "teens" else _("the monster side")
    if spare:
        yield _("Round"), str(view.round)
    if not view.winner:
        yield _("Turn"), names[view.turn.seat] if view.turn else _("the Mesa")
    for seat, player in enumerate(view.players):
        vested = view.vest.slot if view.vest and view.vest.seat == seat else None
        cast = [_character(one, slot == vested) for slot, one in enumerate(player.characters)]
        if player.lantern:
            cast.append(_("Paralysed") if player.lantern == LIT else _("Flipped lantern"))
        if spare or cast != [character_name(BLANK_TEEN)] * 2:
            yield player.name, ", ".join(cast)
        count = ngettext("{n} card", "{n} cards", player.hand_size).format(n=player.hand_size)
        hand = cards_listed(sorted(player.hand, key=str)) if player.hand else count
        if spare or not all(card.filler for card in player.hand or ()):
            yield _("{player}'s hand").format(player=player.name), hand
    if view.mesa_size:
        yield (
            _("Mesa"),
            listed(sorted(map(face_name, view.mesa))) if view.mesa else str(view.mesa_size),
        )
    if clocks := [
        f"{names[prey]}, {hourglasses(left, '').label}" for _by, prey, left in view.terrors
    ]:
        yield _("Terror"), "; ".join(clocks)
    if bombs := [
        f"{face_name(face)}, {hourglasses(left or 0, '').label}" for face, left in view.bombs
    ]:
        yield _("Bombs"), "; ".join(bombs)


def _character(character: Character | None, vested: bool) -> str:
    marks = [_("with the vest")] * vested
    if character and character.revealed:
        marks.append(
            pgettext("character", "face up") if character.alive else pgettext("character", "dead")
        )
    name = character_name(character.name) if character else "?"
    return f"{name} ({', '.join(marks)})" if marks else name

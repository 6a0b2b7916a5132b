"""How a live table tells its game: a step in beats, the news that stays, and the whole story."""

from collections.abc import Callable, Sequence

from htpy import Element, Node, b, details, div, p, small, span, summary, template
from markupsafe import Markup

from ggt.game.view import View
from ggt.rules.cards import Face
from ggt.rules.state import Event
from ggt.rules.terms import EventKind as Kind
from ggt.text.catalogue import _
from ggt.text.narration import sentence
from ggt.text.rulebook import Rule
from ggt.ui.card_faces import FULL, portrait, whole_card
from ggt.ui.pictures import emblem
from ggt.ui.story import (
    CLOCKWORK,
    MINOR,
    MOMENT,
    NOTABLE,
    emblems_of,
    event_mark,
    event_words,
    leading,
    rule_words,
    weight,
    weightiest_first,
)
from ggt.ui.timeline import Frame, Timeline

#: The kinds that happen to `whom`, and those that turn a card over on the Mesa.
_AT_WHOM = (Kind.CAPTURED, Kind.CAPTURE_TRIED, Kind.CAPTURE_FAILED, Kind.LUPA, Kind.AIMED)
_TURNS_A_CARD = (Kind.OPENED, Kind.INVERTED)
#: The beats of one telling besides any moments, and the lines of news.
_MOST_BEATS, _MOST_NEWS = 10, 9
#: How many frames before the news are searched for older lines to fill its room.
_OLDER_FRAMES = 40
#: How long a beat stays, in milliseconds: by its weight, for each letter, and for a large picture.
_DWELL, _PER_LETTER, _LOOK = {CLOCKWORK: 100, MINOR: 150, NOTABLE: 700, MOMENT: 1000}, 14, 600


class Narrator:
    """Remembers which position of a line was drawn last, so as to tell the way from there."""

    def __init__(self) -> None:
        self._drawn: tuple[int, Frame] | None = None
        #: The index from which the drawn position was reached.
        self._came_from = 0

    def tell(self, line: Timeline, view: View, paced: bool = False) -> Node:
        """The beats, if the line has gone forward, and the same for a screen reader.

        On a `paced` table, a step that could be reacted to is held, so that a bot's thought
        about it does not show.
        """
        drawn, script = self._drawn, None
        if drawn is None or drawn[1] is not line.frame:
            onward = drawn and drawn[0] < line.index and line.frames[drawn[0]].game == drawn[1].game
            self._came_from = drawn[0] if drawn and onward else _step_start(line)
            self._drawn = line.index, line.frame
            if onward:
                passed = line.frames[self._came_from + 1 : line.index + 1]
                hold = paced and any(frame.answered and frame.answered.reaction for frame in passed)
                events = line.events(self._came_from, line.index)
                script = template(".beats", data_hold=hold)[_beats(events, view)]
        return div(".heard", aria_live="polite")[self.heard(line)], script

    def heard(self, line: Timeline) -> str:
        """The sentences of the way here, as the line's viewer saw it."""
        return " ".join(map(sentence, line.events(self._came_from, line.index)))

    def news(
        self,
        line: Timeline,
        holder: Callable[[int, Event, tuple[str, ...]], Element],
        paced: bool = False,
    ) -> Node:
        """What has just happened, and then older lines, faintly.

        On a `paced` table, which steps by itself, that is all since the viewer's last choice.
        """
        step, lines = _step_start(line), list[Node]()
        since = min(self._came_from, line.last_choice() if paced else step, step)
        fresh = _ranked(line.events(since, step), line.events(step, line.index))
        older = reversed(line.events(max(since - _OLDER_FRAMES, line.start), since))
        shown = [*fresh, *(event for event in older if weight(event) >= MINOR)][:_MOST_NEWS]
        for number, event in enumerate(shown):
            style = ("said", "old") if number >= len(fresh) else _style(event)
            lines.append(
                Markup(holder(number, event, style)[_said(event, line.end.rule(event.rule))])
            )
        return div(".news", role="group", aria_label=_("Just now"))[lines]


def whole_story(line: Timeline) -> Node:
    """Every event so far by round, the latest round first. Each unfolds into its rule."""
    rounds: dict[int, list[Node]] = {line.after(0).round: []}
    for event in line.events(-1, line.index):
        if event.kind == Kind.ROUND and event.count:
            rounds.setdefault(event.count, [])
        rule = line.end.rule(event.rule)
        told = details[summary(class_=_style(event))[_said(event, rule)], rule_words(rule)]
        rounds[max(rounds)].append(told)
    return [
        (p[b[_("Round {round}").format(round=number)]], lines)
        for number, lines in reversed(rounds.items())
    ]


def _step_start(line: Timeline) -> int:
    """The index of the stop before the one that is shown, or -1."""
    earlier = line.previous(line.index)
    return -1 if earlier is None else earlier


def _ranked(earlier: Sequence[Event], latest: Sequence[Event]) -> list[Event]:
    """The moments, then the `latest` step, then the rest, less the cards that did nothing."""
    moments = [event for event in (*earlier, *latest) if weight(event) >= MOMENT]
    now = [event for event in leading(latest, _MOST_NEWS) if weight(event) < MOMENT]
    idle = [event.face for event in earlier if event.kind == Kind.NO_EFFECT]
    before = [
        event
        for event in reversed(earlier)
        if MINOR <= weight(event) < MOMENT and event.face not in idle
    ]
    return [event for group in (moments, now, before) for event in weightiest_first(group)]


def _said(event: Event, rule: Rule) -> Node:
    """An event on one line of a live page."""
    mark = event_mark(event, rule)
    style = ["source", (rule.marked or mark != rule.source) and "ours"]
    return emblem(emblems_of(event)[0]), span[event_words(event), " ", small(class_=style)[mark]]


def _style(event: Event) -> tuple[str, ...]:
    level = weight(event)
    return "said", "moment" if level >= MOMENT else "faint" if level <= CLOCKWORK else ""


# Beats.


def _beats(events: Sequence[Event], view: View) -> list[Node]:
    told: list[list[Event]] = []
    for event in filter(weight, leading(events, _MOST_BEATS)):
        if event.kind == Kind.NO_EFFECT and told:  # said while its card is still up
            told[-1].append(event)
        else:
            told.append([event])
    return [_beat(view, *beat) for beat in told]


def _beat(view: View, event: Event, *more: Event) -> Node:
    picture = _large_picture(event, view)
    dwell = _DWELL[min(weight(event), MOMENT)] + _PER_LETTER * min(len(sentence(event)), 70)
    style = ["beat", event.kind, "large" if picture else "said"]
    return div(class_=style, data_at=_place(event), data_dwell=dwell + _LOOK * bool(picture))[
        div(".picture")[picture] if picture else emblem(emblems_of(event)[0]),
        p[event_words(event), [small[sentence(other)] for other in more]],
    ]


def _large_picture(event: Event, view: View) -> Node:
    """A Mesa card with the end that counts on top, a set of clues, or a moment's emblems."""
    if event.face and event.kind in _TURNS_A_CARD:
        arrow = len(event.face.card.ends) > 1 and small[emblem("mesa-arrow"), _("this end counts")]
        return arrow, whole_card(event.face, FULL, counts=True)
    if event.kind == Kind.CAPTURE_TRIED:
        return [whole_card(Face(card, 0)) for card in event.cards]
    if event.kind == Kind.WON:
        known = [c for player in view.players for c in player.characters if c and c.alive]
        winners = [c for c in known if c.monster == (event.name != "teens")]
        return [emblem(name) for name in [*map(portrait, winners[:3])] or emblems_of(event)]
    return weight(event) >= MOMENT and list(map(emblem, emblems_of(event)))


def _place(event: Event) -> str:
    """The part of the felt at which an event is shown."""
    if event.kind.startswith("bomb"):
        return "bombs"
    target = event.whom if event.kind in _AT_WHOM else event.who or event.whom
    return (
        f"seat:{target.seat}"
        if target and event.kind not in (*_TURNS_A_CARD, Kind.MESA)
        else "mesa"
    )

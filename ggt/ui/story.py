"""Events as a story: how much each matters, its picture, and the ways in which they are told.

A live table tells a step in `beats`, keeps its `news` in sight and has the `whole_story` a tap
away. A notebook stores a log as a strip.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence

from htpy import Node, b, details, div, em, img, p, small, span, summary, template

from ggt.game.view import View
from ggt.rules.box import Character
from ggt.rules.cards import Face
from ggt.rules.effects import BLANK
from ggt.rules.state import Event
from ggt.rules.terms import EventKind as Kind
from ggt.text.catalogue import _
from ggt.text.narration import Log, sentence, sides_named
from ggt.text.rulebook import Rule
from ggt.ui.card_faces import FULL, portrait, side_emblem, whole_card
from ggt.ui.pictures import emblem, emblem_address, has_emblem
from ggt.ui.prose import SOFT, reason_text

#: How much an event matters. A moment gets a large picture, and a higher weight leads.
SILENT, CLOCKWORK, MINOR, NOTABLE, MOMENT = range(5)

#: Each kind's weight and emblem. Any other kind is minor, and shows its card or its character.
_KINDS = {
    Kind.WON: (MOMENT + 5, ""),
    Kind.CAPTURED: (MOMENT + 4, "capture"),
    Kind.UNMASKED: (MOMENT + 4, "revealed"),
    Kind.CAPTURE_FAILED: (MOMENT + 3, "mask"),
    Kind.DIED: (MOMENT + 3, "kill"),
    Kind.VEST_SAVED: (MOMENT + 2, "vest"),
    Kind.REVIVED: (MOMENT + 2, "revive"),
    Kind.BOMB_FIRED: (MOMENT + 2, "bomb"),
    Kind.OUT: (MOMENT + 1, "kill"),
    Kind.TERROR: (MOMENT + 1, "terror"),
    Kind.LAST_SURVIVOR: (MOMENT, "hourglass"),
    Kind.REVEALED: (MOMENT, ""),
    Kind.PARALYSED: (NOTABLE, "lantern"),
    Kind.SKIPPED: (NOTABLE, "lantern-spent"),
    Kind.TOOK: (NOTABLE, "extort"),
    Kind.LOOKED: (NOTABLE, "phone"),
    Kind.SACRIFICED: (NOTABLE, "revive"),
    Kind.TERROR_ENDED: (NOTABLE, "terror"),
    Kind.BOMB_DEFUSED: (NOTABLE, "defuse"),
    Kind.UNBROKEN: (NOTABLE, "broken"),
    **dict.fromkeys([Kind.VEST_GIVEN, Kind.VEST_MOVED, Kind.VEST_FAILED], (NOTABLE, "vest")),
    **dict.fromkeys([Kind.OPENED, Kind.INVERTED, Kind.CONVERTED, Kind.BOMB_SET], (NOTABLE, "")),
    **dict.fromkeys([Kind.PLAYED, Kind.CLAIMED, Kind.USED, Kind.CAPTURE_TRIED], (NOTABLE, "")),
    **dict.fromkeys([Kind.CLAIM_FELL, Kind.RESISTED, Kind.SURVIVED, Kind.BACK], (NOTABLE, "")),
    **dict.fromkeys([Kind.BY_HAND, Kind.APPLIED], (NOTABLE, "")),
    **dict.fromkeys([Kind.TERROR_TICKED, Kind.BOMB_TICKED, Kind.BOMB_ARMED], (MINOR, "hourglass")),
    **dict.fromkeys([Kind.OFFERED, Kind.REFUSED], (MINOR, "swap")),
    **dict.fromkeys([Kind.DREW, Kind.DEALT], (MINOR, "draw")),
    **dict.fromkeys([Kind.DISCARDED, Kind.REMOVED], (MINOR, "discard")),
    **dict.fromkeys([Kind.RETURNED, Kind.PILE_EMPTY, Kind.CLUES_ADDED], (MINOR, "pile")),
    **dict.fromkeys([Kind.CHARACTERS, Kind.REDEALT], (MINOR, "character-back")),
    Kind.BOOKLETS: (MINOR, "by_hand"),
    Kind.MONSTERS_ADDED: (MINOR, "monster"),
    Kind.ROSTER: (MINOR, "teen"),
    Kind.CLUES_HELD: (MINOR, "secret"),
    Kind.FIRST_INVESTIGATOR: (MINOR, "lupa"),
    Kind.AIMED: (MINOR, "prey"),
    Kind.PLACED: (MINOR, "card-back"),
    Kind.THREATENED: (SILENT, "threaten"),
    Kind.MESA: (CLOCKWORK, "card-back"),
    Kind.LUPA: (CLOCKWORK, "lupa"),
    Kind.ROUND: (CLOCKWORK, "normal"),
    Kind.LANTERN_REMOVED: (CLOCKWORK, "lantern-spent"),
    Kind.TURN: (SILENT, "normal"),
    Kind.MESA_CLEARED: (SILENT, "pile"),
    Kind.PLACED_NOTHING: (SILENT, "blank"),
}
#: The kinds whose `name` is no character's.
_NAME_NOBODY = (Kind.WON, Kind.RETURNED, Kind.LAPSED, Kind.BY_HAND, Kind.APPLIED)
#: The kinds that happen to `whom`, and those that turn a card over on the Mesa.
_AT_WHOM = (Kind.CAPTURED, Kind.CAPTURE_TRIED, Kind.CAPTURE_FAILED, Kind.LUPA, Kind.AIMED)
_TURNS_A_CARD = (Kind.OPENED, Kind.INVERTED)
#: The beats of one telling, the lines of news, and the panels of a strip, besides any moments.
_MOST_BEATS, _MOST_NEWS, _MOST_PANELS = 10, 9, 8
#: How long a beat stays, in milliseconds: by its weight, for each letter, and for a large picture.
_DWELL, _PER_LETTER, _LOOK = {CLOCKWORK: 100, MINOR: 150, NOTABLE: 700, MOMENT: 1000}, 14, 600

_PANEL = (
    "display:inline-block;vertical-align:top;width:21em;max-width:100%;margin:0 4px 4px 0;"
    "box-sizing:border-box;padding:4px 8px;border-radius:8px;background-color:rgba(128,110,190,0.14)"
)
_LEAD = "max-width:34em;margin:4px 0;padding:8px;border-radius:12px;background-color:#140e29"


def weight(event: Event) -> int:
    """How much an event matters. What is done with a spare card does not."""
    cards = [*event.cards, *([event.face.card] if event.face else [])]
    spare = (cards and all(card.filler for card in cards)) or event.name == str(BLANK)
    return SILENT if spare else _KINDS.get(event.kind, (MINOR,))[0]


def weightiest_first(events: Iterable[Event]) -> list[Event]:
    """Events by weight, and those of one weight in their order."""
    return sorted(events, key=weight, reverse=True)


def _leading(events: Sequence[Event], most: int) -> list[Event]:
    """The moments and the weightiest of the rest, in their order. Silent ones are a last resort."""
    heard = [event for event in events if weight(event)] or events
    ranks = sorted(range(len(heard)), key=lambda n: (weight(heard[n]), n), reverse=True)
    return [event for n, event in enumerate(heard) if n in ranks[:most] or weight(event) >= MOMENT]


# One event.


def emblems_of(event: Event) -> list[str]:
    """The portrait of the character that it is about, if any, and then the emblem of the deed."""
    if event.kind == Kind.WON:
        return ["capture" if event.name == "teens" else "terror"]
    sign = _KINDS.get(event.kind, (MINOR, ""))[1]
    if event.kind == Kind.SACRIFICED or event.kind in _NAME_NOBODY or not event.name:
        known = dict(event.cast).get(event.who) if event.who else None
    else:
        known = Character(event.name, event.kind in (Kind.UNMASKED, Kind.CAPTURED))
    cards = [side_emblem(side) for side in sides_named(event).values()]
    found = [name for name in (known and portrait(known), sign) if name]
    return found or cards[:1] or ["normal"]


def _words(event: Event, art: Callable[[str], Node] = emblem) -> Node:
    """Its sentence, with each card in bold, after its emblem unless the event's own is that."""
    named, shown = sides_named(event), emblems_of(event)
    if not named:
        return sentence(event)
    pattern = "|".join(map(re.escape, sorted(named, key=len, reverse=True)))
    parts: list[Node] = []
    for part in re.split(f"({pattern})", sentence(event)):
        if side := named.get(part):
            again = side_emblem(side) in shown and len(named) == 1
            parts += [not again and art(side_emblem(side)), b[part]]
        else:
            parts.append(part)
    return parts


def _mark(event: Event, rule: Rule) -> str:
    """The rule's page or "our ruling", and a warning if the card is not all the manual's."""
    sides = event.face.card.actions(event.face.end) if event.face else ()
    sources = {side.source for side in sides if side.ours}
    card = _("our card") if "ours" in sources else _("details guessed by us") if sources else ""
    return " · ".join(filter(None, [rule.source, card]))


def said(event: Event, rule: Rule) -> Node:
    """An event on one line of a live page."""
    mark = _mark(event, rule)
    style = ["source", (rule.marked or mark != rule.source) and "ours"]
    return emblem(emblems_of(event)[0]), span[_words(event), " ", small(class_=style)[mark]]


def line_style(event: Event, old: bool = False) -> tuple[str, ...]:
    """The classes of the element that holds what is `said`."""
    level = weight(event)
    return "said", "old" if old else "moment" if level >= MOMENT else "faint" * (level <= CLOCKWORK)


# On a live table.


def beats(events: Sequence[Event], view: View, hold: bool) -> Node:
    """What the page plays, one after another, before it shows the position that `view` has.

    With `hold`, the page takes the same time over it whether or not a bot stopped to think.
    """
    told: list[list[Event]] = []
    for event in filter(weight, _leading(events, _MOST_BEATS)):
        if event.kind == Kind.NO_EFFECT and told:  # said while its card is still up
            told[-1].append(event)
        else:
            told.append([event])
    return template(".beats", data_hold=hold)[[_beat(view, *beat) for beat in told]]


def _beat(view: View, event: Event, *more: Event) -> Node:
    picture = _large_picture(event, view)
    dwell = _DWELL[min(weight(event), MOMENT)] + _PER_LETTER * min(len(sentence(event)), 70)
    style = ["beat", event.kind, "large" if picture else "said"]
    return div(class_=style, data_at=_place(event), data_dwell=dwell + _LOOK * bool(picture))[
        div(".picture")[picture] if picture else emblem(emblems_of(event)[0]),
        p[_words(event), [small[sentence(other)] for other in more]],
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


def news(earlier: Sequence[Event], latest: Sequence[Event]) -> list[Event]:
    """What stays in sight: the moments, then the `latest` step, then the rest, going back."""
    moments = [event for event in (*earlier, *latest) if weight(event) >= MOMENT]
    now = [event for event in _leading(latest, _MOST_NEWS) if weight(event) < MOMENT]
    idle = [event.face for event in earlier if event.kind == Kind.NO_EFFECT]
    before = [
        event
        for event in reversed(earlier)
        if MINOR <= weight(event) < MOMENT and event.face not in idle
    ]
    return [*weightiest_first(moments), *weightiest_first(now), *weightiest_first(before)][
        :_MOST_NEWS
    ]


def older(events: Sequence[Event], taken: int) -> list[Event]:
    """Earlier events, going back, for the room that so many lines of news leave."""
    return [event for event in reversed(events) if weight(event) >= MINOR][: _MOST_NEWS - taken]


def whole_story(log: Log, first_round: int) -> Node:
    """Every event by round, the latest round first. Each unfolds into its rule."""
    rounds: dict[int, list[Node]] = {first_round: []}
    for event in log:
        if event.kind == Kind.ROUND and event.count:
            rounds.setdefault(event.count, [])
        rule = log.rule_of(event)
        line = details[summary(class_=line_style(event))[said(event, rule)], _rule_text(rule)]
        rounds[max(rounds)].append(line)
    return [
        (p[b[_("Round {round}").format(round=number)]], lines)
        for number, lines in reversed(rounds.items())
    ]


def _rule_text(rule: Rule) -> Node:
    reason = rule.ours and not rule.own and (" ", em[reason_text(rule)])
    return p(style=f"margin:2px 0 6px;{SOFT}")[b[rule.title], ". ", rule.text, reason]


# In a notebook, whose stored outputs keep only inline styles.


def log_html(events: Iterable[Event]) -> Node:
    """A strip: the weightiest moment, then what else matters in order, and the rest folded."""
    log = events if isinstance(events, Log) else Log(events)
    if not log:
        return p[em[_("Nothing happens.")]]
    shown = _leading(log, _MOST_PANELS)
    whole = (
        len(shown) < len(log)
        and details[
            summary(style=f"padding:4px 0;{SOFT}")[_("The whole story")],
            [div[sentence(event), " ", _quiet_mark(event, log)] for event in log],
        ]
    )
    return div(".ggt-strip", style="margin:6px 0;line-height:1.35")[
        list(_panels(shown, log)), whole
    ]


def _panels(events: list[Event], log: Log) -> Iterator[Node]:
    lead = weightiest_first(events)[0]
    if weight(lead) >= MOMENT:
        yield div(style=f"{_LEAD};color:#fffaf0;font-size:120%")[_panel(lead, log, 48)]
    for event in events:
        if event is not lead or weight(lead) < MOMENT:
            yield div(style=_PANEL)[_panel(event, log, 30)]


def _panel(event: Event, log: Log, size: int) -> Node:
    cell = "display:table-cell;vertical-align:middle"
    bold = ";font-weight:bold" if weight(event) >= MOMENT else ""
    line = summary(style="display:table;cursor:pointer")[
        span(style=f"{cell};width:{size + 8}px")[_picture(emblems_of(event)[0], size)],
        span(style=cell + bold)[_words(event, lambda _name: None), " ", _quiet_mark(event, log)],
    ]
    return details[line, _rule_text(log.rule_of(event))]


def _picture(name: str, size: int) -> Node:
    return has_emblem(name) and img(src=emblem_address(name), alt="", width=size, height=size)


def _quiet_mark(event: Event, log: Log) -> Node:
    style = "display:inline-block;opacity:0.8;font-size:12px;font-weight:normal;text-decoration:underline"
    return span(style=style)[_mark(event, log.rule_of(event))]

"""Events as a story: how much each matters, its picture and words, and a log drawn as a strip."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence

from htpy import Node, b, details, div, em, img, p, span, summary

from ggt.rules.box import Character
from ggt.rules.effects import BLANK
from ggt.rules.state import Event
from ggt.rules.terms import EventKind as Kind
from ggt.text.catalogue import _
from ggt.text.narration import Log, sentence, sides_named
from ggt.text.rulebook import Rule
from ggt.ui.card_faces import portrait, side_emblem
from ggt.ui.pictures import emblem, emblem_address, has_emblem
from ggt.ui.prose import SOFT, our_reason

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
    Kind.CANCELLED: (NOTABLE, "mask"),
    Kind.WOUND: (NOTABLE, "hourglass"),
    Kind.SHUFFLED: (NOTABLE, "pile"),
    Kind.TURNED: (NOTABLE, "invert"),
    **dict.fromkeys([Kind.SHOWN, Kind.PEEKED], (NOTABLE, "phone")),
    **dict.fromkeys([Kind.MOVED, Kind.EXCHANGED], (NOTABLE, "swap")),
    **dict.fromkeys([Kind.TOKEN_GIVEN, Kind.TOKEN_TAKEN], (NOTABLE, "by_hand")),
    Kind.HIDDEN: (NOTABLE, "character-back"),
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
    **dict.fromkeys([Kind.AIMED, Kind.ORDERED], (MINOR, "prey")),
    Kind.FOR_A_WHILE: (MINOR, "hourglass"),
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
#: The kinds whose `name` is not that of the character whom they are about.
_NAME_NOBODY = (
    *(Kind.RETURNED, Kind.LAPSED, Kind.BY_HAND, Kind.APPLIED, Kind.SACRIFICED),
    *(Kind.SHOWN, Kind.MOVED, Kind.SHUFFLED, Kind.TOKEN_GIVEN, Kind.TOKEN_TAKEN),
)

#: The panels of a strip, besides any moments.
_MOST_PANELS = 8

_LEAD_SIZE, _PANEL_SIZE = 44, 30

_PANEL = (
    "display:inline-block;vertical-align:top;width:21em;max-width:100%;margin:0 4px 4px 0;"
    "box-sizing:border-box;padding:4px 8px;border-radius:8px;"
    "background-color:rgba(128,110,190,0.14)"
)
_LEAD = "max-width:34em;margin:4px 0;padding:8px;border-radius:12px;background-color:#140e29"


def weight(event: Event) -> int:
    """How much an event matters. A spare card matters only if it is taken."""
    cards = [*event.cards, *([event.face.card] if event.face else [])]
    spare = (cards and all(card.filler for card in cards)) or event.name == str(BLANK)
    return SILENT if spare and event.kind != Kind.TOOK else _KINDS.get(event.kind, (MINOR,))[0]


def weightiest_first(events: Iterable[Event]) -> list[Event]:
    """Events by weight, and those of one weight in their order."""
    return sorted(events, key=weight, reverse=True)


def leading(events: Sequence[Event], most: int) -> list[Event]:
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
    if event.kind in (Kind.TOKEN_GIVEN, Kind.TOKEN_TAKEN) and has_emblem(event.name or ""):
        return [event.name or ""]
    if event.kind in _NAME_NOBODY or not event.name:
        known = dict(event.cast).get(event.who) if event.who else None
    else:
        known = Character(event.name, event.kind in (Kind.UNMASKED, Kind.CAPTURED))
    cards = [side_emblem(side) for side in sides_named(event).values()]
    found = [name for name in (known and portrait(known), sign) if name]
    return found or cards[:1] or ["normal"]


def event_words(event: Event, art: Callable[[str], Node] = emblem) -> Node:
    """Its sentence, with each card in bold, after its emblem unless the event's own is that."""
    named, shown = sides_named(event), emblems_of(event)
    if not named:
        return sentence(event)
    pattern = "|".join(map(re.escape, sorted(named, key=len, reverse=True)))
    parts: list[Node] = []
    for part in re.split(f"({pattern})", sentence(event)):
        if side := named.get(part):
            again = side_emblem(side) in shown and len(named) == 1
            parts.append(b[not again and art(side_emblem(side)), part])
        else:
            parts.append(part)
    return parts


def event_mark(event: Event, rule: Rule) -> str:
    """The rule's page or "our ruling", and a warning if the card is not all the manual's."""
    sides = event.face.card.actions(event.face.end) if event.face else ()
    sources = {side.source for side in sides if side.ours}
    card = _("our card") if "ours" in sources else _("details guessed by us") if sources else ""
    return " · ".join(filter(None, [rule.source, card]))


def rule_words(rule: Rule) -> Node:
    """The rule that a line unfolds into."""
    reason = (why := our_reason(rule)) and (" ", em[why])
    return p(style=f"margin:2px 0 6px;{SOFT}")[b[rule.title], ". ", rule.text, reason]


# The strip. A stored output keeps only inline styles.


def log_html(events: Iterable[Event]) -> Node:
    """A strip: what matters, in order, with the weightiest moment large and the rest folded."""
    log = events if isinstance(events, Log) else Log(events)
    if not log:
        return p[em[_("Nothing happens.")]]
    shown = leading(log, _MOST_PANELS)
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
    for event in events:
        if event is lead and weight(lead) >= MOMENT:
            yield div(style=f"{_LEAD};color:#fffaf0;font-size:120%")[_panel(lead, log, _LEAD_SIZE)]
        else:
            yield div(style=_PANEL)[_panel(event, log, _PANEL_SIZE)]


def _panel(event: Event, log: Log, size: int) -> Node:
    cell = "display:table-cell;vertical-align:middle"
    names = emblems_of(event)[: 1 + (size == _LEAD_SIZE)]
    bold = ";font-weight:bold" if weight(event) >= MOMENT else ""
    line = summary(style="display:table;cursor:pointer")[
        span(style=f"{cell};width:{size * len(names) + 8}px")[
            [stored_emblem(n, size) for n in names]
        ],
        span(style=cell + bold)[
            event_words(event, lambda _name: None), " ", _quiet_mark(event, log)
        ],
    ]
    return details[line, rule_words(log.rule_of(event))]


def stored_emblem(name: str, size: int) -> Node:
    """An emblem that needs no style sheet."""
    made = has_emblem(name) and emblem_address(name)
    return made and img(src=made, alt="", width=size, height=size, style="vertical-align:middle")


def _quiet_mark(event: Event, log: Log) -> Node:
    style = f"display:inline-block;font-weight:normal;text-decoration:underline;{SOFT}"
    return span(style=style)[event_mark(event, log.rule_of(event))]

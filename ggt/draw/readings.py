"""Two readings of a ruling side by side, and a group's house rules as a sheet to print."""

from collections.abc import Iterable, Mapping

from htpy import Node, b, br, div, em, h1, h2, html, meta, p, section, small, span, style, title
from markupsafe import Markup

from ggt.analysis.compare import Comparison
from ggt.draw.prose import SOFT, reason_text
from ggt.rules.box import Box
from ggt.rules.cast import BLANK_MONSTER, BLANK_TEEN
from ggt.rules.rulings import READINGS, Rulings
from ggt.rules.state import State
from ggt.words.cards import box_notes, character_name
from ggt.words.catalogue import _, language
from ggt.words.narration import listed
from ggt.words.rulebook import Rule

SHARED_SHOWN = 6
PARTED_SHOWN = 8

_LINE = "1px solid rgba(128,128,128,0.4)"
_MARK = "background-color:rgba(255,193,7,0.28);padding:2px 6px;font-weight:bold"

_SHEET_STYLE = Markup("""
@page { margin: 14mm }
body { font: 10.5pt/1.35 Georgia, serif; color: #000; background: #fff; max-width: 46em;
  margin: 1em auto }
h1 { font-size: 18pt; margin: 0 } h2 { font-size: 11.5pt; margin: 0 } p { margin: 0.15em 0 }
section { break-inside: avoid; padding: 0.4em 0.7em; border-left: 4px solid #ccc; margin: 0.4em 0 }
section.changed { border-color: #000 } small { color: #444 }
""")


def in_force_html(rulings: Rulings, besides: str = "") -> Node:
    """Which readings something is played by, but for the one ruling that it compares."""
    label = _("Other rulings in force:") if besides else _("Rulings in force:")
    rules = (Rule(f"ruling.{it}", key) for it, key in rulings.changed().items() if it != besides)
    others = [rule.text for rule in rules]
    line = p(".in-force", style="margin:6px 0")
    if not others:
        return line[span(style=SOFT)[label, " ", _("the course's own.")]]
    return line[b[label], " ", _("the course's own, but for:"), [(br, "• ", it) for it in others]]


def box_html(box: Box | None) -> Node:
    """What something has to say of the box that it rests on."""
    notes = [] if box is None else box_notes(box)
    return bool(notes) and p(".box-notes", style=f"margin:6px 0;{SOFT}")[" ".join(notes)]


def comparison_html(comparison: Comparison) -> Node:
    """Each reading with its evidence, what they share, and where they part."""
    rule = Rule(f"ruling.{comparison.ruling}")
    heads = [_head(rule, side.reading) for side in comparison.sides]
    shared = [str(step) for step in comparison.sides[0].steps[: comparison.first_difference]]
    if len(shared) > SHARED_SHOWN:
        shared = ["…", *shared[-SHARED_SHOWN:]]
    common = [div[_cast(comparison.sides[0].game.start)]]
    if shared:
        common.append(div[_("The same under both: {events}").format(events=" ".join(shared))])
    partings = [comparison.parting(side) for side in (0, 1)]
    titles = [rule.readings[side.reading].title for side in comparison.sides]
    why = _("Our ruling: {text} {reason}").format(text=rule.text, reason=reason_text(rule))
    return div(style="line-height:1.45;max-width:70em")[
        p(style="margin:6px 0")[b[comparison.verdict()]],
        _columns(heads),
        div(style=f"border-top:{_LINE};padding:6px 8px;opacity:0.8")[common],
        any(partings) and _columns(map(_parting, titles, partings)),
        p(style=f"margin:6px 0;{SOFT}")[why],
        in_force_html(comparison.sides[0].game.state.rulings, comparison.ruling),
    ]


def _cast(s: State) -> str:
    """Who holds the named characters, and who wears the vest."""
    told = []
    for seat, player, _slot in s.players:
        names = [it.name for it in s.characters[seat] if it.name not in (BLANK_TEEN, BLANK_MONSTER)]
        if names:
            told.append(_("{player} has {names}.").format(player=player, names=listed(names)))
    if s.vest:
        wearer = character_name(s.at(s.vest).name)
        told.append(_("{name} wears the vest.").format(name=wearer))
    return " ".join(told)


def _head(rule: Rule, key: str) -> Node:
    reading = rule.readings[key]
    ours = key == next(iter(rule.readings)) and f" ({_('our ruling')})"
    return (
        b[reading.text],
        ours,
        br,
        em[_("Evidence: {evidence}").format(evidence=reading.evidence)],
    )


def _parting(reading: str, lines: list[str]) -> Node:
    if not lines:
        return None
    rest = lines[1:PARTED_SHOWN] + ["…"] * (len(lines) > PARTED_SHOWN)
    return (
        div(style=SOFT)[reading],
        div(style=_MARK)[_("First difference: {event}").format(event=lines[0])],
        [div(style="padding:0 6px")[line] for line in rest],
    )


def _columns(cells: Iterable[Node]) -> Node:
    """Two columns, or one under the other where there is no room."""
    column = "display:inline-block;vertical-align:top;width:48%;min-width:17em;padding:6px 1%"
    return div(style=f"border-top:{_LINE}")[[div(style=column)[cell] for cell in cells]]


def sheet_html(rulings: Mapping[str, str], group: str = "") -> str:
    """A whole page that lists the reading of every switch, with the group's own first."""
    heading = _("House rules of {group}").format(group=group) if group else _("House rules")
    chosen = {switch: rulings.get(switch, keys[0]) for switch, keys in READINGS.items()}
    own_first = sorted(chosen, key=lambda switch: chosen[switch] == READINGS[switch][0])
    intro = _("Ghouls, Ghosts and Teenagers: how we play where the manual can be read two ways.")
    head = meta(charset="utf-8"), title[heading], style[_SHEET_STYLE]
    sections = [_section(switch, chosen[switch]) for switch in own_first]
    return str(html(lang=language())[head, h1[heading], p[intro], sections])


def _section(switch: str, key: str) -> Node:
    rule = Rule(f"ruling.{switch}")
    changed = key != READINGS[switch][0]
    mark = _("this group's choice") if changed else _("the course's ruling")
    return section(class_=changed and "changed")[
        h2[rule.title, " ", small[f"({mark})"]],
        p[rule.readings[key].text],
        p[small[rule.readings[key].evidence]],
    ]

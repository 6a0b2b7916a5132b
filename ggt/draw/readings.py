"""Two readings of a ruling side by side, and a group's house rules as a sheet to print."""

from collections.abc import Iterable, Mapping

from ggt.analysis.compare import Comparison
from ggt.draw.display import block, reason_text
from ggt.draw.svg import escape
from ggt.rules.cast import BLANK_MONSTER, BLANK_TEEN
from ggt.rules.rulings import READINGS
from ggt.rules.state import State
from ggt.words.cards import character_name
from ggt.words.catalogue import _, language
from ggt.words.narration import listed
from ggt.words.rulebook import Rule

SHARED_SHOWN = 6
PARTED_SHOWN = 8

_LINE = "1px solid rgba(128,128,128,0.4)"
_MARK = "background-color:rgba(255,193,7,0.28);padding:2px 6px;font-weight:bold"

_SHEET_STYLE = """
@page { margin: 14mm }
body { font: 10.5pt/1.35 Georgia, serif; color: #000; background: #fff; max-width: 46em;
  margin: 1em auto }
h1 { font-size: 18pt; margin: 0 } h2 { font-size: 11.5pt; margin: 0 } p { margin: 0.15em 0 }
section { break-inside: avoid; padding: 0.4em 0.7em; border-left: 4px solid #ccc; margin: 0.4em 0 }
section.changed { border-color: #000 } small { color: #444 }
"""


def comparison_html(comparison: Comparison) -> str:
    """Each reading with its evidence, what they share, and where they part."""
    rule = Rule(f"ruling.{comparison.ruling}")
    heads = [_head(rule, side.reading) for side in comparison.sides]
    shared = [str(step) for step in comparison.sides[0].steps[: comparison.first_difference]]
    if len(shared) > SHARED_SHOWN:
        shared = ["…", *shared[-SHARED_SHOWN:]]
    html = f'<p style="margin:6px 0"><b>{escape(comparison.verdict())}</b></p>{_columns(heads)}'
    common = [_cast(comparison.sides[0].game.start)]
    if shared:
        common.append(_("The same under both: {events}").format(events=" ".join(shared)))
    lines = "<br>".join(map(escape, filter(None, common)))
    html += f'<div style="border-top:{_LINE};padding:6px 8px;opacity:0.8">{lines}</div>'
    partings = [comparison.parting(side) for side in (0, 1)]
    if any(partings):
        html += _columns(map(_parting, partings))
    why = f'<p style="margin:6px 0;opacity:0.8;font-size:90%">{escape(_our_choice(rule))}</p>'
    return block(f'<div style="line-height:1.45;max-width:70em">{html}{why}</div>')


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


def _our_choice(rule: Rule) -> str:
    return _("Our ruling: {text} {reason}").format(text=rule.text, reason=reason_text(rule))


def _head(rule: Rule, key: str) -> str:
    reading = rule.readings[key]
    ours = f" ({escape(_('our ruling'))})" if key == next(iter(rule.readings)) else ""
    evidence = escape(_("Evidence: {evidence}").format(evidence=reading.evidence))
    return f"<b>{escape(reading.text)}</b>{ours}<br><em>{evidence}</em>"


def _parting(lines: list[str]) -> str:
    if not lines:
        return ""
    first = escape(_("First difference: {event}").format(event=lines[0]))
    rest = lines[1:PARTED_SHOWN] + ["…"] * (len(lines) > PARTED_SHOWN)
    later = "".join(f'<div style="padding:0 6px">{escape(line)}</div>' for line in rest)
    return f'<div style="{_MARK}">{first}</div>{later}'


def _columns(cells: Iterable[str]) -> str:
    style = "display:inline-block;vertical-align:top;width:48%;padding:6px 1%"
    row = "".join(f'<div style="{style}">{cell}</div>' for cell in cells)
    return f'<div style="border-top:{_LINE}">{row}</div>'


def sheet_html(rulings: Mapping[str, str], group: str = "") -> str:
    """A whole page that lists the reading of every switch, with the group's own first."""
    title = _("House rules of {group}").format(group=group) if group else _("House rules")
    chosen = {switch: rulings.get(switch, keys[0]) for switch, keys in READINGS.items()}
    own_first = sorted(chosen, key=lambda switch: chosen[switch] == READINGS[switch][0])
    intro = _("Ghouls, Ghosts and Teenagers: how we play where the manual can be read two ways.")
    return (
        f'<!doctype html><html lang="{language()}"><meta charset="utf-8">'
        f"<title>{escape(title)}</title><style>{_SHEET_STYLE}</style>"
        f"<h1>{escape(title)}</h1><p>{escape(intro)}</p>"
        f"{''.join(_section(switch, chosen[switch]) for switch in own_first)}</html>"
    )


def _section(switch: str, key: str) -> str:
    rule = Rule(f"ruling.{switch}")
    changed = key != READINGS[switch][0]
    mark = _("this group's choice") if changed else _("the course's ruling")
    return (
        f'<section class="{"changed" if changed else ""}">'
        f"<h2>{escape(rule.title)} <small>({escape(mark)})</small></h2>"
        f"<p>{escape(rule.readings[key].text)}</p>"
        f"<p><small>{escape(rule.readings[key].evidence)}</small></p></section>"
    )

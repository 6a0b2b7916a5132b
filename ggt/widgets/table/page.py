"""The HTML around a table's picture. Every text passes through `escape` here."""

from collections.abc import Sequence
from typing import NamedTuple

from ggt.draw.display import manual_pages, reason_text
from ggt.draw.svg import escape
from ggt.rules.state import Progress
from ggt.widgets.table.notes import Line, Note
from ggt.words.catalogue import _
from ggt.words.rulebook import Rule

_ICONS = {
    "first": "M3 2v10M11 2 5 7l6 5",
    "back": "M9 2 4 7l5 5",
    "forward": "m5 2 5 5-5 5",
    "last": "M11 2v10M3 2l6 5-6 5",
    "restart": "M2.5 8a4.6 4.6 0 1 0 1-4M3 1v3.5h3.5",
}
_ICON_ONLY = ("first", "last")


class Button(NamedTuple):
    """A button. Its style is "off", "current", "barred", "quiet" or nothing."""

    key: str
    label: str
    style: str = ""
    tip: str = ""


class Prompt(NamedTuple):
    """Who must decide, about what, and how."""

    heading: str
    hint: str
    buttons: Sequence[Button]
    waiting: Sequence[Line] = ()
    turn: Progress | None = None


def table(
    travel: Sequence[Button],
    viewers: Sequence[Button],
    picture: str,
    story: Sequence[Sequence[Line]],
    note: Note | None,
    prompt: Prompt,
) -> str:
    """The bar, the picture and the column beside it. The story has its latest step first."""
    see_as = escape(_("See as"))
    return (
        f'<div class="ggt-bar"><div class="ggt-travel">{"".join(map(_button, travel))}</div>'
        f'<div class="ggt-viewers" role="group" aria-label="{see_as}"><span>{see_as}</span>'
        f"{''.join(map(_button, viewers))}</div></div>"
        f'<div class="ggt-board">{picture}</div>'
        f'<div class="ggt-side">{_story(story)}{_note(note)}{_prompt(prompt)}</div>'
    )


def _button(button: Button) -> str:
    key, label, style, tip = button
    content = _tag("span", label)
    if key in _ICONS:
        icon = f'<svg viewBox="0 0 14 14" aria-hidden="true"><path d="{_ICONS[key]}"/></svg>'
        content = (
            icon if key in _ICON_ONLY else content + icon if key == "forward" else icon + content
        )
    state = {"off": " disabled", "current": ' aria-pressed="true"'}.get(style, "")
    return (
        f'<button type="button" data-key="{escape(key)}" class="ggt-{style or "button"}"'
        f' title="{escape(tip or label)}"{state}>{content}</button>'
    )


def _line(line: Line) -> str:
    """A sentence that unfolds into its rules."""
    text = f"<b>{escape(line.heading)}.</b> " if line.heading else ""
    text += escape(line.text)
    if line.mark:
        text += f' <em class="ggt-ours">{escape(line.mark)}</em>'
    if not line.rules:
        return f"<p>{text}</p>"
    if pages := manual_pages(line.rules):
        text += f' <span class="ggt-source">{escape(pages)}</span>'
    if ruling := next((rule for rule in line.rules if rule.ours), None):
        text += f' <span class="ggt-source ggt-ours">{escape(ruling.source)}</span>'
    rules = "".join(_rule(rule, line) for rule in line.rules)
    return f"<details><summary>{text}</summary>{rules}</details>"


def _rule(rule: Rule, line: Line) -> str:
    text = "" if rule.text == line.text else rule.text
    reason = f" <em>{escape(reason_text(rule))}</em>" if rule.ours else ""
    return f"<p><b>{escape(rule.title)}</b> ({escape(rule.source)}) {escape(text)}{reason}</p>"


def _tag(name: str, text: str) -> str:
    return f"<{name}>{escape(text)}</{name}>"


def _story(steps: Sequence[Sequence[Line]]) -> str:
    latest, *earlier = ["".join(map(_line, step)) for step in steps]
    html = ""
    if latest:
        html += _tag("h6", _("Just now")) + f'<div class="ggt-now">{latest}</div>'
    if any(earlier):
        html += _tag("h6", _("Before that"))
        html += "".join(f'<div class="ggt-before">{step}</div>' for step in earlier if step)
    html += _tag("p", _("Click a card or a token to learn what it is, or a sentence for its rule."))
    return f'<div class="ggt-story">{html}</div>'


def _note(note: Note | None) -> str:
    if note is None:
        return ""
    title = _tag("h6", note.title) if note.title else ""
    kind = "ggt-note ggt-refusal" if note.refusal else "ggt-note"
    return f'<div class="{kind}">{title}{"".join(map(_line, note.lines))}</div>'


def _prompt(prompt: Prompt) -> str:
    html = _tag("h5", prompt.heading)
    if prompt.waiting:
        html += _line(prompt.waiting[0])
    if turn := prompt.turn:
        actions = {_("Draw, swap or play"): turn.action, _("Use an ability"): turn.ability}
        html += '<p class="ggt-actions">'
        for words, used in actions.items():
            html += _tag("s" if used else "span", words)
        html += "</p>"
    if chain := prompt.waiting[1:]:
        steps = _tag("h6", _("Still waiting")) + "".join(map(_line, chain))
        html += f'<div class="ggt-waiting">{steps}</div>'
    if prompt.hint:
        html += f'<p class="ggt-hint">{escape(prompt.hint)}</p>'
    buttons = "".join(map(_button, prompt.buttons))
    return f'<div class="ggt-prompt">{html}<div class="ggt-choices">{buttons}</div></div>'

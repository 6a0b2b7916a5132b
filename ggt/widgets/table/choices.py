"""The few buttons, and the hint, that go with a selection."""

from collections.abc import Iterator
from typing import NamedTuple

from ggt.rules.manual import MANUAL
from ggt.rules.moves import PASS, Move
from ggt.widgets.table.picking import Outcome, Picker, Selection
from ggt.words.cards import character_rule
from ggt.words.catalogue import N_, _
from ggt.words.prompts import move_text

#: Moves that a button starts, and that further clicks complete.
_STARTERS = {
    "claim": N_("Claim a teen, or bluff…"),
    "offer": N_("Offer a swap…"),
    "capture": N_("Capture…"),
}


class Choice(NamedTuple):
    """A button: its key, its label, what it comes to, and a word of explanation."""

    key: str
    label: str
    outcome: Outcome
    tip: str = ""


def choices(picker: Picker) -> list[Choice]:
    """The buttons for the selection so far."""
    if picker.selection.move is None:
        return list(_first_choices(picker))
    return [
        *_next_choices(picker, picker.selection.move),
        Choice("cancel", _("Cancel"), Selection()),
    ]


def hint(picker: Picker) -> str:
    """What to click next."""
    move, cards = picker.selection
    kinds = {spot.kind for spot in picker.lit()}
    aims = bool(kinds & {"seat", "character"})
    if move is None:
        if picker.on_turn and "hand" in kinds:
            return _("Click anything that is lit. On a card, click the end that you want.")
        if "hand" in kinds:
            return _("Click a lit card.")
        return _("Click one of those that are lit.") if aims or "bomb" in kinds else ""
    if move.verb == "capture":
        return _("Now click the monster.") if aims else _("Pick a set of clues, then the monster.")
    if move == Move("claim"):
        return _("You may claim a teen that you do not hold. The others may challenge you.")
    if not cards and "hand" in kinds:
        return _("Click a lit card.")
    if aims and "mesa" in kinds:
        return _("Click a lit target to play it now, or the Mesa to end your turn with it.")
    if "mesa" in kinds:
        return _("On the Mesa, the end with the arrow counts. Click the other end to turn it.")
    return _("Now click a lit target.") if aims else ""


def _choice(picker: Picker, partial: Move, label: str = "") -> Choice:
    outcome = picker.attempt(partial)
    label = label or move_text(outcome if isinstance(outcome, Move) else partial)
    if isinstance(outcome, Selection) and not label.endswith("…"):
        label += "…"
    key = " ".join(filter(None, [partial.verb, partial.word]))
    if partial.verb == "claim" and partial.word:
        held = [it.name for it in picker.view.players[picker.seat].characters if it]
        if partial.word not in held:
            label = _("{claim} (a bluff)").format(claim=label)
    rule = character_rule(partial.word or "", MANUAL)
    return Choice(key, label, outcome, rule.text if rule else "")


def _first_choices(picker: Picker) -> Iterator[Choice]:
    moves = picker.view.moves
    partials = [Move(it.verb, word=it.word) for it in moves if not it.card and it != PASS]
    for partial in dict.fromkeys(partials):
        if picker.on_turn and partial.verb in _STARTERS:
            continue
        if partial.verb == "use" or not any(it.targets for it in picker.completions(partial)):
            yield _choice(picker, partial)
        elif partial.verb in ("reveal", "lose") and len(found := picker.completions(partial)) == 1:
            yield Choice(f"{partial.verb} {partial.word}", move_text(found[0]), found[0])
    for verb, label in _STARTERS.items():
        if picker.on_turn and picker.completions(Move(verb)):
            yield Choice(verb, _(label), Selection(Move(verb)))
    if PASS in moves:
        yield _choice(picker, PASS)


def _next_choices(picker: Picker, move: Move) -> Iterator[Choice]:
    found = picker.completions(move)
    if move == Move("claim"):
        teens = dict.fromkeys(it.word for it in found)
        yield from (_choice(picker, Move("claim", word=teen)) for teen in teens)
        return
    if move.verb == "return":
        yield from (_choice(picker, it) for it in found)
    elif len(found) == 1 and (picker.selection.cards or move.verb not in _STARTERS):
        yield Choice(move.verb, move_text(found[0]), found[0])
    elif move.verb == "play" and move.card and not found:
        yield _choice(picker, move, _("Play it now"))
    if move.verb not in ("play", "capture") or not picker.on_turn:
        return
    if place := picker.with_card("place"):
        yield _choice(picker, place, _("Put it on the Mesa"))
    if (offer := picker.with_card("offer")) and picker.completions(offer):
        yield _choice(picker, offer, _(_STARTERS["offer"]))

"""The few buttons, and the hint, that go with a selection."""

from collections.abc import Iterator
from typing import NamedTuple

from ggt.rules.by_hand import APPLICABLE
from ggt.rules.cards import Face
from ggt.rules.moves import PASS, Move
from ggt.rules.terms import Verb
from ggt.rules.view import View
from ggt.screens.table.picking import APPLY, CLAIM, Meaning, Picker, Selection
from ggt.words.cards import character_rule, face_name, side_name, side_text
from ggt.words.catalogue import N_, _
from ggt.words.prompts import move_text

#: Moves that a button starts, and that further clicks complete.
_STARTERS = {
    Verb.CLAIM: N_("Claim a teen, or bluff…"),
    Verb.OFFER: N_("Offer a swap…"),
    Verb.CAPTURE: N_("Capture…"),
}


class MoveButton(NamedTuple):
    """A button: its key, its label, what it comes to, a word of explanation, an emblem."""

    key: str
    label: str
    meaning: Meaning
    tip: str = ""
    art: str = ""


def buttons(picker: Picker) -> list[MoveButton]:
    """The buttons for the selection so far."""
    if picker.selection.move is None and picker.by_hand:
        start = MoveButton(Verb.APPLY, _("Apply an effect…"), Selection(APPLY))
        return [start, MoveButton(Verb.PASS, _("Done: go on"), PASS)]
    if picker.selection.move is None:
        return list(_first_buttons(picker))
    return [
        *_next_buttons(picker, picker.selection.move),
        MoveButton("cancel", _("Cancel"), Selection()),
    ]


def hint(picker: Picker) -> str:
    """What to click next."""
    move, cards = picker.selection
    kinds = {spot.kind for spot in picker.lit()}
    aims = bool(kinds & {"seat", "character"})
    if picker.by_hand:
        return _by_hand_hint(picker, move)
    if move is None:
        if picker.on_turn and "hand" in kinds:
            return _("Click anything that is lit. On a card, click the end that you want.")
        if "hand" in kinds:
            return _card_hint(picker.view)
        return _("Click one of those that are lit.") if aims or "bomb" in kinds else ""
    if move.verb == Verb.CAPTURE and not picker.completions(Move(Verb.CAPTURE)):
        return _("You cannot capture now. To keep this clue for later, choose Cancel.")
    if move.verb == Verb.CAPTURE:
        return _("Now click the monster.") if aims else _("Pick a set of clues, then the monster.")
    if move == CLAIM:
        return _("You may claim a teen that you do not hold. The others may challenge you.")
    if not cards and "hand" in kinds:
        return _("Click a lit card.")
    if aims and "mesa" in kinds:
        return _("Click a lit target to play it now, or the Mesa to end your turn with it.")
    if "mesa" in kinds:
        return _("On the Mesa, the end with the arrow counts. Click the other end to turn it.")
    return _("Now click a lit target.") if aims else ""


def invites(picker: Picker, key: str) -> bool:
    """Whether a button is a bright one. Those that go back, or give a clue up, are not."""
    move = picker.selection.move
    return key != "cancel" and not (key == Verb.PLACE and move and move.verb == Verb.CAPTURE)


def marked(label: str, move: Move, view: View) -> str:
    """The label of a move of whoever decides, which says so if the move is a bluff."""
    held = [it.name for it in view.players[view.to_move or 0].characters if it]
    bluff = move.verb == Verb.CLAIM and move.word and move.word not in held
    return _("{claim} (a bluff)").format(claim=label) if bluff else label


def _card_hint(view: View) -> str:
    played = (Face(it.card, it.end or 0) for it in view.moves if it.card and it.verb == Verb.PLAY)
    if names := dict.fromkeys(map(face_name, played)):
        return _("Click a lit card to play it: {cards}.").format(cards=", ".join(names))
    return _("Click a lit card.")


def _by_hand_hint(picker: Picker, move: Move | None) -> str:
    if move is None:
        return _("Apply these words one effect at a time, or go on without any.")
    if move == APPLY:
        return ""
    slots = {it.slot is None for found in picker.completions(move) for it in found.targets}
    words = _("{effect}: on whom?") if True in slots else _("{effect}: click a lit character.")
    if len(slots) > 1:
        words = _("{effect}: click a lit character, or name a player, who then picks one.")
    return words.format(effect=side_name(APPLICABLE[move.word or ""]))


def _button(picker: Picker, partial: Move, label: str = "") -> MoveButton:
    meaning = picker.attempt(partial)
    label = label or move_text(meaning if isinstance(meaning, Move) else partial)
    if isinstance(meaning, Selection) and not label.endswith("…"):
        label += "…"
    key = " ".join(filter(None, [partial.verb, partial.word]))
    rule = character_rule(partial.character or "", picker.view.box)
    return MoveButton(key, marked(label, partial, picker.view), meaning, rule.text if rule else "")


def _first_buttons(picker: Picker) -> Iterator[MoveButton]:
    moves = picker.view.moves
    partials = [Move(it.verb, word=it.word) for it in moves if not it.card and it != PASS]
    for partial in dict.fromkeys(partials):
        if picker.on_turn and partial.verb in _STARTERS:
            continue
        if partial.verb == Verb.USE or not any(it.targets for it in picker.completions(partial)):
            yield _button(picker, partial)
        elif (
            partial.verb in (Verb.REVEAL, Verb.LOSE)
            and len(found := picker.completions(partial)) == 1
        ):
            yield MoveButton(f"{partial.verb} {partial.word}", move_text(found[0]), found[0])
    for verb, label in _STARTERS.items():
        if picker.on_turn and picker.completions(Move(verb)):
            yield MoveButton(verb, _(label), Selection(Move(verb)))
    if PASS in moves:
        yield _button(picker, PASS)


def _next_buttons(picker: Picker, move: Move) -> Iterator[MoveButton]:
    found = picker.completions(move)
    if move == CLAIM:
        teens = dict.fromkeys(it.word for it in found)
        yield from (_button(picker, Move(Verb.CLAIM, word=teen)) for teen in teens)
        return
    if move == APPLY:
        for word in dict.fromkeys(it.word or "" for it in found):
            side, meaning = APPLICABLE[word], picker.attempt(Move(Verb.APPLY, word=word))
            yield MoveButton(
                f"apply {word}", side_name(side), meaning, side_text(side), side.effect
            )
    elif move.verb == Verb.APPLY:  # on a phone, most of the seats are out of sight
        for spot in sorted(it for it in picker.lit() if it.kind == "seat"):
            name = picker.view.players[spot.seat or 0].name
            yield MoveButton(f"on {spot.seat}", name, picker.click(spot))
    elif move.verb == Verb.RETURN:
        yield from (_button(picker, it) for it in found)
    elif len(found) == 1 and (picker.selection.cards or move.verb not in _STARTERS):
        yield MoveButton(move.verb, move_text(found[0]), found[0])
    elif move.verb == Verb.PLAY and move.card and not found:
        yield _button(picker, move, _("Play it now"))
    if move.verb not in (Verb.PLAY, Verb.CAPTURE) or not picker.on_turn:
        return
    if place := picker.with_card(Verb.PLACE):
        yield _button(picker, place, _("Put it on the Mesa"))
    if (offer := picker.with_card(Verb.OFFER)) and picker.completions(offer):
        yield _button(picker, offer, _(_STARTERS[Verb.OFFER]))

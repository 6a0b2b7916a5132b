"""From clicks to moves. A selection is a partly given move, which the engine's menu completes."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from ggt.game.view import View
from ggt.rules.box import BLANK_TEEN, Character
from ggt.rules.cards import JOKER
from ggt.rules.effects import APPLICABLE
from ggt.rules.mesa import OPEN
from ggt.rules.moves import PASS, Menu, Move, Target, choose_bomb
from ggt.rules.terms import Decision, Verb
from ggt.text.card_text import character_rule, face_name, side_name, side_text
from ggt.text.catalogue import N_, _
from ggt.text.narration import move_text
from ggt.ui.board import Hand
from ggt.ui.card_faces import portrait
from ggt.ui.click_targets import MESA, PILE, Spot

#: The verbs for which it matters how a card is turned.
_TURNED = (Verb.PLAY, Verb.PLACE)
#: Selections whose next part is a word, picked from buttons: a teen, or an effect to apply by hand.
CLAIM, APPLY = Move(Verb.CLAIM), Move(Verb.APPLY)
#: Moves that a button starts, and that further clicks complete.
_STARTERS = {
    Verb.CLAIM: N_("Claim a teen, or bluff…"),
    Verb.OFFER: N_("Offer a swap…"),
    Verb.CAPTURE: N_("Capture…"),
}


class Selection(NamedTuple):
    """What has been picked so far: part of a move, and the places in the hand of its cards."""

    move: Move | None = None
    cards: tuple[int, ...] = ()


class Refused(NamedTuple):
    """A click meant this move, which is not on the menu."""

    move: Move


#: What a click comes to: a move to play, a new selection, a refusal, or nothing but a look.
Meaning = Move | Selection | Refused | None


class MoveButton(NamedTuple):
    """A button under the table. `tip` says what its move does, and `art` names its emblem."""

    key: str
    label: str
    meaning: Meaning
    tip: str = ""
    art: str = ""


class Picker:
    """Reads clicks at one decision, given the view of whoever decides."""

    def __init__(self, view: View, selection: Selection) -> None:
        assert view.to_move is not None
        self.view = view
        self.seat = view.to_move
        self.selection = selection
        self.step = view.waiting[0]
        self.on_turn = self.step.kind == Decision.TURN
        self.by_hand = self.step.kind == Decision.BY_HAND
        self._menus: dict[str, Menu] = defaultdict(Menu)
        for move in view.moves:
            self._menus[move.verb].add(move)
        self.hand = self._hand()

    def completions(self, partial: Move) -> list[Move]:
        """The legal moves that a partly given move could mean."""
        return self._menus[partial.verb].completions(partial)

    def attempt(self, partial: Move) -> Meaning:
        """Play a move if it lacks nothing, or else keep it as the selection."""
        found = self.completions(partial)
        if not found:
            return Refused(partial)
        if partial.targets and partial in found:  # a player, where a character would do as well
            return partial
        has_card = partial.card is not None or found[0].card is None
        if len(found) == 1 and has_card and len(found[0].targets) == len(partial.targets):
            return found[0]
        keeps_cards = partial.card or (partial.verb == Verb.CAPTURE and partial.word)
        return Selection(partial, self.selection.cards if keeps_cards else ())

    def with_card(self, verb: Verb) -> Move | None:
        """The move of that verb with the picked card, as it is turned, if just one is picked."""
        move, picked = self.selection
        if move is None or len(picked) != 1:
            return None
        return Move(verb, self.hand.cards[picked[0]], (move.end or 0) if verb in _TURNED else None)

    def click(self, spot: Spot) -> Meaning:
        """What a click on a spot comes to."""
        seat, index = spot.seat or 0, spot.at or 0
        match spot.kind:
            case "hand":
                return self._click_card(index, spot.end or 0)
            case "seat":
                return self._click_target(self._target(seat))
            case "character" if seat == self.seat and not self.selection.move:
                return self._click_own(index)
            case "character":
                return self._click_target(self._target(seat, index))
            case "pile":
                cards = self.with_card(Verb.DISCARD), self.with_card(Verb.RETURN)
                return self._first(*cards, Move(Verb.DRAW))
            case "mesa":
                return self._click_mesa()
            case "bomb" if choose_bomb(index) in self.view.moves:
                return choose_bomb(index)
        return None

    def lit(self) -> Iterator[Spot]:
        """The spots at which a click takes the selection a step further."""
        move = self.selection.move
        if not self.selection.cards or (move and move.verb == Verb.CAPTURE):
            yield from self._lit_cards()
        spots = [MESA, *(Spot("bomb", at=index) for index in range(len(self.view.bombs)))]
        if move is None or move.verb == Verb.DISCARD:
            spots.append(PILE)
        aim = self._aiming()
        if move is None and (aim is None or aim.verb != Verb.CHOOSE):
            spots += [Spot("character", self.seat, slot) for slot in (0, 1)]
        yield from (spot for spot in spots if isinstance(self.click(spot), Move | Selection))
        if aim and (self.selection.cards or aim.verb not in (Verb.OFFER, Verb.CAPTURE)):
            targets = (target for found in self.completions(aim) for target in found.targets)
            yield from set(map(_spot, targets))

    def picked(self) -> Iterator[Spot]:
        """The spots that make up the selection."""
        move, cards = self.selection
        if move:
            for index in cards:
                ends = self.hand.cards[index].ends if move.end is None else (move.end,)
                yield from (Spot("hand", at=index, end=end) for end in ends)
            yield from map(_spot, move.targets)
            for slot, character in enumerate(self.view.players[self.seat].characters):
                if character and character.name == move.word:
                    yield Spot("character", self.seat, slot)

    def _hand(self) -> Hand:
        """The cards to pick from: one's own or, while rummaging, those of another player."""
        if self.step.kind == Decision.RUMMAGE and self.step.whom:
            seat = self.step.whom.seat
            offered = dict.fromkeys(move.card for move in self.view.moves if move.card)
            return Hand(seat, self.view.players[seat].hand or tuple(offered))
        return Hand(self.seat, self.view.players[self.seat].hand or ())

    def _lit_cards(self) -> Iterator[Spot]:
        move = self.selection.move
        usable = {
            (other.card, other.end)
            for other in self.view.moves
            if not move or other.verb == move.verb
        }
        for index, card in enumerate(self.hand.cards):
            for end in card.ends:
                capturing = move and move.verb == Verb.CAPTURE and card.clue
                if capturing or (card, end) in usable or (card, None) in usable:
                    yield Spot("hand", at=index, end=end)

    def _target(self, seat: int, slot: int | None = None) -> Target:
        return Target(seat, self.view.players[seat].name, slot)

    def _first(self, *partials: Move | None) -> Meaning:
        """Attempt the first of these that is possible or, if none is, the last."""
        given = [partial for partial in partials if partial]
        return self.attempt(next(filter(self.completions, given), given[-1]))

    def _aiming(self) -> Move | None:
        """The move that a click on a player or a character would aim."""
        move = self.selection.move
        if move:
            return None if move in (CLAIM, APPLY) else move
        aimed = (legal.verb for legal in self.view.moves if legal.targets and not legal.card)
        verb = None if self.on_turn or self.by_hand else next(aimed, None)
        return Move(verb) if verb else None

    def _click_card(self, index: int, end: int) -> Meaning:
        card, (move, picked) = self.hand.cards[index], self.selection
        offering = move is not None and move.verb == Verb.OFFER
        if card.clue and self.on_turn and not offering:
            others = picked if move and move.verb == Verb.CAPTURE else ()
            return self._clues(set(others) ^ {index})
        if move and picked == (index,) and move.end in (end, None):
            return Selection()
        verbs = [legal.verb for legal in self.view.moves if legal.card]
        verb = Verb.OFFER if offering else Verb.PLAY if self.on_turn or not verbs else verbs[0]
        partial = Move(verb, card, end if verb in _TURNED else None)
        if self.completions(partial) or (self.on_turn and not offering):
            return Selection(partial, (index,))
        # Name a partner who is allowed, so that the refusal is about the card.
        partners = self.completions(Move(Verb.OFFER))[0].targets if offering else ()
        return Refused(partial._replace(targets=partners))

    def _clues(self, picked: set[int]) -> Selection:
        """Some clues of the hand, as the start of a capture. Whether they are a set shows later."""
        clues = sorted((self.hand.cards[index].clue or "" for index in picked), key=JOKER.__eq__)
        move = Move(Verb.CAPTURE, word=" ".join(clues))
        return Selection(move, tuple(sorted(picked))) if picked else Selection()

    def _click_target(self, target: Target) -> Meaning:
        move = self._aiming()
        if move is None:
            return None
        if move.verb in (Verb.OFFER, Verb.CAPTURE) and not self.selection.cards:
            return None
        others = tuple(other for other in move.targets if other.seat != target.seat)
        found = self.completions(move)
        if any(len(legal.targets) > 1 for legal in found):
            if others != move.targets:  # a second click on a player takes them out
                return Selection(move._replace(targets=others), self.selection.cards)
            return self.attempt(move._replace(targets=(*others, target._replace(slot=None))))
        if found and not any(legal.targets for legal in found):
            return None
        meaning = self.attempt(move._replace(targets=(target,)))
        return self.selection if isinstance(meaning, Selection) else meaning

    def _click_own(self, slot: int) -> Meaning:
        """One's own character is a target if one is wanted, and otherwise it acts."""
        character = self.view.players[self.seat].characters[slot]
        aimed = self._click_target(self._target(self.seat, slot))
        if isinstance(aimed, Move) or character is None or character.name == BLANK_TEEN:
            return aimed
        if not character.monster:
            used = self.attempt(Move(Verb.CLAIM, word=character.name))
        elif self.completions(reveal := Move(Verb.REVEAL, word=character.name)):
            used = Selection(reveal)
        else:
            used = self.attempt(Move(Verb.USE, word=character.name))
        return aimed if aimed and isinstance(used, Refused) else used

    def _click_mesa(self) -> Meaning:
        if place := self.with_card(Verb.PLACE):
            return self.attempt(place)
        plain = (OPEN, Move(Verb.END))
        return next((move for move in plain if move in self.view.moves), None)


def _spot(target: Target) -> Spot:
    return Spot("seat" if target.slot is None else "character", target.seat, target.slot)


def buttons(picker: Picker) -> list[MoveButton]:
    """The buttons for the selection so far."""
    if move := picker.selection.move:
        return [*_next_buttons(picker, move), MoveButton("cancel", _("Cancel"), Selection())]
    if picker.by_hand:
        start = MoveButton(Verb.APPLY, _("Apply an effect…"), Selection(APPLY))
        return [start, MoveButton(Verb.PASS, _("Done: go on"), PASS)]
    return list(_first_buttons(picker))


def towards(picker: Picker, move: Move) -> Spot | str | None:
    """The spot to click next, or the key of the button, on the shortest way to a move."""
    first: dict[Selection, Spot | str | None] = {picker.selection: None}
    for selection in (queue := [picker.selection]):
        here = Picker(picker.view, selection)
        ways: list[tuple[Spot | str, Meaning]] = [
            (s, here.click(s)) for s in sorted(here.lit(), key=str)
        ]
        for way, meaning in [*ways, *((button.key, button.meaning) for button in buttons(here))]:
            if isinstance(meaning, Move) and meaning == move:
                return first[selection] or way
            if isinstance(meaning, Selection) and meaning not in first:
                first[meaning] = first[selection] or way
                queue.append(meaning)
    return None


def button_style(picker: Picker, button: MoveButton) -> str:
    """The class of a button. A "move" is bright, unlike one that goes back or gives up."""
    if isinstance(button.meaning, Refused):
        return "barred"
    move = picker.selection.move
    loses_clue = button.key == Verb.PLACE and move and move.verb == Verb.CAPTURE
    return "" if button.key in ("cancel", Verb.PASS) or loses_clue else "move"


def marked(label: str, move: Move, view: View) -> str:
    """The label of a move of whoever decides, which says so if the move is a bluff."""
    held = [character.name for character in view.players[view.to_move or 0].characters if character]
    bluff = move.verb == Verb.CLAIM and move.word and move.word not in held
    return _("{claim} (a bluff)").format(claim=label) if bluff else label


def _button(picker: Picker, partial: Move, label: str = "") -> MoveButton:
    meaning = picker.attempt(partial)
    label = label or move_text(meaning if isinstance(meaning, Move) else partial)
    if isinstance(meaning, Selection) and not label.endswith("…"):
        label += "…"
    key = " ".join(filter(None, [partial.verb, partial.word]))
    rule = character_rule(partial.character or "", picker.view.box)
    return MoveButton(key, marked(label, partial, picker.view), meaning, rule.text if rule else "")


def _first_buttons(picker: Picker) -> Iterator[MoveButton]:
    """The buttons while nothing is selected."""
    moves = picker.view.moves
    if PASS in moves:
        yield _button(picker, PASS)
    partials = [
        Move(move.verb, word=move.word)
        for move in moves
        if not move.card and move not in (PASS, OPEN)
    ]
    for partial in dict.fromkeys(partials):
        if picker.on_turn and partial.verb in _STARTERS:
            continue
        found = picker.completions(partial)
        if partial.verb == Verb.USE or not any(move.targets for move in found):
            yield _button(picker, partial)
        elif partial.verb in (Verb.REVEAL, Verb.LOSE) and len(found) == 1:
            yield MoveButton(f"{partial.verb} {partial.word}", move_text(found[0]), found[0])
    for verb, label in _STARTERS.items():
        if picker.on_turn and picker.completions(Move(verb)):
            yield MoveButton(verb, _(label), Selection(Move(verb)))


def _next_buttons(picker: Picker, move: Move) -> Iterator[MoveButton]:
    """The buttons that take a partly given move further."""
    found = picker.completions(move)
    if move == CLAIM:
        for teen in dict.fromkeys(claim.word or "" for claim in found):
            button = _button(picker, Move(Verb.CLAIM, word=teen), teen)
            yield button._replace(art=portrait(Character(teen)))
        return
    if move == APPLY:
        for word in dict.fromkeys(effect.word or "" for effect in found):
            side, meaning = APPLICABLE[word], picker.attempt(Move(Verb.APPLY, word=word))
            yield MoveButton(
                f"apply {word}", side_name(side), meaning, side_text(side), side.effect
            )
    elif move.verb == Verb.RETURN:
        yield from (_button(picker, legal) for legal in found)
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


def instruction(picker: Picker) -> str:
    """What to click next."""
    move, cards = picker.selection
    kinds = {spot.kind for spot in picker.lit()}
    aims = bool(kinds & {"seat", "character"})
    if picker.by_hand:
        return _by_hand_hint(picker, move)
    if move is None:
        if picker.step.kind == Decision.OPENING:
            return _("Tap the Mesa, or Next, to turn a card over.")
        if picker.on_turn and "hand" in kinds:
            return _("Tap anything that is lit. On a card, tap the end that you want.")
        if "hand" in kinds:
            return _card_hint(picker.view)
        return _("Tap one of those that are lit.") if aims or "bomb" in kinds else ""
    if move.verb == Verb.CAPTURE and not picker.completions(Move(Verb.CAPTURE)):
        return _("You cannot capture now. To keep this clue for later, choose Cancel.")
    if move.verb == Verb.CAPTURE:
        return _("Now tap the monster.") if aims else _("Pick a set of clues, then the monster.")
    if move == CLAIM:
        return _("You may claim a teen that you do not hold. The others may challenge you.")
    if not cards and "hand" in kinds:
        return _("Tap a lit card.")
    if aims and "mesa" in kinds:
        return _("Tap a lit target to play it now, or the Mesa to end your turn with it.")
    if "mesa" in kinds:
        return _("On the Mesa, the end with the arrow counts. Tap the other end to turn it.")
    return _("Now tap a lit target.") if aims else ""


def _card_hint(view: View) -> str:
    played = (move.face for move in view.moves if move.card and move.verb == Verb.PLAY)
    if names := dict.fromkeys(map(face_name, played)):
        return _("Tap a lit card to play it: {cards}.").format(cards=", ".join(names))
    return _("Tap a lit card.")


def _by_hand_hint(picker: Picker, move: Move | None) -> str:
    if move is None or move == APPLY:
        return ""
    targets = [target for found in picker.completions(move) for target in found.targets]
    if all(target.slot is not None for target in targets):
        words = _("{effect}: tap a lit character.")
    elif all(target.slot is None for target in targets):
        words = _("{effect}: tap a lit player.")
    else:
        words = _("{effect}: tap a lit character, or the name of a player, who then picks one.")
    return words.format(effect=side_name(APPLICABLE[move.word or ""]))

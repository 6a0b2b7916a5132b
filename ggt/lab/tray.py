"""The editor's table, on which anything can be selected, and the ways of changing what is."""

from collections.abc import Callable, Iterator
from functools import partial

from htpy import Node, div

from ggt.errors import InputError
from ggt.formats.box_rows import MOST_CARDS
from ggt.game.view import view_of
from ggt.lab import draft
from ggt.rules import edits
from ggt.rules.box import BLANK_MONSTER, BLANK_TEEN, Box
from ggt.rules.cards import BOMB, CLUES, Face
from ggt.rules.effects import BLANK
from ggt.rules.mesa import face_of
from ggt.rules.moves import Target
from ggt.rules.state import LIT, SPENT, State, TurnState
from ggt.rules.terms import Effect
from ggt.text.card_text import character_name
from ggt.text.catalogue import _, pgettext
from ggt.text.spelling import DeckIndex
from ggt.ui.board import Focus, LiveBoard
from ggt.ui.card_picker import CardPicker, alone
from ggt.ui.click_targets import PICKED, Spot, Thing, hourglasses
from ggt.ui.controls import Action, Controls, Offer, quiet, row
from ggt.ui.pictures import emblem

PILE_SHOWN = 4
NEW_TERROR = Spot("new terror")

#: Makes an action of a function that changes the position, and of its first arguments.
Edit = Callable[..., Action]


class DraftBoard(LiveBoard):
    """Draws a state, which need not be a possible one. The selected zone lies open under it."""

    def __init__(self, s: State, selected: Spot | None, ui: Controls, select: Action) -> None:
        turn = edits.turn_of(s)
        marks = {selected: PICKED} if selected else {}
        focus = Focus(turn.seat if turn else None)
        super().__init__(view_of(s, None), focus, marks, ui, Offer(select))
        self.s = s
        seat = selected.seat if selected and selected.seat is not None else focus.active or 0
        in_middle = selected and selected.seat is None
        selected = Spot("terror") if selected == NEW_TERROR else selected
        self._open = Spot(selected.kind) if selected and in_middle else Spot("card", seat)

    def in_tab_order(self, spot: Spot) -> bool:
        """Everything is, since anything can be selected and changed."""
        return True

    def zones(self) -> Iterator[Node]:
        """Every zone, the empty ones too."""
        s = self.s
        aside = self._pile_of("aside", _("Set aside"), "secret", len(s.held_back))
        yield self.zone("pile", self.pile(Spot("top")), aside)
        yield self.zone("mesa", self.mesa(Spot("placed")))
        bombs = self._pile_of("bomb", _("Bombs"), "bomb", len(s.bombs))
        yield self.zone(
            "bombs", bombs, self._pile_of("terror", _("Terror"), "terror", len(s.terrors))
        )

    def near_cards(self) -> tuple[str, str, Node]:
        """The cards of the open zone, and room for one more."""
        s, zone = self.s, self._open
        if zone.kind == "terror":
            more = len(s.terrors) <= s.double and self._add(NEW_TERROR, _("Start Terror"))
            return _("Terror"), zone.kind, (list(self._terrors()), more)
        heading = {
            "card": _("{player}'s hand").format(player=s.players[zone.seat or 0].player),
            "top": _("The top of the pile"),
            "placed": _("Mesa, opened in this order") if s.fixed_order else _("Mesa, shuffled"),
            "bomb": _("Bombs"),
            "aside": _("Set aside"),
        }[zone.kind]
        faces = edits.faces_in(s, zone.kind, zone.seat)
        if zone.kind == "top":
            del faces[PILE_SHOWN:]
            while faces and faces[-1].card.filler:
                faces.pop()
        counts = zone.kind in ("placed", "bomb")
        cards = [
            self.card(zone._replace(at=n), face, counts=counts) for n, face in enumerate(faces)
        ]
        return heading, f"open {zone}", (cards, self._add(zone, _("Add a card")))

    def _pile_of(self, kind: str, label: str, art: str, count: int) -> Node:
        return self.spot(Thing(Spot(kind), label), ["card", "slot"], (emblem(art), str(count)))

    def _add(self, zone: Spot, label: str) -> Node:
        return self.spot(Thing(zone, label), ["card", "slot", "add"], "+")

    def _terrors(self) -> Iterator[Node]:
        for index, clock in enumerate(self.s.terrors):
            prey = _("Prey: {player}").format(player=self.s.players[clock.prey].player)
            left = hourglasses(clock.hourglasses, "terror.clock")
            thing = Thing(Spot("terror", at=index), prey, tokens=(left,))
            yield self.spot(thing, ["card", "slot"], (emblem("terror"), left.label))


class Tray:
    """What is selected on the editor's table, and the buttons that change it."""

    def __init__(self, edit: Edit, rename: Callable[[int, str], None]) -> None:
        self.selected: Spot | None = None
        #: What a picked card stands for: this "end", the "far" one, or a "whole" card.
        self.tab = "end"
        self._edit, self._rename, self._picker = edit, rename, CardPicker()

    def select(self, s: State, spot: Spot) -> None:
        """Select something on the table."""
        if spot == Spot("terror") and s.terrors:
            spot = Spot("terror", at=len(s.terrors) - 1)
        self.selected = spot
        if self.tab == "far":
            self.tab = "end"

    def body(self, ui: Controls, s: State, box: Box) -> Node:
        """The choices for whatever is selected, if anything is."""
        spot = self.selected
        if spot is None:
            return None
        if spot in (NEW_TERROR, Spot("terror")):
            choices = self._whose_terror(ui, s)
        elif spot.kind == "seat":
            choices = self._player(ui, s, spot.seat or 0)
        elif spot.kind == "character":
            choices = self._character(ui, s, spot, box)
        elif spot.kind == "terror":
            choices = self._terror(ui, s, spot.at or 0)
        else:
            choices = self._card(ui, s, spot), self._palette(ui, s, spot, box)
        done = ui.button(_("Done"), partial(setattr, self, "selected", None), "main close")
        return div(".tray")[done, choices]

    def _player(self, ui: Controls, s: State, seat: int) -> Node:
        edit, turn = self._edit, edits.turn_of(s)
        mine = turn if turn and turn.seat == seat else TurnState(seat)
        last, captured = seat == s.last_placer, seat in s.captured
        investigate = edit(edits.set_plain, s, "investigator", seat)
        place_last = edit(edits.set_plain, s, "last_placer", None if last else seat)
        set_turn = partial(edit, edits.set_turn, s)
        toggles = {
            _("Investigator"): (seat == s.investigator, investigate),
            _("Last to place a card"): (last, place_last),
            _("Their turn"): (mine is turn, set_turn(TurnState(seat))),
            _("Action used"): (mine.action, set_turn(mine._replace(action=not mine.action))),
            _("Ability used"): (mine.ability, set_turn(mine._replace(ability=not mine.ability))),
        }
        if s.double or s.captured:
            toggles[_("Captured")] = captured, edit(edits.toggle_captured, s, seat)
        lanterns = {None: _("No lantern"), LIT: _("Paralysed"), SPENT: _("Flipped lantern")}
        return (
            row(ui.field(_("Player's name"), s.players[seat].player, edit(self._rename, seat))),
            row([ui.button(label, action, on=on) for label, (on, action) in toggles.items()]),
            ui.choice(_("Lantern:"), lanterns, s.lanterns[seat], edit(edits.set_lantern, s, seat)),
        )

    def _character(self, ui: Controls, s: State, spot: Spot, box: Box) -> Node:
        edit, place = self._edit, s.spots(spot.seat or 0)[spot.at or 0]
        character, vested = s.at(place), s.vest == place
        conditions = {
            "down": pgettext("character", "face down"),
            "up": pgettext("character", "face up"),
            "dead": pgettext("character", "dead"),
            "back": pgettext("character", "back for a round"),
        }
        now = draft.condition_of(character)
        vest = edit(edits.set_plain, s, "vest", None if vested else place)
        teens, monsters = {**s.box.teens, **box.teens}, {**s.box.monsters, **box.monsters}
        names = [
            ui.button(
                character_name(name),
                edit(draft.seat_character, s, place, name, box),
                on=name == character.name,
                art=name,
            )
            for name in (BLANK_TEEN, *teens, BLANK_MONSTER, *monsters)
        ]
        return (
            row(
                ui.choice("", conditions, now, edit(edits.set_condition, s, place)),
                ui.button(_("Wears the vest"), vest, on=vested, art="vest"),
            ),
            div(".row.palette")[names],
        )

    def _whose_terror(self, ui: Controls, s: State) -> Node:
        """A button for each monster with no Terror. That of a face-down one says that it turns."""

        def start(spot: Target) -> None:
            edits.add_terror(s, spot, s.investigator, s.box.numbers.terror)
            self.selected = Spot("terror", at=len(s.terrors) - 1)

        buttons = []
        for spot in edits.monsters_without_terror(s):
            monster = s.at(spot)
            words = (
                _("{player}'s {name}") if monster.revealed else _("Turn {player}'s {name} face up")
            )
            label = words.format(player=spot.player, name=character_name(monster.name))
            buttons.append(ui.button(label, self._edit(start, spot), art=monster.name))
        asked = _("Whose Terror is it?") if buttons else _("Put a monster at the table first.")
        return row(quiet(asked), buttons)

    def _terror(self, ui: Controls, s: State, index: int) -> Node:
        clock, change = s.terrors[index], partial(self._edit, edits.change_terror, s, index)
        counts = {n: str(n) for n in range(1, s.box.numbers.terror + 1)}
        return (
            ui.choice(_("Prey:"), _players(s), clock.prey, change("prey")),
            ui.choice(_("Hourglasses:"), counts, clock.hourglasses, change("hourglasses")),
            row(ui.button(_("Remove"), self._edit(self._remove, s))),
        )

    def _card(self, ui: Controls, s: State, spot: Spot) -> Node:
        if (index := spot.at) is None:
            return None
        edit, faces = self._edit, edits.faces_in(s, spot.kind, spot.seat)
        card, _end, owner = face = faces[index]
        earlier = edit(self._move, s, spot, index - 1) if index else None
        later = edit(self._move, s, spot, index + 1) if faces[index + 1 :] else None
        parts = [
            ui.button(_("Remove"), edit(self._remove, s)),
            ui.button(_("Earlier"), earlier),
            ui.button(_("Later"), later),
        ]
        if spot.kind in ("placed", "bomb"):
            turn = edit(_replace, s, spot, face.turned)
            parts.append(ui.button(_("Turn around"), turn if card.ends[1:] else None))
        if spot.kind == "bomb":
            counts = {n or None: str(n) for n in range(face.side.fuse + 1)}
            left, set_fuse = s.bombs[index].hourglasses, edit(edits.set_fuse, s, index)
            parts.append(ui.choice(_("Hourglasses:"), counts, left, set_fuse))
        if owner is not None:
            own = edit(_replace, s, spot, face)
            parts.append(ui.choice(_("Placed by:"), _players(s), owner, own))
        return row(parts)

    def _palette(self, ui: Controls, s: State, spot: Spot, box: Box) -> Node:
        edit, whole = self._edit, self.tab == "whole"
        if spot.at is None:
            label, tabs = _("Tap a card to add it:"), {"end": _("One action")}
        else:
            label, tabs = _("Change it:"), {"end": _("This end"), "far": _("Other end")}
        tabs["whole"] = _("Whole cards of the deck")
        read = DeckIndex(box.deck, {*box.teens, *s.box.teens}).read
        pick = edit(self._pick, s, spot, box)
        shuffle = edit(edits.set_plain, s, "fixed_order", not s.fixed_order)
        resize = edit(_resize_pile, s)
        return (
            row(
                ui.choice(label, tabs, self.tab, partial(setattr, self, "tab")),
                spot.kind == "placed" and ui.button(_("Shuffled"), shuffle, on=not s.fixed_order),
                spot.kind == "top"
                and ui.field(_("Cards in the pile"), str(len(s.pile)), resize, size=4),
            ),
            self._picker.body(ui, _offered(s, spot, box, whole), read, pick, whole),
        )

    def _pick(self, s: State, spot: Spot, box: Box, face: Face, whole: bool) -> None:
        """Add a card to the selected zone, or change the selected card, or one end of it."""
        draft.bring(s, box, sorted(face.card.named_teens))
        if spot.at is None:
            _add(s, spot, face)
            return
        if not whole:
            old = edits.faces_in(s, spot.kind, spot.seat)[spot.at]
            face = draft.with_end(old, face, far=self.tab == "far")
        _replace(s, spot, face)

    def _move(self, s: State, spot: Spot, to: int) -> None:
        edits.shift_card(s, spot.kind, spot.seat, spot.at or 0, to)
        self.selected = spot._replace(at=to)

    def _remove(self, s: State) -> None:
        spot, self.selected = self.selected, None
        assert spot and spot.at is not None
        if spot.kind == "terror":
            edits.remove_terror(s, spot.at)
        else:
            edits.take_card(s, spot.kind, spot.seat, spot.at)


def _add(s: State, zone: Spot, face: Face) -> None:
    """Add a card on top of the pile, or last in another zone. In a hand it replaces a blank."""
    hand = s.hands[zone.seat or 0] if zone.kind == "card" and not face.card.filler else ()
    if blanks := [place for place, card in enumerate(hand) if card.filler]:
        _replace(s, zone._replace(at=blanks[0]), face)
    else:
        place = 0 if zone.kind == "top" else None
        edits.put_card(s, zone.kind, zone.seat, face_of(face.card, face.end, 0), place)


def _replace(s: State, spot: Spot, face: Face, owner: int | None = None) -> None:
    """Put a card in another's place. It is that one's owner's, unless another is given."""
    place = spot.at or 0
    if owner is None:
        owner = edits.faces_in(s, spot.kind, spot.seat)[place].owner or 0
    edits.replace_card(s, spot.kind, spot.seat, place, face_of(face.card, face.end, owner))


def _players(s: State) -> dict[int, str]:
    return {player.seat: player.player for player in s.players}


def _resize_pile(s: State, text: str) -> None:
    if not text.strip().isdecimal() or len(text) > len(str(MOST_CARDS)):
        raise InputError(_("A pile has from 0 to {most} cards.").format(most=MOST_CARDS))
    edits.resize_pile(s, int(text))


def _offered(s: State, spot: Spot, box: Box, whole: bool) -> list[Face]:
    """The cards that suit a zone. Death cards of teens who are not at the table are left out."""
    clues = [Face(card, 0) for card in CLUES.values()]
    if spot.kind == "aside":
        return clues
    faces = [Face(card, 0) for card in box]
    if not whole:
        ends = [alone(side) for card in box if not card.broken for side in card.sides]
        faces = [*ends, *(face for face in faces if face.card.broken)]
    if spot.kind == "bomb":
        return [face for face in faces if face.side.timing == BOMB]
    seated = [face for face in faces if not face.side.named_teen or s.find(face.side.named_teen)]
    seated.sort(key=lambda face: (face.ours, face.side.effect != Effect.KILL, str(face)))
    return [*clues, Face(BLANK, 0), *seated]

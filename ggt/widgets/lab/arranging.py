"""The commands of the board and its tray: each changes the selected part of a position."""

from ggt.errors import InputError
from ggt.files.decks import default_deck
from ggt.files.positions import MOST_CARDS
from ggt.rules.cards import BLANK, Deck, Face
from ggt.rules.moves import Target
from ggt.rules.state import Bomb, Progress, State
from ggt.widgets.lab import draft
from ggt.widgets.lab.draft import Place
from ggt.widgets.lab.surface import Part, command
from ggt.words.catalogue import _
from ggt.words.spelling import read_face

CARD_ZONES = ("hand", "mesa", "pile", "bombs", "held")


class Arranging(Part):
    """A position and a selection. A click that comes after its selection has gone does nothing."""

    def __init__(self, position: State) -> None:
        super().__init__()
        self.position = position
        self.selected: Place | None = None
        self.own_deck: Deck | None = None
        self.card_tab = "end"

    @property
    def deck(self) -> Deck:
        """The cards that the tray offers."""
        return self.own_deck or default_deck()

    @property
    def _seat(self) -> int:
        return self.selected.seat if self.selected else 0

    def _spot(self) -> Target | None:
        if self.selected and self.selected.kind == "character":
            return self.position.spots(self._seat)[self.selected.at or 0]
        return None

    def _chosen(self, *kinds: str) -> tuple[Place, int] | None:
        """The selection and its index, if it is one card or token of these kinds."""
        place = self.selected
        if place and place.kind in kinds and place.at is not None:
            return place, place.at
        return None

    @command
    def select(self, kind: str, seat: int, index: int | None) -> None:
        """Select something on the board."""
        s, place = self.position, Place(kind, seat, index)
        if seat >= len(s.players):
            return
        if index is not None and kind != "character":
            there = s.terrors if kind == "terror" else draft.faces_in(s, place)
            if index >= len(there):
                return
        self.selected = place
        self.card_tab = "end" if self.card_tab == "far" else self.card_tab

    # --- The whole table

    @command
    def seats(self, count: int) -> None:
        """Add or remove seats at the end."""
        self.selected = None
        while len(self.position.players) < count:
            draft.add_seat(self.position)
        while len(self.position.players) > count:
            draft.remove_seat(self.position)

    @command
    def set_round(self, number: int) -> None:
        """Go to another round."""
        self.position.round = number

    @command
    def double(self) -> None:
        """Switch Assombro em Dobro on or off."""
        self.position.double = not self.position.double

    @command
    def to_mesa(self) -> None:
        """Go to the opening of the Mesa, or back to the round's first turn."""
        s = self.position
        draft.set_turn(s, Progress(s.investigator) if draft.turn_of(s) is None else None)

    # --- A player

    @command
    def rename(self, seat: int, name: str) -> None:
        """Rename a player."""
        names = [name if it.seat == seat else it.player for it in self.position.players]
        draft.rename(self.position, names)

    @command
    def give_lupa(self) -> None:
        """Make the player the Investigator."""
        self.position.investigator = self._seat

    @command
    def give_turn(self) -> None:
        """Go to the start of the player's turn."""
        draft.set_turn(self.position, Progress(self._seat))

    @command
    def use(self, part: str) -> None:
        """Go to the player's turn, with its "action" or its "ability" used, or no longer used."""
        s = self.position
        turn = s.turn if s.turn and s.turn.seat == self._seat else Progress(self._seat)
        action, ability = turn.action ^ (part == "action"), turn.ability ^ (part == "ability")
        draft.set_turn(s, turn._replace(action=action, ability=ability))

    @command
    def placed_last(self) -> None:
        """Say that the player was the last to place a card, or that nobody was."""
        s = self.position
        s.last_placer = None if s.last_placer == self._seat else self._seat

    @command
    def capture(self) -> None:
        """Mark the player as captured, or not."""
        self.position.captured ^= {self._seat}
        self.position.recount()

    @command
    def lantern(self, face: str | None) -> None:
        """Set the player's lantern."""
        self.position.lanterns[self._seat] = face

    # --- A character

    @command
    def cast(self, name: str) -> None:
        """Choose who the character is."""
        if spot := self._spot():
            draft.set_character(self.position, spot, name)

    @command
    def condition(self, condition: str) -> None:
        """Turn the character up, down or sideways."""
        if spot := self._spot():
            draft.set_condition(self.position, spot, condition)

    @command
    def vest(self) -> None:
        """Move the vest to the character, or take it off."""
        if spot := self._spot():
            self.position.vest = None if self.position.vest == spot else spot

    # --- Cards and tokens

    @command
    def tab(self, key: str) -> None:
        """Choose what a picked card stands for."""
        self.card_tab = key

    @command
    def pick(self, text: str) -> None:
        """Add a card to the selected zone, or change the selected card."""
        s, place = self.position, self.selected
        if place is None or place.kind not in CARD_ZONES:
            return
        card, end, _owner = read_face(text)
        face = Face(next((it for it in self.deck if it == card), card), end)
        if place.at is None:
            draft.add_card(s, place, face)
            return
        if self.card_tab != "whole" and "/" not in text:
            face = draft.with_end(draft.faces_in(s, place)[place.at], face, self.card_tab == "far")
        draft.replace_card(s, place, face)

    @command
    def turn_around(self) -> None:
        """Make the card's other end count."""
        if chosen := self._chosen("mesa", "bombs"):
            card, end, _owner = draft.faces_in(self.position, chosen[0])[chosen[1]]
            draft.replace_card(self.position, chosen[0], Face(card, card.ends[-1] - end))

    @command
    def owner(self, seat: int) -> None:
        """Say who placed a card that acts on its own player."""
        if chosen := self._chosen("mesa", "bombs"):
            face = draft.faces_in(self.position, chosen[0])[chosen[1]]
            draft.replace_card(self.position, chosen[0], face, seat)

    @command
    def move(self, step: int) -> None:
        """Move the card one place along its zone."""
        if chosen := self._chosen(*CARD_ZONES):
            place, index = chosen
            to = min(max(index + step, 0), len(draft.faces_in(self.position, place)) - 1)
            draft.rearrange(self.position, place, lambda items: items.insert(to, items.pop(index)))
            self.selected = place._replace(at=to)

    @command
    def remove(self) -> None:
        """Take the card or the Terror away."""
        s = self.position
        if chosen := self._chosen(*CARD_ZONES):
            index = chosen[1]
            draft.rearrange(s, chosen[0], lambda items: items.pop(index))
        elif chosen := self._chosen("terror"):
            s.terrors = s.terrors[: chosen[1]] + s.terrors[chosen[1] + 1 :]
        self.selected = None

    @command
    def shuffle(self) -> None:
        """Have the Mesa open at random, or in the order shown."""
        self.position.fixed_order = not self.position.fixed_order

    @command
    def pile_size(self, text: str) -> None:
        """Cut the pile short, or fill it with blanks."""
        if not text.strip().isdecimal() or len(text) > len(str(MOST_CARDS)):
            raise InputError(_("A pile has from 0 to {most} cards.").format(most=MOST_CARDS))
        self.position.pile = (self.position.pile + [BLANK] * int(text))[: int(text)]

    @command
    def add_terror(self) -> None:
        """Start a Terror, and select it."""
        draft.add_terror(self.position)
        self.selected = Place("terror", 0, len(self.position.terrors) - 1)

    @command
    def prey(self, seat: int) -> None:
        """Choose the Terror's prey."""
        self._change_terror(prey=seat)

    @command
    def hourglasses(self, count: int) -> None:
        """Set the hourglasses of the bomb or the Terror. A bomb with none was opened just now."""
        if chosen := self._chosen("bombs"):
            bombs = list(self.position.bombs)
            bombs[chosen[1]] = Bomb(bombs[chosen[1]].face, count or None)
            self.position.bombs = tuple(bombs)
        self._change_terror(hourglasses=count)

    def _change_terror(self, **changes: int) -> None:
        if chosen := self._chosen("terror"):
            clocks = list(self.position.terrors)
            clocks[chosen[1]] = clocks[chosen[1]]._replace(**changes)
            self.position.terrors = tuple(clocks)

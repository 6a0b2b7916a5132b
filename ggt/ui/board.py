"""The one layout of the table: as a still picture, and with a button for each thing on it."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from htpy import Element, Node, Renderable, b, div, p, small, span
from markupsafe import Markup

from ggt.game.game import Game
from ggt.game.view import View
from ggt.rules.box import Character
from ggt.rules.cards import Card, Face
from ggt.rules.moves import Target
from ggt.rules.state import Event
from ggt.rules.terms import EventKind
from ggt.text.card_text import card_name, character_name, face_name
from ggt.text.catalogue import _, ngettext
from ggt.text.narration import sentence, target_name, waiting_text
from ggt.text.rulebook import variant_texts
from ggt.ui.card_faces import (
    LARGE,
    SMALL,
    card_row,
    card_style,
    character_card,
    character_style,
    printed,
    printed_end,
)
from ggt.ui.click_targets import (
    MESA,
    OFFERED,
    PICKED,
    PILE,
    Spot,
    Thing,
    Token,
    hourglasses,
    tokens_of,
)
from ggt.ui.controls import Controls
from ggt.ui.pictures import emblem, image, still_svg

Style = Sequence[str | bool | None]


class Hand(NamedTuple):
    """The cards whose ends can be picked, and the seat that they lie at."""

    seat: int
    cards: tuple[Card, ...]


class Focus(NamedTuple):
    """What a table draws attention to."""

    #: The seat whose name is bright.
    active: int | None = None
    hand: Hand | None = None
    #: Cards that have just acted, and left.
    latest: Sequence[Face] = ()
    #: Whether the game is still being dealt, and whether the Lupa has been handed out.
    setup: bool = False
    lupa: bool = True


class Board:
    """Lays a view out. Nothing on it can be clicked, unless a subclass overrides `holder`."""

    def __init__(
        self, view: View, focus: Focus | None = None, marks: Mapping[Spot, str] | None = None
    ) -> None:
        self.view, self.marks = view, marks or {}
        self.focus = focus or Focus(active=view.turn.seat if view.turn else None)
        self._shows_ours = False

    def holder(self, thing: Thing, style: Style, face: str | None) -> Element:
        """The element that a thing is drawn in."""
        return span(class_=style, data_face=face)

    def spot(self, thing: Thing, style: Style, content: Node, face: str | None = None) -> Node:
        """A thing, with its ring if it is marked. `face` tells a card from others as it moves.

        It is rendered at once, since htpy is slow on deep trees.
        """
        return Markup(self.holder(thing, [*style, self.marks.get(thing.spot)], face)[content])

    def rows(self) -> tuple[list[int], list[int]]:
        """The far seats and the near ones. Left is clockwise, and a viewer sits near."""
        seats, viewer = list(range(len(self.view.players))), self.view.seat
        if viewer is not None:
            return seats[viewer + 1 :] + seats[:viewer], [viewer]
        return seats[: (len(seats) + 1) // 2], seats[(len(seats) + 1) // 2 :]

    def html(self) -> Renderable:
        """The seats around the middle."""
        far, near = (
            div(class_=["seats", len(row) > 2 and "stacked"])[[self._seat(seat) for seat in row]]
            for row in self.rows()
        )
        middle = div(".middle")[list(self.zones())]
        ours = _(
            "* Our own invention, wholly or in its details: the manual does not list the deck."
        )
        felt = div(".felt", role="group", aria_label=title(self.view))
        variants = [p(".variant")[text] for text in variant_texts(self.view.box.changed_numbers)]
        return felt[far, middle, near, p[ours if self._shows_ours else None], variants]

    def svg(self) -> str:
        """The table as a picture. Its rows do not wrap, so `table.css` fixes their heights."""
        height, viewer = 175 + 18 * len(self.view.box.changed_numbers), self.view.seat
        for row in self.rows():
            hand = 146 if row == [viewer] else 108 if viewer is None else 20
            hand = hand if any(self.view.players[seat].hand_size for seat in row) else 14
            height += 40 + (84 + hand if len(row) > 2 else max(78, hand))
        return still_svg(self.html(), 900, height, title(self.view))

    # The seats.

    def _seat(self, seat: int) -> Renderable:
        player = self.view.players[seat]
        tokens = tuple(tokens_of(self.view, seat, self.focus.lupa))
        rule = "double.captured" if player.captured else "death.out" if player.out else "hand.limit"
        thing = Thing(Spot("seat", seat), player.name, (rule,), tokens)
        name = self.spot(thing, ["name"], Markup(b[player.name]) + _tokens(tokens))
        states = {"active": seat == self.focus.active, "mine": seat == self.view.seat}
        states |= {"out": player.out, "open": player.hand is not None}
        characters = [self._character(seat, slot) for slot in range(len(player.characters))]
        return div(class_=["seat", states])[
            name,
            div(".holdings")[
                card_row(characters, zone=f"characters {seat}"),
                card_row(self.hand(seat), zone=f"hand {seat}"),
            ],
        ]

    def _character(self, seat: int, slot: int) -> Node:
        player = self.view.players[seat]
        character, place = player.characters[slot], Target(seat, player.name, slot)
        vested = self.view.vest == place
        tokens = [Token("vest", _("The vest"), ("vest.blocks",))] if vested else []
        if character and character.alive and character.until:
            words = _("Alive until the end of round {round}").format(round=character.until)
            tokens.append(Token("revive_all", words, ("revive.temporary",)))
        label, about = _character_label(character, place), character or ("setup.characters",)
        thing = Thing(Spot("character", seat, slot), label, about, tuple(tokens))
        face = str(slot)
        if character:
            face += f" {character.name} {character.revealed} {character.alive}"
        return self.spot(thing, character_style(character), character_card(character, vested), face)

    def hand(self, seat: int) -> list[Node]:
        """A seat's cards: face up to those who know them, and end by end if they can be picked."""
        player, picking = self.view.players[seat], self.focus.hand
        size = LARGE if seat == self.view.seat else SMALL
        if picking and picking.seat == seat:
            shown = [self._pickable(seat, n, card, size) for n, card in enumerate(picking.cards)]
        else:
            faces = enumerate(Face(card, 0) for card in player.hand or ())
            shown = [self.card(Spot("card", seat, n), face, size=size) for n, face in faces]
        if hidden := player.hand_size - len(shown):
            label = ngettext("{n} card in hand", "{n} cards in hand", hidden).format(n=hidden)
            marks = (self.marks.get(Spot("card", seat, index)) for index in range(hidden))
            backs = [span(class_=["card", "back", mark], data_face="") for mark in marks]
            shown.append(span(".fan", role="img", aria_label=label)[backs])
        empty = _("out of the game") if player.out else _("no cards")
        return shown or [small[empty if player.characters else None]]

    def _pickable(self, seat: int, index: int, card: Card, size: str) -> Node:
        """A card in a hand, with a spot for each end."""
        self._shows_ours |= any(side.ours for side in card.sides)
        picked = [
            end for end in card.ends if self.marks.get(Spot("hand", at=index, end=end)) == PICKED
        ]
        ends = []
        for end in card.ends:
            spot, turned = Spot("hand", at=index, end=end), len(card.ends) > 1
            name = face_name(Face(card, end)) if turned else card_name(card)
            arrow = turned and picked == [end] and span(".arrow")[emblem("mesa-arrow")]
            content = printed_end(card, end, size), arrow
            ends.append(self.spot(Thing(spot, name, card), ["end"], content))
        style = [*card_style(card, size), self.marks.get(Spot("card", seat, index))]
        return span(class_=style, data_face=card.text)[ends]

    def card(
        self, spot: Spot, face: Face, *tokens: Token, counts: bool = False, size: str = SMALL
    ) -> Node:
        """A card that lies face up. If one end `counts`, the other is shaded."""
        self._shows_ours |= any(side.ours for side in face.card.sides)
        label = face_name(face) if counts else card_name(face.card)
        style = card_style(face.card, size, counts)
        if spot.kind == "placed":  # a referee sees through its back
            label, style = _("Face down on the Mesa: {card}").format(card=label), [*style, "veiled"]
        content = printed(face, size) + _tokens(tokens)
        return self.spot(Thing(spot, label, face.card, tokens), style, content, face.card.text)

    # The middle.

    def zone(self, name: str, heading: Node, *content: Node) -> Renderable:
        """One part of the middle of the table."""
        return div(class_=["zone", name])[small[heading], card_row(content, zone=name)]

    def zones(self) -> Iterator[Node]:
        """The pile, the Mesa, and whatever else lies between the seats."""
        view = self.view
        yield self.zone("pile", _("Pile: {n}").format(n=view.pile_size), self.pile())
        if view.held_back:
            yield self.zone("held", _("Set aside"), self._held_back())
        if self.focus.setup and view.roster:
            teens = [self._teen(index, name) for index, name in enumerate(view.roster)]
            yield self.zone("roster", _("The teens in this match"), teens)
        elif view.winner:
            words = sentence(Event(EventKind.WON, "end.over", name=view.winner))
            art = emblem("capture" if view.winner == "teens" else "terror")
            yield self.spot(Thing(Spot("winner"), words, ("end.over",)), ["banner"], (art, words))
        else:
            heading = (
                _("Mesa · round {round} of {last}") if view.deadline else _("Mesa · round {round}")
            )
            yield self.mesa(heading.format(round=view.round, last=view.deadline))
        latest = self.focus.latest
        if faces := latest or [Face(card, 0) for card in view.resolving]:
            shown = [
                self.card(Spot("latest", at=index), face, counts=bool(latest))
                for index, face in enumerate(faces)
            ]
            yield self.zone("latest", _("Just shown") if latest else _("In play"), shown)
        if view.bombs:
            yield self.zone("bombs", _("Bombs") if view.bombs[1:] else _("Bomb"), self.bombs())

    def pile(self) -> Node:
        """The draw pile."""
        size = self.view.pile_size
        words = ngettext("The pile: {n} card", "The pile: {n} cards", size).format(n=size)
        thing = Thing(PILE, words, ("turn.draw", "hand.discard"))
        if not size:
            return self.spot(thing, ["card", "slot"], None)
        return self.spot(thing, ["card", "back"], emblem("card-back"))

    def _held_back(self) -> Node:
        clues = sorted(Counter(str(card.clue) for card in self.view.held_back).items())
        label = _("Clues that wait for the monster's reveal")
        thing = Thing(Spot("held"), label, ("setup.clues", "monster.reveal"))
        counts = [span(".icons")[emblem(clue), f"×{count}"] for clue, count in clues]
        return self.spot(thing, ["card", "slot"], counts)

    def _teen(self, index: int, name: str) -> Node:
        teen = Character(name, revealed=True)
        thing = Thing(Spot("roster", at=index), name, teen)
        return self.spot(thing, character_style(teen), character_card(teen))

    def bombs(self) -> list[Node]:
        """The bombs that are waiting, with their hourglasses."""
        shown = []
        for index, (face, left) in enumerate(self.view.bombs):
            fuse = () if left is None else (hourglasses(left, "bomb.fuse"),)
            shown.append(self.card(Spot("bomb", at=index), face, *fuse, counts=True))
        return shown

    def mesa(self, heading: str, *more: Node) -> Renderable:
        """The Mesa's card, the cards that were opened, and those that are still face down."""
        view = self.view
        clock = ("end.last_survivor",) if view.deadline else ()
        thing = Thing(MESA, _("The Mesa"), (*clock, "turn.place", "card.two_ends", "mesa.open"))
        arrow = self.spot(thing, ["card", "slot"], (emblem("mesa-arrow"), _("this end counts")))
        opened = enumerate(view.opened)
        lying = [self.card(Spot("opened", at=n), face, counts=True) for n, face in opened]
        lying += [self._placed(Spot("placed", at=index)) for index in range(view.mesa_size)]
        hint = small[_("Each turn ends with a card here, face down.")]
        return self.zone("mesa", heading, arrow, [*lying, *more] or hint)

    def _placed(self, spot: Spot) -> Node:
        if self.view.mesa:
            return self.card(spot, self.view.mesa[spot.at or 0], counts=True)
        thing = Thing(spot, _("A card on the Mesa, face down"), ("mesa.shuffle",))
        return self.spot(thing, ["card", "back"], emblem("card-back"), "")


class LiveBoard(Board):
    """A board of buttons. Tab goes through what is lit, and the arrow keys through the rest."""

    def clickable(
        self,
        ui: Controls,
        click: Callable[[Thing], object],
        occasion: object = None,
        sight: Spot | None = None,
    ) -> Node:
        """The table. The page scrolls so as to keep the spot `sight` in view."""
        self._ui, self._click, self._occasion, self._sight = ui, click, occasion, sight
        return self.html()

    def in_tab_order(self, spot: Spot) -> bool:
        """Whether Tab stops at a spot."""
        return self.marks.get(spot) in (OFFERED, PICKED)

    def holder(self, thing: Thing, style: Style, face: str | None) -> Element:
        """A button that gives its thing to `click`."""
        return self._ui.pressable(
            str(thing.spot),
            partial(self._click, thing),
            self._occasion,
            class_=tuple(style),
            title="; ".join([thing.label, *(token.label for token in thing.tokens)]),
            tabindex=None if self.in_tab_order(thing.spot) else -1,
            data_face=face,
            data_sight=thing.spot == self._sight,
        )


def table_svg(view: View) -> str:
    """A picture of the table as that view knows it."""
    return Board(view).svg()


def table_image(view: View) -> Node:
    """A picture of the table as that view knows it, in an ``<img>``."""
    return image(table_svg(view), title(view))


def view_html(view: View) -> Node:
    """A picture of the table, and what it is waiting for."""
    waiting = view.waiting and div(style="margin:4px 0")[waiting_text(view.waiting[0])]
    return table_image(view), waiting


def game_html(game: Game) -> Node:
    """The table as the referee sees it."""
    return view_html(game.view())


def title(view: View) -> str:
    """What a table with this view shows, in a line."""
    if view.seat is None:
        return _("The table in round {round}, as the referee sees it").format(round=view.round)
    words = _("The table in round {round}, as {player} sees it")
    return words.format(round=view.round, player=view.players[view.seat].name)


def _tokens(tokens: Sequence[Token]) -> Markup:
    return Markup().join(
        span(".token", title=token.label)[emblem(token.emblem), token.badge] for token in tokens
    )


def _character_label(character: Character | None, place: Target) -> str:
    if character is None:
        return _("{character}, face down").format(character=target_name(place))
    if not character.alive:
        words = _("{character}, sideways: out of play")
    else:
        words = _("{character}, face up") if character.revealed else _("{character}, face down")
    return words.format(character=character_name(character.name))

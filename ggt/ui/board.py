"""The felt: seats round the Mesa, over one hand. It is a still picture, or made of buttons."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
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
from ggt.text.card_text import card_name, character_name, face_name, starred
from ggt.text.catalogue import _, ngettext
from ggt.text.narration import sentence, target_name, waiting_text
from ggt.text.rulebook import variant_texts
from ggt.ui.card_faces import (
    SMALL,
    card_row,
    card_style,
    character_card,
    character_style,
    chip,
    portrait,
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
from ggt.ui.controls import Controls, Offer
from ggt.ui.pictures import emblem, image, still_svg

Style = Sequence[str | bool | None]

#: Where the players sit, by compass point. Each has the next on their left.
_PLACES = {3: "s nw ne", 4: "s w n e", 5: "s sw nw ne se", 6: "s sw nw n ne se"}
#: The size of a picture of the felt alone.
_WIDTH, _HEIGHT = 700, 430
#: The letters of a player's name that fit on one line.
_SHORT_NAME = 9


class Hand(NamedTuple):
    """The cards whose ends can be picked, and the seat that they lie at."""

    seat: int
    cards: tuple[Card, ...]


class Focus(NamedTuple):
    """What a table draws attention to."""

    #: The seat whose name is bright.
    active: int | None = None
    hand: Hand | None = None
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
        self._near, self._shows_ours = self._near_hand(), False

    def holder(self, thing: Thing, style: Style, face: str | None) -> Element:
        """The element that a thing is drawn in."""
        return span(class_=style, data_face=face)

    def spot(self, thing: Thing, style: Style, content: Node, face: str | None = None) -> Node:
        """A thing, with its ring if it is marked. `face` tells a card from others as it moves.

        It is rendered at once, since htpy is slow on deep trees.
        """
        return Markup(self.holder(thing, [*style, self.marks.get(thing.spot)], face)[content])

    def html(self) -> Renderable:
        """The whole felt. The viewer sits nearest."""
        view, places = self.view, _PLACES[len(self.view.players)].split()
        seats = [
            self._seat(((view.seat or 0) + n) % len(places), place)
            for n, place in enumerate(places)
        ]
        middle = div(".middle")[list(self.zones()), self._rim()]
        heading, zone, cards = self.near_cards()
        ours = self._shows_ours and span[_("* ours: the manual lists no deck")]
        variants = [span(".variant")[text] for text in variant_texts(view.box.changed_numbers)]
        style = ["felt", f"of{len(places)}", "se" not in places and "few"]
        return div(class_=style, role="group", aria_label=title(view))[
            div(".cloth"),
            seats,
            middle,
            p(".legend")[b[heading], ours, variants],
            div(".hand")[card_row(cards, zone)],
        ]

    def card(self, spot: Spot, face: Face, *, counts: bool = False) -> Node:
        """A card that lies face up. If one end `counts`, the other is shaded."""
        self._shows_ours |= any(side.ours for side in face.card.sides)
        label = face_name(face) if counts else card_name(face.card)
        thing, style = Thing(spot, label, face.card), card_style(face.card, SMALL, counts)
        return self.spot(thing, style, printed(face), face.card.text)

    def close_up(self, spot: Spot) -> Node:
        """The cards at a seat, on the Mesa or in the match, large enough to be read."""
        view, cards = self.view, list[Node]()
        if spot.kind in ("seat", "character") and spot.seat is not None:
            player = view.players[spot.seat]
            cards += [span(class_=character_style(c))[character_card(c)] for c in player.characters]
            for index, card in enumerate(player.hand or ()):
                cards.append(
                    not card.filler and self.card(Spot("card", spot.seat, index), Face(card, 0))
                )
        elif spot == MESA:
            for kind, faces in (("opened", view.opened), ("placed", view.mesa or ())):
                real = ((n, face) for n, face in enumerate(faces) if not face.card.filler)
                cards += [self.card(Spot(kind, at=n), face, counts=True) for n, face in real]
        elif spot.kind == "roster":
            teens = (Character(name, revealed=True) for name in view.roster or ())
            cards += [span(class_=character_style(teen))[character_card(teen)] for teen in teens]
        return bool(cards) and div(".cards")[cards]

    # The seats.

    def _seat(self, seat: int, place: str) -> Renderable:
        player = self.view.players[seat]
        tokens = tuple(tokens_of(self.view, seat, self.focus.lupa))
        rule = "double.captured" if player.captured else "death.out" if player.out else "hand.limit"
        thing = Thing(Spot("seat", seat), player.name, (rule,), tokens)
        name = b(class_={"long": len(player.name) > _SHORT_NAME})[player.name]
        states = {"active": seat == self.focus.active, "out": player.out}
        characters = [self._character(seat, slot) for slot in range(len(player.characters))]
        return div(class_=["seat", place, states], data_at=f"seat:{seat}")[
            self.spot(thing, ["name"], Markup(name) + _tokens(tokens)),
            card_row(characters, f"characters {seat}"),
            self._fan(seat),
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

    def _fan(self, seat: int) -> Node:
        """A seat's hand in small: backs or, for a referee, emblems."""
        player, referee = self.view.players[seat], self.view.seat is None
        if player.out:
            return div(".fan")[_("out of the game")]
        below = seat == self._near.seat  # its cards are seen to move there, and not here
        cards = []
        for index, card in enumerate(player.hand or [None] * player.hand_size):
            shown = chip(card.key) if card and referee else ""
            style = ["chip" if shown else "pip", self.marks.get(Spot("card", seat, index))]
            face = None if below else card.text if card else ""
            cards.append(Markup(span(class_=style, data_face=face)[shown]))
        label = ngettext("{n} card in hand", "{n} cards in hand", len(cards)).format(n=len(cards))
        return div(
            class_=["fan", referee and "open"],
            role="img",
            aria_label=label,
            data_zone=f"hand {seat}",
        )[cards]

    # The hand.

    def _near_hand(self) -> Hand:
        """The hand to pick from, or the viewer's. A referee gets the next with a real card."""
        view, first = self.view, self.focus.active or 0
        hands = [Hand(seat, player.hand or ()) for seat, player in enumerate(view.players)]
        if self.focus.hand or view.seat is not None:
            return self.focus.hand or hands[view.seat or 0]
        in_turn = hands[first:] + hands[:first]
        return next((hand for hand in in_turn if not all(c.filler for c in hand.cards)), in_turn[0])

    def near_cards(self) -> tuple[str, str, Node]:
        """What lies under the seats: a heading, the name of its zone, and its cards."""
        seat, cards = self._near
        player = self.view.players[seat]
        real = [(index, card) for index, card in enumerate(cards) if not card.filler]
        shown = [self._pickable(seat, index, card) for index, card in real]
        if spare := len(cards) - len(real):
            index, card = next((n, card) for n, card in enumerate(cards) if card.filler)
            words = ngettext("{n} spare card", "{n} spare cards", spare).format(n=spare)
            thing = Thing(Spot("hand", at=index, end=0), words, card)
            shown.append(self.spot(thing, ["card", "slot", "spare"], words))
        heading = _("Your hand") if seat == self.view.seat else _("{player}'s hand")
        empty = bool(player.characters) and small[_("no cards")]
        return heading.format(player=player.name), f"hand {seat}", shown or empty

    def _pickable(self, seat: int, index: int, card: Card) -> Node:
        """A card in a hand, with a spot for each end."""
        self._shows_ours |= any(side.ours for side in card.sides)
        spots = [Spot("hand", at=index, end=end) for end in card.ends]
        picked = [spot for spot in spots if self.marks.get(spot) == PICKED]
        ends, turned = [], len(spots) > 1
        for end, spot in zip(card.ends, spots, strict=True):
            name = face_name(Face(card, end)) if turned else card_name(card)
            arrow = turned and picked == [spot] and span(".arrow")[emblem("mesa-arrow")]
            ends.append(
                self.spot(Thing(spot, name, card), ["end"], (printed_end(card, end), arrow))
            )
        style = [*card_style(card), self.marks.get(Spot("card", seat, index))]
        return span(class_=style, data_face=card.text)[ends]

    # The middle.

    def zone(self, name: str, *content: Node) -> Renderable:
        """One part of the middle of the table."""
        return div(class_=["zone", name], data_zone=name, data_at=name)[content]

    def zones(self) -> Iterator[Node]:
        """The pile, the Mesa and the bombs."""
        view = self.view
        yield self.zone("pile", self.pile(PILE), self._held_back())
        if self.focus.setup and view.roster:
            thing = Thing(Spot("roster"), _("The teens in this match"), ("setup.characters",))
            teens = [emblem(portrait(Character(name))) for name in view.roster]
            yield self.zone("mesa", self.spot(thing, ["roster"], teens))
        elif view.winner:
            words = sentence(Event(EventKind.WON, "end.over", name=view.winner))
            art = emblem("capture" if view.winner == "teens" else "terror")
            thing = Thing(Spot("winner"), words, ("end.over",))
            yield self.zone("mesa", self.spot(thing, ["banner"], (art, words)))
        else:
            yield self.zone("mesa", self.mesa(MESA))
        yield self.zone("bombs", list(self._bombs()))

    def _rim(self) -> Node:
        """The round, between the two ways in which things go round the table."""
        view = self.view
        words = _("Mesa · round {round} of {last}") if view.deadline else _("Mesa · round {round}")
        heading = words.format(round=view.round, last=view.deadline)
        return p(".rim")[
            span["← ", _("turns")],
            b[_("Setup") if self.focus.setup else heading],
            span[_("Lupa"), " →"],
        ]

    def pile(self, spot: Spot) -> Node:
        """The draw pile."""
        size = self.view.pile_size
        words = ngettext("The pile: {n} card", "The pile: {n} cards", size).format(n=size)
        thing = Thing(spot, words, ("turn.draw", "hand.discard"))
        style = ["card", "back" if size else "slot"]
        return self.spot(thing, style, (bool(size) and emblem("card-back"), size or "0"))

    def _held_back(self) -> Node:
        """The clues that are set aside, if there are any."""
        clues = sorted(Counter(str(card.clue) for card in self.view.held_back).items())
        label = _("Clues that wait for the monster's reveal")
        thing = Thing(Spot("held"), label, ("setup.clues", "monster.reveal"))
        counts = [span(".icons")[emblem(clue), f"×{count}"] for clue, count in clues]
        return bool(clues) and self.spot(thing, ["card", "slot", "held"], counts)

    def _bombs(self) -> Iterator[Node]:
        """The bombs that are waiting, with their hourglasses."""
        for index, (face, left) in enumerate(self.view.bombs):
            fuse = () if left is None else (hourglasses(left, "bomb.fuse"),)
            thing = Thing(Spot("bomb", at=index), face_name(face), face.card, fuse)
            self._shows_ours |= face.ours
            content = span(".icons")[emblem("bomb"), starred("", face.ours)], _tokens(fuse)
            yield self.spot(thing, ["card", "slot", "fuse"], content, face.card.text)

    def mesa(self, spot: Spot) -> Node:
        """The cards that were opened, those that are face down, and places for those to come."""
        view = self.view
        tiles = [self._tile(Spot("opened", at=n), face) for n, face in enumerate(view.opened)]
        placed = enumerate(view.mesa or [None] * view.mesa_size)
        tiles += [self._tile(Spot("placed", at=n), face) for n, face in placed]
        if view.turn:
            playing = sum(not player.out for player in view.players)
            tiles += [span(".card.slot")] * (playing - len(tiles))
        clock = ("end.last_survivor",) if view.deadline else ()
        thing = Thing(spot, _("The Mesa"), (*clock, "turn.place", "card.two_ends", "mesa.open"))
        return self.spot(thing, ["tiles"], tiles)

    def _tile(self, spot: Spot, face: Face | None) -> Node:
        """A card on the Mesa. A referee sees through the back of one that is face down."""
        closed, mark = spot.kind == "placed", self.marks.get(spot)
        if face is None or (closed and face.card.filler):
            return span(class_=["card", "back", mark], data_face="")[emblem("card-back")]
        self._shows_ours |= face.ours
        style = [*card_style(face.card, SMALL, True), closed and "veiled", mark]
        marked = f"{face.card.text} {spot.kind}" if closed else face.card.text
        return span(class_=style, data_face=marked)[None if face.card.filler else printed(face)]


class LiveBoard(Board):
    """A board of buttons. Tab goes through what is lit, and the arrow keys through the rest."""

    def __init__(
        self, view: View, focus: Focus, marks: Mapping[Spot, str], ui: Controls, click: Offer
    ) -> None:
        super().__init__(view, focus, marks)
        self._ui, self._click = ui, click

    def in_tab_order(self, spot: Spot) -> bool:
        """Whether Tab stops at a spot."""
        return self.marks.get(spot) in (OFFERED, PICKED)

    def holder(self, thing: Thing, style: Style, face: str | None) -> Element:
        """A button that gives its thing to the action of `click`."""
        return self._ui.pressable(
            str(thing.spot),
            partial(self._click.action, thing),
            self._click.occasion,
            class_=tuple(style),
            title="; ".join([thing.label, *(token.label for token in thing.tokens)]),
            tabindex=None if self.in_tab_order(thing.spot) else -1,
            data_face=face,
        )


def table_svg(view: View) -> str:
    """A picture of the felt as that view knows it."""
    return still_svg(Board(view).html(), _WIDTH, _HEIGHT, title(view))


def table_image(view: View) -> Node:
    """A picture of the felt as that view knows it, laid out for the width of the page."""
    picture = still_svg(Board(view).html(), None, _HEIGHT, title(view))
    return image(picture, title(view), f"width:100%;max-width:{_WIDTH}px;height:{_HEIGHT}px")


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


def _tokens(tokens: Iterable[Token]) -> Markup:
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

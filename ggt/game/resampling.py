"""Whole games that a seat could not tell from its own, built from nothing but its view."""

from dataclasses import replace
from random import Random
from typing import Any

from ggt.game.card_tracking import Held, Placed, without
from ggt.game.deduction import Cast, deals_of
from ggt.game.game import Game
from ggt.game.knowledge import Memory, recast
from ggt.game.view import View
from ggt.rules import monsters, setup
from ggt.rules.box import Box
from ggt.rules.cards import Card, Face, index_of
from ggt.rules.effects import BLANK
from ggt.rules.endings import GRACE
from ggt.rules.mesa import face_of
from ggt.rules.moves import Target
from ggt.rules.state import Bomb, State
from ggt.rules.turn import Answer
from ggt.text.names import check_type, whole


def resample(view: View, seed: int = 0) -> Game:
    """A whole game that a view's seat could not tell from its own, with fresh chance to come.

    It is built from the view alone, so equal views and seeds give equal games. It has no past: its
    log begins here. In a scenario, blanks stand in for the cards that the seat has not seen.
    """
    check_type("view", view, View, 'game.view("Ana")')
    s = resampled(view, Random(str(whole("seed", seed, 1 - 2**63, 2**63 - 1))))
    return Game(s, memory=Memory.resumed(s.copy(), view.seat, view.knowledge))


def resampled(view: View, rng: Random, cast: Cast | None = None) -> State:
    """A state with this view, and fresh chance to come. A `cast` is one that `deals_of` drew."""
    known, seed, seats = view.knowledge, rng.randrange(10**9), range(len(view.players))
    cast = list(cast or deals_of(view).draw(rng))
    roster = frozenset(teen.name for pair in cast for teen in pair if teen.name in known.box.teens)
    s = table_seen(view, known.box, cast, seed, roster=roster, reacted=known.reacted)
    dealer = _Dealer(view, s, rng)
    return s.replaced(
        hands=dealer.hands,
        pile=dealer.pile,
        mesa=dealer.mesa,
        placed=dealer.placed,
        opened=dealer.opened,
        bombs=dealer.bombs,
        stack=[recast(s, step, dealer) for step in known.steps],
        sightings=[view.sightings if seat == view.seat else () for seat in seats],
        plays={} if view.seat is None else {view.seat: view.plays},
    )


def table_seen(view: View, box: Box, characters: Cast, seed: int = 0, **hidden: Any) -> State:
    """A state with all that lies open in a view, and with these characters and `hidden` fields."""
    players, grace = view.players, GRACE[view.rulings.last_survivor]
    return State.seated(
        tuple(player.name for player in players),
        box,
        view.rulings,
        seed,
        double=view.double,
        round=view.round,
        investigator=view.investigator,
        turn=view.turn,
        to_move=view.to_move,
        winner=view.winner,
        last_placer=view.last_placer,
        held_back=view.held_back,
        resolving=view.resolving,
        vest=view.vest,
        terrors=view.terrors,
        lone_since=None if view.deadline is None else view.deadline - grace,
        lanterns=[player.lantern for player in players],
        claims=[player.claims for player in players],
        captured=frozenset(seat for seat, player in enumerate(players) if player.captured),
        characters=characters,
        **hidden,
    )


class _Dealer:
    """Puts every card somewhere that it could be, and then the secrets back into the steps."""

    def __init__(self, view: View, s: State, rng: Random) -> None:
        self.view, self.known, self.s, self.rng = view, view.knowledge, s, rng
        self.hands = [player.hand or () for player in view.players]
        self.placed = [player.placed or () for player in view.players]
        self.pile, self.mesa = list(view.pile or ()), view.mesa or ()
        if view.seat is not None:  # a referee's view has them all
            self._lay(self._unseen_cards())
        self.opened = tuple(self._owned(face, this_round=True) for face in view.opened)
        self.bombs = tuple(Bomb(self._owned(face, left is None), left) for face, left in view.bombs)

    def _unseen_cards(self) -> list[tuple[int | None, Card | None, int | None]]:
        """Fill the hands and the pile, and return the Mesa's cards with their placers and ends."""
        spare = self._spare()
        view, known = self.view, self.known
        hands, slipped = self._settle_doubts()
        for seat, hand in enumerate(hands):
            room = view.players[seat].hand_size - len(hand)
            for _ in range(min(room, known.plain[seat] - sum(not card.clue for card in hand))):
                index = next((n for n, card in enumerate(spare) if not card.clue), None)
                hand.append(BLANK if index is None else spare.pop(index))
        self.rng.shuffle(spare)  # again, or the clues that were passed over would lie together

        def draw() -> Card:
            return spare.pop() if spare else BLANK

        for player, hand in zip(view.players, hands, strict=True):
            hand += [draw() for _ in range(player.hand_size - len(hand))]
        self.hands = list(map(tuple, hands))
        self.pile = [card or draw() for card in known.pile]
        mesa = [*known.mesa, *slipped]
        return [*mesa, *[(None, draw(), None) for _ in range(view.mesa_size - len(mesa))]]

    def _spare(self) -> list[Card]:
        """The cards whose place is not known, shuffled. Blanks stand in for a scenario's."""
        view, known, s = self.view, self.known, self.s
        if not known.dealt:
            return []
        spare = setup.cards_in_play(s.box, s.roster, len(s.players), s.double)
        texts = [card.text for card in spare]  # which are quicker to compare than the cards

        def take(card: Card) -> Card:
            """Take a known card from the spare ones, or a twin if a seat has mixed two up."""
            if card.text not in texts:
                return card
            index = index_of(spare, card) if s.box.has_twins else texts.index(card.text)
            del texts[index]
            return spare.pop(index)

        faces = (*view.opened, *(bomb.face for bomb in view.bombs))
        in_sight = (*view.held_back, *view.resolving, *(face.card for face in faces))
        for card in (*in_sight, *self.hands[view.seat or 0], *filter(None, known.boxed)):
            take(card)
        self.known = known._replace(
            mesa=tuple(placed._replace(card=take(placed.card)) for placed in known.mesa),
            pile=tuple(card and take(card) for card in known.pile),
            hands=tuple(
                Held(tuple(map(take, cards)), tuple(map(take, unsure)), placers)
                for cards, unsure, placers in known.hands
            ),
        )
        self.rng.shuffle(spare)
        return spare

    def _settle_doubts(self) -> tuple[list[list[Card]], list[Placed]]:
        """The known part of each hand, and those of the unsure cards that are on the Mesa."""
        view, known, rng = self.view, self.known, self.rng
        hands = [
            list(player.hand or held.cards)
            for player, held in zip(view.players, known.hands, strict=True)
        ]
        doubted = [seat for seat, held in enumerate(known.hands) if held.unsure]
        room = {seat: view.players[seat].hand_size - len(hands[seat]) for seat in doubted}
        # Each card that left such a hand may still be face down, and must if the hand is too full.
        sure = [seat for seat in doubted for _ in range(len(known.hands[seat].unsure) - room[seat])]
        maybe = list(without([seat for seat in doubted for _ in known.hands[seat].placers], sure))
        others = sum(player.placed_count for player in view.players if player.placed is None)
        maybe += [-1] * (others - len(maybe) - len(sure))
        rng.shuffle(maybe)
        down = [*sure, *maybe][: view.mesa_size - len(known.mesa)]
        slipped: list[Placed] = []
        for seat in doubted:
            _, unsure, placers = known.hands[seat]
            cards: list[Card | None] = [*unsure]
            cards += [None] * (room[seat] + down.count(seat) - len(cards))
            rng.shuffle(cards)
            plain = known.plain[seat] - sum(not card.clue for card in hands[seat])
            if sum(not (card and card.clue) for card in cards[: room[seat]]) < plain:
                cards.sort(key=lambda card: bool(card and card.clue))
            hands[seat] += filter(None, cards[: room[seat]])
            gone = zip(placers, cards[room[seat] :], strict=False)
            slipped += [Placed(placer, card) for placer, card in gone if card]
        return hands, slipped

    def _lay(self, mesa: list[tuple[int | None, Card | None, int | None]]) -> None:
        """Put the Mesa's cards down, and share them and the opened ones among the placers."""
        view, rng = self.view, self.rng
        own, self.placed = self.placed[view.seat or 0], [()] * len(view.players)
        # Each other seat, once for every card that it placed and that is yet to be chosen.
        owing = [seat for seat in self._others() for _ in range(view.players[seat].placed_count)]
        rng.shuffle(owing)
        faces = []
        for seat, card, end in mesa:
            assert card
            if seat != view.seat and owing:
                seat = owing.pop(owing.index(seat) if seat in owing else 0)
            seat = rng.choice(self._others()) if seat is None else seat
            faces.append(face_of(card, rng.choice(card.ends) if end is None else end, seat))
            if len(self.placed[seat]) < view.players[seat].placed_count:
                self.placed[seat] += (faces[-1],)
        past = [mesa.faces for mesa in self.known.mesas if mesa.round == view.round]
        opened = list(without(past[0] if past else (), [face.public for face in own]))
        for seat in owing:
            card, end, _ = opened.pop() if opened else Face(BLANK, 0)
            self.placed[seat] = (face_of(card, end, seat), *self.placed[seat])
        self.placed[view.seat or 0] = own
        rng.shuffle(faces)
        self.mesa = tuple(faces)

    def _others(self) -> list[int]:
        return [player.seat for player in self.s.players if player.seat != self.view.seat]

    def _owned(self, face: Face, this_round: bool) -> Face:
        """A face-up card with someone who could have placed it, if it acts on them."""
        if face_of(face.card, face.end, 0).owner is None:
            return face
        down = self.mesa
        placed = [face for faces in self.placed for face in without(faces, down) if this_round]
        owners = [other.owner for other in placed if other.card == face.card]
        mine = [self.view.seat] if face.card in self.known.own else []
        return face._replace(
            owner=self.rng.choice(owners or mine or [self.rng.choice(self._others())])
        )

    # The `Secrets` that go back into the steps.

    def spot(self, teen: str) -> Target:
        spot = self.s.find(teen)
        assert spot
        return spot

    def owner(self) -> int:
        s = self.s
        faces = self.opened[-1:] or [self._owned(Face(card, 0), False) for card in s.resolving[:1]]
        return next((face.owner for face in faces if face.owner is not None), s.investigator)

    def offer(self, step: Answer) -> Answer:
        if self.view.seat in (None, step.proposer):
            return step
        cards = [card for card in self.hands[step.proposer] if not card.clue]
        return replace(step, card=self.rng.choice(cards))

    def search(self, step: monsters.Rummage) -> monsters.Rummage:
        if self.view.seat in (None, step.seat, step.victim):
            return step
        s = self.s
        taken = tuple(face.card for face in self.placed[step.seat][::-1][: len(step.taken)])
        found = any(monsters.kills(s, card) for card in (*taken, *self.hands[step.victim]))
        return replace(step, found=found, taken=taken)

"""Whole games that a seat could not tell from its own, built from nothing but its view."""

from collections import Counter
from dataclasses import replace
from random import Random

from ggt.rules import monsters, setup
from ggt.rules.cards import BLANK, Card, Face
from ggt.rules.deals import Cast, deals_of
from ggt.rules.endings import GRACE
from ggt.rules.following import without
from ggt.rules.knowledge import Placed
from ggt.rules.mesa import face_of
from ggt.rules.moves import Target
from ggt.rules.negotiation import Answer
from ggt.rules.state import Bomb, State
from ggt.rules.veils import recast
from ggt.rules.view import View
from ggt.rules.witness import first_memory


def resampled(view: View, rng: Random, cast: Cast | None = None) -> State:
    """A state with this view, and fresh chance to come. A `cast` is one that `deals_of` drew."""
    known, players = view.knowledge, view.players
    names = tuple(player.name for player in players)
    s = State.seated(names, known.box, view.rulings, rng.randrange(10**9))
    s.double, s.round, s.investigator, s.turn = (
        view.double,
        view.round,
        view.investigator,
        view.turn,
    )
    s.to_move, s.winner, s.last_placer = view.to_move, view.winner, view.last_placer
    s.held_back, s.resolving, s.reacted = view.held_back, view.resolving, known.reacted
    s.vest, s.terrors = view.vest, view.terrors
    if view.deadline is not None:
        s.lone_since = view.deadline - GRACE[view.rulings.last_survivor]
    s.lanterns = [player.lantern for player in players]
    s.claims = [player.claims for player in players]
    s.captured = frozenset(seat for seat, player in enumerate(players) if player.captured)
    s.characters = list(cast or deals_of(view).draw(rng))
    s.roster = frozenset(it.name for pair in s.characters for it in pair if it.name in s.box.teens)
    s.recount()

    dealer = _Dealer(view, s, rng)
    dealer.deal()
    s.stack = [recast(s, step, dealer) for step in known.steps]
    if view.seat is not None:
        s.sightings[view.seat], s.plays = view.sightings, {view.seat: view.plays}

    # The others know what is public about the characters and, of the cards, what they can see.
    m = s.memory = first_memory(s, like=known)
    m.facts, m.claims, m.mesas, m.plain = known.facts, known.claims, known.mesas, known.plain
    if (seat := view.seat) is not None:
        m.hands[seat], m.mesa[seat], m.pile[seat] = known.hands, known.mesa, known.pile
        m.named[seat], m.own[seat] = known.named, known.own
    return s


class _Dealer:
    """Puts every card somewhere that it could be, and then the secrets back into the steps."""

    def __init__(self, view: View, s: State, rng: Random) -> None:
        self.view, self.known, self.s, self.rng = view, view.knowledge, s, rng

    def deal(self) -> None:
        view, s = self.view, self.s
        if view.pile is not None and view.mesa is not None:  # a referee's
            s.pile, s.mesa = list(view.pile), view.mesa
            s.hands = [player.hand or () for player in view.players]
            s.placed = [player.placed or () for player in view.players]
        else:
            self._lay(self._unseen_cards())
        s.opened = tuple(self._owned(face, this_round=True) for face in view.opened)
        s.bombs = tuple(Bomb(self._owned(face, left is None), left) for face, left in view.bombs)

    def _unseen_cards(self) -> list[tuple[int | None, Card | None, int | None]]:
        """Fill the hands and the pile, and return the Mesa's cards with their placers and ends."""
        view, known, s = self.view, self.known, self.s
        spare = self._spare()
        hands, slipped = self._settle_doubts()
        for seat, hand in enumerate(hands):
            room = view.players[seat].hand_size - len(hand)
            for _ in range(min(room, known.plain[seat] - sum(not card.clue for card in hand))):
                at = next((at for at, card in enumerate(spare) if not card.clue), None)
                hand.append(BLANK if at is None else spare.pop(at))
        self.rng.shuffle(spare)  # again, or the clues that were passed over would lie together

        def draw() -> Card:
            return spare.pop() if spare else BLANK

        for player, hand in zip(view.players, hands, strict=True):
            hand += [draw() for _ in range(player.hand_size - len(hand))]
        s.hands = list(map(tuple, hands))
        s.pile = [card or draw() for card in known.pile]
        mesa = [*known.mesa, *slipped]
        return [*mesa, *[(None, draw(), None) for _ in range(view.mesa_size - len(mesa))]]

    def _spare(self) -> list[Card]:
        """The cards whose place is not known, shuffled. Blanks stand in for a scenario's."""
        view, known, s = self.view, self.known, self.s
        if not known.dealt:
            return []
        cards = setup.cards_in_play(s.box, s.roster, len(s.players), s.double)
        faces = (*view.opened, *(bomb.face for bomb in view.bombs))
        placed = [*view.held_back, *view.resolving, *(face.card for face in faces)]
        placed += [it.card for it in known.mesa]
        placed += filter(None, known.pile)
        for player, held in zip(view.players, known.hands, strict=True):
            placed += player.hand or (*held.cards, *held.unsure)
        gone, spare = Counter(card.text for card in placed), []
        for card in cards:
            if gone.get(card.text):
                gone[card.text] -= 1
            else:
                spare.append(card)
        self.rng.shuffle(spare)
        return spare

    def _settle_doubts(self) -> tuple[list[list[Card]], list[Placed]]:
        """The known part of each hand, and those of the unsure cards that are on the Mesa."""
        view, known, rng = self.view, self.known, self.rng
        hands = [
            list(it.hand or held.cards) for it, held in zip(view.players, known.hands, strict=True)
        ]
        doubts = [seat for seat, held in enumerate(known.hands) if held.unsure]
        room = {seat: view.players[seat].hand_size - len(hands[seat]) for seat in doubts}
        # Each card that left such a hand may still be face down, and must if the hand is too full.
        sure = [it for it in doubts for _ in range(len(known.hands[it].unsure) - room[it])]
        maybe = list(without([it for it in doubts for _ in known.hands[it].placers], sure))
        others = sum(it.placed_count for it in view.players if it.placed is None)
        maybe += [-1] * (others - len(maybe) - len(sure))
        rng.shuffle(maybe)
        down = [*sure, *maybe][: view.mesa_size - len(known.mesa)]
        slipped: list[Placed] = []
        for seat in doubts:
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
        view, s, rng = self.view, self.s, self.rng
        own = view.players[view.seat or 0].placed or ()
        owing = [at for at, it in enumerate(view.players) for _ in range(it.placed_count)]
        owing = [seat for seat in owing if seat != view.seat]
        rng.shuffle(owing)
        faces = []
        for seat, card, end in mesa:
            assert card
            if seat != view.seat and owing:
                seat = owing.pop(owing.index(seat) if seat in owing else 0)
            seat = self._another() if seat is None else seat
            faces.append(face_of(card, rng.choice(card.ends) if end is None else end, seat))
            if len(s.placed[seat]) < view.players[seat].placed_count:
                s.placed[seat] += (faces[-1],)
        past = [it.faces for it in self.known.mesas if it.round == view.round]
        opened = list(without(past[0] if past else (), [face.public for face in own]))
        for seat in owing:
            card, end, _ = opened.pop() if opened else Face(BLANK, 0)
            s.placed[seat] = (face_of(card, end, seat), *s.placed[seat])
        s.placed[view.seat or 0] = own
        rng.shuffle(faces)
        s.mesa = tuple(faces)

    def _another(self) -> int:
        return self.rng.choice([it.seat for it in self.s.players if it.seat != self.view.seat])

    def _owned(self, face: Face, this_round: bool) -> Face:
        """A face-up card with someone who could have placed it, if it acts on them."""
        if face_of(face.card, face.end, 0).owner is None:
            return face
        down = self.s.mesa
        placed = [it for faces in self.s.placed for it in without(faces, down) if this_round]
        owners = [it.owner for it in placed if it.card == face.card]
        mine = [self.view.seat] if face.card in self.known.own else []
        return face._replace(owner=self.rng.choice(owners or mine or [self._another()]))

    def spot(self, teen: str) -> Target:
        spot = self.s.find(teen)
        assert spot
        return spot

    def owner(self) -> int:
        s = self.s
        faces = s.opened[-1:] or [self._owned(Face(card, 0), False) for card in s.resolving[:1]]
        return next((it.owner for it in faces if it.owner is not None), s.investigator)

    def offer(self, step: Answer) -> Answer:
        if self.view.seat in (None, step.proposer):
            return step
        cards = [card for card in self.s.hands[step.proposer] if not card.clue]
        return replace(step, card=self.rng.choice(cards))

    def search(self, step: monsters.Rummage) -> monsters.Rummage:
        if self.view.seat in (None, step.seat, step.victim):
            return step
        s = self.s
        taken = tuple(face.card for face in s.placed[step.seat][::-1][: len(step.taken)])
        found = any(monsters.kills(s, card) for card in (*taken, *s.hands[step.victim]))
        return replace(step, found=found, taken=taken)

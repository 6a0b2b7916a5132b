"""A player's turn: two actions in either order, one of which may be a swap, then a card (p. 8)."""

from collections.abc import Iterable
from functools import lru_cache

from ggt.rules import capture, hands, mesa, plays, reveal, teens, terror
from ggt.rules.cards import QUICK, Card, CardKey
from ggt.rules.hooks import ACTION, monster_at
from ggt.rules.moves import Menu, Move, Target
from ggt.rules.state import Pending, State, Step, TurnState, step
from ggt.rules.terms import Decision, EventKind, Verb

DRAW, END, REFUSE = Move(Verb.DRAW), Move(Verb.END), Move(Verb.REFUSE)


@step
class Turn(Step):
    """The seat of `State.turn` acts until it places a card."""

    def asks(self, s: State) -> int | None:
        assert s.turn
        return None if s.turn.seat in s.out else s.turn.seat

    def offer(self, s: State, menu: Menu) -> None:
        turn = s.turn
        assert turn
        cards = hands.choices(s, turn.seat)
        if not turn.action:
            menu.add(DRAW)
            _offer_swaps(s, turn, cards, menu)
        if not turn.action or s.box.deck.interrupts or menu.explains:
            _offer_cards(s, turn, cards, menu)
        if not turn.ability:
            _offer_abilities(s, turn.seat, menu)
        capture.offer(s, turn, menu)
        if s.rulings.self_reveal != "never":
            reveal.offer_self_reveal(s, turn.seat, menu)
        mesa.offer_places(cards, menu)
        if not cards:
            menu.add(END)
        if menu.explains:
            _forbid_the_rest(s, turn, menu)

    def apply(self, s: State, move: Move) -> None:
        turn = s.turn
        assert turn
        seat = turn.seat
        if move.verb == Verb.PLACE:
            mesa.place(s, seat, move, "turn.place")
            terror.tick(s, seat, "terror.clock")
            return
        if move == END:
            s.tell(EventKind.PLACED_NOTHING, "hand.empty", s.players[seat])
            return
        s.push(hands.SETTLE, self)
        match move.verb:
            case Verb.DRAW:
                s.turn = turn.after(action=True)
                hands.draw(s, seat, 1, "turn.draw")
            case Verb.OFFER:
                _propose(s, seat, move)
            case Verb.PLAY:
                quick = move.side.timing == QUICK
                s.turn = turn.after(action=not quick)
                plays.play(s, seat, move, "card.quick" if quick else "card.visible")
            case Verb.CLAIM:
                s.turn = turn.after(ability=True)
                teens.claim_as_action(s, seat, move)
            case Verb.USE:
                s.turn = turn.after(ability=True)
                reveal.use_ability(s, seat, move.targets)
            case Verb.CAPTURE:
                capture.attempt(s, turn, move)
            case Verb.REVEAL:
                reveal.reveal_self(s, move)

    def pending(self, s: State) -> Pending:
        assert s.turn
        return Pending(Decision.TURN, "turn.actions", s.players[s.turn.seat])


TURN = Turn()


def _offer_cards(s: State, turn: TurnState, cards: Iterable[Card], menu: Menu) -> None:
    """List the cards that can be played now: any Quick one, and others as the action."""
    for card in cards:
        for end in card.ends if menu.explains else card.open_ends:
            side = card.sides[end]
            rule = plays.play_forbidden_by(s, card, end) or plays.only_in_answer(side)
            if rule is None and turn.action and side.timing != QUICK:
                rule = "turn.actions"
            if rule is None:
                plays.offer_play(s, turn.seat, card, end, menu)
            elif menu.explains:
                menu.forbid(rule, Verb.PLAY, card, end)


def _offer_abilities(s: State, seat: int, menu: Menu) -> None:
    """List the teens that can be claimed, and a face-up monster's ability."""
    teens.offer_claims(s, seat, menu)
    if seat in s.unmasked:
        monster = monster_at(s, seat)
        acts = monster.timing == ACTION
        if rule := monster.reuse_forbidden_by(s.rulings) if acts else "monster.timing":
            menu.forbid(rule, Verb.USE, word=monster.name)
        else:
            reveal.offer_monster_ability(s, seat, menu)


def _forbid_the_rest(s: State, turn: TurnState, menu: Menu) -> None:
    """Give the rule against whatever was neither listed nor forbidden on the way."""
    if s.hands[turn.seat]:
        menu.forbid("turn.place", Verb.END)
    spent = (Verb.DRAW, Verb.OFFER) * turn.action + (Verb.CLAIM, Verb.USE) * turn.ability
    for verb in spent:
        menu.forbid("turn.actions", verb)
    for teen in s.box.teens:
        if teen not in s.box.turn_teens:
            menu.forbid(s.box.rules[teen], Verb.CLAIM, word=teen)
    menu.forbid("monster.ability", Verb.USE)
    menu.forbid("card.by_hand", Verb.APPLY)
    menu.forbid("clues.set", Verb.CAPTURE)
    menu.forbid("ruling.self_reveal", Verb.REVEAL)


# Negotiation: the swap of one card that a player may offer in place of drawing.


def _partner_forbidden_by(s: State, turn: TurnState, seat: int) -> str | None:
    """The rule that keeps a swap from being offered to that seat."""
    if seat == turn.seat:
        return "negotiate.swap"
    if seat in s.out:
        return "death.out"
    return "negotiate.details" if seat in turn.refused_by or not s.hands[seat] else None


def _offer_swaps(s: State, turn: TurnState, cards: Iterable[Card], menu: Menu) -> None:
    """List each card that the seat could offer to each partner."""
    partners: tuple[Target, ...] = ()
    for player in s.players:
        if (rule := _partner_forbidden_by(s, turn, player.seat)) is None:
            partners += (player,)
        elif menu.explains:
            menu.forbid(rule, Verb.OFFER, targets=(player,))
    for card in cards:
        if not card.clue:
            menu.moves += _offers(card.key, partners)
        elif menu.explains:
            menu.forbid("negotiate.no_clues", Verb.OFFER, card)


@lru_cache(maxsize=4096)
def _offers(key: CardKey, partners: tuple[Target, ...]) -> list[Move]:
    return [Move(Verb.OFFER, key.card, targets=(partner,)) for partner in partners]


def _propose(s: State, seat: int, move: Move) -> None:
    """Offer a card, face down."""
    assert move.card
    who, whom = s.players[seat], move.targets[0]
    s.tell(EventKind.OFFERED, "negotiate.swap", who, whom, cards=(move.card,), seen_by=(seat,))
    s.push(Answer(whom.seat, seat, move.card))


@step
class Answer(Step):
    """The partner refuses, or accepts with a card of their own."""

    seat: int
    proposer: int
    card: Card

    def asks(self, s: State) -> int:
        return self.seat

    def offer(self, s: State, menu: Menu) -> None:
        menu.add(REFUSE)
        for card in hands.choices(s, self.seat):
            menu.add(Move(Verb.ACCEPT, card), unless="negotiate.no_clues" if card.clue else None)

    def apply(self, s: State, move: Move) -> None:
        assert s.turn
        if move.verb == Verb.REFUSE:
            s.turn = s.turn._replace(refused_by=(*s.turn.refused_by, self.seat))
            who, whom = s.players[self.seat], s.players[self.proposer]
            s.tell(EventKind.REFUSED, "negotiate.refusal", who, whom)
            return
        s.turn = s.turn.after(action=True)
        offered = hands.take(s, self.proposer, self.card)
        given = hands.take(s, self.seat, move.card)
        hands.hand_over(s, self.proposer, self.seat, (offered,), "negotiate.swap")
        hands.hand_over(s, self.seat, self.proposer, (given,), "negotiate.swap")

    def pending(self, s: State) -> Pending:
        who, whom = s.players[self.proposer], s.players[self.seat]
        return Pending(Decision.OFFER, "negotiate.swap", who, whom)

"""A player's turn: two actions in either order, then a card on the Mesa (p. 8)."""

from collections.abc import Iterable

from ggt.rules import capture, hands, mesa, negotiation, plays, reveal, teens, terror
from ggt.rules.cards import QUICK, Card
from ggt.rules.hooks import ACTION, monster_at
from ggt.rules.moves import Menu, Move
from ggt.rules.state import Pending, Progress, State, Step, step
from ggt.rules.terms import Decision, EventKind, Verb

DRAW, END = Move(Verb.DRAW), Move(Verb.END)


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
            negotiation.offer(s, turn, cards, menu)
        if not turn.action or s.box.deck.interrupts or menu.explains:
            _offer_cards(s, turn, cards, menu)
        if not turn.ability:
            _offer_abilities(s, turn.seat, menu)
        capture.offer(s, turn, menu)
        if s.rulings.self_reveal != "never":
            reveal.offer_self_reveal(s, turn.seat, menu)
        mesa.offer_places(cards, menu)
        menu.add(END, unless="turn.place" if s.hands[turn.seat] else None)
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
                negotiation.propose(s, seat, move)
            case Verb.PLAY:
                assert move.card
                quick = move.card.sides[move.end or 0].timing == QUICK
                s.turn = turn.after(action=not quick)
                plays.play(s, seat, move, "card.quick" if quick else "card.visible")
            case Verb.CLAIM:
                s.turn = turn.after(ability=True)
                teens.claim(s, seat, move)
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


def _offer_cards(s: State, turn: Progress, cards: Iterable[Card], menu: Menu) -> None:
    for card in cards:
        for end in card.ends if menu.explains else card.open_ends:
            side = card.sides[end]
            rule = plays.play_forbidden_by(s, card, end) or plays.ANSWERS.get(side.effect)
            if rule is None and turn.action and side.timing != QUICK:
                rule = "turn.actions"
            if rule:
                menu.forbid(rule, Verb.PLAY, card, end)
            else:
                plays.offer_play(s, turn.seat, card, end, menu)


def _offer_abilities(s: State, seat: int, menu: Menu) -> None:
    teens.offer_claims(s, seat, menu)
    if seat in s.unmasked:
        monster = monster_at(s, seat)
        acts = monster.timing == ACTION
        if rule := monster.reuse_forbidden_by(s.rulings) if acts else "monster.timing":
            menu.forbid(rule, Verb.USE, word=monster.name)
        else:
            reveal.offer_ability(s, seat, menu)


def _forbid_the_rest(s: State, turn: Progress, menu: Menu) -> None:
    """Give the rule against whatever was neither listed nor forbidden on the way."""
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

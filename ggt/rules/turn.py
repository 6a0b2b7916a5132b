"""A player's turn: two actions in either order, then a card on the Mesa (p. 8)."""

from dataclasses import dataclass

from ggt.rules import capture, hands, mesa, negotiation, plays, reveal, teens, terror
from ggt.rules.cards import QUICK
from ggt.rules.events import Event
from ggt.rules.hooks import ACTION, monster_at
from ggt.rules.moves import Menu, Move
from ggt.rules.state import Pending, Progress, State, Step

DRAW, END = Move("draw"), Move("end")
_ANY_OFFER, _ANY_CLAIM, _ANY_USE = Move("offer"), Move("claim"), Move("use")
_ANY_REVEAL = Move("reveal")


@dataclass(frozen=True, slots=True)
class Turn(Step):
    """The seat of `State.turn` acts until it places a card."""

    resting = True

    def asks(self, s: State) -> int | None:
        assert s.turn
        return None if s.turn.seat in s.out else s.turn.seat

    def offer(self, s: State, menu: Menu) -> None:
        turn = s.turn
        assert turn
        if turn.action:
            menu.add(DRAW, unless="turn.actions")
            menu.add(_ANY_OFFER, unless="turn.actions")
        else:
            menu.add(DRAW)
            negotiation.offer(s, turn, menu)
        _offer_cards(s, turn, menu)
        _offer_abilities(s, turn, menu)
        capture.offer(s, turn, menu)
        if s.rulings.self_reveal != "never":
            reveal.offer_self_reveal(s, turn.seat, menu)
        menu.add(_ANY_REVEAL, unless="ruling.self_reveal")
        mesa.offer_places(s, turn.seat, menu)
        menu.add(END, unless="turn.place" if s.hands[turn.seat] else None)

    def apply(self, s: State, move: Move) -> None:
        turn = s.turn
        assert turn
        seat = turn.seat
        if move.verb == "place":
            mesa.place(s, seat, move, "turn.place")
            terror.tick(s, seat, "terror.clock")
            return
        if move.verb == "end":
            s.tell(Event("placed_nothing", "hand.empty", s.players[seat]))
            return
        s.push(hands.SETTLE, self)
        match move.verb:
            case "draw":
                s.turn = turn._replace(action=True)
                hands.draw(s, seat, 1, "turn.draw")
            case "offer":
                negotiation.propose(s, seat, move)
            case "play":
                assert move.card
                quick = move.card.sides[move.end or 0].timing == QUICK
                s.turn = turn._replace(action=turn.action or not quick)
                plays.play(s, seat, move, "card.quick" if quick else "card.visible")
            case "claim":
                s.turn = turn._replace(ability=True)
                teens.claim(s, seat, move)
            case "use":
                s.turn = turn._replace(ability=True)
                reveal.use_ability(s, seat, move.targets)
            case "capture":
                capture.attempt(s, turn, move)
            case "reveal":
                reveal.reveal_self(s, move)

    def pending(self, s: State) -> Pending:
        assert s.turn
        return Pending("turn", "turn.actions", s.players[s.turn.seat])


def _offer_cards(s: State, turn: Progress, menu: Menu) -> None:
    for card in hands.choices(s, turn.seat):
        for end in card.ends:
            side = card.sides[end]
            rule = plays.bar_in_the_open(s, card, end) or plays.ANSWERS.get(side.effect)
            if rule is None and turn.action and side.timing != QUICK:
                rule = "turn.actions"
            if rule:
                menu.add(Move("play", card, end), unless=rule)
            else:
                plays.offer_play(s, turn.seat, card, end, menu)


def _offer_abilities(s: State, turn: Progress, menu: Menu) -> None:
    if turn.ability:
        menu.add(_ANY_CLAIM, unless="turn.actions")
        menu.add(_ANY_USE, unless="turn.actions")
        return
    teens.offer_claims(s, turn.seat, menu)
    if turn.seat in s.unmasked:
        monster = monster_at(s, turn.seat)
        rule = monster.bar_on_turn(s) if monster.timing == ACTION else "monster.timing"
        if rule:
            menu.add(Move("use", word=monster.name), unless=rule)
        else:
            reveal.offer_ability(s, turn.seat, menu)
    menu.add(_ANY_USE, unless="monster.ability")

"""Clues and the capture (pp. 18-19, 21, 33)."""

from ggt.rules import death, hands, plays, terror
from ggt.rules.cards import CLUES, COLOURS, JOKER, Card
from ggt.rules.endings import finish
from ggt.rules.hooks import monster_at
from ggt.rules.moves import Menu, Move
from ggt.rules.plays import Window
from ggt.rules.setup import monster_count
from ggt.rules.state import Pending, State, Step, TurnState, step
from ggt.rules.terms import Decision, Effect, EventKind, Verb

SET_SIZE = 3


def sets(hand: tuple[Card, ...]) -> list[str]:
    """The capturing sets in a hand: three of a colour, or two and a joker."""
    clues = [card.clue for card in hand if card.clue]
    if len(clues) < SET_SIZE:
        return []
    found = []
    for colour in COLOURS:
        if clues.count(colour) >= SET_SIZE:
            found.append(" ".join([colour] * SET_SIZE))
        if clues.count(colour) >= SET_SIZE - 1 and JOKER in clues:
            found.append(" ".join([colour] * (SET_SIZE - 1) + [JOKER]))
    return found


def _clue_cards(clues: str) -> tuple[Card, ...]:
    return tuple(CLUES[colour] for colour in clues.split())


def _capture_forbidden_by(s: State, seat: int, target: int) -> str | None:
    """The rule that keeps one seat from capturing another."""
    if target in s.captured:
        return "double.captured"
    if target not in s.unmasked:
        return "capture.revealed_only"
    if seat in s.monster_seats:
        return "double.team"
    if terror.shields(s, target):
        return "terror.no_capture"
    monster = monster_at(s, target)
    return monster.rule if monster.eludes(s, target, seat) else None


def _retry_forbidden_by(s: State, turn: TurnState, clues: str) -> str | None:
    """The rule that keeps a set from being shown after a capture has failed this turn."""
    reading = s.rulings.capture_retry
    barred = (reading == "once" and turn.tried) or (reading == "per_set" and clues in turn.tried)
    return "ruling.capture_retry" if barred else None


def offer(s: State, turn: TurnState, menu: Menu) -> None:
    """List the captures of the seat whose turn it is."""
    if not s.unmasked and not menu.explains:
        return
    for clues in sets(s.hands[turn.seat]):
        retry_rule = _retry_forbidden_by(s, turn, clues)
        for player in s.players:
            rule = _capture_forbidden_by(s, turn.seat, player.seat) or retry_rule
            menu.add(Move(Verb.CAPTURE, word=clues, targets=(player,)), unless=rule)


def attempt(s: State, turn: TurnState, move: Move) -> None:
    """Show a set of clues to a monster."""
    assert move.word
    target = move.targets[0]
    s.turn = turn._replace(tried=(*turn.tried, move.word))
    who = s.players[turn.seat]
    s.tell(EventKind.CAPTURE_TRIED, "capture.free", who, target, cards=_clue_cards(move.word))
    s.push(Capture(turn.seat, target.seat, move.word, waiting=s.seats_from(target.seat)))


@step
class Capture(Window):
    """A capture succeeds unless someone answers it with Máscara."""

    seat: int
    target: int
    clues: str

    answers = (Effect.MASK,)

    def might_answer(self, s: State, seat: int) -> bool:
        return seat != self.seat and Window.might_answer(self, s, seat)

    def answer(self, s: State, seat: int, move: Move) -> None:
        plays.play(s, seat, move, "card.quick", Foiled(self, "card.mascara"))

    def run(self, s: State) -> None:
        if self.clues not in sets(s.hands[self.seat]):  # a Quick card took one away
            s.push(Foiled(self, "clues.set"))
            return
        if terror.shields(s, self.target):  # the other monster revealed itself
            s.push(Foiled(self, "terror.no_capture"))
            return
        who, whom = s.players[self.seat], s.players[self.target]
        s.tell(EventKind.CAPTURED, "capture.free", who, whom, name=s.unmasked[self.target])
        s.pile += [hands.take(s, self.seat, card) for card in _clue_cards(self.clues)]
        s.captured |= {self.target}
        s.recount()
        if len(s.captured) == monster_count(s.double):
            finish(s, "teens", "double.both" if s.double else "end.capture")
        else:
            s.tell(EventKind.OUT, "double.both", whom)
            death.leave(s, self.target, "double.captured")

    def pending(self, s: State) -> Pending:
        who, whom = s.players[self.seat], s.players[self.target]
        return Pending(Decision.CAPTURE, "card.mascara", who, whom)


@step
class Foiled(Step):
    """A capture has failed. The player keeps the colours, and loses a joker that was used."""

    capture: Capture
    rule: str

    def run(self, s: State) -> None:
        seat, joker = self.capture.seat, CLUES[JOKER]
        s.tell(EventKind.CAPTURE_FAILED, self.rule, s.players[seat], s.players[self.capture.target])
        shown = _clue_cards(self.capture.clues)
        kept = tuple(card for card in shown if card != joker)
        for viewer in s.seats_from(seat)[1:]:
            s.remember(viewer, seat, kept, "capture.failed")
        if joker in shown and joker in s.hands[seat]:
            s.pile.append(hands.take(s, seat, joker))
            s.tell(EventKind.JOKER_LOST, "capture.failed", s.players[seat], cards=(joker,))

"""The types of card: when each is played, who aims it, and who may react (pp. 11-16, 34).

Who is asked to react depends on public facts only, or the question would give a secret away. So a
seat that might react is asked even when all that it can do is pass.
"""

from collections.abc import Iterable
from dataclasses import field
from functools import lru_cache
from typing import Any, ClassVar

from ggt.rules import reveal
from ggt.rules.cards import (
    ACCUSATORY,
    BOMB,
    EFFECTS,
    MESA_TIMINGS,
    QUICK,
    Card,
    CardKey,
    Face,
    Side,
)
from ggt.rules.hands import SETTLE, choices, take
from ggt.rules.hooks import (
    Targets,
    Use,
    aim_of,
    aims,
    converter,
    immunity,
    monster_at,
    moves_naming,
)
from ggt.rules.moves import PASS, Menu, Move, Target
from ggt.rules.state import Pending, State, Step, step
from ggt.rules.terms import Decision, Effect, EventKind, Verb

#: The effects whose own rule says that they go on the Mesa.
_MESA_ONLY: dict[str, str] = {Effect.KILL: "card.death", Effect.DEFUSE: "bomb.kit"}


def only_in_answer(side: Side) -> str | None:
    """The rule of an effect that can only answer something, as Máscara does."""
    record = EFFECTS.get(side.effect)
    return record.rule if record and record.term.timings == (QUICK,) else None


def play_forbidden_by(s: State, card: Card, end: int) -> str | None:
    """The rule that keeps this end of a card from being played outside the Mesa."""
    side = card.sides[end]
    if card.clue:
        return "clues.set"
    if side.timing == BOMB:
        return "bomb.waits"
    if side.timing in MESA_TIMINGS:
        return _MESA_ONLY.get(side.effect, "card.normal")
    seat = converter(s, card, end) if s.unmasked else None
    return None if seat is None else monster_at(s, seat).rule


def aim_forbidden_by(s: State, use: Use, targets: Targets) -> str | None:
    """The rule that keeps a side of a card from these targets."""
    effect = EFFECTS[use.side.effect]
    for target in targets:
        if target.seat in s.out:
            if target.seat in s.captured:
                return "double.captured"
            if not effect.reaches_out:
                return "death.out"
        elif target.seat in s.unmasked and (rule := immunity(s, target.seat, use.side)):
            return rule
    return effect.forbidden_by(s, use, targets)


def offer_play(s: State, seat: int, card: Card, end: int, menu: Menu) -> None:
    """List the ways of aiming one end of a card that the seat may play now."""
    use, moves = _plays(card.key, end, seat, s.players)
    for move in moves:
        menu.add(move, unless=aim_forbidden_by(s, use, move.targets) if use else None)


@lru_cache(maxsize=4096)
def _plays(key: CardKey, end: int, seat: int, players: Targets) -> tuple[Use | None, list[Move]]:
    """Each way of playing an end, and its use if whoever plays it takes aim."""
    card, side = key.card, key.card.sides[end]
    if side.target != "chosen":
        return None, [Move(Verb.PLAY, card, end)]
    options = aims(EFFECTS[side.effect].aim, players)
    moves = [Move(Verb.PLAY, card, end, targets=targets) for targets in options]
    return Use(side, seat, seat, card.broken), moves


def play(
    s: State, seat: int, move: Move, rule: str, *first: Step, claimed: str | None = None
) -> None:
    """Play a card from the hand for all to see. The `first` steps are its doing too."""
    assert move.end is not None
    card = take(s, seat, move.card)
    s.resolving += (card,)
    s.plays = s.plays | {seat: s.plays.get(seat, 0) + 1}
    whom = move.targets[0] if len(move.targets) == 1 else None
    s.tell(EventKind.PLAYED, rule, s.players[seat], whom, face=Face(card, move.end))
    uses = tuple(Use(side, seat, seat, card.broken, claimed) for side in card.actions(move.end))
    s.push(*first, Resolve(uses, move.targets), Spend(card), SETTLE)
    if s.holding:
        s.holding = False
        others = tuple(other for other in s.seats_from(seat) if other != seat)
        s.push(Answerable(Face(card, move.end), waiting=others))


def offer_ability(s: State, seat: int, verb: Verb, name: str, side: Side, menu: Menu) -> None:
    """List the ways of aiming the side that is a character's ability."""
    for move in moves_naming(verb, name, aim_of(side), s.players):
        # With no target it is never refused: whether a named teen can die is a secret.
        rule = aim_forbidden_by(s, Use(side, seat, seat), move.targets) if move.targets else None
        menu.add(move, unless=rule)


def ability(side: Side, seat: int, targets: Targets = ()) -> "Resolve":
    """The step that carries out the side that is a character's ability."""
    return Resolve((Use(side, seat, seat),), targets)


def resolution(s: State, face: Face) -> "Resolve":
    """The step that carries out a card from the Mesa, which the Investigator aims."""
    card = face.card
    sides = card.actions(face.end)
    return Resolve(tuple(Use(side, s.investigator, face.owner, card.broken) for side in sides))


@step
class Spend(Step):
    """A card that has done its work goes under the pile."""

    card: Card

    def run(self, s: State) -> None:
        s.resolving = s.resolving[:-1]
        s.pile.append(self.card)


@step
class Resolve(Step):
    """A card's action happens; on a Broken card, the second follows if the first could be done."""

    uses: tuple[Use, ...]
    targets: Targets = ()

    def run(self, s: State) -> None:
        use, *rest = self.uses
        if self.targets:
            parts = [Aim(use, (self.targets,))]
        else:
            aim = EFFECTS[use.side.effect].aim
            parts = [Aim(use, aims(aim, players)) for players in scopes(s, use)]
        if rest:
            possible = any(part.legal(s) for part in parts)
            dropped = Announce(EventKind.UNBROKEN, "card.broken")
            s.push(Resolve(tuple(rest)) if possible else dropped)
        if len(parts) > 1 and EFFECTS[use.side.effect].ordered:
            s.push(OneByOne(tuple((part.options[0], part) for part in parts)))
        else:
            s.push(*parts)

    def pending(self, s: State) -> Pending:
        return Pending(Decision.SECOND_HALF, "card.broken", name=self.uses[0].side.spelled)


def scopes(s: State, use: Use) -> list[Targets]:
    """The groups of players among which a side is aimed: one group for each time that it acts."""
    seats = s.seats_from(s.investigator)
    others = seats[1:] if s.investigator in seats else seats
    match use.side.target:
        case "investigator":
            seats = (s.investigator,)
        case "left":
            seats = others[:1]
        case "right":
            seats = others[-1:]
        case "self":
            seats = (s.investigator if use.owner is None else use.owner,)
        case "everyone":
            seats = tuple(range(len(s.players))) if EFFECTS[use.side.effect].reaches_out else seats
        case _:
            return [() if use.side.named_teen else s.players]
    return [(s.players[seat],) for seat in seats]


@step
class Aim(Step):
    """The user of a side picks among its possible targets, if there is a choice."""

    use: Use
    options: tuple[Targets, ...]

    def legal(self, s: State) -> list[Targets]:
        """The options that no rule forbids."""
        return [
            targets for targets in self._options() if not aim_forbidden_by(s, self.use, targets)
        ]

    def _options(self) -> tuple[Targets, ...]:
        return self.options or ((),)  # a teen's name points at nobody in public

    def asks(self, s: State) -> int | None:
        return self.use.user if len(self.options) > 1 and len(self.legal(s)) > 1 else None

    def offer(self, s: State, menu: Menu) -> None:
        for targets in self.options:
            rule = aim_forbidden_by(s, self.use, targets)
            menu.add(Move(Verb.CHOOSE, targets=targets), unless=rule)

    def apply(self, s: State, move: Move) -> None:
        side = self.use.side
        if side.timing in MESA_TIMINGS and len(move.targets) == 1:
            s.tell(EventKind.AIMED, "mesa.aim", s.players[self.use.user], move.targets[0])
        EFFECTS[side.effect].apply(s, self.use, move.targets)

    def run(self, s: State) -> None:
        side = self.use.side
        effect = EFFECTS[side.effect]
        if legal := self.legal(s):
            effect.apply(s, self.use, legal[0])
        elif len(self.options) > 1:
            s.tell(EventKind.LAPSED, effect.rule, name=side.spelled)
        else:
            targets = self._options()[0]
            rule = aim_forbidden_by(s, self.use, targets) or effect.rule
            s.tell(EventKind.LAPSED, rule, whom=targets[0] if targets else None, name=side.spelled)

    def pending(self, s: State) -> Pending:
        side = self.use.side
        rule = "mesa.aim" if side.timing in MESA_TIMINGS else EFFECTS[side.effect].rule
        return Pending(Decision.AIM, rule, s.players[self.use.user], name=side.spelled)


@step
class OneByOne(Step):
    """The Investigator decides in which order one effect reaches several targets."""

    parts: tuple[tuple[Targets, Step], ...]

    def asks(self, s: State) -> int | None:
        return s.investigator if len(self.parts) > 1 else None

    def offer(self, s: State, menu: Menu) -> None:
        menu.moves += [Move(Verb.CHOOSE, targets=targets) for targets, _ in self.parts]

    def apply(self, s: State, move: Move) -> None:
        s.tell(EventKind.ORDERED, "mesa.ambiguity", s.players[s.investigator], move.targets[0])
        rest = tuple(part for part in self.parts if part[0] != move.targets)
        s.push(dict(self.parts)[move.targets], OneByOne(rest))

    def run(self, s: State) -> None:
        s.push(*self.held())

    def held(self) -> Iterable[Step]:
        return [part for _, part in self.parts]

    def pending(self, s: State) -> Pending:
        return Pending(Decision.ORDER, "death.several", s.players[s.investigator])


@step
class Announce(Step):
    """An event that has to wait for the steps above it."""

    kind: EventKind
    rule: str
    who: Target | None = None
    name: str | None = None

    def run(self, s: State) -> None:
        s.tell(self.kind, self.rule, self.who, name=self.name)


def anytime_plays(s: State) -> bool:
    """Whether this game has anything that can be done in every window."""
    return s.rulings.self_reveal == "any_time" or s.box.deck.interrupts


@step
class Window(Step):
    """Asks the `waiting` seats in order, and is `run` once all have passed.

    A subclass adds the answers that belong to its occasion.
    """

    waiting: tuple[int, ...] = field(kw_only=True)

    #: The card effects that answer this occasion.
    answers: ClassVar[tuple[Effect, ...]] = ()

    def might_answer(self, s: State, seat: int) -> bool:
        """Whether, for all the table knows, the seat could answer this occasion."""
        return bool(s.hands[seat]) and not s.box.deck.reactions.isdisjoint(self.answers)

    def offer_answers(self, s: State, seat: int, menu: Menu) -> None:
        """List the answers that are not cards."""

    def offer_card(self, s: State, seat: int, move: Move, menu: Menu) -> None:
        """List a card that answers this occasion."""
        menu.add(move)

    def answer(self, s: State, seat: int, move: Move) -> None:
        """Carry out an answer. The window is closed unless this pushes it again."""
        raise NotImplementedError

    def after(self, seat: int) -> "Window":
        """The window once that seat has had its say."""
        # Its other fields are passed on as they are, which is quicker than `dataclasses.replace`.
        occasion: Iterable[Any] = map(self.__getattribute__, self.__match_args__)
        return type(self)(*occasion, waiting=self.waiting[self.waiting.index(seat) + 1 :])

    def asks(self, s: State) -> int | None:
        anytime = anytime_plays(s)
        for seat in self.waiting:
            if seat not in s.out and (
                self.might_answer(s, seat) or (anytime and _might_interrupt(s, seat))
            ):
                return seat
        return None

    def offer(self, s: State, menu: Menu) -> None:
        seat = s.to_move
        assert seat is not None
        menu.add(PASS)
        self.offer_answers(s, seat, menu)
        for card in choices(s, seat):
            for end in card.open_ends:
                side = card.sides[end]
                if side.timing in (QUICK, ACCUSATORY) and side.reacts_as in self.answers:
                    self.offer_card(s, seat, Move(Verb.PLAY, card, end), menu)
                elif side.timing == QUICK:
                    rule = only_in_answer(side) or play_forbidden_by(s, card, end)
                    if rule:
                        menu.forbid(rule, Verb.PLAY, card, end)
                    else:
                        offer_play(s, seat, card, end, menu)
        if s.rulings.self_reveal == "any_time":
            reveal.offer_self_reveal(s, seat, menu)

    def apply(self, s: State, move: Move) -> None:
        seat = s.to_move
        assert seat is not None
        if move.verb == Verb.PASS:
            s.push(self.after(seat))
        elif move.verb == Verb.REVEAL:
            s.push(self)
            reveal.reveal_self(s, move)
        elif move.card and move.side.reacts_as not in self.answers:
            s.push(self)
            play(s, seat, move, "card.quick")
        else:
            self.answer(s, seat, move)

    def pending(self, s: State) -> Pending:
        return Pending(Decision.QUICK, "card.windows")


@step
class Answerable(Window):
    """A card has been played, and waits for Quick cards because a referee has said so."""

    face: Face

    def pending(self, s: State) -> Pending:
        return Pending(Decision.QUICK, "card.by_hand", name=self.face.side.spelled)


def _might_interrupt(s: State, seat: int) -> bool:
    """Whether, for all the table knows, the seat has something that suits any window."""
    if s.hands[seat] and s.box.deck.interrupts:
        return True
    return s.rulings.self_reveal == "any_time" and reveal.might_hide_monster(s, seat)

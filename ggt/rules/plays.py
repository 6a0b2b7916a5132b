"""Playing a card: when it may be played, who aims it, and Broken cards (pp. 11-16)."""

from dataclasses import dataclass

from ggt.rules.cards import BOMB, MESA_TIMINGS, Card, Face
from ggt.rules.events import Event
from ggt.rules.hands import SETTLE, take
from ggt.rules.hooks import EFFECTS, Targets, Use, aims, converters, immunity, monster_at
from ggt.rules.moves import Menu, Move
from ggt.rules.state import Pending, State, Step

#: Effects that only answer something, with the rule that says so.
ANSWERS = {"mask": "card.mascara", "invert": "card.invert"}


def bar_in_the_open(s: State, card: Card, end: int) -> str | None:
    """The rule that keeps this end of a card from being played outside the Mesa."""
    side = card.sides[end]
    if card.clue:
        return "clues.set"
    if side.timing == BOMB:
        return "bomb.waits"
    if side.timing in MESA_TIMINGS:
        return {"kill": "card.death", "defuse": "bomb.kit"}.get(side.effect, "card.normal")
    if s.unmasked:
        for seat in converters(s, Face(card, end)):
            return monster_at(s, seat).rule
    return None


def bar_targets(s: State, use: Use, targets: Targets) -> str | None:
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
    return effect.bar(s, use, *targets)


def offer_play(s: State, seat: int, card: Card, end: int, menu: Menu) -> None:
    """List the ways of aiming one end of a card that the seat may play now."""
    side = card.sides[end]
    if side.target != "chosen":
        menu.add(Move("play", card, end))
        return
    use = Use(side, seat, seat, card.broken)
    for targets in aims(s, EFFECTS[side.effect].aim, range(len(s.players))):
        menu.add(Move("play", card, end, None, targets), unless=bar_targets(s, use, targets))


def play(s: State, seat: int, move: Move, rule: str, claimed: str | None = None) -> None:
    """Play a card from the hand for all to see."""
    assert move.end is not None
    card = take(s, seat, move.card)
    s.resolving += (card,)
    whom = move.targets[0] if len(move.targets) == 1 else None
    s.tell(Event("played", rule, s.players[seat], whom, face=Face(card, move.end)))
    uses = tuple(Use(side, seat, seat, card.broken, claimed) for side in card.actions(move.end))
    s.push(Resolve(uses, move.targets), Spend(card), SETTLE)


def resolution(s: State, face: Face) -> "Resolve":
    """The step that carries out a card from the Mesa, which the Investigator aims."""
    card = face.card
    sides = card.actions(face.end)
    return Resolve(tuple(Use(side, s.investigator, face.owner, card.broken) for side in sides))


@dataclass(frozen=True, slots=True)
class Spend(Step):
    """A card that has done its work goes under the pile."""

    card: Card

    def run(self, s: State) -> None:
        s.resolving = s.resolving[:-1]
        s.pile.append(self.card)


@dataclass(frozen=True, slots=True)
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
            parts = [Aim(use, tuple(aims(s, aim, seats))) for seats in scopes(s, use)]
        if rest:
            possible = any(part.legal(s) for part in parts)
            s.push(Resolve(tuple(rest)) if possible else Announce(Event("unbroken", "card.broken")))
        if len(parts) > 1 and EFFECTS[use.side.effect].ordered:
            s.push(OneByOne(tuple((part.options[0], part) for part in parts)))
        else:
            s.push(*parts)

    def pending(self, s: State) -> Pending:
        return Pending("second_half", "card.broken", name=str(self.uses[0].side))


def scopes(s: State, use: Use) -> list[tuple[int, ...]]:
    """The groups of seats among which a side is aimed: one group for each time that it acts."""
    everyone = tuple(range(len(s.players)))
    others = [seat for seat in s.seats_from(s.investigator) if seat != s.investigator]
    match use.side.target:
        case "investigator":
            return [(s.investigator,)]
        case "left":
            return [(seat,) for seat in others[:1]]
        case "right":
            return [(seat,) for seat in others[-1:]]
        case "self":
            return [(s.investigator if use.owner is None else use.owner,)]
        case "everyone":
            reaches_out = EFFECTS[use.side.effect].reaches_out
            return [(seat,) for seat in (everyone if reaches_out else s.seats_from(s.investigator))]
        case _:
            return [() if use.side.named_teen else everyone]


@dataclass(frozen=True, slots=True)
class Aim(Step):
    """The user of a side picks among its possible targets, if there is a choice."""

    use: Use
    options: tuple[Targets, ...]

    def legal(self, s: State) -> list[Targets]:
        """The options that no rule bars."""
        return [targets for targets in self._options() if not bar_targets(s, self.use, targets)]

    def _options(self) -> tuple[Targets, ...]:
        return self.options or ((),)  # a teen's name points at nobody in public

    def asks(self, s: State) -> int | None:
        return self.use.user if len(self.options) > 1 and len(self.legal(s)) > 1 else None

    def offer(self, s: State, menu: Menu) -> None:
        for targets in self.options:
            menu.add(Move("choose", targets=targets), unless=bar_targets(s, self.use, targets))

    def apply(self, s: State, move: Move) -> None:
        side = self.use.side
        if side.timing in MESA_TIMINGS and len(move.targets) == 1:
            s.tell(Event("aimed", "mesa.aim", s.players[self.use.user], move.targets[0]))
        EFFECTS[side.effect].apply(s, self.use, *move.targets)

    def run(self, s: State) -> None:
        side = self.use.side
        effect = EFFECTS[side.effect]
        if legal := self.legal(s):
            effect.apply(s, self.use, *legal[0])
        elif len(self.options) > 1:
            s.tell(Event("lapsed", effect.rule, name=str(side)))
        else:
            targets = self._options()[0]
            rule = bar_targets(s, self.use, targets) or effect.rule
            s.tell(Event("lapsed", rule, whom=targets[0] if targets else None, name=str(side)))

    def pending(self, s: State) -> Pending:
        side = self.use.side
        rule = "mesa.aim" if side.timing in MESA_TIMINGS else EFFECTS[side.effect].rule
        return Pending("aim", rule, s.players[self.use.user], name=str(side))


@dataclass(frozen=True, slots=True)
class OneByOne(Step):
    """The Investigator decides in which order one effect reaches several targets."""

    parts: tuple[tuple[Targets, Step], ...]

    def asks(self, s: State) -> int | None:
        return s.investigator if len(self.parts) > 1 else None

    def offer(self, s: State, menu: Menu) -> None:
        menu.moves += [Move("choose", targets=targets) for targets, _ in self.parts]

    def apply(self, s: State, move: Move) -> None:
        s.tell(Event("ordered", "mesa.ambiguity", s.players[s.investigator], move.targets[0]))
        rest = tuple(part for part in self.parts if part[0] != move.targets)
        s.push(dict(self.parts)[move.targets], OneByOne(rest))

    def run(self, s: State) -> None:
        s.push(*(step for _, step in self.parts))

    def pending(self, s: State) -> Pending:
        return Pending("order", "death.several", s.players[s.investigator])


@dataclass(frozen=True, slots=True)
class Announce(Step):
    """An event that has to wait for the steps above it."""

    event: Event

    def run(self, s: State) -> None:
        s.tell(self.event)

"""The monsters (pp. 30-31). Each is one definition, which `ggt.rules.MANUAL` puts in the box."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from ggt.rules import death, hands, mesa, paralysis, plays, teens, terror
from ggt.rules.box import Rulings
from ggt.rules.cards import BOMB, Card, Side
from ggt.rules.hooks import (
    ACTION,
    MESA_REACTION,
    ON_REVEAL,
    TURN_START,
    Monster,
    Targets,
    aim_of,
    converter,
    monster_at,
)
from ggt.rules.moves import Menu, Move
from ggt.rules.state import Pending, State, Step, step
from ggt.rules.terms import Decision, Effect, Verb


class Sorveteiro(Monster):
    """Draws three cards and returns one."""

    rule, timing, does = "monster.sorveteiro", ACTION, Effect.DRAW

    def act(self, s: State, seat: int, targets: Targets) -> None:
        hands.draw_and_return(s, seat, 3, 1, self.rule)


class HomemDasSebes(Monster):
    """On the reveal, every opponent discards their hand."""

    rule, timing, does = "monster.homem_das_sebes", ON_REVEAL, Effect.DISCARD

    def act(self, s: State, seat: int, targets: Targets) -> None:
        for other in s.seats_from(seat)[1:]:
            hands.discard(s, other, s.hands[other], self.rule)


class Venusiano(Monster):
    """Every player discards a card."""

    rule, timing, does = "monster.venusiano", TURN_START, Effect.DISCARD

    def act(self, s: State, seat: int, targets: Targets) -> None:
        s.push(*(hands.Discard(other, 1, self.rule) for other in s.seats_from(seat)))


class Gargula(Monster):
    """Discards a card to turn the Mesa card that was just opened around."""

    rule, timing, does = "monster.gargula", MESA_REACTION, Effect.INVERT

    def forbidden_by(self, s: State, seat: int, targets: Targets) -> str | None:
        return mesa.inversion_forbidden_by(s) if s.hands[seat] else self.rule

    def act(self, s: State, seat: int, targets: Targets) -> None:
        s.push(hands.Discard(seat, 1, self.rule), mesa.Inversion(self.rule))


class Goianinha(Monster):
    """Paralyses a player, as Lanterna does."""

    rule, timing, aim, does = "monster.goianinha", ACTION, "player", Effect.PARALYSE

    def forbidden_by(self, s: State, seat: int, targets: Targets) -> str | None:
        return paralysis.forbidden_by(s, targets[0].seat)

    def act(self, s: State, seat: int, targets: Targets) -> None:
        paralysis.paralyse(s, targets[0].seat, self.rule)


class Noriko(Monster):
    """Is immune to every ability card but Acusação."""

    rule = "monster.noriko"

    def resists(self, side: Side) -> bool:
        return side.effect != Effect.ACCUSE and not side.innate


class LadyConstance(Monster):
    """Places an extra card on the Mesa."""

    rule, timing, does = "monster.lady_constance", ACTION, Verb.PLACE

    def forbidden_by(self, s: State, seat: int, targets: Targets) -> str | None:
        return None if s.hands[seat] else "hand.empty"

    def act(self, s: State, seat: int, targets: Targets) -> None:
        s.push(mesa.ExtraCard(seat, self.rule))


class ReiDeAmarelo(Monster):
    """Kills a character of its choice."""

    rule, timing, aim, does = "monster.rei_de_amarelo", ACTION, "character", Effect.KILL

    def reuse_forbidden_by(self, rulings: Rulings) -> str | None:
        return "ruling.rei_kills" if rulings.rei_kills == "on_reveal" else None

    def forbidden_by(self, s: State, seat: int, targets: Targets) -> str | None:
        return death.forbidden_by(s, targets[0])

    def act(self, s: State, seat: int, targets: Targets) -> None:
        s.push(death.Hit(targets[0], death.Blow(self.rule, death.KILL)))


class LoiraDoBanheiro(Monster):
    """Turns every Proteção and Reviver into a Death card."""

    rule, does = "monster.loira_do_banheiro", Effect.KILL

    def converts(self, card: Card, end: int) -> bool:
        plain = not card.broken and card.sides[end].timing != BOMB
        return plain and card.sides[end].effect in (Effect.PROTECT, Effect.REVIVE)


class OPneu(Monster):
    """Can only be captured by a player with as many living characters as it has."""

    rule = "monster.o_pneu"

    def eludes(self, s: State, seat: int, captor: int) -> bool:
        mine = sum(character.alive for character in s.characters[seat])
        theirs = sum(character.alive for character in s.characters[captor])
        return mine != theirs


class Pacal(Monster):
    """Extorts two cards, or one from a player who is immune."""

    rule, timing, aim, does = "monster.pacal", ACTION, "player", Effect.EXTORT

    def forbidden_by(self, s: State, seat: int, targets: Targets) -> str | None:
        return teens.extortion_forbidden_by(s, seat, targets[0].seat)

    def act(self, s: State, seat: int, targets: Targets) -> None:
        s.push(teens.Extortion(seat, targets[0].seat, 2, self.rule, at_least=1))


class Florentino(Monster):
    """Discards its hand, then places two of another player's cards, and wants one that kills."""

    rule, timing, aim, does = "monster.florentino", TURN_START, "player", Effect.KILL

    def forbidden_by(self, s: State, seat: int, targets: Targets) -> str | None:
        return self.rule if targets[0].seat == seat else None

    def act(self, s: State, seat: int, targets: Targets) -> None:
        victim = targets[0].seat
        hands.discard(s, seat, s.hands[seat], self.rule)
        hands.show_hand(s, victim, seat, self.rule)
        found = any(kills(s, card) for card in s.hands[victim])
        s.push(Rummage(seat, victim, found))


def kills(s: State, card: Card) -> bool:
    """Whether it is a card that kills, as Florentino sees it."""
    return not card.broken and any(
        card.sides[end].effect == Effect.KILL
        or card.sides[end].kills
        or converter(s, card, end) is not None
        for end in card.ends
    )


@step
class Rummage(Step):
    """Florentino places the victim's cards, then pays for those that kill or takes revenge."""

    seat: int
    victim: int
    found: bool
    taken: tuple[Card, ...] = ()

    def asks(self, s: State) -> int | None:
        return self.seat if len(self.taken) < 2 and s.hands[self.victim] else None

    def offer(self, s: State, menu: Menu) -> None:
        mesa.offer_places(hands.choices(s, self.victim), menu)
        menu.forbid(Florentino.rule, Verb.PLACE)

    def cards(self, s: State) -> Sequence[Card]:
        return s.hands[self.victim]

    def apply(self, s: State, move: Move) -> None:
        assert move.card
        mesa.place(s, self.seat, move, Florentino.rule, holder=self.victim)
        s.push(Rummage(self.seat, self.victim, self.found, (*self.taken, move.card)))

    def run(self, s: State) -> None:
        if self.taken:
            terror.tick(s, self.seat, "terror.clock")
        if self.found:
            hands.draw(s, self.victim, sum(kills(s, card) for card in self.taken), Florentino.rule)
        else:
            s.push(death.ChooseVictim(self.victim, death.Blow(Florentino.rule, death.KILL)))

    def pending(self, s: State) -> Pending:
        who, whom = s.players[self.seat], s.players[self.victim]
        return Pending(Decision.RUMMAGE, Florentino.rule, who, whom, monster_at(s, self.seat).name)


@dataclass(frozen=True)
class OwnMonster(Monster):
    """A monster that the manual does not describe, and that does what its side says."""

    rule = "monster.own"
    timing: str = field(default=ACTION, kw_only=True)  # type: ignore[misc]

    def __post_init__(self) -> None:
        assert self.side
        object.__setattr__(self, "aim", aim_of(self.side))
        object.__setattr__(self, "does", self.side.effect)

    def act(self, s: State, seat: int, targets: Targets) -> None:
        assert self.side
        s.push(plays.ability(self.side, seat, targets))

"""The monsters (pp. 30-31). Each is one definition, and no other rules code names it."""

from dataclasses import dataclass

from ggt.rules import death, hands, mesa, paralysis, teens, terror
from ggt.rules.cards import BOMB, Card, Face, Side
from ggt.rules.hooks import ACTION, MESA_REACTION, ON_REVEAL, TURN_START, Monster, converters
from ggt.rules.moves import Menu, Move, Target
from ggt.rules.state import Pending, State, Step


class Sorveteiro(Monster):
    """Draws three cards and returns one."""

    name, rule, timing = "Sorveteiro", "monster.sorveteiro", ACTION

    def act(self, s: State, seat: int, *targets: Target) -> None:
        hands.draw_and_return(s, seat, 3, 1, self.rule)


class HomemDasSebes(Monster):
    """On the reveal, every opponent discards their hand."""

    name, rule, timing = "Homem das Sebes", "monster.homem_das_sebes", ON_REVEAL

    def act(self, s: State, seat: int, *targets: Target) -> None:
        for other in s.seats_from(seat)[1:]:
            hands.discard(s, other, s.hands[other], self.rule)


class Venusiano(Monster):
    """Every player discards a card."""

    name, rule, timing = "Venusiano", "monster.venusiano", TURN_START

    def act(self, s: State, seat: int, *targets: Target) -> None:
        s.push(*(hands.Discard(each, 1, self.rule) for each in s.seats_from(seat)))


class Gargula(Monster):
    """Discards a card to turn the Mesa card that was just opened around."""

    name, rule, timing = "Gárgula", "monster.gargula", MESA_REACTION

    def bar(self, s: State, seat: int, *targets: Target) -> str | None:
        return mesa.bar_inversion(s) if s.hands[seat] else self.rule

    def act(self, s: State, seat: int, *targets: Target) -> None:
        s.push(hands.Discard(seat, 1, self.rule), mesa.Inversion(self.rule))


class Goianinha(Monster):
    """Paralyses a player, as Lanterna does."""

    name, rule, timing, aim = "Goianinha", "monster.goianinha", ACTION, "player"

    def bar(self, s: State, seat: int, *targets: Target) -> str | None:
        return paralysis.bar(s, targets[0].seat)

    def act(self, s: State, seat: int, *targets: Target) -> None:
        paralysis.paralyse(s, targets[0].seat, self.rule)


class Noriko(Monster):
    """Is immune to every ability card but Acusação."""

    name, rule = "Noriko", "monster.noriko"

    def resists(self, side: Side) -> bool:
        return side.effect != "accuse"


class LadyConstance(Monster):
    """Places an extra card on the Mesa."""

    name, rule, timing = "Lady Constance", "monster.lady_constance", ACTION

    def bar(self, s: State, seat: int, *targets: Target) -> str | None:
        return None if s.hands[seat] else "hand.empty"

    def act(self, s: State, seat: int, *targets: Target) -> None:
        s.push(mesa.ExtraCard(seat, self.rule))


class ReiDeAmarelo(Monster):
    """Kills a character of its choice."""

    name, rule, timing, aim = "Rei de Amarelo", "monster.rei_de_amarelo", ACTION, "character"

    def bar_on_turn(self, s: State) -> str | None:
        return "ruling.rei_kills" if s.rulings.rei_kills == "on_reveal" else None

    def bar(self, s: State, seat: int, *targets: Target) -> str | None:
        return death.bar(s, targets[0])

    def act(self, s: State, seat: int, *targets: Target) -> None:
        s.push(death.Hit(targets[0], death.Blow(self.rule, death.KILL)))


class LoiraDoBanheiro(Monster):
    """Turns every Proteção and Reviver into a Death card."""

    name, rule = "Loira do Banheiro", "monster.loira_do_banheiro"

    def converts(self, face: Face) -> bool:
        plain = not face.card.broken and face.side.timing != BOMB
        return plain and face.side.effect in ("protect", "revive")


class OPneu(Monster):
    """Can only be captured by a player with as many living characters as it has."""

    name, rule = "O Pneu", "monster.o_pneu"

    def eludes(self, s: State, seat: int, captor: int) -> bool:
        mine, theirs = (sum(it.alive for it in s.characters[each]) for each in (seat, captor))
        return mine != theirs


class Pacal(Monster):
    """Extorts two cards, or one from a player who is immune."""

    name, rule, timing, aim = "Pacal", "monster.pacal", ACTION, "player"

    def bar(self, s: State, seat: int, *targets: Target) -> str | None:
        return teens.bar_extortion(s, seat, targets[0].seat)

    def act(self, s: State, seat: int, *targets: Target) -> None:
        s.push(teens.Extortion(seat, targets[0].seat, 2, self.rule, at_least=1))


class Florentino(Monster):
    """Discards its hand, then places two of another player's cards, and wants one that kills."""

    name, rule, timing, aim = "Florentino", "monster.florentino", TURN_START, "player"

    def bar(self, s: State, seat: int, *targets: Target) -> str | None:
        return self.rule if targets[0].seat == seat else None

    def act(self, s: State, seat: int, *targets: Target) -> None:
        victim = targets[0].seat
        hands.discard(s, seat, s.hands[seat], self.rule)
        hands.show_hand(s, victim, seat, self.rule)
        found = any(_kills(s, card) for card in s.hands[victim])
        s.push(Rummage(seat, victim, found))


def _kills(s: State, card: Card) -> bool:
    faces = () if card.broken else (Face(card, end) for end in card.ends)
    return any(face.side.effect == "kill" or list(converters(s, face)) for face in faces)


@dataclass(frozen=True, slots=True)
class Rummage(Step):
    """Florentino places the victim's cards, then pays for those that kill or takes revenge."""

    seat: int
    victim: int
    found: bool
    taken: tuple[Card, ...] = ()

    def asks(self, s: State) -> int | None:
        return self.seat if len(self.taken) < 2 and s.hands[self.victim] else None

    def offer(self, s: State, menu: Menu) -> None:
        mesa.offer_places(s, self.victim, menu)
        menu.add(Move("place"), unless=Florentino.rule)

    def apply(self, s: State, move: Move) -> None:
        assert move.card
        mesa.place(s, self.seat, move, Florentino.rule, holder=self.victim)
        s.push(Rummage(self.seat, self.victim, self.found, (*self.taken, move.card)))

    def run(self, s: State) -> None:
        if self.taken:
            terror.tick(s, self.seat, "terror.clock")
        if self.found:
            hands.draw(s, self.victim, sum(_kills(s, card) for card in self.taken), Florentino.rule)
        else:
            s.push(death.ChooseVictim(self.victim, death.Blow(Florentino.rule, death.KILL)))

    def pending(self, s: State) -> Pending:
        who, whom = s.players[self.seat], s.players[self.victim]
        return Pending("rummage", Florentino.rule, who, whom, Florentino.name)

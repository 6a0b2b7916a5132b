"""What each effect of the card vocabulary does (pp. 16-17, 20-25, 34-35)."""

from dataclasses import dataclass

from ggt.rules import bombs, death, hands, mesa, paralysis, teens, terror
from ggt.rules.cards import BOMB, NORMAL, Side
from ggt.rules.events import Event
from ggt.rules.hooks import Effect, Use, immunity
from ggt.rules.moves import Menu, Move, Target
from ggt.rules.plays import Announce
from ggt.rules.reveal import flip
from ggt.rules.state import SPENT, Pending, State, Step


class Kill(Effect):
    """Kills a teen by name, one of a player's teens, or all of them."""

    name, rule, ordered = "kill", "card.death", True

    def bar(self, s: State, use: Use, *targets: Target) -> str | None:
        if targets:
            return death.bar(s, targets[0])
        # A named teen: here the result has to give away who holds the card.
        spot = s.find(use.side.target)
        if spot is None or not s.at(spot).alive:
            return "death.named"
        return "double.captured" if spot.seat in s.captured else immunity(s, spot.seat, use.side)

    def apply(self, s: State, use: Use, *targets: Target) -> None:
        side = use.side
        if side.timing == NORMAL and not use.broken:
            blow = death.Blow(self.rule, death.DEATH_CARD, side)
        else:
            rule = "card.broken" if use.broken else self.rule
            blow = death.Blow("bomb.fuse" if side.timing == BOMB else rule, death.KILL, side)
        if not targets:
            spot = s.find(side.target)
            assert spot
            s.push(death.Hit(spot, blow, named=side.target))
        elif side.amount > 1:
            death.kill_all(s, targets[0].seat, blow)
        else:
            s.push(death.ChooseVictim(targets[0].seat, blow))


class Paralyse(Effect):
    """Lanterna, ordinary or Strong."""

    name, rule = "paralyse", "card.lanterna"

    def bar(self, s: State, use: Use, *targets: Target) -> str | None:
        return paralysis.bar(s, targets[0].seat, use.side.strong)

    def apply(self, s: State, use: Use, *targets: Target) -> None:
        seat = targets[0].seat
        paralysis.paralyse(s, seat, "lantern.strong" if s.lanterns[seat] == SPENT else self.rule)


class Protect(Effect):
    """Proteção puts the one vest on a character."""

    name, rule, aim = "protect", "card.protecao", "character"

    def bar(self, s: State, use: Use, *targets: Target) -> str | None:
        if not s.at(targets[0]).alive:
            return "death.already_dead"
        return "vest.single" if s.vest == targets[0] else None

    def apply(self, s: State, use: Use, *targets: Target) -> None:
        if s.vest:
            s.tell(Event("vest_moved", "vest.single", targets[0], s.vest))
        else:
            s.tell(Event("vest_given", self.rule, targets[0]))
        s.vest = targets[0]


class Revive(Effect):
    """Reviver brings one dead teen back for good."""

    name, rule, aim, reaches_out = "revive", "card.reviver", "character", True

    def bar(self, s: State, use: Use, *targets: Target) -> str | None:
        return self.rule if s.at(targets[0]).alive else None

    def apply(self, s: State, use: Use, *targets: Target) -> None:
        death.revive(s, targets[0], self.rule)


class ReviveAll(Effect):
    """Brings every dead teen back for a while."""

    name, rule, aim = "revive_all", "card.mass_revive", "nothing"

    def _dead(self, s: State) -> list[Target]:
        seats = (seat for seat in range(len(s.players)) if seat not in s.captured)
        return [spot for seat in seats for spot in s.spots(seat) if not s.at(spot).alive]

    def bar(self, s: State, use: Use, *targets: Target) -> str | None:
        rules = [immunity(s, spot.seat, use.side) for spot in self._dead(s)]
        return None if None in rules else next(iter(rules), self.rule)

    def apply(self, s: State, use: Use, *targets: Target) -> None:
        until = s.round + use.side.amount
        for spot in self._dead(s):
            if rule := immunity(s, spot.seat, use.side):
                s.tell(Event("lapsed", rule, whom=s.players[spot.seat], name=str(use.side)))
            else:
                death.revive(s, spot, self.rule, until)
        s.tell(Event("for_a_while", "revive.temporary", count=until))


class Phone(Effect):
    """Telefone has two players show each other their hands."""

    name, rule, aim = "phone", "card.telefone", "pair"

    def apply(self, s: State, use: Use, *targets: Target) -> None:
        one, other = targets
        rule = "card.secret" if use.side.secret else self.rule
        hands.show_hand(s, other.seat, one.seat, rule)
        hands.show_hand(s, one.seat, other.seat, rule)


class Swap(Effect):
    """Troca forces an exchange: of hands, or of one card."""

    name, rule = "swap", "ruling.troca"

    def bar(self, s: State, use: Use, *targets: Target) -> str | None:
        seat = targets[0].seat
        if seat == use.user:
            return self.rule
        if use.user in s.out:
            return "death.out"
        if terror.shields(s, seat):
            return "terror.no_troca"
        if s.rulings.troca == "one_card" and not s.hands[seat]:
            return "hand.empty"
        return immunity(s, use.user, use.side)

    def apply(self, s: State, use: Use, *targets: Target) -> None:
        user, other = use.user, targets[0].seat
        if s.rulings.troca == "one_card":
            s.push(SwapOne(user, other))
            return
        given, taken = s.hands[user], s.hands[other]
        s.hands[user] = s.hands[other] = ()
        hands.hand_over(s, other, user, taken, self.rule)
        hands.hand_over(s, user, other, given, self.rule)


@dataclass(frozen=True, slots=True)
class SwapOne(Step):
    """The user of Troca gives a card of their choice and takes one blind."""

    seat: int
    other: int

    def asks(self, s: State) -> int | None:
        return self.seat if s.hands[self.seat] else None

    def offer(self, s: State, menu: Menu) -> None:
        menu.moves += [Move("give", card) for card in hands.choices(s, self.seat)]

    def apply(self, s: State, move: Move) -> None:
        given, taken = hands.take(s, self.seat, move.card), hands.take_blind(s, self.other)
        hands.hand_over(s, self.other, self.seat, (taken,), Swap.rule)
        hands.hand_over(s, self.seat, self.other, (given,), Swap.rule)

    def run(self, s: State) -> None:
        s.tell(Event("nothing_taken", "hand.empty", s.players[self.seat], s.players[self.other]))

    def pending(self, s: State) -> Pending:
        return Pending("swap", Swap.rule, s.players[self.seat], s.players[self.other])


class Accuse(Effect):
    """Acusação makes a player reveal a character of their choice."""

    name, rule = "accuse", "card.acusacao"

    def bar(self, s: State, use: Use, *targets: Target) -> str | None:
        seat = targets[0].seat
        # A card from the Mesa has no known accuser, so it can reach the Investigator too.
        oneself = seat == use.user and use.side.timing not in (NORMAL, BOMB)
        return "bluff.accused_picks" if oneself or seat not in s.hiding else None

    def apply(self, s: State, use: Use, *targets: Target) -> None:
        s.push(Accusation(targets[0].seat, self.rule, use.side))


class Threaten(Accuse):
    """Ameaça is an Acusação that, against a claim, kills any other teen that is shown."""

    name, rule = "threaten", "card.ameaca"

    def apply(self, s: State, use: Use, *targets: Target) -> None:
        rule = self.rule if use.claimed else "card.ameaca_on_turn"
        s.push(Accusation(targets[0].seat, rule, use.side, use.claimed))


@dataclass(frozen=True, slots=True)
class Accusation(Step):
    """The accused turns a face-down character over. It dies unless it is `must_be`, if given."""

    seat: int
    rule: str
    side: Side
    must_be: str | None = None

    def _hidden(self, s: State) -> list[Target]:
        return [spot for spot in s.spots(self.seat) if not s.at(spot).revealed]

    def asks(self, s: State) -> int | None:
        return self.seat if len(self._hidden(s)) > 1 else None

    def offer(self, s: State, menu: Menu) -> None:
        for spot in self._hidden(s):
            menu.add(Move("reveal", word=s.at(spot).name, targets=(spot,)))

    def apply(self, s: State, move: Move) -> None:
        self._show(s, move.targets[0])

    def run(self, s: State) -> None:
        self._show(s, self._hidden(s)[0])

    def _show(self, s: State, spot: Target) -> None:
        character = s.at(spot)
        caught = self.must_be not in (None, character.name)
        if caught and not character.monster:
            s.push(death.Hit(spot, death.Blow(self.rule, death.OTHER, self.side)))
        flip(s, spot, self.rule)
        if caught and character.monster:
            s.push(Announce(Event("survived", "monster.immortal", spot, name=character.name)))

    def pending(self, s: State) -> Pending:
        return Pending("accusation", self.rule, s.players[self.seat], name=self.must_be)


class Draw(Effect):
    """A player draws."""

    name, rule = "draw", "card.draw"

    def bar(self, s: State, use: Use, *targets: Target) -> str | None:
        return None if s.pile else "pile.empty"

    def apply(self, s: State, use: Use, *targets: Target) -> None:
        hands.draw(s, targets[0].seat, use.side.amount, self.rule)


class Discard(Effect):
    """A player discards cards of their choice."""

    name, rule = "discard", "card.discard"

    def bar(self, s: State, use: Use, *targets: Target) -> str | None:
        return None if s.hands[targets[0].seat] else "hand.empty"

    def apply(self, s: State, use: Use, *targets: Target) -> None:
        s.push(hands.Discard(targets[0].seat, use.side.amount, self.rule))


class Extort(Effect):
    """The user takes cards blind, as Victor does."""

    name, rule = "extort", "card.extort"

    def bar(self, s: State, use: Use, *targets: Target) -> str | None:
        if use.user in s.out:
            return "death.out"
        return teens.bar_extortion(s, use.user, targets[0].seat)

    def apply(self, s: State, use: Use, *targets: Target) -> None:
        s.push(teens.Extortion(use.user, targets[0].seat, use.side.amount, self.rule))


class Defuse(Effect):
    """Kit de Desarme removes one waiting bomb."""

    name, rule, aim = "defuse", "bomb.kit", "nothing"

    def bar(self, s: State, use: Use, *targets: Target) -> str | None:
        return None if s.bombs else "bomb.kit_scope"

    def apply(self, s: State, use: Use, *targets: Target) -> None:
        s.push(bombs.Defusal(use.user))


class Invert(Effect):
    """Turns the card that was just opened around."""

    name, rule, aim = "invert", "card.invert", "nothing"

    def apply(self, s: State, use: Use, *targets: Target) -> None:
        s.push(mesa.Inversion(self.rule))


class Mask(Effect):
    """Máscara. The capture that it answers does the cancelling."""

    name, rule, aim = "mask", "card.mascara", "nothing"


class Blank(Effect):
    """Filler for scenarios, and an end with nothing printed on it."""

    name, rule, aim = "blank", "card.normal", "nothing"

    def bar(self, s: State, use: Use, *targets: Target) -> str | None:
        return self.rule

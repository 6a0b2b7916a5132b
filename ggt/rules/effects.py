"""What each effect of the card vocabulary does (pp. 16-17, 20-25, 34-35)."""

from ggt.rules import bombs, by_hand, death, hands, mesa, paralysis, teens, terror
from ggt.rules.cards import BOMB, NORMAL, Side
from ggt.rules.hooks import EffectRules, Targets, Use, immunity
from ggt.rules.moves import Menu, Move, Target
from ggt.rules.plays import Announce
from ggt.rules.reveal import flip
from ggt.rules.state import SPENT, Pending, State, Step, step
from ggt.rules.terms import Decision, Effect, EventKind, Verb


class Kill(EffectRules):
    """Kills a teen by name, one of a player's teens, or all of them."""

    name, rule, ordered = Effect.KILL, "card.death", True

    def forbidden_by(self, s: State, use: Use, targets: Targets) -> str | None:
        if targets:
            return death.forbidden_by(s, targets[0])
        # A named teen: here the result has to give away who holds the card.
        spot = s.find(use.side.target)
        if spot is None or not s.at(spot).alive:
            return "death.named"
        return "double.captured" if spot.seat in s.captured else immunity(s, spot.seat, use.side)

    def apply(self, s: State, use: Use, targets: Targets) -> None:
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
        elif targets[0].slot is not None:
            s.push(death.Hit(targets[0], blow))
        elif side.amount > 1:
            death.kill_all(s, targets[0].seat, blow)
        else:
            s.push(death.ChooseVictim(targets[0].seat, blow))


class Paralyse(EffectRules):
    """Lanterna, ordinary or Strong."""

    name, rule = Effect.PARALYSE, "card.lanterna"

    def forbidden_by(self, s: State, use: Use, targets: Targets) -> str | None:
        return paralysis.forbidden_by(s, targets[0].seat, use.side.strong)

    def apply(self, s: State, use: Use, targets: Targets) -> None:
        seat = targets[0].seat
        paralysis.paralyse(s, seat, "lantern.strong" if s.lanterns[seat] == SPENT else self.rule)


class Protect(EffectRules):
    """Proteção puts the one vest on a character."""

    name, rule, aim = Effect.PROTECT, "card.protecao", "character"

    def forbidden_by(self, s: State, use: Use, targets: Targets) -> str | None:
        if not s.at(targets[0]).alive:
            return "death.already_dead"
        return "vest.single" if s.vest == targets[0] else None

    def apply(self, s: State, use: Use, targets: Targets) -> None:
        if s.vest:
            s.tell(EventKind.VEST_MOVED, "vest.single", targets[0], s.vest)
        else:
            s.tell(EventKind.VEST_GIVEN, self.rule, targets[0])
        s.vest = targets[0]


class Revive(EffectRules):
    """Reviver brings one dead teen back for good."""

    name, rule, aim, reaches_out = Effect.REVIVE, "card.reviver", "character", True

    def forbidden_by(self, s: State, use: Use, targets: Targets) -> str | None:
        return self.rule if s.at(targets[0]).alive else None

    def apply(self, s: State, use: Use, targets: Targets) -> None:
        death.revive(s, targets[0], self.rule)


class ReviveAll(EffectRules):
    """Brings every dead teen back for a while."""

    name, rule, aim = Effect.REVIVE_ALL, "card.mass_revive", "nothing"

    def _dead(self, s: State) -> list[Target]:
        seats = (seat for seat in range(len(s.players)) if seat not in s.captured)
        return [spot for seat in seats for spot in s.spots(seat) if not s.at(spot).alive]

    def forbidden_by(self, s: State, use: Use, targets: Targets) -> str | None:
        rules = [immunity(s, spot.seat, use.side) for spot in self._dead(s)]
        return None if None in rules else next(iter(rules), self.rule)

    def apply(self, s: State, use: Use, targets: Targets) -> None:
        until = s.round + use.side.amount
        for spot in self._dead(s):
            if rule := immunity(s, spot.seat, use.side):
                s.tell(EventKind.LAPSED, rule, whom=s.players[spot.seat], name=use.side.spelled)
            else:
                death.revive(s, spot, self.rule, until)
        s.tell(EventKind.FOR_A_WHILE, "revive.temporary", count=until)


class Phone(EffectRules):
    """Telefone has two players show each other their hands."""

    name, rule, aim = Effect.PHONE, "card.telefone", "pair"

    def apply(self, s: State, use: Use, targets: Targets) -> None:
        one, other = targets
        rule = "card.secret" if use.side.secret else self.rule
        hands.show_hand(s, other.seat, one.seat, rule)
        hands.show_hand(s, one.seat, other.seat, rule)


class Swap(EffectRules):
    """Troca forces an exchange: of hands, or of one card."""

    name, rule = Effect.SWAP, "ruling.troca"

    def forbidden_by(self, s: State, use: Use, targets: Targets) -> str | None:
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

    def apply(self, s: State, use: Use, targets: Targets) -> None:
        user, other = use.user, targets[0].seat
        if s.rulings.troca == "one_card":
            s.push(SwapOne(user, other))
            return
        given, taken = s.hands[user], s.hands[other]
        s.hands[user] = s.hands[other] = ()
        hands.hand_over(s, other, user, taken, self.rule)
        hands.hand_over(s, user, other, given, self.rule)


@step
class SwapOne(Step):
    """The user of Troca gives a card of their choice and takes one blind."""

    seat: int
    other: int

    def asks(self, s: State) -> int | None:
        return self.seat if s.hands[self.seat] else None

    def offer(self, s: State, menu: Menu) -> None:
        menu.moves += [Move(Verb.GIVE, card) for card in hands.choices(s, self.seat)]

    def apply(self, s: State, move: Move) -> None:
        given, taken = hands.take(s, self.seat, move.card), hands.take_blind(s, self.other)
        hands.hand_over(s, self.other, self.seat, (taken,), Swap.rule)
        hands.hand_over(s, self.seat, self.other, (given,), Swap.rule)

    def run(self, s: State) -> None:
        s.tell(EventKind.NOTHING_TAKEN, "hand.empty", s.players[self.seat], s.players[self.other])

    def pending(self, s: State) -> Pending:
        return Pending(Decision.SWAP, Swap.rule, s.players[self.seat], s.players[self.other])


class Accuse(EffectRules):
    """Acusação makes a player reveal a character of their choice."""

    name, rule = Effect.ACCUSE, "card.acusacao"

    def forbidden_by(self, s: State, use: Use, targets: Targets) -> str | None:
        seat = targets[0].seat
        # A card from the Mesa has no known accuser, so it can reach the Investigator too.
        oneself = seat == use.user and use.side.timing not in (NORMAL, BOMB)
        shown = targets[0].slot is not None and s.at(targets[0]).revealed
        return "bluff.accused_picks" if oneself or shown or seat not in s.hiding else None

    def apply(self, s: State, use: Use, targets: Targets) -> None:
        if targets[0].slot is None:
            s.push(Accusation(targets[0].seat, self.rule, use.side))
        else:
            flip(s, targets[0], by_hand.RULE)


class Threaten(Accuse):
    """Ameaça is an Acusação that, against a claim, kills any other teen that is shown."""

    name, rule = Effect.THREATEN, "card.ameaca"

    def apply(self, s: State, use: Use, targets: Targets) -> None:
        rule = self.rule if use.claimed else "card.ameaca_on_turn"
        s.push(Accusation(targets[0].seat, rule, use.side, use.claimed))


@step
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
            menu.add(Move(Verb.REVEAL, word=s.at(spot).name, targets=(spot,)))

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
            s.push(Announce(EventKind.SURVIVED, "monster.immortal", spot, name=character.name))

    def pending(self, s: State) -> Pending:
        return Pending(Decision.ACCUSATION, self.rule, s.players[self.seat], name=self.must_be)


class Draw(EffectRules):
    """A player draws."""

    name, rule = Effect.DRAW, "card.draw"

    def forbidden_by(self, s: State, use: Use, targets: Targets) -> str | None:
        return None if s.pile else "pile.empty"

    def apply(self, s: State, use: Use, targets: Targets) -> None:
        hands.draw(s, targets[0].seat, use.side.amount, self.rule)


class ForceDiscard(EffectRules):
    """A player discards cards of their choice."""

    name, rule = Effect.DISCARD, "card.discard"

    def forbidden_by(self, s: State, use: Use, targets: Targets) -> str | None:
        return None if s.hands[targets[0].seat] else "hand.empty"

    def apply(self, s: State, use: Use, targets: Targets) -> None:
        s.push(hands.Discard(targets[0].seat, use.side.amount, self.rule))


class Extort(EffectRules):
    """The user takes cards blind, as Victor does."""

    name, rule = Effect.EXTORT, "card.extort"

    def forbidden_by(self, s: State, use: Use, targets: Targets) -> str | None:
        if use.user in s.out:
            return "death.out"
        return teens.extortion_forbidden_by(s, use.user, targets[0].seat)

    def apply(self, s: State, use: Use, targets: Targets) -> None:
        s.push(teens.Extortion(use.user, targets[0].seat, use.side.amount, self.rule))


class Defuse(EffectRules):
    """Kit de Desarme removes one waiting bomb."""

    name, rule, aim = Effect.DEFUSE, "bomb.kit", "nothing"

    def forbidden_by(self, s: State, use: Use, targets: Targets) -> str | None:
        return None if s.bombs else "bomb.kit_scope"

    def apply(self, s: State, use: Use, targets: Targets) -> None:
        s.push(bombs.Defusal(use.user))


class Invert(EffectRules):
    """Turns the card that was just opened around."""

    name, rule, aim = Effect.INVERT, "card.invert", "nothing"

    def apply(self, s: State, use: Use, targets: Targets) -> None:
        s.push(mesa.Inversion(self.rule))


class Mask(EffectRules):
    """Máscara. The capture that it answers does the cancelling."""

    name, rule, aim = Effect.MASK, "card.mascara", "nothing"


class Blank(EffectRules):
    """Filler for scenarios, and an end with nothing printed on it."""

    name, rule, aim = Effect.BLANK, "card.normal", "nothing"

    def forbidden_by(self, s: State, use: Use, targets: Targets) -> str | None:
        return self.rule


class ByHand(EffectRules):
    """Whatever the vocabulary cannot say. A person applies the side's words."""

    name, rule, aim = Effect.BY_HAND, by_hand.RULE, "nothing"

    def apply(self, s: State, use: Use, targets: Targets) -> None:
        s.tell(EventKind.BY_HAND, self.rule, s.players[use.user], name=use.side.spelled)
        s.push(by_hand.Applying(use, targets[0] if targets else None))

"""Each effect of the card vocabulary, as one record (pp. 16-17, 20-25, 34-35).

A record says where the effect is legal and what it does, and holds as plain data what the other
folders need of it: its words, its worth to a bot, and its trace in a probe.
"""

from dataclasses import replace

from ggt.rules import bombs, death, hands, mesa, paralysis, teens, terror
from ggt.rules.cards import (
    ACCUSATORY,
    BLANK_SIDE,
    BOMB,
    EFFECTS,
    NORMAL,
    QUICK,
    TARGETS,
    VISIBLE,
    Card,
    Side,
)
from ggt.rules.hooks import (
    EffectRecord,
    Targets,
    Term,
    Trace,
    Use,
    Words,
    Worth,
    immunity,
    moves_naming,
)
from ggt.rules.moves import PASS, Menu, Move, Target
from ggt.rules.plays import Announce, aim_forbidden_by
from ggt.rules.reveal import flip
from ggt.rules.state import SPENT, Pending, State, Step, step
from ggt.rules.terms import Decision, Effect, EventKind, Verb

#: The timings that effects allow, and the targets besides their user. The first is the default.
_ANY_TIMING = (NORMAL, BOMB, VISIBLE, QUICK)
_OPENLY = (VISIBLE, QUICK, NORMAL, BOMB)
_ACCUSING = (ACCUSATORY, VISIBLE, NORMAL, BOMB)
_ANOTHER = ("chosen", "investigator", "left", "right")


class Kill(EffectRecord):
    """Kills a teen by name, one of a player's teens, or all of them."""

    name, rule, ordered = Effect.KILL, "card.death", True
    term = Term("Death", _ANY_TIMING, TARGETS, 2, ("piercing",))  # 2: all their teens
    words = Words(
        "Morte",
        "kill, kills, dies, Matar, Mata, mate, morre",
        "{player} loses a teen.",
        "{player} loses all their teens.",
    )
    worth = Worth(-8, kept_by_monster=4)
    trace = Trace(EventKind.DIED, "A teen dies")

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


class Paralyse(EffectRecord):
    """Lanterna, ordinary or Strong."""

    name, rule = Effect.PARALYSE, "card.lanterna"
    term = Term("Lanterna", _OPENLY, TARGETS, marks=("strong",))
    words = Words(
        "Lanterna",
        "paralyse, paralyze, paralysis, lantern, flashlight, "
        "paralisar, paralisia, paralisa, paralise",
        "{player} skips their next turn.",
    )
    worth = Worth(-5, kept_by_teen=2.5, kept_by_monster=2.5)
    trace = Trace(EventKind.PARALYSED, "Paralysis")
    source = "described"

    def forbidden_by(self, s: State, use: Use, targets: Targets) -> str | None:
        return paralysis.forbidden_by(s, targets[0].seat, use.side.strong)

    def apply(self, s: State, use: Use, targets: Targets) -> None:
        seat = targets[0].seat
        paralysis.paralyse(s, seat, "lantern.strong" if s.lanterns[seat] == SPENT else self.rule)


class Protect(EffectRecord):
    """Proteção puts the one vest on a character."""

    name, rule, aim = Effect.PROTECT, "card.protecao", "character"
    term = Term("Proteção", _OPENLY, (*_ANOTHER, "self"))
    words = Words(
        "Proteção",
        "protect, protection, vest, proteger, protege, proteja, colete",
        "{player} gets the vest on one character.",
    )
    worth = Worth(3, kept_by_teen=2)
    trace = Trace(EventKind.VEST_GIVEN, "Vest")
    source = "described"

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


class Revive(EffectRecord):
    """Reviver brings one dead teen back for good."""

    name, rule, aim, reaches_out = Effect.REVIVE, "card.reviver", "character", True
    term = Term("Reviver", _OPENLY, TARGETS)
    words = Words("Reviver", "revive, reviva", "{player} gets a dead teen back.")
    worth = Worth(7, kept_by_teen=3)
    trace = Trace(EventKind.REVIVED, "A teen dies", undoes=True, needs="dead teen")
    source = "named"

    def forbidden_by(self, s: State, use: Use, targets: Targets) -> str | None:
        return self.rule if s.at(targets[0]).alive else None

    def apply(self, s: State, use: Use, targets: Targets) -> None:
        death.revive(s, targets[0], self.rule)


class ReviveAll(EffectRecord):
    """Brings every dead teen back for a while."""

    name, rule, aim = Effect.REVIVE_ALL, "card.mass_revive", "nothing"
    term = Term("Mass Revive", _OPENLY, most=4)  # the rounds that it lasts
    words = Words(
        "Reviver em Massa",
        "revive_all",
        "All the dead come back for {n} round.",
        "All the dead come back for {n} rounds.",
    )
    worth = Worth(0)
    trace = Revive.trace
    source = "described"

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


class Phone(EffectRecord):
    """Telefone has two players show each other their hands."""

    name, rule, aim = Effect.PHONE, "card.telefone", "pair"
    term = Term("Telefone", _OPENLY, ("chosen",), marks=("secret",))
    words = Words("Telefone", "phone, telephone", "Two players show each other their hands.")
    worth = Worth(None)
    trace = Trace(EventKind.LOOKED, "A hand is seen")
    source = "described"

    def apply(self, s: State, use: Use, targets: Targets) -> None:
        one, other = targets
        rule = "card.secret" if use.side.secret else self.rule
        hands.show_hand(s, other.seat, one.seat, rule)
        hands.show_hand(s, one.seat, other.seat, rule)


class Swap(EffectRecord):
    """Troca forces an exchange: of hands, or of one card."""

    name, rule = Effect.SWAP, "ruling.troca"
    term = Term("Troca", _OPENLY, _ANOTHER)
    words = Words(
        "Troca", "swap, trocar, troque", "{player} must swap cards with whoever aims this."
    )
    worth = Worth(None, kept_by_teen=1.5, kept_by_monster=2)
    trace = Trace(EventKind.TOOK, "Cards lost")
    source = "named"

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


class Accuse(EffectRecord):
    """Acusação makes a player reveal a character of their choice."""

    name, rule = Effect.ACCUSE, "card.acusacao"
    term = Term("Acusação", _ACCUSING, TARGETS)
    words = Words(
        "Acusação",
        "accuse, accusation, acusar, acuse",
        "{player} reveals a character of their choice.",
    )
    worth = Worth(None)
    trace = Trace(EventKind.REVEALED, "Face-up teen")
    source = "described"

    def forbidden_by(self, s: State, use: Use, targets: Targets) -> str | None:
        seat = targets[0].seat
        # A card from the Mesa has no known accuser, so it can reach the Investigator too.
        oneself = seat == use.user and use.side.timing not in (NORMAL, BOMB)
        shown = targets[0].slot is not None and s.at(targets[0]).revealed
        return "bluff.accusable" if oneself or shown or seat not in s.hiding else None

    def apply(self, s: State, use: Use, targets: Targets) -> None:
        if targets[0].slot is None:
            s.push(Accusation(targets[0].seat, self.rule, use.side))
        else:
            flip(s, targets[0], ByHand.rule)


class Threaten(Accuse):
    """Ameaça is an Acusação that, against a claim, kills any other teen that is shown."""

    name, rule = Effect.THREATEN, "card.ameaca"
    term = Term("Ameaça", _ACCUSING, ("chosen",))
    words = Words(
        "Ameaça",
        "threaten, threat, ameaçar, ameace",
        "{player} reveals a character. Against a claim, any other teen shown dies.",
    )
    worth = Worth(None, kept_by_monster=2)
    trace = Accuse.trace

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

    def asks(self, s: State) -> int | None:
        return self.seat if len(s.face_down(self.seat)) > 1 else None

    def offer(self, s: State, menu: Menu) -> None:
        for spot in s.face_down(self.seat):
            menu.add(Move(Verb.REVEAL, word=s.at(spot).name, targets=(spot,)))

    def apply(self, s: State, move: Move) -> None:
        self._show(s, move.targets[0])

    def run(self, s: State) -> None:
        self._show(s, s.face_down(self.seat)[0])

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


class Draw(EffectRecord):
    """A player draws."""

    name, rule = Effect.DRAW, "card.draw"
    term = Term("Draw", _ANY_TIMING, TARGETS, most=5)
    words = Words(
        "Comprar",
        "draws, compra, compre, compram",
        "{player} draws {n} card.",
        "{player} draws {n} cards.",
    )
    worth = Worth(1.5, kept_by_monster=1)
    trace = Trace(EventKind.DREW, "Cards drawn")

    def forbidden_by(self, s: State, use: Use, targets: Targets) -> str | None:
        return None if s.pile else "pile.empty"

    def apply(self, s: State, use: Use, targets: Targets) -> None:
        hands.draw(s, targets[0].seat, use.side.amount, self.rule)


class ForceDiscard(EffectRecord):
    """A player discards cards of their choice."""

    name, rule = Effect.DISCARD, "card.discard"
    term = Term("Discard", _ANY_TIMING, TARGETS, most=5)
    words = Words(
        "Descartar",
        "discards, descarta, descarte, descartam",
        "{player} discards {n} card.",
        "{player} discards {n} cards.",
    )
    worth = Worth(-1.5)
    trace = Trace(EventKind.DISCARDED, "Cards lost")

    def forbidden_by(self, s: State, use: Use, targets: Targets) -> str | None:
        return None if s.hands[targets[0].seat] else "hand.empty"

    def apply(self, s: State, use: Use, targets: Targets) -> None:
        s.push(hands.Discard(targets[0].seat, use.side.amount, self.rule))


class Extort(EffectRecord):
    """The user takes cards blind, as Victor does."""

    name, rule = Effect.EXTORT, "card.extort"
    term = Term("Extort", _OPENLY, _ANOTHER, most=5)
    words = Words(
        "Extorquir",
        "extortion, extorsão, steal, roubar, rouba, roube",
        "{player} loses {n} card to whoever aims this.",
        "{player} loses {n} cards to whoever aims this.",
    )
    worth = Worth(-3)
    trace = Swap.trace

    def forbidden_by(self, s: State, use: Use, targets: Targets) -> str | None:
        if use.user in s.out:
            return "death.out"
        return teens.extortion_forbidden_by(s, use.user, targets[0].seat)

    def apply(self, s: State, use: Use, targets: Targets) -> None:
        s.push(teens.Extortion(use.user, targets[0].seat, use.side.amount, self.rule))


class Defuse(EffectRecord):
    """Kit de Desarme removes one waiting bomb."""

    name, rule, aim = Effect.DEFUSE, "bomb.kit", "nothing"
    term = Term("Kit de Desarme", (NORMAL, VISIBLE, QUICK))
    words = Words(
        "Kit de Desarme",
        "Kit, defuse, Defusal Kit, desarme, desarmar, desarma",
        "Removes one waiting bomb.",
    )
    worth = Worth(None, kept_by_teen=1.5)
    trace = Trace(EventKind.BOMB_DEFUSED, "Bomb", undoes=True, needs="bomb")
    source = "described"

    def forbidden_by(self, s: State, use: Use, targets: Targets) -> str | None:
        return None if s.bombs else "bomb.kit_scope"

    def apply(self, s: State, use: Use, targets: Targets) -> None:
        s.push(bombs.Defusal(use.user))


class Invert(EffectRecord):
    """Turns the card that was just opened around."""

    name, rule, aim = Effect.INVERT, "card.invert", "nothing"
    term = Term("Invert", (QUICK,))
    words = Words("Inverter", "inverte, inverta", "Turns the card just opened around.")
    worth = Worth(None)
    trace = Trace(EventKind.INVERTED, "A card is turned around", needs="opened card")

    def apply(self, s: State, use: Use, targets: Targets) -> None:
        s.push(mesa.Inversion(self.rule))


class Mask(EffectRecord):
    """Máscara. The capture that it answers does the cancelling."""

    name, rule, aim = Effect.MASK, "card.mascara", "nothing"
    term = Term("Máscara", (QUICK,))
    words = Words("Máscara", "mask", "Cancels a capture.")
    worth = Worth(None, kept_by_teen=6, kept_by_monster=12)  # a teen keeps it from the monster
    trace = Trace(EventKind.CAPTURE_FAILED, "Capture", undoes=True, needs="capture")
    source = "described"


class Blank(EffectRecord):
    """Filler for scenarios, and an end with nothing printed on it."""

    name, rule, aim = Effect.BLANK, "card.normal", "nothing"
    term = Term("Blank", (NORMAL,))
    words = Words("Em branco", "nothing, nada, empty, vazio", "Does nothing.")
    worth = Worth(0)
    trace = None

    def forbidden_by(self, s: State, use: Use, targets: Targets) -> str | None:
        return self.rule


class ByHand(EffectRecord):
    """Whatever the vocabulary cannot say. A person applies the side's words."""

    name, rule, aim = Effect.BY_HAND, "card.by_hand", "nothing"
    term = Term("by hand", (*_ANY_TIMING, ACCUSATORY), marks=("secret", "kills"))
    words = Words("à mão", "by_hand, na mão, manualmente, manually", "It is played by hand.")
    worth = Worth(0)
    trace = None
    source = "printed"

    def apply(self, s: State, use: Use, targets: Targets) -> None:
        s.tell(EventKind.BY_HAND, self.rule, s.players[use.user], name=use.side.spelled)
        s.push(Applying(use, targets[0] if targets else None))


#: What each effect allows, in the order of `Effect`, which the menu of a side by hand follows.
VOCABULARY: dict[str, Term] = {effect: EFFECTS[effect].term for effect in Effect}
BLANK = Card((BLANK_SIDE, BLANK_SIDE))

# Applying a side's printed words by hand, with the effects that the vocabulary has.

_PLAIN = {
    effect: Side(Effect(effect), term.timings[0], term.targets[0])
    for effect, term in VOCABULARY.items()
    # An Ameaça is an Acusação and a Death, each of which is here.
    if VISIBLE in term.timings and effect not in (Effect.THREATEN, Effect.BY_HAND)
}
#: What can be applied, by the word of the move that applies it.
APPLICABLE = {
    str(side): side
    for side in (
        *_PLAIN.values(),
        replace(_PLAIN[Effect.KILL], piercing=True),
        replace(_PLAIN[Effect.PARALYSE], strong=True),
    )
}
#: Aimed at a player, these leave the choice of character to that player. Printed words may not.
_ALSO_AT_A_CHARACTER = (Effect.KILL, Effect.ACCUSE)


@step
class Applying(Step):
    """Whoever would aim a side applies any number of effects, one with each move, then passes."""

    use: Use
    #: Whose claim the side answers, if it was played as a challenge.
    whom: Target | None

    def _use(self, word: str) -> Use:
        """An effect as a part of this side: the vest and a monster's immunity go by what it is."""
        side, source = APPLICABLE[word], self.use.side
        # The words may reveal the user's own character, as only a card from the Mesa otherwise can.
        timing = NORMAL if side.effect == Effect.ACCUSE else source.timing
        kept = replace(source, effect=side.effect, target=side.target, timing=timing, kills=False)
        return self.use._replace(side=replace(kept, piercing=side.piercing, strong=side.strong))

    def asks(self, s: State) -> int:
        return self.use.user

    def offer(self, s: State, menu: Menu) -> None:
        menu.add(PASS)
        for word, side in APPLICABLE.items():
            use, aim = self._use(word), EFFECTS[side.effect].aim
            moves = moves_naming(Verb.APPLY, word, aim, s.players)
            if side.effect in _ALSO_AT_A_CHARACTER:
                moves = moves + moves_naming(Verb.APPLY, word, "character", s.players)
            for move in moves:
                menu.add(move, unless=aim_forbidden_by(s, use, move.targets))

    def apply(self, s: State, move: Move) -> None:
        if move.word:
            use, whom = self._use(move.word), move.targets[0] if len(move.targets) == 1 else None
            s.tell(EventKind.APPLIED, ByHand.rule, s.players[use.user], whom, name=move.word)
            s.push(self)
            EFFECTS[use.side.effect].apply(s, use, move.targets)

    def pending(self, s: State) -> Pending:
        who = s.players[self.use.user]
        return Pending(Decision.BY_HAND, ByHand.rule, who, self.whom, self.use.side.spelled)

"""Applying a side's printed words by hand, with the effects that the vocabulary has."""

from dataclasses import replace

from ggt.rules.cards import NORMAL, VISIBLE, VOCABULARY, Side
from ggt.rules.hooks import EFFECTS, Use, moves_naming
from ggt.rules.moves import PASS, Menu, Move, Target
from ggt.rules.plays import aim_forbidden_by
from ggt.rules.state import Pending, State, Step, step
from ggt.rules.terms import Decision, Effect, EventKind, Verb

RULE = "card.by_hand"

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
#: Aimed at a player, these leave the choice of character to that player. Words may not.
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
            for each in (aim, "character") if side.effect in _ALSO_AT_A_CHARACTER else (aim,):
                for move in moves_naming(Verb.APPLY, word, each, s.players):
                    menu.add(move, unless=aim_forbidden_by(s, use, move.targets))

    def apply(self, s: State, move: Move) -> None:
        if move.word:
            use, whom = self._use(move.word), move.targets[0] if len(move.targets) == 1 else None
            s.tell(EventKind.APPLIED, RULE, s.players[use.user], whom, name=move.word)
            s.push(self)
            EFFECTS[use.side.effect].apply(s, use, move.targets)

    def pending(self, s: State) -> Pending:
        who = s.players[self.use.user]
        return Pending(Decision.BY_HAND, RULE, who, self.whom, self.use.side.spelled)

"""What is known of face-down characters, and what is only claimed, as sentences."""

from collections.abc import Iterator
from typing import NamedTuple

from ggt.rules.deals import Puzzle, deals_of
from ggt.rules.knowledge import Claim, Fact, Says
from ggt.rules.setup import monster_count
from ggt.rules.view import View
from ggt.words.cards import character_name
from ggt.words.catalogue import N_, _, ngettext, pgettext
from ggt.words.narration import fill, listed, target_name
from ggt.words.rulebook import Rule

_REMOVAL = "setup.death_cards"

#: By what a fact says and its rule or, for any other rule, None. The first that can be filled.
_FACTS = {
    (Says.HOLDS, "vest.blocks"): [
        N_("The vest stopped Death {teen}, so {place} is {teen}."),
        N_("The vest stopped Death {teen}, so {player} has {teen}."),
    ],
    (Says.HOLDS, "teen.resist"): [
        N_("{player} resisted an extortion with no claim standing, and so has {teen}.")
    ],
    (Says.HOLDS, None): [N_("Death {teen} could not touch {player}, who therefore has {teen}.")],
    (Says.LACKS, "vest.blocks"): [
        N_("The vest did not stop Death {teen}, so {place} is not {teen}.")
    ],
    (Says.LACKS, "teen.resist"): [
        N_("{player} did not resist an extortion, and so does not have {either}.")
    ],
    (Says.LACKS, "teen.sacrifice_bluff"): [
        N_("{player} claimed {teen} in a rescue and gave the other card, so {place} is not {teen}.")
    ],
    (Says.LACKS, "teen.sacrifice_scope"): [
        N_("{player} gave {place} in a rescue, so it is not {either}, who was under threat.")
    ],
    (Says.LACKS, None): [
        N_("Death {teen} found its teen, and cannot touch {player}, who does not have {teen}.")
    ],
    (Says.TEEN, "monster.hit"): [N_("A kill reached {place}, and showed that it is a teen.")],
    (Says.TEEN, "teen.sacrifice_bluff"): [
        N_("{player} gave {place} in a rescue, so it is a teen.")
    ],
    (Says.TEEN, "double.team"): [N_("{player} tried a capture, which a monster never does.")],
    (Says.MONSTER, "monster.hit"): [
        N_("A kill of all the teens of {player} passed over {place}, so it is a monster.")
    ],
    (Says.MONSTER, "teen.sacrifice_bluff"): [
        N_("{player} had no teen to give in a rescue, so {place} is a monster or {either}."),
        N_("{player} had no teen to give in a rescue, so {place} is a monster."),
    ],
    (Says.HOLDS_OR_LACKS, "teen.resist"): [
        N_("Whoever can resist must say with whom, so {player} has {teen} or else not {others}.")
    ],
    (Says.PRESENT, "death.named"): [N_("Death {teen} found its teen, so {teen} is in the match.")],
    (Says.ABSENT, "death.named"): [N_("Death {teen} found nobody, so {teen} is not in the match.")],
}


class Reason(NamedTuple):
    """One hard fact as a sentence, with the rule behind it and the round that showed it."""

    text: str
    rule: Rule
    #: None for what the table shows, and for the setup.
    round: int | None = None

    def __str__(self) -> str:
        return self.text


def _either(teens: tuple[str, ...], denied: bool = False) -> str:
    *most, last = teens
    words = pgettext("after a not", "{most} or {last}") if denied else _("{most} or {last}")
    return words.format(most=", ".join(most), last=last) if most else last


def fact_text(fact: Fact) -> str:
    """A fact, and how the table came to know it."""
    blanks: dict[str, object] = {}
    if fact.who:
        blanks["player"] = fact.who.player
        if fact.who.slot is not None:
            blanks["place"] = target_name(fact.who)
    if fact.teens:
        blanks.update(teen=fact.teens[0], either=_either(fact.teens, fact.says == Says.LACKS))
    if fact.teens[1:]:
        blanks["others"] = _either(fact.teens[1:], denied=True)
    return fill(_FACTS.get((fact.says, fact.rule)) or _FACTS[fact.says, None], blanks)


def claim_text(claim: Claim) -> str:
    """Who claimed which teen, and when."""
    words = ngettext(
        "{player} claimed {teen} in round {round}.",
        "{player} claimed {teen} {n} times, last in round {round}.",
        claim.times,
    ).format(player=claim.who.player, teen=claim.teen, n=claim.times, round=claim.round)
    return f"{words} {_('The claim fell.')}" if claim.fell else words


def reasons(view: View) -> Iterator[Reason]:
    """All that `deals_of` counts by: the setup, the cards in sight, and what play has shown."""
    count = monster_count(view.double)
    words = ngettext(
        "One character in the match is a monster.",
        "{n} characters in the match are monsters, and no player has both.",
        count,
    )
    yield Reason(words.format(n=count), Rule("double.setup" if view.double else "setup.characters"))
    yield from _in_sight(view)
    puzzle = deals_of(view).puzzle
    if not puzzle.hidden_monsters:
        return
    facts = [fact for fact in puzzle.facts if _adds_to(puzzle, fact)]
    if view.roster and any(fact.teens and fact.says != Says.HOLDS for fact in facts):
        words = _("The teens in this match are {names}.").format(names=listed(view.roster))
        yield Reason(words, Rule("ruling.roster").under(view.rulings))
    for fact in facts:
        if fact.rule != _REMOVAL:
            yield Reason(fact_text(fact), Rule(fact.rule).under(view.rulings), fact.round)
    if present := [fact.teens[0] for fact in facts if fact.rule == _REMOVAL]:
        words = _("A Death card that has been seen shows that its teen is in the match: {teens}.")
        yield Reason(words.format(teens=listed(present)), Rule(_REMOVAL))
    if puzzle.removed:
        words = ngettext(
            "The absent teens took {n} Death card out of the deck.",
            "The absent teens took {n} Death cards out of the deck.",
            puzzle.removed,
        )
        yield Reason(words.format(n=puzzle.removed), Rule(_REMOVAL))


def _in_sight(view: View) -> Iterator[Reason]:
    down, up = _("{player} has {characters}, face down."), _("{player} has {characters}, face up.")
    for player in view.players:
        for revealed, words in ((False, down), (True, up)):
            if shown := [it.name for it in player.characters if it and it.revealed == revealed]:
                names = listed(map(character_name, shown))
                text = words.format(player=player.name, characters=names)
                yield Reason(text, Rule("setup.characters"))


def _adds_to(puzzle: Puzzle, fact: Fact) -> bool:
    """Whether a fact says something that the cards in sight do not."""
    if who := fact.who:
        pair = puzzle.seen[who.seat]
        if all(pair) or (who.slot is not None and pair[who.slot]):
            return False
    return fact.says in (Says.TEEN, Says.MONSTER) or any(it in puzzle.teens for it in fact.teens)

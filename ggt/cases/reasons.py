"""Why a game stands as it does: the events and the refusals behind what a check found.

Nothing here knows any one exercise, so a teacher's own are explained as ours are.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ggt.cases.comparisons import Check, refusal_of
from ggt.cases.facts import fact, quoted_move
from ggt.game import Game, idle
from ggt.rules.cards import BLANK
from ggt.rules.events import Event
from ggt.rules.moves import PASS, Move
from ggt.rules.terms import EventKind as Kind
from ggt.rules.terms import Verb
from ggt.words.cards import card_name
from ggt.words.catalogue import _
from ggt.words.narration import sentence
from ggt.words.prompts import move_text
from ggt.words.rulebook import Rule

MOST_REASONS = 3

_CARDS_MOVE = (Kind.DREW, Kind.DISCARDED, Kind.RETURNED, Kind.JOKER_LOST)
_HANDS_CHANGE = (*_CARDS_MOVE, Kind.TOOK, Kind.PLAYED, Kind.PLACED)
_SHOWN = (Kind.REVEALED, Kind.UNMASKED)
_LEARNING = (Kind.LOOKED, Kind.TOOK, Kind.DREW, *_SHOWN)
#: The kinds of event that change what a key of the expectations finds, or that keep it unchanged.
_BEARS_ON = {
    key: kinds
    for keys, kinds in {
        "winner": (Kind.WON,),
        "round": (Kind.ROUND,),
        "investigator": (Kind.LUPA,),
        "turn to_move": (Kind.TURN, Kind.SKIPPED),
        "dead": (Kind.DIED, Kind.REVIVED, Kind.VEST_SAVED, Kind.SACRIFICED, Kind.SURVIVED),
        "revealed characters_seen": (*_SHOWN, Kind.DIED),
        "out": (Kind.OUT, Kind.BACK),
        "paralysed immune": (Kind.PARALYSED, Kind.SKIPPED, Kind.LANTERN_REMOVED),
        "vest": (Kind.VEST_GIVEN, Kind.VEST_MOVED, Kind.VEST_SAVED, Kind.VEST_FAILED),
        "terror prey": (Kind.TERROR, Kind.NO_TERROR, Kind.TERROR_TICKED, Kind.TERROR_ENDED),
        "bombs": (Kind.BOMB_ARMED, Kind.BOMB_TICKED, Kind.BOMB_FIRED, Kind.BOMB_DEFUSED),
        "deadline": (Kind.LAST_SURVIVOR, Kind.SURVIVOR_JOINED),
        "hands": _HANDS_CHANGE,
        "mesa_size": (Kind.PLACED, Kind.MESA_CLEARED),
        "pile_size pile_top pile_bottom clues": (*_CARDS_MOVE, Kind.MESA_CLEARED),
        "held_back": (Kind.CLUES_ADDED,),
        "claims": (Kind.CLAIMED,),
        "does_not_know remembers": _LEARNING,
        "suspects": (*_SHOWN, Kind.VEST_SAVED, Kind.NO_TEEN, Kind.UNPAID, Kind.THREATENED),
    }.items()
    for key in keys.split()
}
#: The keys whose values are names, and those that are `about` a player.
_NAMING = ("dead", "revealed", "out")
_PERSONAL = ("hands", "claims", "does_not_know", "remembers")
#: What else a winning line may rest on, which explains no failure.
_RESCUES = (Kind.VEST_SAVED, Kind.SACRIFICED, Kind.BOMB_DEFUSED, Kind.PARALYSED, Kind.REVIVED)
_HELPS = {"dead": _RESCUES, "out": _RESCUES, "knows": _LEARNING, "winner": (Kind.CAPTURE_TRIED,)}
#: What sets an event off. A twist has the rule that is worth telling.
_ACTS = (Kind.OPENED, Kind.PLAYED, Kind.USED, Kind.REVEALED)
_TWISTS = (Kind.BOMB_FIRED, Kind.CONVERTED, Kind.INVERTED, Kind.VEST_FAILED, Kind.SACRIFICED)
_LEADS = {
    Kind.DIED: (*_ACTS, *_TWISTS),
    Kind.PARALYSED: (*_ACTS, Kind.DIED),
    Kind.OUT: (Kind.DIED,),
}
#: Something was tried, and came to nothing.
_SETBACKS = (
    *(Kind.CAPTURE_FAILED, Kind.CLAIM_FELL, Kind.RESISTED, Kind.RESISTED_PARTLY),
    *(Kind.NOTHING_TAKEN, Kind.LAPSED, Kind.ABILITY_LAPSED, Kind.UNBROKEN, Kind.UNPAID),
)


class Reason(NamedTuple):
    """Something that happened or could not, and the rule that says so."""

    text: str
    rule: Rule


class Account(NamedTuple):
    """The parts of a goal that failed, what was found in their place, and why."""

    wanted: str
    found: str
    reasons: list[Reason]

    def __str__(self) -> str:
        """For an author, who gets each rule's name to look it up by."""
        goal = _("Wanted: {wanted} Instead: {found}") if self.wanted else "{found}"
        cited = _("{reason} Rule {name}: {rule}")
        reasons = (
            cited.format(reason=text, name=it.name, rule=it).strip() for text, it in self.reasons
        )
        return " ".join([goal.format(wanted=self.wanted, found=self.found), *reasons]).strip()


class Decided(NamedTuple):
    """A move of the reader's, and the game in which it was made."""

    before: Game
    move: Move


class Story(NamedTuple):
    """A game since its question was asked."""

    game: Game
    #: What happened, as the reader saw it.
    events: Sequence[Event]
    #: The reader's moves, in a puzzle.
    made: Sequence[Decided] = ()


def account(story: Story, checks: Sequence[Check], solution: Story | None = None) -> Account:
    """Explain the checks that a game fails or, if it fails none, all of them.

    A `solution` shows what stood in the reader's way, and which rule they left unused.
    """
    game, failed = story.game, [check for check in checks if not check.met]
    causes = [list(_causes(story, check)) for check in failed or checks]
    reasons = [*_wasted(story, solution), *(it for some in causes for it in some)]
    setback = None if all(causes) else _setback(story)
    barred = None if setback else _barred(story, solution)
    reasons += filter(None, [setback, barred])
    if not (setback or barred):
        ending = None if all(causes) else _ending(story)
        reasons += filter(None, [ending, _unused(story, failed, solution)])
    by_rule: dict[Rule, list[str]] = {}
    for text, rule in dict.fromkeys(reasons):
        by_rule.setdefault(rule.under(game.state.rulings, game.box.numbers), []).append(text)
    return Account(
        " ".join(fact(game, check, check.expected) for check in failed),
        " ".join(fact(game, check, check.actual) for check in failed or checks),
        [Reason(" ".join(texts), rule) for rule, texts in by_rule.items()][:MOST_REASONS],
    )


def refusals(game: Game, checks: Iterable[Check]) -> Iterator[Reason]:
    """Each move that the checks ask about and the game refuses."""
    for check in checks:
        if check.key in ("allowed", "refused") and (refusal := refusal_of(game, check.about[0])):
            yield Reason(quoted_move(game, check.about[0]), refusal.rule)


def _told(events: Iterable[Event], rule: str) -> Reason:
    return Reason(" ".join(map(sentence, events)), Rule(rule))


def _causes(story: Story, check: Check) -> Iterator[Reason]:
    """The latest events that bear on what a check found, each with what set it off."""
    for _move, rule in refusals(story.game, [check]):  # a misspelt line has its own complaint
        yield Reason(str(check.actual) if rule.name == "move.unclear" else "", rule)
    found = [at for at, event in enumerate(story.events) if _bears_on(event, check)]
    for at in found[-2 if check.key in (*_NAMING, "paralysed", "hands") else -1 :]:
        event, earlier = story.events[at], story.events[:at]
        lead = [it for it in earlier if it.kind in _LEADS.get(event.kind, ())][-1:]
        yield _told(
            [*lead, event], lead[0].rule if lead and lead[0].kind in _TWISTS else event.rule
        )


def _setback(story: Story) -> Reason | None:
    """The last thing that was tried and came to nothing, with the card that stopped it."""
    for at, event in reversed(list(enumerate(story.events))):
        if event.kind in _SETBACKS and event.name != str(BLANK):
            answer = [it for it in story.events[:at][-1:] if it.kind == Kind.PLAYED]
            return _told([*answer, event], event.rule)
    return None


def _wasted(story: Story, solution: Story | None) -> Iterator[Reason]:
    """A card that the solution needs, put on the Mesa where that end of it does nothing."""
    needed = {it.move.card for it in (solution or story).made} - {BLANK}
    for _before, move in story.made:
        if move.verb == Verb.PLACE and move.card in needed:
            ahead = story.game.copy()  # the attempt may have been marked before the Mesa opens
            later = ahead.play_until(idle.obliging, lambda it: it.round != story.game.round)
            for event in (*story.events, *later):
                face = event.face and event.face[:2]
                if event.kind == Kind.NO_EFFECT and face == (move.card, move.end):
                    yield _told([event], event.rule)


def _barred(story: Story, solution: Story | None) -> Reason | None:
    """The last move of the solution that was still, or by then, forbidden."""
    if not (story.made and solution):
        return None
    first, last = story.made[0].before, story.made[-1].before
    game, seat = last if last.resting else story.game, last.to_move or 0
    for _before, move in reversed(solution.made):
        if move in last.moves() or move in (it.move for it in story.made) or move.card == BLANK:
            continue
        if not move.card or move.card in last.state.hands[seat]:
            text = _("“{move}” was still not allowed.")
            if move in first.moves():
                text = _("“{move}” was no longer allowed.")
            label = move_text(move._replace(word=None) if move.clues else move)
            return Reason(text.format(move=label), game.rule_against(move, seat))
        if move.card in first.state.hands[seat]:
            text = _("You no longer held [{card}], and you needed it.")
            return Reason(text.format(card=card_name(move.card)), Rule("hand.own_cards"))
    return None


def _ending(story: Story) -> Reason | None:
    """The move that ended an attempt or, where the reader made none, the last event."""
    if not story.made:
        return _told(story.events[-1:], story.events[-1].rule) if story.events else None
    before, move = story.made[-1]
    events = before.copy().play(move) if move != PASS else ()
    rule = before.rule(events[0].rule if events else before.view().waiting[0].rule)
    if move.verb in (Verb.PLACE, Verb.END) and before.resting:
        return Reason(_("You ended your turn before you had reached the goal."), rule)
    return Reason(_("Your last move was “{move}”.").format(move=move_text(move)), rule)


def _unused(story: Story, failed: Sequence[Check], solution: Story | None) -> Reason | None:
    """A rule by which the solution meets a check, and which the attempt never came to."""
    used = {event.rule for event in story.events}
    for event in solution.events if solution else ():
        helps = any(
            _bears_on(event, check) or event.kind in _HELPS.get(check.key, ()) for check in failed
        )
        if helps and event.rule not in used and event.kind not in (Kind.PLAYED, Kind.PLACED):
            return Reason(_("One way to the goal uses this rule:"), Rule(event.rule))
    return None


def _bears_on(event: Event, check: Check) -> bool:
    if check.key in ("cited", "not_cited"):
        return event.rule == check.about[0]
    if event.kind not in _BEARS_ON.get(check.key, ()):
        return False
    people = {it.player for it in (event.who, event.whom) if it}
    if check.key in _PERSONAL:
        aimed_at = event.kind == Kind.PLAYED and event.who and event.who.player != check.about[0]
        return check.about[0] in people and not aimed_at
    if check.key in _NAMING:
        assert isinstance(check.expected, list) and isinstance(check.actual, list)
        odd = set(check.expected) ^ set(check.actual)
        return not odd or bool(odd & {event.name, *people, *(it.name for _at, it in event.cast)})
    return True

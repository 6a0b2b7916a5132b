"""Why a game stands as it does: what a check expected and found, and the events behind that."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from ggt.game import idle
from ggt.game.expectations import ALLOWED, NONE, Check, refusal_of
from ggt.game.game import Game
from ggt.rules.box import BLANK_MONSTER, BLANK_TEEN
from ggt.rules.effects import BLANK
from ggt.rules.moves import PASS, SLOTS, Move, Target
from ggt.rules.state import Event
from ggt.rules.terms import EventKind, Verb
from ggt.text.card_text import card_name, character_name, effect_name
from ggt.text.catalogue import N_, _, ngettext
from ggt.text.narration import line_text, listed, move_text, sentence, target_name
from ggt.text.rulebook import Rule
from ggt.text.spelling import DeckIndex

MOST_REASONS = 3

#: For each key, its sentence when the value is empty, "none" or false, and when it is not. A third
#: is for several names. `{it}` is the value, and `{0}` and `{1}` are what the check is `about`.
_SENTENCES: dict[str, tuple[str, ...]] = {
    "round": (N_("It is round {it}."),) * 2,
    "investigator": (N_("Nobody holds the Lupa."), N_("{it} holds the Lupa.")),
    "turn": (N_("It is nobody's turn."), N_("The turn is {it}'s.")),
    "to_move": (N_("Nobody has anything to decide."), N_("{it} must decide.")),
    "dead": (N_("Nobody is dead."), N_("{it} is dead."), N_("{it} are dead.")),
    "alive": (N_("{0} is dead."), N_("{0} is alive.")),
    "revealed": (
        N_("No living character is face up."),
        N_("{it} is alive and face up."),
        N_("{it} are alive and face up."),
    ),
    "out": (
        N_("Every player is still in the game."),
        N_("{it} is out of the game."),
        N_("{it} are out of the game."),
    ),
    "paralysed": (N_("Nobody is paralysed."), N_("{it} is paralysed."), N_("{it} are paralysed.")),
    "immune": (
        N_("Nobody has a flipped lantern."),
        N_("{it} has a flipped lantern."),
        N_("{it} have flipped lanterns."),
    ),
    "vest": (N_("Nobody wears the vest."), N_("The vest is on {it}.")),
    "terror": (N_("There is no Terror."), N_("Terror has {it}.")),
    "prey": (N_("Nobody is the prey."), N_("{it} is the prey."), N_("{it} are the prey.")),
    "bombs": (
        N_("No bomb is waiting."),
        N_("A bomb is waiting, with {it}."),
        N_("Bombs are waiting, with {it}."),
    ),
    "deadline": (
        N_("No last survivor is running out of time."),
        N_("The last survivor has until the end of round {it}."),
    ),
    "hands": (N_("{0} holds no cards."), N_("{0} holds {it}.")),
    "mesa_size": (N_("The Mesa is empty."), N_("The Mesa has {it}.")),
    "pile_size": (N_("The pile is empty."), N_("The pile has {it}.")),
    "pile_top": (N_("The pile is empty."), N_("The pile begins with {it}.")),
    "pile_bottom": (N_("The pile is empty."), N_("The pile ends with {it}.")),
    "held_back": (N_("No clue is put aside."), N_("The clues put aside come to {it}.")),
    "clues": (N_("Copies of {1} {0}: {it}."),) * 2,
    "counts": ("{0}: {it}.",) * 2,
    "roster": (N_("Which teens are in this match is a secret."), N_("This match has {it}.")),
    "claims": (N_("{0} has claimed no teen."), N_("{0} has claimed to be {it}.")),
    "cited": (N_("The rule {0} does not come into play."), N_("The rule {0} comes into play.")),
    "in_order": (N_("Those rules do not come into play."), N_("The rules act in order: {it}.")),
    "happens": (
        N_("No wanted event happens."),
        N_("Wanted events that happen in order: {it}."),
    ),
    "allowed": (N_("{0} is not allowed."), N_("{0} is allowed.")),
    "refused": (N_("{0} is not allowed."), N_("{0} is forbidden by the rule {it}.")),
    "options": (N_("No move is left."), N_("All that may be done is {it}.")),
    "asked": (N_("Nobody had the chance to react."), N_("The chance to react went to {it}.")),
    "characters_seen": (N_("Characters that {0} can see: {it}."),) * 2,
    "remembers": (N_("{0} knows no card in {1}'s hand."), N_("{0} knows that {1} held {it}.")),
    "suspects": (N_("For all that {0} knows, the chance that {1} holds a monster is {it}."),) * 2,
    "knows": (N_("{0} has not seen {1}."), N_("{0} has seen {1}.")),
}
_SAME_AS = {"not_cited": "cited", "does_not_know": "knows"}
_WINNERS = {
    "teens": N_("The teens have won."),
    "monsters": N_("The monster side has won."),
    NONE: N_("Nobody has won yet."),
}
_PLACES = {"pile": N_("in the pile"), "hands": N_("in the hands"), "held_back": N_("put aside")}
_COUNTS = {
    "teens": N_("Teens in the match"),
    "monsters": N_("Monsters in the match"),
    "monster_players": N_("Players who hold a monster"),
    "named_deaths": N_("Death cards that name a teen"),
    "absent_deaths": N_("Death cards that name an absent teen"),
}

_CARDS_MOVE = (EventKind.DREW, EventKind.DISCARDED, EventKind.RETURNED, EventKind.JOKER_LOST)
_HANDS_CHANGE = (*_CARDS_MOVE, EventKind.TOOK, EventKind.PLAYED, EventKind.PLACED)
_SHOWN = (EventKind.REVEALED, EventKind.UNMASKED)
_LEARNING = (EventKind.LOOKED, EventKind.TOOK, EventKind.DREW, *_SHOWN)
#: The kinds of event that change what a key of the expectations finds, or that keep it unchanged.
_BEARS_ON = {
    key: kinds
    for keys, kinds in {
        "winner": (EventKind.WON,),
        "round": (EventKind.ROUND,),
        "investigator": (EventKind.LUPA,),
        "turn to_move": (EventKind.TURN, EventKind.SKIPPED),
        "dead alive": (
            EventKind.DIED,
            EventKind.REVIVED,
            EventKind.VEST_SAVED,
            EventKind.SACRIFICED,
            EventKind.SURVIVED,
        ),
        "revealed characters_seen": (*_SHOWN, EventKind.DIED),
        "out": (EventKind.OUT, EventKind.BACK),
        "paralysed immune": (EventKind.PARALYSED, EventKind.SKIPPED, EventKind.LANTERN_REMOVED),
        "vest": (
            EventKind.VEST_GIVEN,
            EventKind.VEST_MOVED,
            EventKind.VEST_SAVED,
            EventKind.VEST_FAILED,
        ),
        "terror prey": (
            EventKind.TERROR,
            EventKind.NO_TERROR,
            EventKind.TERROR_TICKED,
            EventKind.TERROR_ENDED,
        ),
        "bombs": (
            EventKind.BOMB_ARMED,
            EventKind.BOMB_TICKED,
            EventKind.BOMB_FIRED,
            EventKind.BOMB_DEFUSED,
        ),
        "deadline": (EventKind.LAST_SURVIVOR, EventKind.SURVIVOR_JOINED),
        "hands": _HANDS_CHANGE,
        "mesa_size": (EventKind.PLACED, EventKind.MESA_CLEARED),
        "pile_size pile_top pile_bottom clues": (*_CARDS_MOVE, EventKind.MESA_CLEARED),
        "held_back": (EventKind.CLUES_ADDED,),
        "claims": (EventKind.CLAIMED,),
        "does_not_know remembers": _LEARNING,
        "suspects": (
            *_SHOWN,
            EventKind.VEST_SAVED,
            EventKind.NO_TEEN,
            EventKind.UNPAID,
            EventKind.THREATENED,
        ),
    }.items()
    for key in keys.split()
}
#: The keys whose values are names, and those that are `about` a player.
_NAMING = ("dead", "revealed", "out")
_PERSONAL = ("hands", "claims", "does_not_know", "remembers")
_RESCUES = (
    EventKind.VEST_SAVED,
    EventKind.SACRIFICED,
    EventKind.BOMB_DEFUSED,
    EventKind.PARALYSED,
    EventKind.REVIVED,
)
#: For each key, other events that a solution may rest on, though they explain no failure.
_HELPS = {
    "dead": _RESCUES,
    "alive": _RESCUES,
    "out": _RESCUES,
    "knows": _LEARNING,
    "winner": (EventKind.CAPTURE_TRIED,),
}
_ACTS = (EventKind.OPENED, EventKind.PLAYED, EventKind.USED, EventKind.REVEALED)
#: When one of these sets an event off, its rule is cited instead of the event's.
_TWISTS = (
    EventKind.BOMB_FIRED,
    EventKind.CONVERTED,
    EventKind.INVERTED,
    EventKind.VEST_FAILED,
    EventKind.SACRIFICED,
)
#: For a kind of event, the kinds that can set it off.
_LEADS = {
    EventKind.DIED: (*_ACTS, *_TWISTS),
    EventKind.PARALYSED: (*_ACTS, EventKind.DIED),
    EventKind.OUT: (EventKind.DIED,),
}
#: Something was tried, and came to nothing.
_SETBACKS = (
    EventKind.CAPTURE_FAILED,
    EventKind.CLAIM_FELL,
    EventKind.RESISTED,
    EventKind.RESISTED_PARTLY,
    EventKind.NOTHING_TAKEN,
    EventKind.LAPSED,
    EventKind.ABILITY_LAPSED,
    EventKind.UNBROKEN,
    EventKind.UNPAID,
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
            cited.format(reason=text, name=rule.name, rule=rule).strip()
            for text, rule in self.reasons
        )
        return " ".join([goal.format(wanted=self.wanted, found=self.found), *reasons]).strip()


class Decided(NamedTuple):
    """A move of the reader's, and the game in which it was made."""

    before: Game
    move: Move


class Playback(NamedTuple):
    """A game since its question was asked."""

    game: Game
    #: What happened, as the reader saw it.
    events: Sequence[Event]
    #: The reader's moves, in a puzzle.
    made: Sequence[Decided] = ()


def account(story: Playback, checks: Sequence[Check], solution: Playback | None = None) -> Account:
    """Explain the checks that a game fails or, if it fails none, all of them.

    A `solution` shows what stood in the reader's way, and which rule they left unused.
    """
    game, failed = story.game, [check for check in checks if not check.met]
    causes = [list(_causes(story, check)) for check in failed or checks]
    reasons = [*_wasted(story, solution), *(reason for some in causes for reason in some)]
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


def refused_lines(game: Game, checks: Iterable[Check]) -> Iterator[Reason]:
    """Each move that the checks ask about and the game refuses."""
    for check in checks:
        if check.key in ("allowed", "refused") and (refusal := refusal_of(game, check.about[0])):
            yield Reason(_quoted_move(game, check.about[0]), refusal.rule)


def _told(events: Iterable[Event], rule: str) -> Reason:
    return Reason(" ".join(map(sentence, events)), Rule(rule))


def _causes(story: Playback, check: Check) -> Iterator[Reason]:
    """The latest events that bear on what a check found, each with what set it off."""
    for _move, rule in refused_lines(story.game, [check]):  # a misspelt line has its own complaint
        yield Reason(str(check.actual) if rule.name == "move.unclear" else "", rule)
    found = [at for at, event in enumerate(story.events) if _bears_on(event, check)]
    for at in found[-2 if check.key in (*_NAMING, "paralysed", "hands") else -1 :]:
        event, earlier = story.events[at], story.events[:at]
        lead = [cause for cause in earlier if cause.kind in _LEADS.get(event.kind, ())][-1:]
        rule_name = lead[0].rule if lead and lead[0].kind in _TWISTS else event.rule
        yield _told([*lead, event], rule_name)


def _setback(story: Playback) -> Reason | None:
    """The last thing that was tried and came to nothing, with the card that stopped it."""
    for at, event in reversed(list(enumerate(story.events))):
        if event.kind in _SETBACKS and event.name != str(BLANK):
            answer = [prior for prior in story.events[:at][-1:] if prior.kind == EventKind.PLAYED]
            return _told([*answer, event], event.rule)
    return None


def _wasted(story: Playback, solution: Playback | None) -> Iterator[Reason]:
    """A card that the solution needs, put on the Mesa where that end of it does nothing."""
    needed = {decided.move.card for decided in (solution or story).made} - {BLANK}
    for _before, move in story.made:
        if move.verb == Verb.PLACE and move.card in needed:
            ahead = story.game.copy()  # the attempt may have been marked before the Mesa opens
            later = ahead.play_until(idle.obliging, lambda game: game.round != story.game.round)
            for event in (*story.events, *later):
                face = event.face and event.face[:2]
                if event.kind == EventKind.NO_EFFECT and face == (move.card, move.end):
                    yield _told([event], event.rule)


def _barred(story: Playback, solution: Playback | None) -> Reason | None:
    """The solution's last move that the reader could not make when their attempt ended."""
    if not (story.made and solution):
        return None
    first, last = story.made[0].before, story.made[-1].before
    game, seat = last if last.resting else story.game, last.to_move or 0
    made = [decided.move for decided in story.made]
    for _before, move in reversed(solution.made):
        if move in last.moves() or move in made or move.card == BLANK:
            continue
        if not move.card or move.card in last.state.hands[seat]:
            text = _("“{move}” was still not allowed.")
            if move in first.moves():
                text = _("“{move}” was no longer allowed.")
            label = move_text(move._replace(word=None) if move.clues else move)
            return Reason(text.format(move=label), game.rule_against(move, seat))
        if move.card in first.state.hands[seat]:
            text = _("You no longer held {card}, and you needed it.")
            return Reason(text.format(card=card_name(move.card)), Rule("hand.own_cards"))
    return None


def _ending(story: Playback) -> Reason | None:
    """The move that ended an attempt or, where the reader made none, the last event."""
    if not story.made:
        return _told(story.events[-1:], story.events[-1].rule) if story.events else None
    before, move = story.made[-1]
    events = before.copy().play(move) if move != PASS else ()
    rule = before.rule(events[0].rule if events else before.view().waiting[0].rule)
    if move.verb in (Verb.PLACE, Verb.END) and before.resting:
        return Reason(_("You ended your turn before you had reached the goal."), rule)
    return Reason(_("Your last move was “{move}”.").format(move=move_text(move)), rule)


def _unused(story: Playback, failed: Sequence[Check], solution: Playback | None) -> Reason | None:
    """A rule by which the solution meets a check, and which the attempt never came to."""
    used = {event.rule for event in story.events}
    helpful = {kind for check in failed for kind in _HELPS.get(check.key, ())}
    for event in solution.events if solution else ():
        if event.rule in used or event.kind in (EventKind.PLAYED, EventKind.PLACED):
            continue
        if event.kind in helpful or any(_bears_on(event, check) for check in failed):
            return Reason(_("One way to the goal uses this rule:"), Rule(event.rule))
    return None


def _bears_on(event: Event, check: Check) -> bool:
    """Whether an event helps to explain what a check found."""
    if check.key in ("cited", "not_cited"):
        return event.rule == check.about[0]
    if event.kind not in _BEARS_ON.get(check.key, ()):
        return False
    people = {spot.player for spot in (event.who, event.whom) if spot}
    if check.key in _PERSONAL:
        player = check.about[0]
        aimed_at = event.kind == EventKind.PLAYED and event.who and event.who.player != player
        return player in people and not aimed_at
    if check.key == "alive":
        return check.about[0] in {event.name, *(character.name for _at, character in event.cast)}
    if check.key in _NAMING:
        assert isinstance(check.expected, list) and isinstance(check.actual, list)
        differing = set(check.expected) ^ set(check.actual)
        named = {event.name, *people, *(character.name for _at, character in event.cast)}
        return not differing or bool(differing & named)
    return True


def fact(game: Game, check: Check, value: Any) -> str:
    """The sentence that is true when a check finds this value: its `expected` or its `actual`."""
    value = len(value) if check.key == "happens" else value
    key = _SAME_AS.get(check.key, check.key)
    if key == "winner":
        return _(_WINNERS[value])
    if key == "allowed" or (key == "refused" and value == ALLOWED):
        key, value = "allowed", value == ALLOWED
    elif key == "refused" and " " in value:  # not a rule's name, but why the move is unclear
        value = NONE
    values = value if isinstance(value, list) else [value]
    none, one, *several = _SENTENCES[key]
    template = none if value in (NONE, 0, []) else several[0] if several and values[1:] else one
    words = [_word(game, key, each) for each in values if each != NONE]
    if key == "hands":
        words = [f"{word} ×{n}" if n > 1 else word for word, n in Counter(words).items()]
    subjects = _subjects(game, key, check.about)
    return _(template).format(*subjects, it=listed(words) if words else "")


def _quoted_move(game: Game, line: str) -> str:
    """A line of a script as the table would label it."""
    return f"“{line_text(line, game.state, game.menu())}”"


def _word(game: Game, key: str, value: Any) -> str:
    """One value of a key, in the reader's words."""
    match key:
        case "dead" | "revealed":
            return character_name(value)
        case "vest":
            return _wearer(game, value)
        case "terror" | "bombs":
            return ngettext("{n} hourglass", "{n} hourglasses", value).format(n=value)
        case "hands" | "mesa_size" | "pile_size" | "pile_top" | "pile_bottom" | "remembers":
            return _cards(game, value)
        case "in_order" | "refused":
            return _title(value)
        case "options":
            return _quoted_move(game, value)
    return str(value)


def _subjects(game: Game, key: str, about: tuple[str, ...]) -> tuple[str, ...]:
    """What a check is about, in the reader's words."""
    match key, about:
        case "clues", (place, colour):
            return _(_PLACES[place]), effect_name(colour)
        case "counts", (name,):
            return (_(_COUNTS[name]),)
        case "cited", (name,):
            return (_title(name),)
        case (("allowed" | "refused"), (line,)):
            return (_quoted_move(game, line),)
        case "knows", (player, thing):
            is_card = thing not in (*game.box.rules, BLANK_TEEN, BLANK_MONSTER)
            return player, _cards(game, thing) if is_card else character_name(thing)
    return about


def _wearer(game: Game, text: str) -> str:
    player, _space, slot = text.rpartition(" ")
    if player in game.players and slot in SLOTS:
        return target_name(Target(game.players.index(player), player, SLOTS.index(slot)))
    return character_name(text)


def _cards(game: Game, value: int | str) -> str:
    """A number of cards, or one card by its spelling."""
    if isinstance(value, int):
        return ngettext("{n} card", "{n} cards", value).format(n=value)
    return card_name(DeckIndex(game.box.deck, game.box.teens).read(value).card)


def _title(rule: str) -> str:
    return f"“{Rule(rule).title}”"

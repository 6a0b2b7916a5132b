"""Sentences for what has happened, what is waiting, what may be done and what is impossible."""

import re
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from typing import Any

from ggt.errors import InputError
from ggt.rules import referee
from ggt.rules.box import BLANK_MONSTER, BLANK_TEEN, Numbers, Rulings
from ggt.rules.cards import CLUES, Card, Side
from ggt.rules.moves import Menu, Move, Target
from ggt.rules.position import Fault
from ggt.rules.referee import Handling
from ggt.rules.state import Event, Pending, State
from ggt.rules.terms import Decision, EventKind, Verb
from ggt.shown import Shown
from ggt.text.card_text import card_name, character_name, face_name, side_name
from ggt.text.catalogue import N_, _, ngettext
from ggt.text.names import seat_of
from ggt.text.notation import read_move
from ggt.text.referee_words import change_text
from ggt.text.rulebook import Rule
from ggt.text.spelling import spelled_side

#: Each kind of event, with its sentences. The first one whose blanks can all be filled is used,
#: so an event that lost its secrets, or that has no target, falls through to a later one.
_SENTENCES = {
    EventKind.BOOKLETS: [N_("Each player takes a booklet and a reference card.")],
    EventKind.MONSTERS_ADDED: [
        N_("The teens are picked, with {n_monsters} mixed in unseen: {names}."),
        N_("The teens are picked, with {n_monsters} mixed in unseen."),
    ],
    EventKind.ROSTER: [
        N_("The teens in this match are {names}."),
        N_("Which teens are in this match is a secret."),
    ],
    EventKind.REDEALT: [N_("One player got both monsters, so the characters are dealt again.")],
    EventKind.CHARACTERS: [
        N_("{who} gets {names}, face down."),
        N_("{who} gets two characters, face down."),
    ],
    EventKind.REMOVED: [
        N_("The Death cards of the absent teens leave the deck: {cards}."),
        N_("The Death cards of the absent teens leave the deck."),
    ],
    EventKind.DEALT: [N_("{who} is dealt {cards}."), N_("{who} is dealt {n_cards}.")],
    EventKind.CLUES_ADDED: [N_("The pile is shuffled with {n_clues} added.")],
    EventKind.CLUES_HELD: [N_("Set aside for the monster's reveal: {n_clues}.")],
    EventKind.FIRST_INVESTIGATOR: [N_("{who} was last in a haunted house, and takes the Lupa.")],
    EventKind.ROUND: [N_("Round {count} begins, and {who} plays first.")],
    EventKind.TURN: [N_("It is {who}'s turn.")],
    EventKind.SKIPPED: [N_("{who} is paralysed and skips the turn. The lantern is flipped.")],
    EventKind.LANTERN_REMOVED: [N_("{who}'s flipped lantern is removed.")],
    EventKind.PARALYSED: [N_("{who} is paralysed.")],
    EventKind.DREW: [N_("{who} draws {cards}."), N_("{who} draws {n_cards}.")],
    EventKind.PILE_EMPTY: [N_("The pile has nothing more for {who} to draw.")],
    EventKind.DISCARDED: [N_("{who} discards {cards}."), N_("{who} discards {n_cards}.")],
    EventKind.RETURNED: [
        N_("{who} puts {cards} back {pile_end}."),
        N_("{who} puts a card back {pile_end}."),
    ],
    EventKind.TOOK: [
        N_("{who} takes {cards} from {whom}."),
        N_("{who} takes {n_cards} from {whom}."),
    ],
    EventKind.NOTHING_TAKEN: [N_("{who} gets nothing from {whom}.")],
    EventKind.LOOKED: [N_("{who} sees {whom}'s hand: {cards}."), N_("{who} sees {whom}'s hand.")],
    EventKind.OFFERED: [N_("{who} offers {cards} to {whom}."), N_("{who} offers {whom} a swap.")],
    EventKind.REFUSED: [N_("{who} refuses, and {whom} still has the action.")],
    EventKind.PLAYED: [N_("{who} plays {face} on {whom}."), N_("{who} plays {face}.")],
    EventKind.AIMED: [N_("{who} aims it at {whom}.")],
    EventKind.ORDERED: [N_("{who} decides that {whom} comes first.")],
    EventKind.LAPSED: [N_("{side} does nothing to {whom}."), N_("{side} does nothing.")],
    EventKind.UNBROKEN: [N_("The first half could not be done, so the second does not happen.")],
    EventKind.BY_HAND: [
        N_("{side} is played by hand: “{words}”"),
        N_("{side} is played by hand."),
    ],
    EventKind.APPLIED: [N_("By hand: {side} on {whom}."), N_("By hand: {side}.")],
    EventKind.PLACED: [
        N_("{who} puts a card of {whom}'s on the Mesa, turned to {face}."),
        N_("{who} puts a card of {whom}'s on the Mesa, face down."),
        N_("{who} puts a card on the Mesa, turned to {face}."),
        N_("{who} puts a card on the Mesa, face down."),
    ],
    EventKind.PLACED_NOTHING: [N_("{who} has no card to put on the Mesa.")],
    EventKind.MESA: [N_("The turns are over. {who} shuffles the Mesa, which has {n_cards}.")],
    EventKind.OPENED: [N_("{who} opens {face}.")],
    EventKind.INVERTED: [N_("The card is turned around: {face} counts now.")],
    EventKind.CONVERTED: [N_("{name} turns {face} into a Death card.")],
    EventKind.NO_EFFECT: [N_("{face} does nothing on the Mesa.")],
    EventKind.MESA_CLEARED: [N_("What was opened goes under the pile: {n_cards}.")],
    EventKind.BOMB_SET: [N_("{face} is put beside the Mesa.")],
    EventKind.BOMB_ARMED: [N_("{face} gets {n_hourglasses}.")],
    EventKind.BOMB_TICKED: [N_("{face} is down to {n_hourglasses}.")],
    EventKind.BOMB_FIRED: [N_("{face} goes off!")],
    EventKind.BOMB_DEFUSED: [N_("{face} is defused.")],
    EventKind.LUPA: [N_("{who} passes the Lupa to the right, to {whom}.")],
    EventKind.CLAIMED: [
        N_("{who} claims to be {name}, against {whom}."),
        N_("{who} claims to be {name}."),
    ],
    EventKind.USED: [N_("{who} uses {name} on {whom}."), N_("{who} uses {name}.")],
    EventKind.CLAIM_STOOD: [N_("{who}'s claim to be {name} stands.")],
    EventKind.CLAIM_FELL: [
        N_("{who}'s claim to be {name} falls, and the ability does not happen.")
    ],
    EventKind.ABILITY_LAPSED: [N_("{name}'s ability has no target left.")],
    EventKind.RESISTED: [N_("{name} ignores the extortion, so {who} loses nothing.")],
    EventKind.RESISTED_PARTLY: [N_("{name} resists the extortion, so {who} loses less.")],
    EventKind.REVEALED: [N_("{owner} reveals {name}.")],
    EventKind.UNMASKED: [N_("{owner} is a monster: {name}!")],
    EventKind.SURVIVED: [N_("{name} cannot be killed.")],
    EventKind.NO_TEEN: [N_("{who} is no teen, and is left as it is.")],
    EventKind.TERROR: [N_("Terror begins, with {n_hourglasses}. The prey is {whom}.")],
    EventKind.NO_TERROR: [N_("This reveal starts no Terror.")],
    EventKind.TERROR_TICKED: [N_("Terror is down to {n_hourglasses}.")],
    EventKind.TERROR_ENDED: [N_("Terror ends for {who}.")],
    EventKind.THREATENED: [N_("{name} is about to die."), N_("{who} is about to die.")],
    EventKind.VEST_GIVEN: [N_("The vest goes on {who}.")],
    EventKind.VEST_MOVED: [N_("The vest moves from {whom} to {who}.")],
    EventKind.VEST_SAVED: [
        N_("The vest saves {name}, and is discarded."),
        N_("The vest saves {who}, and is discarded."),
    ],
    EventKind.VEST_FAILED: [N_("The vest does not stop this.")],
    EventKind.SACRIFICED: [
        N_("{who} takes the place of {name}."),
        N_("{who} takes the place of {whom}."),
    ],
    EventKind.UNPAID: [N_("{who} has no teen to give, and saves nobody.")],
    EventKind.DIED: [N_("{owner}'s {name} dies.")],
    EventKind.OUT: [N_("{who} is out of the game.")],
    EventKind.REVIVED: [N_("{owner}'s {name} comes back to life.")],
    EventKind.FOR_A_WHILE: [N_("The revived last until the end of round {count}.")],
    EventKind.BACK: [N_("{who} is back in the game.")],
    EventKind.CAPTURE_TRIED: [N_("{who} tries to capture {whom} with {cards}.")],
    EventKind.CAPTURE_FAILED: [N_("The capture fails. {who} keeps the coloured clues.")],
    EventKind.JOKER_LOST: [N_("{who} discards Jóias.")],
    EventKind.CAPTURED: [N_("{who} captures {name}!")],
    EventKind.LAST_SURVIVOR: [
        N_("Only one teen player is left. The monster side wins at the end of round {count}."),
    ],
    EventKind.SURVIVOR_JOINED: [N_("The last teen player has company again, and the count stops.")],
    EventKind.SHOWN: [
        N_("{who} looks at {cards}, {source}."),
        N_("{who} looks at {n_cards} {source}."),
        N_("Everyone looks at {cards}, {source}."),
        N_("Everyone looks at {n_cards} {source}."),
    ],
    EventKind.MOVED: [
        N_("Moved {source} {destination}: {cards}."),
        N_("Moved {source} {destination}: {n_cards}."),
    ],
    EventKind.TURNED: [N_("A face-down card of the Mesa is turned around.")],
    EventKind.CANCELLED: [N_("{face} is cancelled."), N_("The death is cancelled.")],
    EventKind.WOUND: [N_("{face} now has {n_hourglasses}."), N_("Terror now has {n_hourglasses}.")],
    EventKind.PEEKED: [
        N_("{who} peeks at {whom}: it is {names}."),
        N_("{who} peeks at {whom}."),
        N_("Everyone peeks at {whom}: it is {names}."),
    ],
    EventKind.HIDDEN: [N_("{who} is turned face down.")],
    EventKind.EXCHANGED: [N_("{who} and {whom} change places.")],
}
#: The referee's events whose sentence goes by their `name` too.
_HANDED = {
    (EventKind.TOKEN_GIVEN, "lupa"): N_("The Lupa goes to {who}."),
    (EventKind.TOKEN_GIVEN, "lantern-spent"): N_("{who} gets a flipped lantern."),
    (EventKind.TOKEN_GIVEN, "prey"): N_("{who} is the prey now."),
    (EventKind.TOKEN_GIVEN, "action"): N_("{who} gets another action."),
    (EventKind.TOKEN_GIVEN, "ability"): N_("{who} may use another ability."),
    (EventKind.TOKEN_GIVEN, "next"): N_("{who} plays next."),
    (EventKind.TOKEN_TAKEN, "vest"): N_("{who} loses the vest."),
    (EventKind.TOKEN_TAKEN, "lantern"): N_("{who}'s lantern is removed."),
    (EventKind.SHUFFLED, str(Handling(referee.PILE))): N_("The pile is shuffled."),
    (EventKind.SHUFFLED, str(Handling(referee.MESA))): N_("The Mesa is shuffled."),
}
_SOURCES = {
    referee.HAND: N_("from {player}'s hand"),
    referee.PILE: N_("from the pile"),
    referee.MESA: N_("from the Mesa"),
    referee.OPENED: N_("from the opened cards"),
    referee.BOMBS: N_("from the bombs"),
    referee.BOX: N_("from the box"),
}
_DESTINATIONS = {
    referee.HAND: N_("to {player}'s hand"),
    referee.TOP: N_("to the top of the pile"),
    referee.BOTTOM: N_("to the bottom of the pile"),
    referee.MESA: N_("to the Mesa"),
    referee.NEXT: N_("to the Mesa, to be opened first"),
    referee.BOX: N_("to the box"),
}
_TELL_OF_A_SIDE = (EventKind.LAPSED, EventKind.BY_HAND, EventKind.APPLIED)

#: Each kind of waiting step. As with events, the first sentence that can be filled is used.
_WAITING = {
    Decision.TURN: [N_("{who}'s turn: up to two actions, then a card on the Mesa.")],
    Decision.OPENING: [N_("{who} opens the Mesa, card by card.")],
    Decision.OPENED: [N_("{side} is about to act.")],
    Decision.QUICK: [N_("{side} is about to act."), N_("A Quick card may be played.")],
    Decision.OFFER: [N_("{whom} accepts or refuses {who}'s swap.")],
    Decision.DISCARD: [N_("{who} discards a card.")],
    Decision.RETURN: [N_("{who} puts a card back, on top of the pile or under it.")],
    Decision.AIM: [N_("{who} aims {side}.")],
    Decision.ORDER: [N_("{who} decides who comes first.")],
    Decision.SECOND_HALF: [N_("The second half of the Broken card: {side}.")],
    Decision.CHALLENGE: [N_("{who}'s claim to be {name} may be challenged.")],
    Decision.VERDICT: [N_("{who}'s claim to be {name} will stand or fall.")],
    Decision.ACCUSATION: [N_("{who} reveals a character.")],
    Decision.EXTORTION: [N_("{who} extorts {whom}, who may claim a teen who ignores it.")],
    Decision.TEEN_ABILITY: [N_("{who} uses {name}'s ability, if the claim stands.")],
    Decision.STEAL: [N_("{who}'s extortion of {whom} is settled.")],
    Decision.VICTIM: [N_("{who} picks which teen is hit.")],
    Decision.RESCUE: [
        N_("{name} dies, unless someone steps in."),
        N_("{who} dies, unless someone steps in."),
    ],
    Decision.SACRIFICE: [N_("{who} gives up a teen, as {name}.")],
    Decision.PARALYSE: [N_("{name} has died, so {who} paralyses a player.")],
    Decision.SWAP: [N_("{who} gives {whom} a card, and takes one blind.")],
    Decision.ABILITY: [N_("{who} has {name}'s ability to use.")],
    Decision.CLUES: [N_("The clues that were held back go into the pile.")],
    Decision.EXTRA_CARD: [N_("{who} puts an extra card on the Mesa.")],
    Decision.CONVERTED: [N_("{name} picks who dies.")],
    Decision.RUMMAGE: [N_("{name} puts cards from {whom}'s hand on the Mesa.")],
    Decision.DETONATION: [N_("A bomb goes off.")],
    Decision.DEFUSAL: [N_("{who} picks the bomb to defuse.")],
    Decision.CAPTURE: [N_("{who} captures {whom}, unless someone plays Máscara.")],
    Decision.BY_HAND: [N_("{who} applies the words of {side} by hand, then passes.")],
}
_NAMES_A_SIDE = (
    Decision.QUICK,
    Decision.OPENED,
    Decision.AIM,
    Decision.SECOND_HALF,
    Decision.BY_HAND,
)

_MOVES = {
    Verb.DRAW: [N_("Draw a card")],
    Verb.OFFER: [N_("Offer {card} to {whom}"), N_("Offer a swap")],
    Verb.ACCEPT: [N_("Accept, and give {card}"), N_("Accept")],
    Verb.REFUSE: [N_("Refuse")],
    Verb.PLAY: [N_("Play {face} on {whom}"), N_("Play {face}"), N_("Play a card")],
    Verb.CLAIM: [N_("Claim {name}, against {whom}"), N_("Claim {name}"), N_("Claim a teen")],
    Verb.USE: [N_("Use {name} on {whom}"), N_("Use {name}"), N_("Use the monster")],
    Verb.CAPTURE: [N_("Capture {whom} with {clues}"), N_("Capture {whom}"), N_("Capture")],
    Verb.PLACE: [N_("Put {face} on the Mesa"), N_("Put a card on the Mesa")],
    Verb.END: [N_("End the turn")],
    Verb.OPEN: [N_("Open {face}"), N_("Open the next card")],
    Verb.REVEAL: [N_("Reveal {name}"), N_("Reveal {whom}"), N_("Reveal a character")],
    Verb.LOSE: [N_("{name} takes the hit"), N_("Pick {whom}"), N_("Pick who takes the hit")],
    Verb.CHOOSE: [N_("Choose bomb {bomb}"), N_("Choose {whom}"), N_("Choose")],
    Verb.DISCARD: [N_("Discard {card}"), N_("Discard a card")],
    Verb.RETURN: [N_("Put {card} back {pile_end}"), N_("Put a card back")],
    Verb.GIVE: [N_("Give {card}"), N_("Give a card")],
    Verb.APPLY: [N_("Apply {side} to {whom}"), N_("Apply {side}"), N_("Apply")],
    Verb.BLIND: [N_("The blind pick is {card}"), N_("A blind pick")],
    Verb.PASS: [N_("Let it go")],
}

_FAULTS = {
    "twice": N_("{name} is at the table twice, but each character exists once."),
    "double_players": N_("Assombro em Dobro is for {limit} players."),
    "monster_count": N_("The number of monsters at this table must be {limit}."),
    "over": N_("This game would be over already."),
    "dead_monster": N_("{name} is a monster, and cannot have died."),
    "revival_over": N_("The temporary revival of {name} would be over already."),
    "two_monsters": N_("{name} cannot hold both monsters."),
    "big_hand": N_("{name} holds more than {limit} cards."),
    "out_with_things": N_("{name} is out, and so has no cards, lantern or turn."),
    "captured_teen": N_("{name} has no face-up monster, and so cannot have been captured."),
    "too_many_clues": N_("This match has only {limit} of the clue {name}."),
    "held_back": N_("Only clues are held back, and only until a monster is revealed."),
    "vest_on_dead": N_("{name} is not in play, and so cannot wear the vest."),
    "not_a_bomb": N_("{name} is not a bomb."),
    "hourglasses": N_("{name} has from 1 to {limit} hourglasses."),
    "terror_without_monster": N_("Each Terror needs a face-up monster of its own."),
    "not_alone": N_("The last survivor's count runs only while one teen player is left."),
}

_PILE_ENDS = {"top": N_("on top of the pile"), "bottom": N_("under the pile")}
_VICTORIES = {"teens": N_("The teens win!"), "monsters": N_("The monster side wins!")}
_SLOTS = (N_("{player}'s left character"), N_("{player}'s right character"))
#: Portuguese joins a preposition to the article of "o personagem da esquerda de Ana".
_CONTRACTIONS = {"em": "no", "de": "do", "a": "ao"}
_BEFORE_A_SLOT = re.compile(r"\b(em|de|a) o(?= personagem da )")
_BLANK = re.compile(r"\{(\w+)\}")


def sentence(event: Event) -> str:
    """Tell an event, with whatever secrets it still has."""
    if event.kind == EventKind.WON and event.rule == "end.last_survivor":
        return _("The last teen player's time is up. The monster side wins!")
    if event.kind == EventKind.WON and event.name:
        return _(_VICTORIES[event.name])
    if event.count and all(card.filler for card in event.cards):  # counted, and not named
        event = replace(event, cards=())
    handed = _HANDED.get((event.kind, event.name or ""))
    return fill([handed] if handed else _SENTENCES[event.kind], _blanks(event))


def fill(templates: list[str], blanks: dict[str, object]) -> str:
    """Translate and fill the first of the templates for which there are enough blanks."""
    fillable = (template for template in templates if set(_BLANK.findall(template)) <= set(blanks))
    template = _(next(fillable))
    text = _BEFORE_A_SLOT.sub(lambda found: _CONTRACTIONS[found[1]], template.format(**blanks))
    # "o personagem de Ana" takes a capital at the start, but a player's name is left as typed.
    if template.startswith("{who}") and not text.startswith(str(blanks["owner"])):
        return text[0].upper() + text[1:]
    return text


def listed(words: Iterable[str]) -> str:
    """Words as a list in a sentence: "a, b and c"."""
    *most, last = words
    return _("{most} and {last}").format(most=", ".join(most), last=last) if most else last


def cards_listed(cards: Iterable[Card]) -> str:
    """Cards as a list, in which those of one name are counted: "2 × Red clue and Jóias"."""
    counts = Counter(map(card_name, cards))
    return listed(name if n == 1 else f"{n} × {name}" for name, n in counts.items())


def target_name(target: Target) -> str:
    """A player, or the place of one of their characters."""
    if target.slot is None:
        return target.player
    return _(_SLOTS[target.slot]).format(player=target.player)


def _known_name(target: Target, event: Event) -> str:
    """A player, or a character by its name if the event's reader knows it."""
    character = dict(event.cast).get(target)
    if character is None or character.name in (BLANK_TEEN, BLANK_MONSTER):
        return target_name(target)
    words = _("{player}'s {name}") if character.revealed else _("{player}'s face-down {name}")
    return words.format(player=target.player, name=character.name)


def _side_name(spelling: str) -> str:
    """The reader's name for a side that the engine has spelled out."""
    try:
        return side_name(spelled_side(spelling))
    except InputError:  # an old event of a save may name a teen that only its box knows
        return spelling


def sides_named(event: Event) -> dict[str, Side]:
    """Each card's name in an event's sentence, with the side that stands for it."""
    named = {card_name(card): card.sides[0] for card in event.cards}
    if event.face:
        named[face_name(event.face)] = event.face.side
    if event.name and event.kind in _TELL_OF_A_SIDE:
        with suppress(InputError):
            named[_side_name(event.name)] = spelled_side(event.name)
    return named


def _blanks(event: Event) -> dict[str, object]:
    """What an event has to fill a sentence with."""
    blanks: dict[str, object] = {}
    if event.who:
        blanks.update(who=_known_name(event.who, event), owner=event.who.player)
    if event.whom:
        peek = event.kind == EventKind.PEEKED  # which goes on to say who it is
        blanks["whom"] = target_name(event.whom) if peek else _known_name(event.whom, event)
    if event.cards:
        blanks["cards"] = cards_listed(event.cards)
    if event.face:
        blanks["face"] = face_name(event.face)
    if event.names:
        blanks["names"] = listed(map(character_name, event.names))
    if (n := event.count) is not None:
        blanks["count"] = n
        blanks["n_cards"] = ngettext("{n} card", "{n} cards", n).format(n=n)
        blanks["n_monsters"] = ngettext("{n} monster", "{n} monsters", n).format(n=n)
        blanks["n_clues"] = ngettext("{n} clue", "{n} clues", n).format(n=n)
        blanks["n_hourglasses"] = ngettext("{n} hourglass", "{n} hourglasses", n).format(n=n)
    if name := event.name:
        blanks["name"] = character_name(name)
        if event.kind in _TELL_OF_A_SIDE:
            blanks["side"] = _side_name(name)
        if event.kind == EventKind.BY_HAND and (words := spelled_side(name).text):
            blanks["words"] = words
        elif event.kind == EventKind.RETURNED:
            blanks["pile_end"] = _(_PILE_ENDS[name])
        elif event.kind in (EventKind.SHOWN, EventKind.MOVED):
            zone, _start, place = Handling.of(name)
            blanks["source"] = _(_SOURCES[zone]).format(player=blanks.get("whom"))
            if event.kind == EventKind.MOVED:
                blanks["destination"] = _(_DESTINATIONS[place]).format(player=blanks.get("who"))
    return blanks


class Log(tuple[Event, ...], Shown):
    """Events in order. It prints as one line for each, with the source of its rule."""

    #: Who sat at the table, so that `for_seat` knows them. Every log that a game gives has them.
    players: tuple[Target, ...]
    #: The game's numbers and readings, so that each rule is cited as that game plays it.
    numbers: Numbers | None
    rulings: Rulings

    def __new__(
        cls,
        events: Iterable[Event] = (),
        players: tuple[Target, ...] = (),
        numbers: Numbers | None = None,
        rulings: Rulings = Rulings(),  # noqa: B008 - it is immutable
    ) -> "Log":
        """A log of events that these players took part in."""
        log = super().__new__(cls, events)
        log.players, log.numbers, log.rulings = players, numbers, rulings
        return log

    def with_events(self, events: Iterable[Event]) -> "Log":
        """Other events of the same game."""
        return Log(events, self.players, self.numbers, self.rulings)

    def rule_of(self, event: Event) -> Rule:
        """The rule that one of its events follows from."""
        return Rule(event.rule).under(self.rulings, self.numbers)

    def for_seat(self, seat: int | str | None) -> "Log":
        """The events as a player saw them, by seat or by name. None is the referee."""
        if seat is not None and (self.players or not isinstance(seat, int)):
            seat = seat_of(seat, tuple(player.player for player in self.players))
        return self.with_events(event.for_seat(seat) for event in self)

    def __getitem__(self, index: Any) -> Any:
        found = super().__getitem__(index)
        return self.with_events(found) if isinstance(index, slice) else found

    def __repr__(self) -> str:
        return "\n".join(f"{sentence(event)} ({self.rule_of(event).source})" for event in self)


def waiting_text(step: Pending) -> str:
    """What a waiting step is about."""
    blanks: dict[str, object] = {}
    if step.who:
        blanks.update(who=target_name(step.who), owner=step.who.player)
    if step.whom:
        blanks["whom"] = target_name(step.whom)
    if step.name and step.kind in _NAMES_A_SIDE:
        blanks["side"] = _side_name(step.name)
    elif step.name:
        blanks["name"] = character_name(step.name)
    return fill(_WAITING[step.kind], blanks)


def move_text(move: Move) -> str:
    """A move, whole or partly given, as a label in the reader's language."""
    if isinstance(move.word, referee.ChangeText):
        return change_text(move.word)
    blanks: dict[str, object] = {}
    if move.card:
        blanks["card"] = card_name(move.card)
        blanks["face"] = face_name(move.face)
    if move.targets:
        blanks["whom"] = listed(map(target_name, move.targets))
    if move.clues:
        blanks["clues"] = cards_listed(CLUES[clue] for clue in move.clues)
    if move.bomb is not None:
        blanks["bomb"] = move.bomb + 1
    if move.pile_end:
        blanks["pile_end"] = _(_PILE_ENDS[move.pile_end])
    if move.verb == Verb.APPLY and move.word:
        blanks["side"] = _side_name(move.word)
    if move.character:
        blanks["name"] = character_name(move.character)
    return fill(_MOVES[move.verb], blanks)


def fault_text(fault: Fault, numbers: Numbers | None = None) -> str:
    """Why a position is impossible."""
    text = _(_FAULTS[fault.kind]).format(name=fault.name, limit=fault.limit)
    return f"{text} ({Rule(fault.rule).under(Rulings(), numbers).source})"


def line_text(line: str, s: State, menu: Menu) -> str:
    """A line of a script in the reader's language, if it is one move."""
    try:
        seat, meanings = read_move(line, s, menu)
    except InputError:
        return line
    text = move_text(meanings[0][0])
    return text if seat is None else f"{s.players[seat].player}: {text}"

"""What a check expects, or what it found, as a sentence for a reader."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import Any

from ggt.cases.comparisons import ALLOWED, NONE, Check
from ggt.files.deck_index import DeckIndex
from ggt.game import Game
from ggt.rules.cast import BLANK_MONSTER, BLANK_TEEN
from ggt.rules.moves import SLOTS, Target
from ggt.words.cards import card_name, character_name, effect_name
from ggt.words.catalogue import N_, _, ngettext
from ggt.words.narration import listed, target_name
from ggt.words.prompts import line_text
from ggt.words.rulebook import Rule

#: For each key, its sentence when the value is empty, "none" or false, and when it is not. A third
#: is for several names. `{it}` is the value, and `{0}` and `{1}` are what the check is `about`.
_SENTENCES: dict[str, tuple[str, ...]] = {
    "round": (N_("It is round {it}."),) * 2,
    "investigator": (N_("Nobody holds the Lupa."), N_("{it} holds the Lupa.")),
    "turn": (N_("It is nobody's turn."), N_("The turn is {it}'s.")),
    "to_move": (N_("Nobody has anything to decide."), N_("{it} must decide.")),
    "dead": (N_("Nobody is dead."), N_("{it} is dead."), N_("{it} are dead.")),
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
    "clues": (N_("Copies of [{1}] {0}: {it}."),) * 2,
    "counts": ("{0}: {it}.",) * 2,
    "roster": (N_("Which teens are in this match is a secret."), N_("This match has {it}.")),
    "claims": (N_("{0} has claimed no teen."), N_("{0} has claimed to be {it}.")),
    "cited": (N_("The rule {0} does not come into play."), N_("The rule {0} comes into play.")),
    "in_order": (N_("Those rules do not come into play."), N_("The rules act in order: {it}.")),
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


def fact(game: Game, check: Check, value: Any) -> str:
    """The sentence that is true when a check finds this value: its `expected` or its `actual`."""
    key = _SAME_AS.get(check.key, check.key)
    if key == "winner":
        return _(_WINNERS[value])
    if key == "allowed" or (key == "refused" and value == ALLOWED):
        key, value = "allowed", value == ALLOWED
    elif key == "refused" and " " in value:  # not a rule's name, but why the move is unclear
        value = NONE
    values = value if isinstance(value, list) else [value]
    none, one, *several = _SENTENCES[key]
    sentence = none if value in (NONE, 0, []) else several[0] if several and values[1:] else one
    words = [_word(game, key, each) for each in values if each != NONE]
    if key == "hands":
        words = [f"{word} ×{n}" if n > 1 else word for word, n in Counter(words).items()]
    it = listed(words) if words else ""
    return _(sentence).format(*_subjects(game, key, check.about), it=it)


def quoted_move(game: Game, line: str) -> str:
    """A line of a script as the table would label it."""
    return f"“{line_text(line, game.state, game.menu())}”"


def _word(game: Game, key: str, value: Any) -> str:
    """One value of a key, in the reader's words."""
    cards = partial(_cards, game)
    words: dict[tuple[str, ...], Callable[[Any], str]] = {
        ("dead", "revealed"): character_name,
        ("vest",): partial(_wearer, game),
        ("terror", "bombs"): _hourglasses,
        ("hands", "mesa_size", "pile_size", "pile_top", "pile_bottom", "remembers"): cards,
        ("in_order", "refused"): _title,
        ("options",): partial(quoted_move, game),
    }
    return next((word for keys, word in words.items() if key in keys), str)(value)


def _subjects(game: Game, key: str, about: tuple[str, ...]) -> tuple[str, ...]:
    match key, about:
        case "clues", (place, colour):
            return _(_PLACES[place]), effect_name(colour)
        case "counts", (name,):
            return (_(_COUNTS[name]),)
        case "cited", (name,):
            return (_title(name),)
        case (("allowed" | "refused"), (line,)):
            return (quoted_move(game, line),)
        case "knows", (player, thing):
            is_card = thing not in (*game.box.rules, BLANK_TEEN, BLANK_MONSTER)
            return player, _cards(game, thing) if is_card else character_name(thing)
    return about


def _wearer(game: Game, text: str) -> str:
    player, _space, slot = text.rpartition(" ")
    if player in game.players and slot in SLOTS:
        return target_name(Target(game.players.index(player), player, SLOTS.index(slot)))
    return character_name(text)


def _hourglasses(n: int) -> str:
    return ngettext("{n} hourglass", "{n} hourglasses", n).format(n=n)


def _cards(game: Game, value: int | str) -> str:
    """A number of cards, or one card by its spelling."""
    if isinstance(value, int):
        return ngettext("{n} card", "{n} cards", value).format(n=value)
    return f"[{card_name(DeckIndex(game.box.deck, game.box.teens).read(value).card)}]"


def _title(rule: str) -> str:
    return f"“{Rule(rule).title}”"

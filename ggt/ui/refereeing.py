"""The sheet on which a change of the referee's is put together, one tap for each blank."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial

from htpy import Node, div, p

from ggt.game.game import Game
from ggt.game.view import View
from ggt.rules import referee
from ggt.rules.moves import Move, Target
from ggt.rules.referee import Filling
from ggt.text.card_text import card_name, character_name, face_name
from ggt.text.catalogue import N_, _
from ggt.text.narration import target_name
from ggt.text.referee_words import choice_text
from ggt.ui.card_faces import portrait, side_emblem
from ggt.ui.controls import Action, Controls
from ggt.ui.dock import sheet

#: The changes in groups, each with its emblem and its label.
_GROUPS = {
    N_("Cards"): {
        "cancel what is waiting": ("mask", N_("Cancel what is waiting")),
        "{viewer} looks at {cards} of {hidden}": ("phone", N_("Look")),
        "{cards} of {zone} to {place}": ("swap", N_("Move")),
        "shuffle {stack}": ("pile", N_("Shuffle")),
        "turn {card} of {turnable} around": ("invert", N_("Turn around")),
        "open a card and wait": ("normal", N_("Open one, and wait")),
    },
    N_("Tokens"): {
        "Lupa to {player}": ("lupa", N_("Lupa")),
        "vest to {character}": ("vest", N_("Give the vest")),
        "vest off": ("vest", N_("Take the vest")),
        "lantern to {player}": ("lantern", N_("Give a lantern")),
        "flipped lantern to {player}": ("lantern-spent", N_("Flipped lantern")),
        "lantern off {player}": ("lantern", N_("Take a lantern")),
        "prey to {player}": ("prey", N_("The prey")),
        "hourglass on {clock}": ("hourglass", N_("One more")),
        "hourglass off {clock}": ("hourglass", N_("One less")),
    },
    N_("Characters"): {
        "{viewer} looks at {character}": ("secret", N_("Peek")),
        "turn {character} over": ("character-back", N_("Turn over")),
        "exchange {character} and {other}": ("swap", N_("Exchange two")),
    },
    N_("Turns"): {
        "another action": ("draw", N_("Another action")),
        "another ability": ("teen", N_("Another ability")),
        "{player} plays next": ("normal", N_("Who plays next")),
    },
}
_QUESTIONS = {
    "viewer": N_("Who looks?"),
    "player": N_("Which player?"),
    "character": N_("Which character?"),
    "other": N_("And which other?"),
    "zone": N_("From where?"),
    "hidden": N_("At what?"),
    "stack": N_("Which cards?"),
    "turnable": N_("Where is the card?"),
    "cards": N_("Which cards?"),
    "card": N_("Which card?"),
    "place": N_("To where?"),
    "clock": N_("Whose hourglass?"),
}
_ARTS = {
    **dict.fromkeys([referee.PILE, referee.TOP, referee.BOTTOM], "pile"),
    **dict.fromkeys([referee.MESA, referee.NEXT, referee.BLIND], "card-back"),
    **dict.fromkeys([referee.BOMB, referee.BOMBS], "bomb"),
    referee.TERROR: "terror",
}
#: So many places at the top of the pile are offered even to someone who has not seen them.
_UNSEEN_OF_THE_PILE = 3


class Refereeing:
    """What has been tapped so far. `play` is given the move once it is whole."""

    def __init__(self, play: Callable[[Move], object], close: Action) -> None:
        self._play, self._close = play, close
        self._sentence, self._chosen = "", dict[str, Filling]()

    def body(self, ui: Controls, game: Game, view: View, doing: Callable[..., Action]) -> Node:
        """The changes that can be made now, or the choices for the next blank of one."""
        if not self._sentence:
            groups = [
                div(".option")[p[_(name)], div(".row")[buttons]]
                for name, changes in _GROUPS.items()
                if (buttons := list(self._changes(ui, game, changes, doing)))
            ]
            return sheet(ui, _("Change the table"), groups, self._close, "wide hands")
        blank = referee.blanks(self._sentence)[len(self._chosen)]
        possible = _possible(game, self._sentence, blank, self._chosen)
        buttons = [
            ui.button(
                label,
                doing(self._choose, game, self._sentence, self._chosen | {blank: choice}),
                art=art,
                key=f"{blank} {choice}",
            )
            for choice, label, art in _labelled(game, view, blank, self._chosen, possible)
        ]
        so_far = " · ".join(map(choice_text, self._chosen.values()))
        content = div(".option")[p[so_far], div(".row")[buttons]]
        back = partial(setattr, self, "_sentence", "")
        return sheet(ui, _(_QUESTIONS[blank]), content, back, "wide hands")

    def _changes(
        self,
        ui: Controls,
        game: Game,
        changes: dict[str, tuple[str, str]],
        doing: Callable[..., Action],
    ) -> Iterator[Node]:
        for sentence, (art, label) in changes.items():
            if any(game.why_not(move) is None for move in _moves(game, sentence, {})):
                start = doing(self._choose, game, sentence, {})
                yield ui.button(_(label), start, art=art, key=sentence)

    def _choose(self, game: Game, sentence: str, chosen: dict[str, Filling]) -> None:
        """Go on to the next blank that leaves a choice, or else play the change."""
        for blank in referee.blanks(sentence)[len(chosen) :]:
            first, *others = _possible(game, sentence, blank, chosen)
            if others:
                self._sentence, self._chosen = sentence, chosen
                return
            chosen = chosen | {blank: first}
        self._play(referee.move_of(sentence, chosen))


def _moves(game: Game, sentence: str, chosen: dict[str, Filling]) -> Iterator[Move]:
    """Each way to fill the rest of a sentence."""
    if rest := referee.blanks(sentence)[len(chosen) :]:
        for choice in referee.options(game.state, rest[0], chosen):
            yield from _moves(game, sentence, chosen | {rest[0]: choice})
    else:
        yield referee.move_of(sentence, chosen)


def _possible(game: Game, sentence: str, blank: str, chosen: dict[str, Filling]) -> list[Filling]:
    """The choices that lead to a legal change. An exchange's refusal would tell a secret."""
    return [
        choice
        for choice in referee.options(game.state, blank, chosen)
        if (blank == "other" and choice != chosen["character"])
        or any(
            game.why_not(move) is None for move in _moves(game, sentence, chosen | {blank: choice})
        )
    ]


def _labelled(
    game: Game, view: View, blank: str, chosen: dict[str, Filling], choices: list[Filling]
) -> Iterator[tuple[Filling, str, str]]:
    """Each choice with its label and its emblem, as far as the viewer knows what it is."""
    if blank in ("cards", "card"):
        zone = next(choice for choice in chosen.values() if choice.words in referee.ZONES)
        yield from _cards(game, view, zone, choices)
    for choice in choices:
        words, value = choice
        if isinstance(value, Target) and value.slot is not None:
            known = view.players[value.seat].characters[value.slot]
            name = known and f"{value.player}: {character_name(known.name)}"
            yield (
                choice,
                name or _capital(target_name(value)),
                portrait(known) if known else "character-back",
            )
        elif words == referee.BOMB:
            yield choice, face_name(view.bombs[value - 1].face), _ARTS[words]
        elif words != referee.ONE:
            yield choice, _capital(choice_text(choice)), _ARTS.get(words, "")


def _cards(
    game: Game, view: View, zone: Filling, choices: list[Filling]
) -> Iterator[tuple[Filling, str, str]]:
    """The single cards of a zone: by name if the viewer knows them, or else by their place."""
    faces, knowledge = referee.faces(game.state, zone), view.knowledge
    known = Counter(face.card for face in faces)
    if view.seat is not None and zone.words == referee.MESA:
        known = Counter(placed.card for placed in knowledge.mesa)
    elif zone.words == referee.HAND and view.players[zone.value.seat].hand is None:
        known = Counter(knowledge.hands[zone.value.seat].cards)
    named = set()
    for choice in (choice for choice in choices if choice.words == referee.ONE):
        place, card = choice.value, faces[choice.value - 1].card
        in_pile = zone.words == referee.PILE
        seen = (view.pile or knowledge.pile)[place - 1] if in_pile else known[card] > 0
        known[card] -= 1
        # The order of a hand, and that of a shuffled Mesa, are nobody's to know.
        in_order = (
            place <= _UNSEEN_OF_THE_PILE if in_pile else zone.words == referee.MESA and view.turn
        )
        if seen and (in_order or card.key not in named):
            named.add(card.key)
            yield choice, f"{place}. " * in_pile + card_name(card), side_emblem(card.sides[0])
        elif in_order:
            yield choice, _capital(choice_text(choice)), "card-back"


def _capital(words: str) -> str:
    return words[0].upper() + words[1:]

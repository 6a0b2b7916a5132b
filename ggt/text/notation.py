"""Reading a move that is written as a short sentence, such as "Ana: play Lanterna on Bia".

A sentence may leave out whatever the position makes plain, so it is read as partly given moves.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from ggt.errors import InputError
from ggt.rules import engine
from ggt.rules.box import BLANK_MONSTER, BLANK_TEEN
from ggt.rules.capture import SET_SIZE
from ggt.rules.cards import CLUES, JOKER, Card, Face, index_of
from ggt.rules.effects import APPLICABLE
from ggt.rules.moves import Menu, Move, Target, choose_bomb, quoted
from ggt.rules.position import all_cards
from ggt.rules.state import State
from ggt.rules.terms import Verb
from ggt.text.catalogue import _
from ggt.text.names import find, fold, lookup, short, suggestion
from ggt.text.referee_words import read_change, said_by_referee
from ggt.text.spelling import (
    misspelt_title,
    read_face,
    read_side,
    spells,
    split_sides,
    titled_faces,
    too_long,
)
from ggt.text.vocabulary import character_named, read_clue, spell_side

LONGEST_MOVE = 400

_SYNONYMS = {
    Verb.DRAW: "comprar compra",
    Verb.OFFER: "negotiate oferecer oferece negociar negocia",
    Verb.ACCEPT: "aceitar aceita",
    Verb.REFUSE: "recusar recusa",
    Verb.PLAY: "jogar joga",
    Verb.CLAIM: "alegar alega declarar declara",
    Verb.USE: "usar usa",
    Verb.CAPTURE: "capturar captura",
    Verb.PLACE: "colocar coloca",
    Verb.END: "encerrar encerra",
    Verb.OPEN: "abrir abre",
    Verb.REVEAL: "show revelar revela",
    Verb.LOSE: "perder perde",
    Verb.CHOOSE: "escolher escolhe",
    Verb.DISCARD: "descartar descarta",
    Verb.RETURN: "devolver devolve",
    Verb.GIVE: "dar da",
    Verb.APPLY: "applies aplicar aplica",
    Verb.BLIND: "sortear sorteia",
    Verb.PASS: "decline passar passa",
}
VERBS = {
    word: verb for verb, others in _SYNONYMS.items() for word in (verb, f"{verb}s", *others.split())
}
SLOT_WORDS = {"left": 0, "esquerda": 0, "right": 1, "direita": 1}
_PILE_ENDS = {"top": "top", "topo": "top", "bottom": "bottom", "fundo": "bottom"}
_JOINER = re.compile(r" (?:on|to|with|at|em|no|na|para|com|contra)(?: the| o)?(?= )")

#: A move's text, and the number of the twin that it is made with.
NUMBERED_MOVE = re.compile(r"(.*) #([1-9][0-9]{0,2})")
#: The verbs that nothing follows, and those for which it matters how the card is turned.
_BARE = (Verb.DRAW, Verb.REFUSE, Verb.END, Verb.PASS)
_TURNED = (Verb.PLAY, Verb.PLACE, Verb.OPEN)


class Sentence(NamedTuple):
    """Who speaks, if the text says, and what it could mean: groups of moves, likeliest first."""

    seat: int | None
    meanings: list[list[Move]]


def read_move(text: str, s: State, menu: Menu) -> Sentence:
    """What a sentence could mean in this position."""
    if too_long(text, LONGEST_MOVE):
        raise InputError(_("A move has at most {most} characters.").format(most=LONGEST_MOVE))
    if (change := said_by_referee(text)) is not None and not _is_players_own(text, s):
        return Sentence(None, [[read_change(change, s)]])
    if s.box.has_twins and (numbered := NUMBERED_MOVE.fullmatch(text)):
        seat, meanings = read_move(numbered[1], s, menu)
        twins = [[nth_twin(move, int(numbered[2]), s) for move in group] for group in meanings]
        return Sentence(seat, twins)
    seat, words = _speaker(fold(text), s)
    if exact := [move for move in menu.moves if fold(str(move)) == words]:
        # Two stored names may fold alike, and then the one that is typed to the letter counts.
        typed = (
            player.seat for player in s.players if text.startswith(f"{quoted(player.player)}:")
        )
        move = max(exact, key=lambda move: text.endswith(str(move)))
        return Sentence(next(typed, seat), [[move]])
    first, _space, rest = words.partition(" ")
    if first not in VERBS:
        message = _("{word} is not a move.").format(word=short(first))
        raise InputError(f"{message} {suggestion(first, _SYNONYMS)}")
    verb = VERBS[first]
    if not rest:
        return Sentence(seat, [[Move(verb)]])
    if verb in _BARE:
        raise InputError(_("Nothing follows {word} in a move.").format(word=short(first)))

    reader = _SentenceReader(s, (s.to_move or 0) if seat is None else seat)
    splits = [
        (rest[: joiner.start()], rest[joiner.end() :].strip()) for joiner in _JOINER.finditer(rest)
    ]
    meanings, errors = [], []
    for thing, complement in [*splits, (rest, "")]:
        try:
            meanings += list(reader.meanings(verb, thing, complement))
        except InputError as error:
            errors.append(error)
    if not meanings:
        raise errors[0]
    return Sentence(seat, meanings)


def _is_players_own(text: str, s: State) -> bool:
    """Whether a line is an ordinary move by a player who is called Referee."""
    speaker, _colon, words = fold(text).partition(":")
    return bool(player_named(speaker, s)) and words.strip().partition(" ")[0] in VERBS


def nth_twin(move: Move, number: int, s: State) -> Move:
    """The same move with another copy of its card: the nth, from 1, of those at hand."""
    twins = _twins_at_hand(move.card, s)
    return move._replace(card=twins[number - 1]) if number <= len(twins) else move


def twin_number(card: Card, s: State) -> int:
    """Which of the equal cards at hand this printing is, from 1."""
    twins = _twins_at_hand(card, s)
    return index_of(twins, card) + 1 if twins else 1


def _twins_at_hand(card: Card | None, s: State) -> list[Card]:
    return [other for other in engine.cards_at_hand(s) if other == card]


def player_named(text: str, s: State) -> Target | None:
    """The player whose name the folded text is, in quotes or not."""
    for player in s.players:
        name = player.player
        if find(text, (name, quoted(name), f'"{name}"')):
            return player
    return None


def _speaker(text: str, s: State) -> tuple[int | None, str]:
    """The seat that is named before a colon, if any, and the rest of the text."""
    colons = [found.start() for found in re.finditer(":", text)]
    for colon in reversed(colons):
        if player := player_named(text[:colon], s):
            return player.seat, text[colon + 1 :].strip()
    if colons and text.split()[0] not in VERBS:
        names = [player.player for player in s.players]
        lookup(text[: colons[0]], names, _("There is no player {name}."))
    return None, text


def read_clues(text: str) -> str:
    """A set of clues in its usual order. One colour stands for as many of it as are needed."""
    words = [word for word in re.findall(r"\w+", text) if word not in ("and", "e", "a")]
    clues = [
        read_clue(word) or lookup(word, CLUES, _("There is no clue {name}.")) for word in words
    ]
    clues.sort(key=list(CLUES).index)
    if len(clues) == 1 or (clues[1:] == [JOKER] and clues[0] != JOKER):
        clues = clues[:1] * (SET_SIZE - len(clues)) + clues
    return " ".join(clues)


def _is_spelled(face: Face, parts: list[str], broken: bool) -> bool:
    """Whether these are the side that counts and, if there are two, the other."""
    if parts[1:]:
        other = face.card.sides[-1 - face.end]
        if broken != face.card.broken or not spells(parts[1], other, half=broken):
            return False
    return spells(parts[0], face.side)


class _SentenceReader(NamedTuple):
    """Reads the parts of a sentence spoken by one seat."""

    s: State
    seat: int

    def meanings(self, verb: Verb, thing: str, complement: str) -> Iterator[list[Move]]:
        if verb == Verb.CAPTURE:
            clues = read_clues(complement) if complement else None
            for targets in self.targets(thing):
                yield [Move(verb, word=clues, targets=targets)]
        elif verb in (Verb.REVEAL, Verb.LOSE, Verb.CHOOSE):
            if complement:
                raise InputError(_("There is no player {name}.").format(name=short(complement)))
            yield from ([move] for move in self.choices(verb, thing))
        elif verb in (Verb.CLAIM, Verb.USE):
            name = character_named(thing, self.s.box.rules, _("There is no character {name}."))
            verb = Verb.CLAIM if name in self.s.box.teens else Verb.USE
            for targets in self.targets(complement):
                yield [Move(verb, word=name, targets=targets)]
        elif verb == Verb.APPLY:
            yield from ([move] for move in self.applications(thing, complement))
        elif verb == Verb.RETURN and complement:
            place = _PILE_ENDS[lookup(complement, _PILE_ENDS, _("The pile has no {name}."))]
            for faces in self.faces(thing):
                yield [Move(verb, face.card, word=place) for face in faces]
        else:
            groups = self.faces(thing, all_cards(self.s) if verb == Verb.BLIND else ())
            for targets in self.targets(complement):
                for faces in groups:
                    yield [
                        Move(verb, card, end if verb in _TURNED else None, None, targets)
                        for card, end, _owner in faces
                    ]

    def applications(self, thing: str, complement: str) -> list[Move]:
        side = read_side(thing, teens=self.s.box.teens)
        if side.named_teen and not complement:
            side, complement = replace(side, target="chosen"), fold(side.named_teen)
        if str(side) not in APPLICABLE:
            message = _("By hand, each move applies one of these, once: {effects}.")
            effects = ", ".join(map(spell_side, APPLICABLE.values()))
            raise InputError(message.format(effects=effects))
        return [
            Move(Verb.APPLY, word=str(side), targets=targets)
            for targets in self.targets(complement)
        ]

    def choices(self, verb: Verb, thing: str) -> list[Move]:
        if verb == Verb.CHOOSE and (bomb := re.fullmatch(r"bomba? (\d+)", thing)):
            return [choose_bomb(int(bomb[1]) - 1)]
        if verb != Verb.CHOOSE and (blank := find(thing, (BLANK_TEEN, BLANK_MONSTER))):
            return [Move(verb, word=blank)]
        return [Move(verb, targets=targets) for targets in self.targets(thing)]

    def faces(self, text: str, also: Iterable[Card] = ()) -> list[list[Face]]:
        """The cards with that title; else the card that is spelled, or those with that side."""
        mesa = () if self.s.turn else (face.card for face in self.s.mesa)
        at_hand = [*engine.cards_at_hand(self.s), *self.s.hands[self.seat], *mesa, *also]
        if titled := titled_faces(text, at_hand):
            return [titled]
        try:
            spelled = read_face(text, self.s.box.teens)
        except InputError as error:
            if elsewhere := titled_faces(text, self.s.box):
                return [elsewhere[:1]]
            raise misspelt_title(text, self.s.box) or error from None
        if spelled.card in at_hand:
            return [[spelled._replace(card=at_hand[at_hand.index(spelled.card)])]]
        parts, broken = split_sides(text)
        turned = (Face(card, end) for card in at_hand for end in card.ends)
        return [[face for face in turned if _is_spelled(face, parts, broken)] or [spelled]]

    def targets(self, text: str) -> list[tuple[Target, ...]]:
        """Each reading of no target, of one, or of two joined by "and"."""
        if not text:
            return [()]
        readings: list[tuple[Target, ...]] = [(target,) for target in self.target(text)]
        for joiner in re.finditer(" and | e |, ", text):
            firsts, seconds = self.target(text[: joiner.start()]), self.target(text[joiner.end() :])
            readings += [(a, b) for a in firsts for b in seconds if a.seat != b.seat]
        if not readings:
            names = [player.player for player in self.s.players]
            message = _("There is no player or character {name} here.").format(name=short(text))
            raise InputError(f"{message} {suggestion(text, [*names, *self.s.face_up])}")
        return readings

    def target(self, text: str) -> list[Target]:
        """Whatever the text may name: a player, a place such as "Bia left", or a character."""
        s = self.s
        owner, _space, last = text.rpartition(" ")
        found = [player_named(text, s)]
        if last in SLOT_WORDS:
            player = player_named(owner.removesuffix("'s"), s) if owner else s.players[self.seat]
            found.append(player and s.spots(player.seat)[SLOT_WORDS[last]])
        if name := find(text, s.box.rules):
            found.append(s.find(name))
        return [target for target in found if target]

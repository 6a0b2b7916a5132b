"""The referee's changes in both languages: reading "referee: Lupa to Caio", and telling it."""

import re
from collections.abc import Iterator

from ggt.errors import InputError
from ggt.rules import referee
from ggt.rules.moves import SLOTS, Move, Target, quoted
from ggt.rules.referee import ChangeText, Filling
from ggt.rules.state import State
from ggt.text.catalogue import _, for_language
from ggt.text.names import fold, short
from ggt.text.vocabulary import spell_side

_PREFIX = re.compile(r"(?:referee|juiza?) ?: ?(.*)")
#: The Portuguese of each sentence and of each choice, and then other ways to type it.
_WORDS = {
    "{viewer} looks at {cards} of {hidden}": "{viewer} olha {cards} de {hidden}",
    "{cards} of {zone} to {place}": "{cards} de {zone} para {place}"
    "|{cards} from {zone} to {place}|move {cards} from {zone} to {place}",
    "shuffle {stack}": "embaralhar {stack}",
    "turn {card} of {turnable} around": "inverter {card} de {turnable}",
    "wait for answers": "esperar respostas",
    "open a card and wait": "abrir uma carta e esperar",
    "cancel what is waiting": "cancelar o que está esperando|cancel|cancelar",
    "Lupa to {player}": "Lupa para {player}",
    "vest to {character}": "colete para {character}",
    "vest off": "tirar colete",
    "lantern to {player}": "lanterna para {player}",
    "flipped lantern to {player}": "lanterna virada para {player}",
    "lantern off {player}": "tirar lanterna de {player}",
    "prey to {player}": "presa para {player}",
    "hourglass on {clock}": "pôr ampulheta em {clock}|hourglass to {clock}",
    "hourglass off {clock}": "tirar ampulheta de {clock}|hourglass from {clock}",
    "{viewer} looks at {character}": "{viewer} olha {character}",
    "turn {character} over": "virar {character}",
    "exchange {character} and {other}": "trocar {character} e {other}",
    "another action": "mais uma ação",
    "another ability": "mais uma habilidade",
    "{player} plays next": "{player} joga em seguida",
    referee.HAND: "mão de {}|{}",
    referee.PILE: "baralho",
    referee.MESA: "Mesa",
    referee.OPENED: "cartas abertas",
    referee.BOMBS: "bombas",
    referee.BOX: "caixa",
    referee.TOP: "topo do baralho|top|topo",
    referee.BOTTOM: "fundo do baralho|bottom|fundo|pile|baralho",
    referee.NEXT: "topo da Mesa",
    referee.ONE: "carta {}",
    referee.FIRST: "{} primeiras|{} cards|{} cartas",
    referee.BLIND: "uma carta às cegas|a card|uma carta",
    referee.ALL: "todas",
    referee.EVERYONE: "todo mundo|todos",
    referee.BOMB: "bomba {}|bomb|bomba",
    referee.TERROR: "Terror de {}|Terror",
    "{}": "{}",
}
_SLOTS_IN_PORTUGUESE = ("esquerda", "direita")
#: Articles say nothing, and Portuguese joins them to its prepositions.
_ARTICLES = {"the": "", "o": "", "a": "", "do": "de", "da": "de", "no": "em", "na": "em"}


def said_by_referee(text: str) -> str | None:
    """The folded words after "referee:", if a text begins so."""
    found = _PREFIX.fullmatch(fold(text[:1000]))
    return found[1] if found else None


def read_change(words: str, s: State) -> Move:
    """The move that some folded words stand for, in this position."""
    # The exact words come first, since a player may be called "A" or "Do".
    for plain in (fold, _without_articles):
        wanted = plain(words)
        for sentence in referee.CHANGES:
            for choices, said in _fillings(s, referee.blanks(sentence), {}, {}, words):
                if any(plain(form.format(**said)) == wanted for form in _forms(sentence)):
                    return referee.move_of(sentence, choices)
    message = _(
        "{text} is no change that can be made here. A player, a card or a token that it names may "
        "not be there. The referee can say: {changes}."
    )
    every = "; ".join(re.sub(r"\{\w+\}", "…", _shown(sentence)) for sentence in referee.CHANGES)
    raise InputError(message.format(text=short(words), changes=every))


def _without_articles(text: str) -> str:
    return " ".join(filter(None, (_ARTICLES.get(word, word) for word in fold(text).split())))


def _fillings(
    s: State, blanks: list[str], choices: dict[str, Filling], said: dict[str, str], words: str
) -> Iterator[tuple[dict[str, Filling], dict[str, str]]]:
    """Each way to fill some more blanks with what the words mention, and how they put it."""
    if not blanks:
        yield choices, said
        return
    blank, *rest = blanks
    mentioned, seen = _without_articles(words), set()
    for choice in referee.options(s, blank, choices):
        for spelling in _spellings(s, choice, choices):
            if spelling not in seen and _without_articles(spelling) in mentioned:
                seen.add(spelling)
                more = choices | {blank: choice}, said | {blank: spelling}
                yield from _fillings(s, rest, *more, words)


def _forms(words: str) -> list[str]:
    return [words, *_WORDS[words].split("|")]


def _spellings(s: State, choice: Filling, earlier: dict[str, Filling]) -> Iterator[str]:
    """The ways to type a choice. A card also goes by its name, and so does a character."""
    words, value = choice
    names = [str(value)]
    if isinstance(value, Target) and value.slot is None:
        names.append(value.player)
    elif isinstance(value, Target):
        slots = SLOTS[value.slot or 0], _SLOTS_IN_PORTUGUESE[value.slot or 0]
        names += [
            f"{name} {slot}" for name in (value.player, quoted(value.player)) for slot in slots
        ]
        names.append(s.at(value).name)
    elif words == referee.ONE:
        zone = next(zone for zone in earlier.values() if zone.words in referee.ZONES)
        card = referee.faces(s, zone)[value - 1].card
        yield card.text
        for side in card.sides:
            yield from filter(None, (side.bare, spell_side(side), side.title))
        yield from ("top card", "primeira carta") * (value == 1)
    yield from (form.format(name) for form in _forms(words) for name in names)


def _shown(words: str) -> str:
    return for_language(*_forms(words)[:2])


def choice_text(choice: Filling) -> str:
    """A choice in the reader's language."""
    words, value = choice
    if isinstance(value, Target):
        slots = for_language(SLOTS, _SLOTS_IN_PORTUGUESE)
        value = value.player if value.slot is None else f"{value.player} {slots[value.slot]}"
    return _shown(words).format(value)


def change_text(change: ChangeText) -> str:
    """A change as the referee would type it, in the reader's language."""
    said = {blank: choice_text(choice) for blank, choice in change.choices.items()}
    return _("Referee: {change}").format(change=_shown(change.sentence).format(**said))

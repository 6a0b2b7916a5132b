"""Playing a scenario, and setting what it expects beside what the engine did."""

from collections.abc import Mapping
from os import PathLike
from typing import Any

from ggt.errors import InputError
from ggt.formats.box_rows import MOST_CARDS
from ggt.formats.decks import DeckSource, box_of, read_card_rows, read_character_rows, read_numbers
from ggt.formats.fields import Fields
from ggt.formats.keys import POSITION_KEYS
from ggt.formats.positions import read_position, read_rulings
from ggt.formats.scenario_files import Scenario, load_scenarios, parse_scenarios, read_scenario
from ggt.game.dealing import new_game
from ggt.game.expectations import EXPECTATIONS, Check
from ggt.game.game import Game
from ggt.game.lines import Position, grow
from ggt.game.script import is_comment
from ggt.rules import MANUAL
from ggt.rules.box import Box
from ggt.rules.cards import Card, Deck
from ggt.rules.setup import DOUBLE_PLAYERS
from ggt.text.catalogue import _
from ggt.text.characters import with_characters
from ggt.text.rulebook import IllegalMove
from ggt.text.spelling import DeckIndex

#: Bounds the work that a file's variations can ask for.
MOST_EVENTS = 50_000
_DEAL_KEYS = ("players", "double", "rulings", "seed")


def start_scenario(written: Scenario, box: Box = MANUAL) -> Game:
    """The game at a scenario's position, or just dealt, before any of its moves."""
    fields, box = written.fields, with_own_cards(written.fields, box)
    game = _dealt(fields, box) if "deal" in fields else Game(read_position(fields, box))
    game.title = written.title
    game.skip_passes()
    return game


def with_own_cards(fields: Fields, box: Box = MANUAL) -> Box:
    """The box, with what a scenario brings of its own: characters, numbers and titled cards."""
    if "box" in fields:
        table = fields.table("box", ("characters", "numbers"))
        characters = read_character_rows(table, "characters", box)
        names = {character.name for character in characters} - MANUAL.cast.keys()
        others = tuple(character for character in box.characters if character.name not in names)
        with table.at("characters"):
            box = with_characters(Box(box.deck, others, read_numbers(table, box)), characters)
    own = read_card_rows(fields, "cards", box.teens)
    return box.with_deck(Deck((*own, *box.deck), box.deck.name)) if own else box


def _dealt(fields: Fields, box: Box) -> Game:
    """A real deal, from the cards that ``deal.deck`` counts out."""
    for key in POSITION_KEYS:
        if key in fields and key not in _DEAL_KEYS:
            raise fields.error(key, _("This key describes a position, and cannot go with a deal."))
    deal = fields.table("deal", ("deck", "monsters"))
    copies = deal.table("deck")
    known = DeckIndex(box.deck, box.teens)
    cards: list[Card] = []
    for text in copies.values:
        with copies.at(text):
            one = known.read(text).card
            if one.clue:
                raise InputError(_("Leave the clues out: the deal adds them."))
            cards += [one] * copies.number(text, 1, most=MOST_CARDS - len(cards))
    if not cards:
        message = _("A deal needs its cards, such as: {example}")
        raise deal.error("deck", message.format(example="deal.deck = { Lanterna = 4, Blank = 26 }"))
    with fields.at():
        return new_game(
            fields.values.get("players", DOUBLE_PLAYERS if fields.flag("double") else 4),
            fields.values.get("seed", 0),
            monsters=deal.texts("monsters"),
            double=fields.flag("double"),
            deck=box.with_deck(Deck(tuple(cards))),
            rulings=read_rulings(fields)._asdict(),
        )


def scenario(
    source: str | PathLike[str] | Mapping[str, Any] | None = None,
    /,
    *,
    deck: DeckSource = None,
    **keys: Any,
) -> Game:
    """A game from a position, after the scenario's moves if it has any.

    Args:
        source: A scenario as TOML text, as the path of a file, or as a dict.
        deck: The box to play with: its characters and numbers, and cards to name by title.
        **keys: Keys of the scenario format, which add to those of the source or replace them.
    """
    written = _only(source)
    if keys:
        written = read_scenario(written.fields.values | keys, written.fields.place)
    for step in written.steps:
        if isinstance(step, Fields):  # only `check` compares, but a misspelt key is never ignored
            Fields(step.values, step.place, EXPECTATIONS)
    game = start_scenario(written, MANUAL if deck is None else box_of(deck))
    if moves := written.moves:
        with written.fields.at("moves"):
            game.script(*moves)
    if written.scripts[1:] or any(map(is_comment, moves)):
        game.scripts = written.scripts
        if refusal := _refused_variation(game, written):
            raise written.fields.error("variations", refusal)
    return game


def _refused_variation(game: Game, written: Scenario) -> str:
    """Why one of a scenario's variations cannot be played, if one cannot."""
    if not written.scripts[1:]:
        return ""
    played = grow(Position(game.beginning()), written.scripts[1:], MOST_EVENTS)
    return next((str(line.refusal) for line in played if line.refusal), "")


def _only(source: object) -> Scenario:
    if isinstance(source, str) and ("\n" in source or "=" in source):
        found = parse_scenarios(source, _("scenario"))
    elif isinstance(source, str | PathLike):
        found = load_scenarios(source)
    else:
        found = [read_scenario({} if source is None else source, _("scenario"))]
    if len(found) != 1:
        message = _(
            "This holds {count} scenarios, and a game needs one. `ggt check` runs them all."
        )
        raise InputError(message.format(count=len(found)))
    return found[0]


def check(written: Scenario) -> list[Check]:
    """Play a scenario, and compare at each table of expectations. A refused move ends it."""
    game = start_scenario(written)
    outcomes: list[Check] = []
    lines: list[str] = []
    for step in [*written.steps, None]:
        if isinstance(step, str):
            lines.append(step)
            continue
        try:
            if lines:
                game.script(*lines)
        except IllegalMove as refusal:
            return [*outcomes, Check("moves", _("every move is played"), str(refusal))]
        lines = []
        if step is not None:
            outcomes += compare_expected(game, step)
    if why := _refused_variation(game, written):
        outcomes.append(Check("variations", _("every move is played"), why))
    return outcomes


def compare_expected(game: Game, expected: Fields) -> list[Check]:
    """Compare a game with a table of expectations."""
    fields = Fields(expected.values, expected.place, EXPECTATIONS)
    outcomes: list[Check] = []
    for key in fields.values:
        with fields.at(key):
            outcomes += EXPECTATIONS[key](game, fields, key)
    return outcomes

"""One player's place at the table: name, tokens, characters and hand."""

from collections.abc import Iterator
from typing import NamedTuple

from ggt.draw import palette
from ggt.draw.cards import card_back, card_face, character_card, portrait
from ggt.draw.sheet import Box, Sheet, Spot, Thing, disc, label, number, rect, spread
from ggt.rules.cards import Face
from ggt.rules.cast import Character
from ggt.rules.moves import Target
from ggt.rules.state import LIT
from ggt.rules.view import View
from ggt.words.cards import card_name, character_name
from ggt.words.catalogue import _, ngettext
from ggt.words.narration import listed, target_name
from ggt.words.rulebook import Rule

#: A wide seat has its hand beside its characters, and a narrow one has it below them.
WIDE_HEIGHT, NARROW_HEIGHT = 102, 156
_TOKEN, _TOKEN_STEP = 22, 27
_SLOT = 56


class Token(NamedTuple):
    """A round token, which may carry a number."""

    emblem: str
    thing: Thing
    badge: str = ""


def seat(sheet: Sheet, view: View, index: int, box: Box, *, active: bool, lupa: bool) -> str:
    """A seat that fills a box. An `active` one has its name on a bright tab."""
    player, wide = view.players[index], box.height == WIDE_HEIGHT
    tokens = list(_tokens(view, index, lupa))
    if wide:
        right = box.x + box.width - _TOKEN - 5
        places = [(right - _TOKEN_STEP * i, box.y + 2) for i in range(len(tokens))]
        characters = Box(box.x + 5, box.y + 27, 2 * _SLOT, 70)
        hand = Box(box.x + 2 * _SLOT + 10, box.y + 27, box.width - 2 * _SLOT - 15, 70)
    else:
        left = box.x + 2 * _SLOT + 14
        places = [(left + _TOKEN_STEP * (i % 3), box.y + 25 + 29 * (i // 3)) for i in range(9)]
        characters = Box(box.x + 5, box.y + 22, 2 * _SLOT, 61)
        hand = Box(box.x + 4, box.y + 86, box.width - 8, 67)

    room = box.width - 10 - (_TOKEN_STEP * len(tokens) if wide else 0)
    tab = Box(box.x + 4, box.y + 3, room, 20 if wide else 16)
    mat = rect(box, palette.FELT_EDGE if player.out else palette.FELT_RAISED, 10)
    mat += rect(tab, palette.PAPER, 7) if active else ""
    ink = palette.INK if active else palette.CHALK_SOFT if player.out else palette.CHALK
    mat += label(
        player.name, tab._replace(x=tab.x + 6, width=room - 10), 13, ink, bold=True, left=True
    )
    if not player.hand_size and player.characters:
        words = _("out of the game") if player.out else _("no cards")
        mat += label(words, hand, 11, palette.CHALK_SOFT)

    rules = ("double.captured",) if player.captured else ("death.out",) if player.out else ()
    about = tuple(map(Rule, rules or ("hand.limit",)))
    parts = [sheet.spot(Thing(Spot("seat", index), player.name, about), box, mat, 10)]
    parts += _characters(sheet, view, index, characters)
    parts += _hand(sheet, view, index, hand)
    parts += [token(sheet, it, *place) for it, place in zip(tokens, places, strict=False)]
    return "".join(parts)


def token(sheet: Sheet, it: Token, x: float, y: float) -> str:
    """A token with its top left corner at a point."""
    radius = _TOKEN / 2
    markup = disc(x + radius, y + radius, radius, palette.PAPER)
    markup += sheet.emblem(it.emblem, x + 2, y + 2, _TOKEN - 4)
    if it.badge:
        markup += disc(x + _TOKEN - 2, y + _TOKEN - 5, 6.5, palette.TIMING["death"])
        badge = Box(x + _TOKEN - 9, y + _TOKEN - 12, 14, 14)
        markup += label(it.badge, badge, 10, palette.CHALK, bold=True)
    return sheet.spot(it.thing, Box(x, y, _TOKEN, _TOKEN), markup, radius + 1)


def hourglasses(count: int) -> str:
    """A number of hourglasses, in words."""
    return ngettext("{n} hourglass", "{n} hourglasses", count).format(n=count)


def _tokens(view: View, index: int, lupa: bool) -> Iterator[Token]:
    player = view.players[index]

    def thing(kind: str, words: str, *rules: str) -> Thing:
        return Thing(Spot(kind, index), words, tuple(map(Rule, rules)))

    if lupa and view.investigator == index:
        words = _("The Lupa (magnifying glass): {player} is the Investigator")
        yield Token(
            "lupa", thing("lupa", words.format(player=player.name), "mesa.open", "round.lupa")
        )
    if player.lantern == LIT:
        yield Token("lantern", thing("lantern", _("Lantern: paralysed"), "lantern.skip"))
    elif player.lantern:
        yield Token("lantern-spent", thing("lantern", _("Flipped lantern"), "lantern.immunity"))
    if any(terror.monster == index for terror in view.terrors):
        shields = ("no_capture", "no_paralysis", "no_extortion", "no_troca")
        yield Token("terror", thing("terror", _("Terror"), *(f"terror.{it}" for it in shields)))
    clocks = [terror.hourglasses for terror in view.terrors if terror.prey == index]
    if clocks:
        yield Token("prey", thing("prey", _("The prey"), "terror.start"))
    for part, count in enumerate(clocks):
        clock = Thing(Spot("clock", index, part), hourglasses(count), (Rule("terror.clock"),))
        yield Token("hourglass", clock, str(count))
    if player.captured:
        yield Token("capture", thing("captured", _("Captured"), "capture.free"))
    shown = {it.name for each in view.players for it in each.characters if it and it.revealed}
    if not player.out and (claims := [name for name in player.claims if name not in shown]):
        words = _("Has claimed to be {names}").format(names=listed(claims))
        yield Token(portrait(Character(claims[-1])), thing("claim", words, "bluff.claim"), "?")


def _characters(sheet: Sheet, view: View, index: int, area: Box) -> Iterator[str]:
    player = view.players[index]
    for slot, character in enumerate(player.characters):
        box = Box(area.x + _SLOT * slot + 2, area.y, _SLOT - 4, area.height)
        card = character_card(sheet, character, box)
        if character and not character.alive:
            box, markup = _sideways(sheet, card, box)
        else:
            markup = sheet.place(card, box.x, box.y)
        place = Target(index, player.name, slot)
        about = character or (Rule("setup.characters"),)
        thing = Thing(Spot("character", index, slot), _character_label(character, place), about)
        yield sheet.spot(thing, box, markup)
        if view.vest and view.vest.overlaps(place):
            vest = Thing(Spot("vest", index, slot), _("The vest"), (Rule("vest.blocks"),))
            yield token(sheet, Token("vest", vest), box.x + box.width - 16, area.y + 13)
        if character and character.alive and character.until:
            words = _("Alive until the end of round {round}").format(round=character.until)
            until = Thing(Spot("until", index, slot), words, (Rule("revive.temporary"),))
            yield token(sheet, Token("revive_all", until, str(character.until)), box.x - 5, area.y)


def _sideways(sheet: Sheet, card: str, upright: Box) -> tuple[Box, str]:
    """A dead character lies on its side, small enough to stay in its place."""
    scale = (_SLOT - 2) / upright.height
    height = upright.width * scale
    box = Box(upright.x - 1, upright.y + (upright.height - height) / 2, _SLOT - 2, height)
    turn = f"translate({number(box.x)} {number(box.y + height)})rotate(-90)scale({scale:.2f})"
    skull = sheet.emblem("kill", box.x - 2, box.y - 9, 18)
    return box, f'<g transform="{turn}" opacity=".7">{card}</g>{skull}'


def _character_label(character: Character | None, place: Target) -> str:
    if character is None:
        return _("{character}, face down").format(character=target_name(place))
    if not character.alive:
        words = _("{character}, sideways: out of play")
    else:
        words = _("{character}, face up") if character.revealed else _("{character}, face down")
    return words.format(character=character_name(character.name))


def _hand(sheet: Sheet, view: View, index: int, area: Box) -> Iterator[str]:
    player = view.players[index]
    if player.hand is None:
        count = player.hand_size
        words = ngettext("{n} card in hand", "{n} cards in hand", count).format(n=count)
        for part, box in enumerate(spread(count, area, 46, 46, -10)):
            thing = Thing(Spot("card", index, part), words, (Rule("hand.limit"),))
            yield sheet.spot(thing, box, sheet.place(card_back(sheet, box), box.x, box.y))
        return
    boxes = spread(player.hand_size, area, 56, 34, 2)
    for part, (card, box) in enumerate(zip(player.hand, boxes, strict=True)):
        markup = sheet.place(card_face(sheet, Face(card, 0), box), box.x, box.y)
        yield sheet.spot(Thing(Spot("card", index, part), card_name(card), card), box, markup)

"""The near edge of a live table, which shows large whatever matters now."""

from collections.abc import Iterator
from typing import NamedTuple

from ggt.draw import palette
from ggt.draw.cards import card_face, character_card
from ggt.draw.middle import face_up
from ggt.draw.sheet import LIT, PICKED, Box, Sheet, Spot, Thing, label, rect, ring, spread
from ggt.rules.cards import Card, Face
from ggt.rules.cast import Character
from ggt.rules.events import Event
from ggt.rules.view import View
from ggt.words.cards import card_name, face_name
from ggt.words.catalogue import _
from ggt.words.narration import sentence
from ggt.words.rulebook import Rule

HEIGHT = 148
_CARD_WIDTH, _CARD_HEIGHT = 102, 130
_HEADING = 84


class Hand(NamedTuple):
    """Whose cards the tray shows. A picked card lies with `end` on top."""

    seat: int
    cards: tuple[Card, ...]
    end: int | None = None


def hand(sheet: Sheet, view: View, shown: Hand, area: Box) -> str:
    """A hand in which each end of each card can be clicked."""
    words = _("{player}'s hand").format(player=view.players[shown.seat].name)
    parts = [_ground(area, words)]
    if not shown.cards:
        parts.append(label(_("no cards"), area, 13, palette.CHALK_SOFT))
    for index, box in enumerate(_places(len(shown.cards), area)):
        parts += _card(sheet, shown, index, box)
    return "".join(parts)


def opened(sheet: Sheet, view: View, area: Box) -> str:
    """The cards of the Mesa that have been opened."""
    parts = [_ground(area, _("Opened so far"))]
    if not view.opened:
        words = _("Click the Mesa to open its first card.") if view.moves else _("no cards")
        parts.append(label(words, area, 13, palette.CHALK_SOFT))
    boxes = _places(len(view.opened), area)
    for index, (face, box) in enumerate(zip(view.opened, boxes, strict=True)):
        parts.append(face_up(sheet, Spot("opened", index), face, box))
    if boxes:
        parts.append(_arrow(sheet, boxes[-1]))
    return "".join(parts)


def roster(sheet: Sheet, view: View, area: Box) -> str:
    """The teens of the match, while it is being set up."""
    parts = [_ground(area, _("The teens in this match") if view.roster else _("Setup"))]
    teens = view.roster or ()
    row = Box(area.x + _HEADING, area.y + 36, area.width - _HEADING - 8, 76)
    for index, box in enumerate(spread(len(teens), row, 60, 44, 4)):
        teen = Character(teens[index], revealed=True)
        markup = sheet.place(character_card(sheet, teen, box), box.x, box.y)
        parts.append(sheet.spot(Thing(Spot("roster", index), teen.name, teen), box, markup))
    return "".join(parts)


def banner(sheet: Sheet, view: View, area: Box) -> str:
    """Who has won."""
    words = sentence(Event("won", "end.over", name=view.winner))
    size = min(area.height - 12, 84)
    emblem, top = (
        "capture" if view.winner == "teens" else "terror",
        area.y + (area.height - size) / 2,
    )
    markup = rect(area, palette.PAPER, 10)
    for x in (area.x + 40, area.x + area.width - 40 - size):
        markup += sheet.emblem(emblem, x, top, size)
    room = Box(area.x + 130, area.y, area.width - 260, area.height)
    markup += label(words, room, round(14 + size / 5), palette.INK, bold=True)
    return sheet.spot(Thing(Spot("winner"), words, (Rule("end.over"),)), area, markup, 10)


def _ground(area: Box, words: str) -> str:
    heading = Box(area.x + 6, area.y, _HEADING - 12, area.height)
    ground = rect(area, palette.FELT_RAISED, 10, 'opacity=".55"')
    return ground + label(words, heading, 12, palette.CHALK, lines=6, bold=True)


def _places(count: int, area: Box) -> list[Box]:
    row = Box(area.x + _HEADING, area.y + 13, area.width - _HEADING - 8, _CARD_HEIGHT)
    if count < 5:
        row = row._replace(width=row.width - _HEADING + 8)
    return spread(count, row, _CARD_WIDTH, 66, 10 if count < 6 else 5)


def _arrow(sheet: Sheet, card: Box) -> str:
    """The Mesa's arrow, on the end that counts."""
    arrow = sheet.emblem("mesa-arrow", card.x - 12, card.y + 14, 30)
    return f'<g class="ggt-arrow" pointer-events="none">{arrow}</g>'


def _card(sheet: Sheet, shown: Hand, index: int, box: Box) -> Iterator[str]:
    card = shown.cards[index]
    picked = any(sheet.marks.get(Spot("hand", index, end)) == PICKED for end in card.ends)
    turned = picked and shown.end is not None and len(card.ends) > 1
    top = (shown.end or 0) if turned else 0
    if picked:
        box = box._replace(y=box.y - 9)
    yield sheet.place(card_face(sheet, Face(card, top), box, counts=turned), box.x, box.y)
    all_lit = all(sheet.marks.get(Spot("hand", index, end)) == LIT for end in card.ends)
    any_lit = any(spot.kind == "hand" and mark == LIT for spot, mark in sheet.marks.items())
    if all_lit or picked:
        yield ring(box, PICKED if picked else LIT)
    for end in card.ends:
        height = box.height / len(card.ends)
        area = Box(box.x, box.y + (height if end != top else 0), box.width, height)
        if any_lit and Spot("hand", index, end) not in sheet.marks:
            yield rect(area, palette.INK, 4, 'opacity=".38"')
        name = face_name(Face(card, end)) if len(card.ends) > 1 else card_name(card)
        yield sheet.spot(
            Thing(Spot("hand", index, end), name, card), area, ringed=not (all_lit or picked)
        )
    if turned:
        yield _arrow(sheet, box)

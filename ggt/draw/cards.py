"""Ability cards, clues and characters, at any size. Each is drawn at the origin."""

from dataclasses import replace
from functools import lru_cache

from ggt.draw import palette
from ggt.draw.emblems import has_emblem
from ggt.draw.sheet import Box, Sheet, fits, label, number, rect
from ggt.rules.cards import BOMB, NORMAL, Card, Face, Side
from ggt.rules.cast import BLANK_MONSTER, BLANK_TEEN, Character
from ggt.words.cards import (
    card_name,
    character_name,
    effect_name,
    side_name,
    side_text,
    timing_name,
)
from ggt.words.catalogue import N_, _, language, pgettext

#: The heights of one end from which it has room for its full name, and for its text as well.
_NAMED, _EXPLAINED = 56, 110
_RADIUS = 5
_OUTLINE = f'stroke="{palette.FELT_EDGE}"'
_SHORT_TARGETS = {
    "investigator": N_("Lupa"),
    "left": N_("on left"),
    "right": N_("on right"),
    "everyone": N_("everyone"),
    "self": N_("oneself"),
}


def card_svg(card: Card, end: int = 0, *, counts: bool = False) -> str:
    """A picture of one card with that end on top. If it `counts`, the other end is shaded."""
    sheet, box = Sheet(), Box(0, 0, 168, 252)
    body = card_face(sheet, Face(card, end), box, counts=counts)
    body = f'<g transform="translate(1 1)">{body}</g>'
    return sheet.document(box.width + 2, box.height + 2, body, card_name(card))


def is_ours(side: Side) -> bool:
    """Whether we made up this side or its details. A scenario's blank stands for any card."""
    return side.source in ("ours", "named") and side.effect != "blank"


def card_face(sheet: Sheet, face: Face, size: Box, *, counts: bool = False) -> str:
    """A card face up, with the given end on top."""
    printing = tuple([(side.title, side.source) for side in face.card.sides])
    markup, needs = _drawn(face, Box(0, 0, size.width, size.height), counts, printing, language())
    sheet.include(needs)
    return markup


@lru_cache(maxsize=1024)
def _drawn(face: Face, whole: Box, counts: bool, *_key: object) -> tuple[str, Sheet]:
    """A face on a sheet of its own. The key has what tells equal cards apart on paper."""
    sheet = Sheet()
    return _face(sheet, face, whole, counts), sheet


def _face(sheet: Sheet, face: Face, whole: Box, counts: bool) -> str:
    card = face.card
    ground = rect(whole, palette.PAPER, _RADIUS, _OUTLINE)
    if all(side.effect == "blank" for side in card.sides):
        ground = rect(whole, palette.BLANK_CARD, _RADIUS, _OUTLINE)
        return ground + _one_sided(sheet, card.sides[0], whole)
    if card.clue:
        return ground + _one_sided(sheet, card.sides[0], whole)
    upper = whole._replace(height=whole.height / 2)
    lower = upper._replace(y=upper.height)
    top, bottom = _end(sheet, card.sides[face.end], upper), card.sides[1 - face.end]
    markup = ground + top + _end(sheet, bottom, lower)
    if card.broken:
        return markup + _crack(sheet, lower)
    return markup + (rect(lower, palette.INK, 3, 'opacity=".38"') if counts else "")


def card_back(sheet: Sheet, size: Box) -> str:
    """An ability card or a clue, face down."""
    return _back(sheet, size, palette.CARD_BACK, "card-back")


def portrait(character: Character) -> str:
    """The name of a character's emblem."""
    if has_emblem(character.name):
        return character.name
    return BLANK_MONSTER if character.monster else BLANK_TEEN


def character_card(sheet: Sheet, character: Character | None, size: Box) -> str:
    """A character: face up on paper, or face down, where its name shows to those who know it."""
    if character is None:
        return _back(sheet, size, palette.CHARACTER_BACK, "character-back")
    whole = Box(0, 0, size.width, size.height)
    if character.revealed:
        ground, ink, top = palette.PAPER, palette.INK, 5
        markup = rect(whole, ground, _RADIUS, _OUTLINE)
        if character.monster:
            markup += rect(whole.grown(-1.5), "none", 4, f'stroke="{palette.TIMING["death"]}"')
    else:
        ink, top = palette.CHALK, 12
        markup = rect(whole, palette.CHARACTER_BACK, _RADIUS, f'stroke="{palette.CHALK_SOFT}"')
        caption = pgettext("a character", "face down")
        markup += label(caption, Box(2, 2, whole.width - 4, 9), 8, palette.CHALK_SOFT)
    name = character_name(character.name)
    lines = 1 if fits(name, whole.width - 8, 9) or " " not in name else 2
    side = min(whole.width - 8, whole.height - top - 7 - 8 * lines)
    markup += sheet.emblem(portrait(character), whole.centre - side / 2, top, side)
    below = Box(2, top + side, whole.width - 4, whole.height - top - side - 2)
    bold = fits(name, below.width, 10)
    return markup + label(name, below, 10 if bold else 9, ink, lines=lines, bold=bold)


def _back(sheet: Sheet, size: Box, colour: str, name: str) -> str:
    whole, side = Box(0, 0, size.width, size.height), min(size.width - 10, 44)
    return (
        rect(whole, colour, _RADIUS, f'stroke="{palette.CHALK_SOFT}"')
        + rect(whole.grown(-3), "none", 3, f'stroke="{palette.CHALK_SOFT}" opacity=".35"')
        + sheet.emblem(name, whole.centre - side / 2, (whole.height - side) / 2, side)
    )


def _one_sided(sheet: Sheet, side: Side, box: Box) -> str:
    """A clue, or a card that is blank at both ends."""
    colour = palette.CLUE.get(side.effect, palette.INK)
    size, large = min(box.width * 0.66, box.height * 0.45), box.height >= 2 * _NAMED
    markup = sheet.emblem(side.effect, box.centre - size / 2, box.height * 0.4 - size / 2, size)
    if side.effect in palette.CLUE:
        markup += rect(box.grown(-2), "none", 4, f'stroke="{colour}" stroke-width="1.5"')
    below = Box(3, box.height * 0.64, box.width - 6, box.height * 0.32)
    name = effect_name(side.effect)
    return markup + label(name, below, 13 if large else 9, colour, lines=2, bold=large)


def _end(sheet: Sheet, side: Side, box: Box) -> str:
    """One end of a card: a band in the colour of its type, its emblems and its name."""
    sheet.has_ours |= is_ours(side)
    if box.height < _NAMED:
        return _small_end(sheet, side, box)
    explained = box.height >= _EXPLAINED
    band = Box(box.x + 2, box.y + 2, box.width - 4, 16 if explained else 12)
    size = 34 if explained else 25
    markup = _band(side, band)
    markup += _emblems(sheet, side, Box(box.x, band.y + band.height + 1, box.width, size))
    top = band.y + band.height + size + 1
    name = side_name(replace(side, timing=NORMAL))
    if not explained:
        room = Box(box.x + 3, top, box.width - 6, box.y + box.height - top - 2)
        return markup + label(name, room, 11, palette.INK, lines=2, bold=True)
    room = Box(box.x + 4, top, box.width - 8, 16)
    markup += label(name, room, 13 if fits(name, room.width, 12) else 11, palette.INK, bold=True)
    room = Box(box.x + 6, top + 16, box.width - 12, box.y + box.height - top - 19)
    return markup + label(side_text(side), room, 10.5, palette.INK_SOFT, lines=5)


def _colour(side: Side) -> str:
    if side.effect == "blank":
        return palette.PAPER_SHADE
    deadly = side.effect == "kill" and side.timing == NORMAL
    return palette.TIMING["death" if deadly else side.timing]


def _band(side: Side, band: Box) -> str:
    markup = rect(band, _colour(side), 3)
    if side.effect == "blank":
        return markup
    words = timing_name(side.timing) + (f" {side.fuse}" if side.timing == BOMB else "")
    if is_ours(side):
        words = _("{type} · ours*").format(type=words)
    return markup + label(words, band.grown(-1), band.height * 0.72, palette.CHALK, bold=True)


def _small_end(sheet: Sheet, side: Side, box: Box) -> str:
    size = min(box.height - 15, 24)
    markup = rect(Box(box.x + 2, box.y + 1.5, box.width - 4, 2.5), _colour(side), 1)
    markup += _emblems(sheet, side, Box(box.x, box.y + 4.5, box.width, size))
    room = Box(box.x + 1, box.y + size + 4.5, box.width - 2, box.height - size - 6)
    star = "*" if is_ours(side) else ""
    names = [name + star for name in _names(side)]
    name = next((name for name in names if fits(name, room.width, 8.5)), names[-1])
    return markup + label(name, room, 9.5 if fits(name, room.width, 8) else 8, palette.INK)


def _names(side: Side) -> list[str]:
    """Ever shorter names for a side whose emblems are beside it."""
    if side.title:
        return [side.title]
    effect = effect_name(side.effect)
    if side.named_teen:
        return [side_name(side), side.named_teen]
    if side.target in _SHORT_TARGETS:
        target = _(_SHORT_TARGETS[side.target])
        return [side_name(side), f"{effect}: {target}", target]
    shortest = _("everyone") if side.effect == "revive_all" else effect.split()[0]
    return [side_name(side), effect, shortest]


def _emblems(sheet: Sheet, side: Side, row: Box) -> str:
    """The icons of a side in a row, with how many times it acts."""
    names = ["bomb"] * (side.timing == BOMB) + [side.effect]
    names += [mark for mark in ("piercing", "strong", "secret") if getattr(side, mark)]
    if side.named_teen:
        names.append(portrait(Character(side.named_teen)))
    elif side.target == "investigator":
        names.append("lupa")
    slots = len(names) + (side.amount > 1)
    size = min(row.height, (row.width - 3) / slots)
    left, top = row.centre - size * slots / 2, row.y + (row.height - size) / 2
    markup = "".join(sheet.emblem(name, left + size * i, top, size) for i, name in enumerate(names))
    if side.amount > 1:
        room = Box(left + size * len(names), top, size, size)
        markup += label(f"×{side.amount}", room, round(size * 0.6), palette.INK, bold=True)
    return markup


def _crack(sheet: Sheet, lower: Box) -> str:
    """The break between the halves of a Broken card."""
    teeth = int(lower.width // 8)
    step = f"{lower.width / teeth / 2:.2f}"
    path = f"M0 {number(lower.y + 3)}" + f"l{step} -3 {step} 3" * teeth
    markup = f'<path d="{path}" fill="none" stroke="{palette.INK}" stroke-width="1.5"/>'
    return markup + (sheet.emblem("broken", 2, lower.y + 19, 18) if lower.width > 90 else "")

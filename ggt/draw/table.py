"""The whole table, drawn from a view alone, so that it holds no secret that the view does not."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ggt.draw import middle, palette, seats, tray
from ggt.draw.sheet import Box, Sheet, Spot, label, rect
from ggt.rules.cards import Face
from ggt.rules.view import View
from ggt.words.catalogue import _

WIDTH = 664
_MARGIN, _GAP = 6, 5
_BANNER_HEIGHT, _FOOTNOTE_HEIGHT = 44, 14


@dataclass(frozen=True)
class Focus:
    """What a picture draws attention to."""

    #: The seat whose name is bright.
    active: int | None = None
    #: The hand that a live table shows large. With none, it shows what the Mesa has opened.
    hand: tray.Hand | None = None
    #: Cards that have just acted.
    latest: Sequence[Face] = ()
    setup: bool = False
    lupa: bool = True


def table_svg(view: View) -> str:
    """A picture of the table as that view knows it."""
    return draw_table(Sheet(), view, Focus(active=view.turn.seat if view.turn else None))


def draw_table(sheet: Sheet, view: View, focus: Focus) -> str:
    """Draw the table on a sheet, and return the whole picture."""
    far, near = _rows(len(view.players))
    places = _row(far, _MARGIN)
    top = _below(places[0])
    strip = Box(_MARGIN + 14, top, WIDTH - 2 * _MARGIN - 28, middle.HEIGHT)
    places += _row(near, _below(strip))[::-1]  # going left is going clockwise
    bottom = _below(places[-1] if near else strip.grown(_GAP))

    shows_opened = sheet.live and not (focus.hand or focus.setup or view.winner)
    parts = [_felt(top, bool(near))]
    for index, box in enumerate(places):
        parts.append(
            seats.seat(sheet, view, index, box, active=index == focus.active, lupa=focus.lupa)
        )
    parts.append(middle.middle(sheet, view, strip, focus.latest, opened=not shows_opened))

    if sheet.live or view.winner:
        height = tray.HEIGHT if sheet.live else _BANNER_HEIGHT
        edge = Box(_MARGIN, bottom, WIDTH - 2 * _MARGIN, height)
        parts.append(_tray(sheet, view, focus, edge))
        bottom += height
    if sheet.has_ours:
        words = _(
            "* Our own invention, wholly or in its details: the manual does not list the deck."
        )
        line = Box(_MARGIN, bottom, WIDTH - 2 * _MARGIN, _FOOTNOTE_HEIGHT)
        parts.append(label(words, line, 9.5, palette.CHALK_SOFT))
    bottom += _FOOTNOTE_HEIGHT if sheet.live or sheet.has_ours else _GAP
    ground = rect(Box(0, 0, WIDTH, bottom), palette.FELT_EDGE, 12)
    return sheet.document(WIDTH, bottom, ground + "".join(parts), title(view))


def title(view: View) -> str:
    """What a picture of this view shows, in a line."""
    if view.seat is None:
        return _("The table in round {round}, as the referee sees it").format(round=view.round)
    words = _("The table in round {round}, as {player} sees it")
    return words.format(round=view.round, player=view.players[view.seat].name)


def changes(old: View, new: View) -> Iterator[Spot]:
    """The spots at which two views of one viewer differ."""
    for seat, (was, now) in enumerate(zip(old.players, new.players, strict=True)):
        for slot, character in enumerate(now.characters):
            if was.characters[slot : slot + 1] != (character,):
                yield Spot("character", seat, slot)
        kept = Counter(was.hand or [None] * was.hand_size)
        for index, card in enumerate(now.hand or [None] * now.hand_size):
            kept[card] -= 1
            if kept[card] < 0:
                yield Spot("card", seat, index)
        if now.hand_size < was.hand_size or now.out != was.out:
            yield Spot("seat", seat)
        if now.lantern != was.lantern:
            yield Spot("lantern", seat)
        if now.claims != was.claims:
            yield Spot("claim", seat)
    if old.investigator != new.investigator:
        yield Spot("lupa", new.investigator)
    if new.vest and new.vest != old.vest:
        yield from (Spot("vest", new.vest.seat, slot) for slot in (0, 1))
    for terror in set(new.terrors) - set(old.terrors):
        yield from (Spot("clock", terror.prey, part) for part in range(len(new.terrors)))
    if old.pile_size != new.pile_size:
        yield middle.PILE
    if old.held_back != new.held_back:
        yield Spot("held")
    yield from (Spot("placed", index) for index in range(old.mesa_size, new.mesa_size))
    for kind, before, after in (("opened", old.opened, new.opened), ("bomb", old.bombs, new.bombs)):
        yield from (Spot(kind, i) for i, it in enumerate(after) if before[i : i + 1] != (it,))


def _rows(players: int) -> tuple[int, int]:
    """How many sit on the far side, and how many on the near side."""
    far = 2 if players == 4 else 3
    return far, players - far


def _row(count: int, top: float) -> list[Box]:
    width = (WIDTH - 2 * _MARGIN + _GAP) // max(count, 1)
    height = seats.WIDE_HEIGHT if count < 3 else seats.NARROW_HEIGHT
    return [Box(_MARGIN + width * index, top, width - _GAP, height) for index in range(count)]


def _below(box: Box) -> float:
    return box.y + box.height + _GAP


def _felt(top: float, both_sides: bool) -> str:
    """The table itself, which runs under the seats."""
    box = Box(5, top - 30, WIDTH - 10, middle.HEIGHT + (60 if both_sides else 34))
    return rect(
        box, palette.BAIZE, 56 if both_sides else 30, f'stroke="{palette.RIM}" stroke-width="7"'
    )


def _tray(sheet: Sheet, view: View, focus: Focus, area: Box) -> str:
    if view.winner:
        return tray.banner(sheet, view, area)
    if focus.setup:
        return tray.roster(sheet, view, area)
    if focus.hand:
        return tray.hand(sheet, view, focus.hand, area)
    return tray.opened(sheet, view, area)

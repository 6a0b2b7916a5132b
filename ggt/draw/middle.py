"""The middle of the table: the pile, the Mesa, the bombs and the card that is being played."""

from collections.abc import Iterator, Sequence

from ggt.draw import palette
from ggt.draw.cards import card_back, card_face
from ggt.draw.seats import Token, hourglasses, token
from ggt.draw.sheet import Box, Sheet, Spot, Thing, label, rect, spread
from ggt.rules.cards import Face
from ggt.rules.view import View
from ggt.words.cards import card_name, face_name
from ggt.words.catalogue import _, ngettext
from ggt.words.rulebook import Rule

HEIGHT = 100
PILE, MESA = Spot("pile"), Spot("mesa")
_CARD_WIDTH, _CARD_HEIGHT, _GAP = 58, 76, 6
_MOST_BESIDE = 3  # cards beside the Mesa, before they must share their room


def middle(sheet: Sheet, view: View, area: Box, latest: Sequence[Face], *, opened: bool) -> str:
    """The strip between the seats. `latest` are cards that have just acted, and left."""
    parts = [_pile(sheet, view, area._replace(width=_CARD_WIDTH + 8))]
    left, right = area.x + _CARD_WIDTH + 8 + _GAP, area.x + area.width
    if view.held_back:
        parts.append(_held_back(sheet, view, area._replace(x=left, width=_CARD_WIDTH)))
        left += _CARD_WIDTH + _GAP
    if view.bombs:
        width = min(len(view.bombs), _MOST_BESIDE) * (_CARD_WIDTH + _GAP)
        right -= width
        parts += _bombs(sheet, view, area._replace(x=right + _GAP, width=width - _GAP))
    if faces := latest or [Face(card, 0) for card in view.resolving]:
        width = min(len(faces), _MOST_BESIDE) * (_CARD_WIDTH + _GAP)
        right -= width
        place = area._replace(x=right + _GAP, width=width - _GAP)
        parts.append(_caption(_("Just shown") if latest else _("In play"), place))
        for index, (face, box) in enumerate(zip(faces, _places(len(faces), place), strict=True)):
            parts.append(face_up(sheet, Spot("latest", index), face, box, counts=bool(latest)))
    parts += _mesa(sheet, view, area._replace(x=left, width=right - left), opened)
    return "".join(parts)


def face_up(sheet: Sheet, spot: Spot, face: Face, box: Box, *, counts: bool = True) -> str:
    """A card that lies on the table with one end up."""
    markup = sheet.place(card_face(sheet, face, box, counts=counts), box.x, box.y)
    name = face_name(face) if counts else card_name(face.card)
    return sheet.spot(Thing(spot, name, face.card), box, markup)


def _caption(words: str, area: Box) -> str:
    return label(words, Box(area.x - 2, area.y + 3, area.width + 4, 14), 10, palette.CHALK_SOFT)


def _places(count: int, area: Box) -> list[Box]:
    row = area._replace(y=area.y + 19, height=_CARD_HEIGHT)
    return spread(count, row, _CARD_WIDTH, 38, 4)


def _pile(sheet: Sheet, view: View, area: Box) -> str:
    (box,) = _places(1, area._replace(width=area.width - 6))
    back = card_back(sheet, box)
    layers = range(min(view.pile_size, 3) - 1, -1, -1)
    markup = "".join(sheet.place(back, box.x + 2.5 * layer, box.y) for layer in layers)
    markup = markup or rect(box, "none", 5, f'stroke="{palette.CHALK_SOFT}" stroke-dasharray="4"')
    words = ngettext("The pile: {n} card", "The pile: {n} cards", view.pile_size)
    thing = Thing(PILE, words.format(n=view.pile_size), (Rule("turn.draw"), Rule("hand.discard")))
    caption = _caption(_("Pile: {n}").format(n=view.pile_size), area)
    return caption + sheet.spot(thing, box._replace(width=box.width + 5), markup)


def _held_back(sheet: Sheet, view: View, area: Box) -> str:
    (box,) = _places(1, area)
    markup = rect(box, palette.FELT_EDGE, 5, 'opacity=".4"')
    clues = [card.clue for card in view.held_back if card.clue]
    kinds = sorted(set(clues))
    for row, clue in enumerate(kinds):
        top = box.y + (box.height - 18 * len(kinds)) / 2 + 18 * row
        markup += sheet.emblem(clue, box.x + 9, top + 1, 16)
        count = f"×{clues.count(clue)}"
        markup += label(count, Box(box.x + 29, top, 24, 18), 11, palette.CHALK, left=True)
    about = (Rule("setup.clues"), Rule("monster.reveal"))
    thing = Thing(Spot("held"), _("Clues that wait for the monster's reveal"), about)
    return _caption(_("Set aside"), area) + sheet.spot(thing, box, markup)


def _bombs(sheet: Sheet, view: View, area: Box) -> Iterator[str]:
    yield _caption(_("Bombs") if len(view.bombs) > 1 else _("Bomb"), area)
    boxes = _places(len(view.bombs), area)
    for index, (bomb, box) in enumerate(zip(view.bombs, boxes, strict=True)):
        yield face_up(sheet, Spot("bomb", index), bomb.face, box)
        if (left := bomb.hourglasses) is not None:
            thing = Thing(Spot("fuse", index), hourglasses(left), (Rule("bomb.fuse"),))
            yield token(sheet, Token("hourglass", thing, str(left)), box.centre - 11, box.y + 41)


def _mesa(sheet: Sheet, view: View, area: Box, with_opened: bool) -> Iterator[str]:
    """The cards that were opened, and then those that are still face down."""
    opened = view.opened if with_opened else ()
    markup = rect(area, palette.FELT_EDGE, 12, 'opacity=".4"')
    title = _("Mesa · round {round} of {last}") if view.deadline else _("Mesa · round {round}")
    title = title.format(round=view.round, last=view.deadline)
    heading = Box(area.x + 10, area.y + 3, min(area.width - 20, 120), 14)
    markup += label(title, heading, 11, palette.CHALK, bold=True, left=True)
    markup += sheet.emblem("mesa-arrow", area.x + 10, area.y + 21, 30)
    words = _("this end counts")
    markup += label(words, Box(area.x + 3, area.y + 54, 44, 30), 9, palette.CHALK_SOFT, lines=3)
    row = area._replace(x=area.x + 50, width=area.width - 56)
    boxes = _places(len(opened) + view.mesa_size, row)
    boxes = [box._replace(x=box.x - boxes[0].x + row.x) for box in boxes]
    if not boxes and not view.opened:
        words = _("Each turn ends with a card here, face down.")
        markup += label(words, row._replace(y=row.y + 6), 11, palette.CHALK_SOFT, lines=3)
    if view.mesa_size and area.width > 240:
        words = ngettext("{n} card face down", "{n} cards face down", view.mesa_size)
        room = Box(area.x + area.width - 125, area.y, 120, 0)
        markup += _caption(words.format(n=view.mesa_size), room)
    clock = ["end.last_survivor"] if view.deadline else []
    about = tuple(map(Rule, [*clock, "turn.place", "card.two_ends", "mesa.open"]))
    yield sheet.spot(Thing(MESA, _("The Mesa"), about), area, markup, 12)

    for index, face in enumerate(opened):
        yield face_up(sheet, Spot("opened", index), face, boxes[index])
    for index, box in enumerate(boxes[len(opened) :]):
        yield _face_down(sheet, Spot("placed", index), view.mesa[index] if view.mesa else None, box)


def _face_down(sheet: Sheet, spot: Spot, face: Face | None, box: Box) -> str:
    """A card on the Mesa. A referee sees through its back."""
    if not face:
        thing = Thing(spot, _("A card on the Mesa, face down"), (Rule("mesa.shuffle"),))
        return sheet.spot(thing, box, sheet.place(card_back(sheet, box), box.x, box.y))
    whole = Box(0, 0, box.width, box.height)
    veil = f'fill-opacity=".1" stroke="{palette.CARD_BACK}" stroke-width="3"'
    card = card_face(sheet, face, box, counts=True) + rect(whole, palette.CARD_BACK, 5, veil)
    words = _("Face down on the Mesa: {card}").format(card=face_name(face))
    return sheet.spot(Thing(spot, words, face.card), box, sheet.place(card, box.x, box.y))

"""The choices for whatever is selected on the board."""

from collections.abc import Iterator

from ggt.rules.cards import BLANK, BLANK_SIDE, BOMB, CLUES, Card, Deck, Face
from ggt.rules.cast import BLANK_MONSTER, BLANK_TEEN
from ggt.rules.manual import MANUAL
from ggt.rules.state import LIT, SPENT, State
from ggt.widgets.lab.board import art_of, conditions, marked_name
from ggt.widgets.lab.draft import Place, condition_of, faces_in, turn_of
from ggt.widgets.lab.surface import GAP, chip, field, label, row
from ggt.words.cards import character_name
from ggt.words.catalogue import _, ngettext


def tray_html(s: State, place: Place | None, deck: Deck, tab: str) -> str:
    """The tray under the board. `tab` is "end", "far" or "whole": what a picked card stands for."""
    if place is None:
        html = row(label(_("Click a name, a character, a card or a + to change it.")))
    elif place.kind == "player":
        html = _player(s, place.seat)
    elif place.kind == "character":
        html = _character(s, place)
    elif place.kind == "terror":
        html = _terror(s, place.at or 0)
    else:
        html = "" if place.at is None else _card(s, place, place.at)
        html += _palette(s, place, deck, tab)
    return f'<div class="tray">{html}</div>'


def _player(s: State, seat: int) -> str:
    turn = s.turn if s.turn and s.turn.seat == seat else None
    lanterns = {None: _("No lantern"), LIT: _("Paralysed"), SPENT: _("Flipped lantern")}
    used = {"action": _("Action used"), "ability": _("Ability used")}
    return row(
        field(_("Player's name"), s.players[seat].player, "rename", seat),
        chip(_("Investigator"), "give_lupa", on=seat == s.investigator, art="lupa"),
        chip(_("Last to place a card"), "placed_last", on=seat == s.last_placer),
        chip(_("Captured"), "capture", on=seat in s.captured) if s.double or s.captured else "",
    ) + row(
        chip(_("Their turn"), "give_turn", on=seat == turn_of(s)),
        (chip(text, "use", it, on=bool(turn and getattr(turn, it))) for it, text in used.items()),
        label(_("Lantern:")),
        (chip(text, "lantern", it, on=s.lanterns[seat] == it) for it, text in lanterns.items()),
    )


def _character(s: State, place: Place) -> str:
    spot = s.spots(place.seat)[place.at or 0]
    character = s.at(spot)
    now = condition_of(character)
    names = (BLANK_TEEN, *MANUAL.teens, BLANK_MONSTER, *MANUAL.monsters)
    return row(
        (chip(text, "condition", it, on=it == now) for it, text in conditions().items()),
        label(""),
        chip(_("Wears the vest"), "vest", on=s.vest == spot, art="vest"),
    ) + row(
        (chip(character_name(it), "cast", it, on=it == character.name, art=it) for it in names),
        css="palette",
    )


def _players(s: State, does: str, current: int | None) -> Iterator[str]:
    return (chip(it.player, does, it.seat, on=it.seat == current) for it in s.players)


def _hourglasses(least: int, most: int, current: int) -> Iterator[str]:
    yield label(_("Hourglasses:"))
    yield from (chip(str(n), "hourglasses", n, on=n == current) for n in range(least, most + 1))


def _terror(s: State, index: int) -> str:
    clock = s.terrors[index]
    return row(
        label(_("Prey:")),
        _players(s, "prey", clock.prey),
        _hourglasses(1, MANUAL.numbers.terror, clock.hourglasses),
        GAP,
        chip(_("Remove"), "remove"),
    )


def _zone(s: State, place: Place) -> list[str]:
    parts = []
    if place.kind == "mesa":
        parts.append(chip(_("Shuffled"), "shuffle", on=not s.fixed_order))
    if place.kind == "pile":
        size = field(_("Cards in the pile"), str(len(s.pile)), "pile_size", more='size="4"')
        parts += [label(_("Cards in the pile")), size]
    return parts


def _card(s: State, place: Place, index: int) -> str:
    faces = faces_in(s, place)
    face = faces[index]
    parts = [
        chip(_("Remove"), "remove"),
        chip(_("Earlier"), "move", -1, enabled=index > 0),
        chip(_("Later"), "move", 1, enabled=index < len(faces) - 1),
    ]
    if place.kind in ("mesa", "bombs"):
        parts.append(chip(_("Turn around"), "turn_around", enabled=len(face.card.ends) > 1))
    if place.kind == "bombs":
        parts += _hourglasses(0, face.side.fuse, s.bombs[index].hourglasses or 0)
    if face.owner is not None:
        parts += [label(_("Placed by:")), *_players(s, "owner", face.owner)]
    return row(parts)


def _palette(s: State, place: Place, deck: Deck, tab: str) -> str:
    tabs = {"end": _("One action"), "whole": _("Whole cards of the deck")}
    if place.at is not None:
        tabs = {"end": _("This end"), "far": _("Other end"), "whole": tabs["whole"]}
    faces = _offered(s, place, deck, whole=tab == "whole")
    chips = (
        chip(_chip_name(it, whole=tab == "whole"), "pick", str(it), art=art_of(it.side))
        for it in faces
    )
    return row(
        label(_("Click a card to add it:") if place.at is None else _("Change it:")),
        (chip(text, "tab", key, on=key == tab) for key, text in tabs.items()),
        field(_("Or type a card, then Enter"), "", "pick", more='size="22" data-enter'),
        GAP,
        _zone(s, place),
    ) + row(chips, css="palette")


def _chip_name(face: Face, whole: bool) -> str:
    ends = [Face(face.card, end) for end in face.card.ends] if whole else [face]
    name = " / ".join(map(marked_name, ends))
    if fuse := face.side.fuse:
        return ngettext("{card}, {n} round", "{card}, {n} rounds", fuse).format(card=name, n=fuse)
    return name


def _offered(s: State, place: Place, deck: Deck, whole: bool) -> list[Face]:
    """The cards that suit a zone. Death cards of teens who are not at the table are left out."""
    clues = [Face(card, 0) for card in CLUES.values()]
    if place.kind == "held":
        return clues
    faces = [Face(card, 0) for card in deck]
    if not whole:
        alone = [
            Card((side, BLANK_SIDE)) for card in deck if not card.broken for side in card.sides
        ]
        faces = [*(Face(card, 0) for card in alone), *(it for it in faces if it.card.broken)]
    if place.kind == "bombs":
        return list(dict.fromkeys(face for face in faces if face.side.timing == BOMB))
    seated = [it for it in faces if not it.side.named_teen or s.find(it.side.named_teen)]
    seated.sort(key=lambda it: (it.side.source == "ours", it.side.effect != "kill", str(it)))
    return list(dict.fromkeys([*clues, Face(BLANK, 0), *seated]))

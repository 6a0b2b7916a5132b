"""Picking a card: by tapping one of those on offer, or by typing it."""

from collections.abc import Callable, Iterable
from functools import partial

from htpy import Node, b, div

from ggt.errors import InputError
from ggt.rules.cards import BLANK_SIDE, Card, Face, Side
from ggt.rules.terms import Effect
from ggt.text.card_text import face_name, starred
from ggt.text.catalogue import _, ngettext
from ggt.text.spelling import labelled_side
from ggt.ui.card_faces import side_emblem
from ggt.ui.controls import Controls, note, row
from ggt.ui.prose import folded


def alone(side: Side) -> Face:
    """A card that has just this side."""
    return Face(Card((side, BLANK_SIDE)), 0)


class CardPicker:
    """Buttons, and a box to type in. Words that it cannot read are offered as a side by hand."""

    def __init__(self) -> None:
        self._unread: tuple[Side, str] | None = None

    def body(
        self,
        ui: Controls,
        faces: Iterable[Face],
        read: Callable[[str], Face],
        pick: Callable[[Face, bool], object],
        whole: bool = False,
    ) -> Node:
        """`pick` gets a card, and whether it stands for a `whole` one or only for its near end."""

        def picked(face: Face, whole: bool) -> None:
            self._unread = None
            pick(face, whole)

        def typed(text: str) -> None:
            if not text.strip():
                return
            try:
                face = read(text)
            except InputError as error:
                by_hand = labelled_side(Side(Effect.BY_HAND, source="printed"), text=text)
                self._unread = by_hand, str(error)
            else:
                picked(face, whole or "/" in text)

        buttons = [
            ui.button(_name(face, whole), partial(picked, face, whole), art=side_emblem(face.side))
            for face in _distinct(faces)
        ]
        return (
            div(".row.palette")[buttons],
            ui.question(_("Or type a card, then Enter"), "", typed, _("Use it")),
            self._unread and self._offer(ui, *self._unread, picked),
        )

    def _offer(
        self, ui: Controls, side: Side, reason: str, pick: Callable[[Face, bool], None]
    ) -> Node:
        use = partial(pick, alone(side), False)
        content = (
            b[f"“{side.text}” "],
            _("We cannot play these words by ourselves, but you can, at the table."),
            row(ui.button(_("Use them as a side by hand"), use, "main", art=Effect.BY_HAND)),
            folded(_("Why not?"), reason),
        )
        return note(content, role="status", data_sight=side.text)


def _name(face: Face, whole: bool) -> str:
    ends = [Face(face.card, end) for end in face.card.ends] if whole else [face]
    name = " / ".join(starred(face_name(end), end.ours) for end in ends)
    if fuse := face.side.fuse:
        return ngettext("{card}, {n} round", "{card}, {n} rounds", fuse).format(card=name, n=fuse)
    return name


def _distinct(faces: Iterable[Face]) -> list[Face]:
    """One of each card. Two that do the same may differ in their titles."""
    found: dict[object, Face] = {}
    for face in faces:
        found.setdefault((face, *(side.title for side in face.card.sides)), face)
    return list(found.values())

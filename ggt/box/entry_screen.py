"""Entering a box in the page, card by card. What has been entered is remembered."""

from functools import partial

from htpy import Node, div, span

from ggt.box.entering import (
    CARDS_IN_A_BOX,
    CHARACTERS_UNDESCRIBED,
    rows_of,
    with_character,
    with_rows,
)
from ggt.box.form_screens import CardForm, CharacterForm
from ggt.formats.decks import BOX_KEYS, box_data, card_rows, read_box, read_card_rows
from ggt.formats.fields import Fields
from ggt.rules import MANUAL
from ggt.rules.box import Box, Character
from ggt.rules.cards import Card, Deck, Face
from ggt.text.card_text import card_name
from ggt.text.catalogue import _
from ggt.text.characters import own_characters
from ggt.ui.autosave import Autosave
from ggt.ui.card_faces import portrait, whole_card
from ggt.ui.card_picker import alone
from ggt.ui.controls import Action, Controls, quiet, row

MOST_UNDOS = 100


class BoxEntry:
    """The box so far, and the card or the character that is being added to it or corrected."""

    def __init__(self) -> None:
        self.box = MANUAL.with_deck(Deck((), _("My box")))
        self._past: list[Box] = []
        self._of_cards = True
        self._card: CardForm
        self._put_down()
        self._autosave = Autosave("boxes", "entered", self._restore)
        self._autosave.come_back()

    @property
    def begun(self) -> bool:
        """Whether anything has been entered."""
        return bool(self.box.cards or own_characters(self.box))

    def load(self, box: Box) -> None:
        """Go on from another box. Undo brings this one back."""
        self._autosave.branch()
        self._doing(self._set, box)()

    def body(self, ui: Controls) -> Node:
        """The counts, what is being held, and all that has been entered."""
        box, cast = self.box, own_characters(self.box)
        counts = {
            True: _("Cards: {n} of {all}").format(n=len(box), all=CARDS_IN_A_BOX),
            False: _("Characters: {n} of {all}").format(n=len(cast), all=CHARACTERS_UNDESCRIBED),
        }
        modes = [
            ui.button(
                label,
                partial(setattr, self, "_of_cards", cards),
                on=cards == self._of_cards,
                key=key,
            )
            for key, (cards, label) in zip(("cards", "characters"), counts.items(), strict=True)
        ]
        undo = ui.button(_("Undo"), self._doing(self._undo) if self._past else None)
        held, entered = self._cards(ui) if self._of_cards else self._characters(ui)
        return (
            self._autosave.problem(),
            div(".workbench")[
                div(".entry")[
                    div(".row.counts", data_sight=f"holding {self._row} {self._name}")[modes, undo],
                    held,
                ],
                div[
                    bool(entered) and quiet(_("In your box so far. Tap one to correct it.")),
                    div(".entered")[entered],
                ],
            ],
            self._autosave.others(ui),
        )

    def _cards(self, ui: Controls) -> tuple[Node, list[Node]]:
        rows, form = rows_of(self.box), self._card
        if self._row is None:
            buttons = [
                ui.button(_("Add it"), None if form.empty else self._doing(self._add), "main")
            ]
        else:
            card, copies = rows[self._row]
            buttons = [
                ui.button(_("Save"), None if form.empty else self._doing(self._save), "main"),
                ui.button(_("Copy"), self._doing(self._set_row, card, copies + 1)),
                ui.button(
                    _("Remove one") if copies > 1 else _("Remove"),
                    self._doing(self._set_row, card, copies - 1),
                ),
            ]
        tiles: list[Node] = [
            ui.pressable(
                f"card {number}",
                partial(self._take_card, None if number == self._row else number),
                occasion=card,
                aria_label=card_name(card),
                aria_pressed=str(number == self._row).lower(),
            )[whole_card(Face(card, 0)), copies > 1 and span(".copies")[f"×{copies}"]]
            for number, (card, copies) in enumerate(rows)
        ]
        return form.body(ui, self.box, buttons), tiles[::-1]

    def _characters(self, ui: Controls) -> tuple[Node, list[Node]]:
        form, name = self._character, self._name
        # Its name may have been typed with no tap since, so the button is never disabled.
        save = self._doing(lambda: self._set(with_character(self.box, form.made(self.box), name)))
        remove = self._doing(lambda: self._set(with_character(self.box, None, name)))
        buttons = (
            ui.button(_("Save") if name else _("Add it"), save, "main"),
            bool(name) and ui.button(_("Remove"), remove),
        )
        tiles = [
            ui.button(
                own.name,
                partial(self._take_character, "" if own.name == name else own.name),
                art=portrait(Character(own.name, own.name in self.box.monsters)),
                on=own.name == name,
                key=f"character {own.name}",
            )
            for own in own_characters(self.box)
        ]
        return form.body(ui, self.box, buttons), [row(tiles)] if tiles else []

    # Changing it.

    def _doing(self, change: Action, *arguments: object) -> Action:
        def do(*values: object) -> None:
            change(*arguments, *values)
            new = self._new_card
            held = {"ends": card_rows(alone(side).card for side in new.ends), "broken": new.broken}
            self._autosave.keep(box=box_data(self.box), **held)

        return do

    def _restore(self, fields: Fields) -> None:
        self.box = read_box(fields.table("box", BOX_KEYS))
        self._put_down()
        ends = [card.sides[0] for card in read_card_rows(fields, "ends", self.box.teens)]
        if len(ends) == len(self._card.ends):
            self._card = self._new_card = CardForm(self._doing, ends, fields.flag("broken"))

    def _put_down(self) -> None:
        """Hold nothing."""
        self._new_card = CardForm(self._doing)
        self._take_card(None)
        self._take_character("")

    def _take_card(self, number: int | None) -> None:
        """Hold an entered card to correct it, or with None go back to the new one."""
        self._row = number
        card = None if number is None else rows_of(self.box)[number][0]
        self._card = CardForm(self._doing, card.sides, card.broken) if card else self._new_card

    def _take_character(self, name: str) -> None:
        self._name, self._character = name, CharacterForm(self._doing, self.box.cast.get(name))

    def _set(self, box: Box) -> None:
        self._past, self.box = [*self._past[-MOST_UNDOS:], self.box], box
        self._let_go()

    def _undo(self) -> None:
        self.box = self._past.pop()
        self._let_go()

    def _let_go(self) -> None:
        """Stop correcting. A new card that is half entered stays, unless its teen has gone."""
        if any(side.named_teen not in (None, *self.box.teens) for side in self._new_card.ends):
            self._new_card = CardForm(self._doing)
        self._take_card(None)
        self._take_character("")

    def _add(self) -> None:
        self._set(with_rows(self.box, [*rows_of(self.box), (self._card.made(self.box), 1)]))
        self._put_down()

    def _save(self) -> None:
        self._set_row(self._card.made(self.box), rows_of(self.box)[self._row or 0][1])

    def _set_row(self, card: Card, copies: int) -> None:
        rows = rows_of(self.box)
        rows[self._row or 0] = card, copies
        self._set(with_rows(self.box, rows))

"""The owner's way in: enter a box in the page or upload a workbook, check it, and choose it."""

from collections import defaultdict
from collections.abc import Iterable
from functools import partial
from pathlib import PurePath
from typing import Any

from htpy import Node, b, br, div, li, p, ul

from ggt.box.deck_review import deck_warnings
from ggt.box.entering import rows_of
from ggt.box.entry_screen import BoxEntry
from ggt.box.workbook import box_workbook, examples_read, vocabulary
from ggt.errors import InputError
from ggt.formats.box_rows import Remark, Rows, column_heading
from ggt.formats.decks import BOX_KEYS, BoxFile, box_data, default_deck, read_box
from ggt.formats.fields import Fields
from ggt.formats.links import FORMAT as LINK_FORMAT
from ggt.formats.links import Kind, Link
from ggt.formats.preferences import check_choosable, choose_box, unchoosable, watched_box
from ggt.rules import MANUAL
from ggt.rules.box import Box, Teen
from ggt.rules.cards import Card, Face
from ggt.rules.hooks import Monster
from ggt.text.card_text import box_notes, box_summary
from ggt.text.catalogue import _, ngettext
from ggt.text.characters import own_characters
from ggt.text.names import short
from ggt.ui.card_faces import FULL, whole_card, whole_character
from ggt.ui.controls import Confirmation, Controls, note, quiet, row
from ggt.ui.prose import folded
from ggt.ui.screen import Screen, copyable_link, hosted


class BoxChooser(Screen):
    """The steps to a box of one's own. It stores nothing, and replaces nothing, unasked."""

    def __init__(self) -> None:
        super().__init__()
        self._chosen, self._entry = watched_box(), BoxEntry()
        self._reading: BoxFile | None = None
        #: The box of a link that was opened.
        self._sent: Box | None = None
        self._confirmation = Confirmation()

    def body(self, ui: Controls) -> Node:
        """The box in use, the one that is being entered, and the way in by a spreadsheet."""
        (box, problem), entry = self._chosen(), self._entry
        return div(".ggt-box")[
            div[self.link_problem(ui), note(problem, "bad"), self._in_use(ui, box)],
            div[self._sent is not None and self._of_a_link(ui, self._sent)],
            div[entry.body(ui)],
            div[entry.begun and self._verdict(ui, entry.box, "entered")],
            folded(_("With a spreadsheet instead"), self._spreadsheet(ui)),
            self._review(ui, self._reading) if self._reading else None,
            self._confirmation.body(ui),
        ]

    def still(self) -> Node:
        """What can be done here."""
        return p[_("Here you tap in your cards, or upload a workbook, and choose your box.")]

    def opens(self, kind: str) -> bool:
        """Whether the link is to a box."""
        return kind == Kind.BOX

    def take(self, link: Link) -> None:
        """Offer the box that was sent. Nothing is stored until the reader chooses it."""
        self._sent = read_box(Fields(link.data, _("Link"), ("format", *BOX_KEYS)))

    def _in_use(self, ui: Controls, box: Box | None) -> Node:
        if box is None:
            return None
        about = (
            _notes(box),
            [note(warning) for warning in deck_warnings(box)],
            row(
                self._correcting(ui, box, "in use"),
                ui.button(_("Go back to our deck"), self._ask_to_forget),
            ),
            self._sharing(ui, box, "in use"),
            folded(_("See its cards"), _gallery(box)),
        )
        return note(folded(_("In use: {box}").format(box=box_summary(box)), about), "good")

    def _of_a_link(self, ui: Controls, box: Box) -> Node:
        heading = _step(_("Someone sent you this box"))
        return heading, self._verdict(ui, box, "sent"), folded(_("See its cards"), _gallery(box))

    def _verdict(self, ui: Controls, box: Box, key: str) -> Node:
        """Whether a box can be chosen, what will not work with it, and the ways to pass it on."""
        chosen, sharing = self._chosen().box, key == "entered" and self._sharing(ui, box, key)
        if reason := unchoosable(box):
            return note(
                (_("It needs more cards before you can play with it."), " ", reason, sharing)
            )
        warnings = [note(warning) for warning in deck_warnings(box)]
        if chosen is not None and box_data(chosen) == box_data(box):
            told = _("This box is now in use. It is kept for your next visit.")
            return note((told, sharing), "good"), warnings
        use = partial(self._ask_to_use, box)
        button = ui.button(_("Use this box"), use, "main", key=f"use {key}", occasion=box)
        return note((b[box_summary(box)], br, _notes(box), warnings, row(button), sharing))

    def _sharing(self, ui: Controls, box: Box, key: str) -> Node:
        download = partial(self._download, box, box.name)
        link = Link(Kind.BOX, data={"format": LINK_FORMAT, **box_data(box)})
        return (
            row(ui.button(_("Download the workbook"), download, key=f"download {key}")),
            copyable_link(_("Copy a link for your group"), link),
        )

    def _correcting(self, ui: Controls, box: Box, key: str) -> Node:
        """The button that makes a box the one that is being entered."""

        def load() -> None:
            self._entry.load(box)
            self._reading = None
            self.come_into_view()

        question = _("This takes the place of the cards that you have entered here.")
        ask = partial(self._confirmation.ask, question, {_("Replace them"): load})
        action = ask if self._entry.begun else load
        other = box_data(box) != box_data(self._entry.box)
        return other and ui.button(_("Correct it here"), action, key=f"correct {key}")

    def _spreadsheet(self, ui: Controls) -> Node:
        cards, cast = examples_read()
        examples = _tiles(cards, cast.box, typed=True), _tiles(cast, cast.box, typed=True)
        return (
            p[_("Download a workbook, fill in a row for each card, and upload it as .xlsx.")],
            row(
                ui.button(_("Empty workbook"), partial(self._download, MANUAL, "")),
                ui.button(_("With our deck in it"), partial(self._download, default_deck(), "")),
                ui.upload(_("Upload a workbook or a CSV file"), self._upload),
            ),
            folded(_("The words that you can type"), _vocabulary()),
            folded(_("Examples, which we made up"), examples),
        )

    def _review(self, ui: Controls, reading: BoxFile) -> Node:
        box, sheets = reading.box, reading.sheets
        faulty_first = sorted(
            sheets, key=lambda rows: not any(remark.fault for remark in rows.remarks)
        )
        try:
            check_choosable(reading.checked())
        except InputError as error:
            advice = _("Mend the file and upload it again, or go on here with its good rows.")
            verdict = note((b[str(error).partition("\n")[0]], " ", advice), "bad", role="alert")
        else:
            verdict = self._verdict(ui, box, "uploaded")
        return div[
            div(data_sight=str(id(reading)))[verdict],
            row(self._correcting(ui, box, "uploaded")),
            [note(text) for text in (*reading.warnings(of_rows=False), reading.ignored)],
            [_tiles(sheet, box, remarked=True) for sheet in faulty_first],
            [_tiles(sheet, box) for sheet in sheets],
        ]

    def _download(self, box: Box, name: str) -> None:
        name = f"{PurePath(name).stem}.xlsx" if name else _("my-box.xlsx")
        self.request(download=box_workbook(box), name=name)

    def _upload(self, name: str, data: bytes) -> None:
        self._confirmation.drop()
        self._reading = None  # or a file that is refused would seem to have the last one's cards
        self._reading = BoxFile(data, name)

    def _ask_to_use(self, box: Box) -> None:
        if (chosen := self._chosen().box) is None:
            self._choose(box)
            return
        question = _("This replaces the box in use, {box}.").format(box=box_summary(chosen))
        self._confirmation.ask(question, {_("Replace it"): partial(self._choose, box)})

    def _ask_to_forget(self) -> None:
        question = _("Your box will be forgotten. To keep it, download it first.")
        if not self._entry.begun:
            question = _("Your box will no longer be used. Its cards stay on this page.")
        self._confirmation.ask(question, {_("Stop using it"): partial(self._choose, None)})

    def _choose(self, box: Box | None) -> None:
        if box is None and not self._entry.begun:
            self._entry.load(self._chosen().box or MANUAL)
        self.say(choose_box(box), "bad")


def chooser() -> Any:
    """Enter your box by tapping or from a workbook, see each card drawn, and choose the box."""
    return hosted(BoxChooser())


def _step(title: str) -> Node:
    return p(".step")[b[title]]


def _notes(box: Box) -> str:
    return " ".join(box_notes(box))


def _copies(n: int) -> str:
    return ngettext("{n} copy", "{n} copies", n).format(n=n)


def _gallery(box: Box) -> Node:
    tiles = [_tile(_copies(copies), _drawn(card, box)) for card, copies in rows_of(box)]
    return div(".gallery")[tiles, [_tile("", _drawn(own, box)) for own in own_characters(box)]]


def _vocabulary() -> Node:
    return [
        (
            p[b[head[0]]],
            ul[
                [
                    li[b[word], [f" ({extra})" for extra in more], ": ", text]
                    for word, text, *more in body
                ]
            ],
        )
        for head, *body in vocabulary()
    ]


def _drawn(thing: Card | Teen | Monster, box: Box) -> Node:
    if isinstance(thing, Card):
        return whole_card(Face(thing, 0), FULL)
    return whole_character(thing.name, box)


def _tiles(rows: Rows[Any], box: Box, remarked: bool = False, typed: bool = False) -> Node:
    """A tile for each row that has no remark or, if `remarked`, for each that has, faults first.

    With `typed`, a row's cells stand beside it, in place of its number.
    """
    remarks = defaultdict(list)
    for remark in sorted(rows.remarks, key=lambda remark: (not remark.fault, remark)):
        remarks[remark.row].append(remark)
    tiles = []
    for number in remarks if remarked else sorted(rows.found.keys() - remarks):
        thing, copies = rows.found.get(number, (None, 1))
        label = [] if typed else [_("row {row}").format(row=number)]
        label += [_copies(copies)] * (copies != 1)
        beside = _beside(rows.typed(number), remarks[number]) if remarked or typed else None
        tiles.append(_tile(" · ".join(label), thing and _drawn(thing, box), beside))
    title = _("To look at, in the sheet {sheet}") if remarked else _("Sheet {sheet}")
    return bool(tiles) and (
        rows.sheet and _step(title.format(sheet=short(rows.sheet))),
        div(".gallery")[tiles],
    )


def _beside(cells: dict[str, str], remarks: Iterable[Remark]) -> Node:
    """What is wrong with a row, and what was typed in it."""
    return (
        [note(remark.text, "bad" if remark.fault else "note") for remark in remarks],
        [
            div[quiet(f"{column_heading(column)}: "), text[:200]]
            for column, text in cells.items()
            if not column.startswith("source")
        ],
    )


def _tile(label: str, picture: Node, beside: Node = None) -> Node:
    drawn = picture and div(".drawn")[quiet(label), picture]
    return div(".spread")[drawn, div[beside]] if beside else drawn

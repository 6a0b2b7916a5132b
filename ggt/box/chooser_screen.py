"""The owner's way in: download a workbook, upload it, see what we made of it, and choose it."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import partial
from pathlib import PurePath
from typing import Any

from htpy import Node, b, br, div, li, p, ul

from ggt.box.deck_review import deck_warnings
from ggt.box.workbook import box_workbook, examples_read, vocabulary
from ggt.errors import InputError
from ggt.formats.box_rows import Remark, Rows, column_heading
from ggt.formats.decks import BoxFile, box_data, default_deck
from ggt.formats.preferences import check_choosable, choose_box, watched_box
from ggt.rules import MANUAL
from ggt.rules.box import Box, Teen
from ggt.rules.cards import Card, Face
from ggt.rules.hooks import Monster
from ggt.text.card_text import box_notes, box_summary
from ggt.text.catalogue import _, ngettext
from ggt.text.characters import own_characters
from ggt.text.names import short
from ggt.text.spelling import read_face
from ggt.ui.card_faces import FULL, whole_card, whole_character
from ggt.ui.controls import Confirmation, Controls, note, quiet, row
from ggt.ui.prose import folded
from ggt.ui.screen import Screen, hosted


class BoxChooser(Screen):
    """The steps to a box of one's own. It stores nothing, and replaces nothing, unasked."""

    def __init__(self) -> None:
        super().__init__()
        self._chosen = watched_box()
        self._reading: BoxFile | None = None
        self._tried: tuple[str, Face | None] = "", None
        self._replacing, self._forgetting = Confirmation(), Confirmation()

    def body(self, ui: Controls) -> Node:
        """The box in use, then the steps to another."""
        box, problem = self._chosen()
        filled = default_deck() if box is None else box
        return div(".ggt-box")[
            note(problem, "bad"),
            self._in_use(ui, box),
            _step(_("1. Download a workbook")),
            row(
                ui.button(_("Empty workbook"), partial(self._download, MANUAL, ""), "main"),
                ui.button(
                    _("With our deck in it") if box is None else _("With your box in it"),
                    partial(self._download, filled, "" if box is None else box.name),
                ),
            ),
            _step(_("2. Fill it in")),
            self._help(ui, filled),
            _step(_("3. Upload it, and check what we understood")),
            row(ui.upload(_("Upload a workbook or a CSV file"), self._upload)),
            self._review(ui, self._reading, box) if self._reading else None,
        ]

    def still(self) -> Node:
        """What can be done here, and the words to type."""
        text = _("Here you download the workbook, upload it, check each card and choose your box.")
        return p[text], _vocabulary()

    def _in_use(self, ui: Controls, box: Box | None) -> Node:
        if box is None:
            return note(_("You have not chosen a box, so ggt uses the deck that we made up."))
        copies = Counter((card, card.printing) for card in box)
        tiles = [_tile(_copies(n), _drawn(card, box)) for (card, _labels), n in copies.items()]
        tiles += [_tile("", _drawn(character, box)) for character in own_characters(box)]
        return div[
            note((b[_("In use: {box}").format(box=box_summary(box))], br, _notes(box)), "good"),
            folded(_("See its cards"), div(".gallery")[tiles]),
            row(ui.button(_("Go back to our deck"), self._ask_to_forget)),
            self._forgetting.body(ui),
        ]

    def _help(self, ui: Controls, box: Box) -> Node:
        box = self._reading.box if self._reading else box
        text, face = self._tried
        cards, cast = examples_read()
        shown = _tiles(cards, cast.box, typed=True), _tiles(cast, cast.box, typed=True)
        return div[
            folded(_("The words that you can type"), _vocabulary()),
            folded(_("Examples, which we made up"), shown),
            ui.question(
                _("Try typing a side"),
                text,
                partial(self._try, box),
                _("Show the card"),
            ),
            div(".gallery")[face and _tile("", whole_card(face, FULL))],
        ]

    def _review(self, ui: Controls, reading: BoxFile, chosen: Box | None) -> Node:
        box, sheets = reading.box, reading.sheets
        faulty_first = sorted(
            sheets, key=lambda rows: not any(remark.fault for remark in rows.remarks)
        )
        warnings = [*reading.warnings(of_rows=False), reading.ignored]
        try:
            check_choosable(reading.checked())
        except InputError as error:
            advice = _("Mend the file, save it, and upload it again.")
            verdict = note((b[str(error).partition("\n")[0]], " ", advice), "bad", role="alert")
        else:
            warnings += deck_warnings(box)
            if chosen is not None and box_data(chosen) == box_data(box):
                verdict = note(_("This box is now in use. It is kept for your next visit."), "good")
            else:
                use = partial(self._ask_to_use, box)
                button = ui.button(_("Use this box"), use, "main", occasion=reading)
                verdict = note((b[box_summary(box)], br, _notes(box), row(button)), role="status")
        return div[
            verdict,
            self._replacing.body(ui),
            [note(text) for text in warnings],
            [_tiles(sheet, box, remarked=True) for sheet in faulty_first],
            [_tiles(sheet, box) for sheet in sheets],
        ]

    def _download(self, box: Box, name: str) -> None:
        name = f"{PurePath(name).stem}.xlsx" if name else _("my-box.xlsx")
        self.request(download=box_workbook(box), name=name)

    def _try(self, box: Box, text: str) -> None:
        self._tried = text, None
        if text.strip():
            self._tried = text, read_face(text, box.teens)

    def _upload(self, name: str, data: bytes) -> None:
        self._replacing.drop()
        self._reading = None  # or a file that is refused would seem to have the last one's cards
        self._reading = BoxFile(data, name)

    def _ask_to_use(self, box: Box) -> None:
        if (chosen := self._chosen().box) is None:
            self._choose(box)
            return
        question = _("This replaces the box in use, {box}.").format(box=box_summary(chosen))
        self._replacing.ask(question, {_("Replace it"): partial(self._choose, box)})

    def _ask_to_forget(self) -> None:
        question = _(
            "Your box will be forgotten. If you no longer have its file, download it first."
        )
        self._forgetting.ask(question, {_("Forget it"): partial(self._choose, None)})

    def _choose(self, box: Box | None) -> None:
        self._forgetting.drop()
        self._replacing.drop()
        self.say(choose_box(box), "bad")


def chooser() -> Any:
    """Download the workbook, upload it, see each card as it was understood, and choose the box."""
    return hosted(BoxChooser())


def _step(title: str) -> Node:
    return p(".step")[b[title]]


def _notes(box: Box) -> str:
    return " ".join(box_notes(box))


def _copies(n: int) -> str:
    return ngettext("{n} copy", "{n} copies", n).format(n=n)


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

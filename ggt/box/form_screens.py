"""The card, or the character, that the owner is holding, and the buttons for what it shows."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from htpy import Node, div, span

from ggt.box.entering import card_of, described_cards, likely_sides, printed, tidied
from ggt.errors import InputError
from ggt.rules import MANUAL
from ggt.rules.box import Box, Teen
from ggt.rules.cards import BLANK_SIDE, BOMB, VISIBLE, Card, Face, Side
from ggt.rules.effects import VOCABULARY
from ggt.rules.hooks import Monster
from ggt.rules.terms import Effect, Timing
from ggt.text.card_text import effect_name, timing_name
from ggt.text.catalogue import N_, _
from ggt.text.characters import (
    MONSTER,
    TEEN,
    ability_timings,
    character_kind,
    read_character,
    spell_ability,
    timing_words,
)
from ggt.text.spelling import LONGEST_FUSE, labelled_side, printed_words, read_face
from ggt.ui.card_faces import whole_character, whole_side
from ggt.ui.card_picker import CardPicker, alone
from ggt.ui.controls import Action, Controls, quiet, row

EMPTY = printed(BLANK_SIDE)
_TABS = {
    "likely": N_("Likely"),
    "type": N_("Type"),
    "when": N_("When"),
    "effect": N_("Effect"),
    "target": N_("Target"),
    "marks": N_("Marks"),
    "words": N_("Words"),
}
_TARGETS = {
    "chosen": N_("A chosen player"),
    "investigator": N_("The Investigator"),
    "left": N_("On the Investigator's left"),
    "right": N_("On the Investigator's right"),
    "everyone": N_("Everyone"),
    "self": N_("Whoever played this"),
}
#: Each mark, with its emblem and its name.
_MARKS = {
    "piercing": ("piercing", N_("Broken shield")),
    "strong": ("strong", N_("Strong paralysis")),
    "secret": ("secret", N_("Secreto")),
    "kills": ("kill", N_("Kills")),
}
_AMOUNTS = {Effect.KILL: N_("Teens killed:"), Effect.REVIVE_ALL: N_("Rounds:")}

#: Makes an action of a function, after which the work is remembered.
Doing = Callable[..., Action]


class SideForm:
    """Tabs for the icons of one `side`. A choice leads on to the next tab that has any."""

    side: Side
    tabs: tuple[str, ...]

    def __init__(self, doing: Doing) -> None:
        self._doing, self._tab = doing, "likely"

    def _tabs(self, ui: Controls, box: Box) -> Node:
        tabs = [
            ui.button(
                _(_TABS[tab]),
                partial(setattr, self, "_tab", tab) if self._asks(tab) else None,
                on=tab == self._tab,
                key=tab,
            )
            for tab in self.tabs
        ]
        return div(".row.steps")[tabs], div(".choices")[getattr(self, f"_{self._tab}")(ui, box)]

    def _asks(self, tab: str) -> bool:
        """Whether a tab has anything to choose, for the effect as it is."""
        term = VOCABULARY[self.side.effect]
        counted = term.most > 1 and not self.side.named_teen
        return {"target": len(term.targets) > 1, "marks": bool(term.marks) or counted}.get(
            tab, True
        )

    def _change(self, onward: bool = True, **changes: Any) -> None:
        self.side = tidied(replace(self.side, **changes))
        if onward:
            later = self.tabs[self.tabs.index(self._tab) + 1 :]
            self._tab = next(filter(self._asks, later))

    def _options(self, ui: Controls, part: str, options: Mapping[Any, tuple[str, str]]) -> Node:
        """A button, with its emblem and its name, for each value of a part of the side."""
        buttons = [
            ui.button(
                label,
                self._doing(partial(self._change, **{part: value})),
                art=art,
                on=value == getattr(self.side, part),
                key=f"{part} {value}",
            )
            for value, (art, label) in options.items()
        ]
        return div(".row.palette")[buttons]

    def _numbers(self, ui: Controls, label: str, part: str, most: int, onward: bool) -> Node:
        def choose(number: int) -> None:
            self._change(onward, **{part: number})

        numbers = {number: str(number) for number in range(1, most + 1)}
        return ui.choice(label, numbers, getattr(self.side, part), self._doing(choose))

    def _effect(self, ui: Controls, _box: Box) -> Node:
        untyped = self.side.effect == Effect.BLANK
        fitting = (
            effect
            for effect, term in VOCABULARY.items()
            if untyped or self.side.timing in term.timings
        )
        return self._options(
            ui, "effect", {effect: (effect, effect_name(effect)) for effect in fitting}
        )

    def _target(self, ui: Controls, box: Box) -> Node:
        targets = {
            target: ("lupa" if target == "investigator" else "", _(_TARGETS[target]))
            for target in VOCABULARY[self.side.effect].targets
        }
        teens = box.teens if self.side.effect == Effect.KILL else ()
        return self._options(ui, "target", targets | {teen: (teen, teen) for teen in teens})

    def _marks(self, ui: Controls, _box: Box) -> Node:
        side, term = self.side, VOCABULARY[self.side.effect]
        marks = [
            ui.button(
                _(_MARKS[mark][1]),
                self._doing(partial(self._change, False, **{mark: not getattr(side, mark)})),
                art=_MARKS[mark][0],
                on=getattr(side, mark),
                key=mark,
            )
            for mark in term.marks
        ]
        label = _(_AMOUNTS.get(Effect(side.effect), N_("Cards:")))
        counted = term.most > 1 and not side.named_teen
        return row(marks), counted and self._numbers(ui, label, "amount", term.most, False)


class CardForm(SideForm):
    """A card's two ends, of which one is being entered."""

    tabs = ("likely", "type", "effect", "target", "marks", "words")

    def __init__(
        self, doing: Doing, ends: Sequence[Side] = (EMPTY, EMPTY), broken: bool = False
    ) -> None:
        super().__init__(doing)
        self.ends, self.broken = list(ends), broken
        self._end = int(ends[1].effect == Effect.BLANK != ends[0].effect)
        self._picker = CardPicker()

    @property
    def side(self) -> Side:
        """The end that is being entered."""
        return self.ends[self._end]

    @side.setter
    def side(self, side: Side) -> None:
        self.ends[self._end] = printed(side)

    @property
    def empty(self) -> bool:
        """Whether nothing has been entered."""
        return not any(side.by_hand or side.effect != Effect.BLANK for side in self.ends)

    def made(self, box: Box) -> Card:
        """The card. An end that has words and no effect is played by hand."""
        first, second = (
            replace(side, effect=Effect.BY_HAND) if side.by_hand else side for side in self.ends
        )
        return card_of(first, second, self.broken, box)

    def body(self, ui: Controls, box: Box, buttons: Node) -> Node:
        """The card as it is so far, the owner's `buttons`, and the tabs."""
        ends = [
            ui.pressable(
                f"end {end}", partial(self._hold, end), aria_pressed=str(end == self._end).lower()
            )[whole_side(side) if side.by_hand or side.effect != Effect.BLANK else _unknown(end)]
            for end, side in enumerate(self.ends)
        ]
        broken = self._doing(setattr, self, "broken", not self.broken)
        return (
            div(class_=["held", self.broken and "joined"])[ends],
            row(buttons, ui.button(_("Broken"), broken, on=self.broken, art="broken")),
            self._tabs(ui, box),
        )

    def _hold(self, end: int) -> None:
        self._end, self._tab = end, "likely"

    def _likely(self, ui: Controls, box: Box) -> Node:
        faces = [*map(alone, likely_sides(box, deaths_first=not self._end))]
        faces += [Face(card, 0) for card in described_cards()]
        read = partial(read_face, teens=box.teens)
        return self._picker.body(ui, faces, read, self._doing(self._pick))

    def _pick(self, face: Face, whole: bool) -> None:
        if face.card.clue:
            raise InputError(_("Leave the clues out: the deal adds them."))
        if whole or face.card.broken:
            self.ends, self.broken = list(map(printed, face.card.sides)), face.card.broken
            return
        old, new = self.side, face.side
        self.side = replace(new, title=new.title or old.title, text=new.text or old.text)
        if new.by_hand and not new.title:  # typed words, whose type is still to be told
            self._tab = "type"
        else:
            self._end = 1

    def _type(self, ui: Controls, _box: Box) -> Node:
        buttons = [
            ui.button(
                timing_name(timing),
                self._doing(self._set_type, timing),
                art=timing,
                on=timing == self.side.timing and self.side.effect != Effect.BLANK,
                key=f"timing {timing}",
            )
            for timing in Timing
        ]
        fuse = self._numbers(ui, _("Hourglasses:"), "fuse", LONGEST_FUSE, True)
        return div(".row.palette")[buttons], self.side.timing == BOMB and fuse

    def _set_type(self, timing: Timing) -> None:
        """Until it has an effect that goes with its type, a side is one by hand."""
        effect = self.side.effect
        fits = effect != Effect.BLANK and timing in VOCABULARY[effect].timings
        self._change(timing != BOMB, timing=timing, effect=effect if fits else Effect.BY_HAND)

    def _words(self, ui: Controls, _box: Box) -> Node:
        def write(end: int, part: str, text: str) -> None:
            side = self.ends[end]
            words = {"title": side.title, "text": side.text} | {part: text.strip()}
            self.ends[end] = printed(labelled_side(replace(side, title="", text=""), **words))

        labels = {"title": _("Title of end {n}"), "text": _("Printed words of end {n}")}
        return [
            ui.field(
                label.format(n=end + 1), getattr(side, part), self._doing(write, end, part), size=60
            )
            for end, side in enumerate(self.ends)
            for part, label in labels.items()
        ]


def _unknown(end: int) -> Node:
    return span(".unknown")[_("Other end") if end else _("One end")]


class CharacterForm(SideForm):
    """A teen or a monster, with the ability of one of the manual's or with a side of its own."""

    tabs = ("likely", "when", "effect", "target", "marks", "words")

    def __init__(self, doing: Doing, character: Teen | Monster | None = None) -> None:
        super().__init__(doing)
        self.side = printed(Side(Effect.BY_HAND, VISIBLE))
        self.name = self.text = self.like = self.when = ""
        self.kind = TEEN
        if character:
            self.name, self.text = character.name, character.text
            self.kind = character_kind(character)
            if character.side:
                self.side, self.when = character.side, timing_words(character)
            else:
                self.like = spell_ability(character)

    @property
    def empty(self) -> bool:
        """Whether it still lacks its name."""
        return not self.name

    def made(self, box: Box) -> Teen | Monster:
        """The character."""
        ability = self.like or f"{self._timing}: {self.side.bare}"
        return read_character(self.name, self.kind, ability, self.text, box.teens)

    @property
    def _timing(self) -> str:
        timings = ability_timings(self.kind)
        return self.when if self.when in timings else timings[0]

    def body(self, ui: Controls, box: Box, buttons: Node) -> Node:
        """Its name and its kind beside its picture, the owner's `buttons`, and the tabs."""
        drawn: Node = span(".unknown")[_("Type its name")]
        with suppress(InputError):  # adding it says what is wrong
            character = self.made(box)
            drawn = whole_character(character.name, replace(MANUAL, characters=(character,)))
        kinds = {TEEN: _("Teen"), MONSTER: _("Monster")}
        about = (
            ui.field(_("Name"), self.name, self._doing(setattr, self, "name"), size=60),
            ui.choice("", kinds, self.kind, self._doing(self._set_kind)),
        )
        return div(".held")[div[drawn], div[about]], row(buttons), self._tabs(ui, box)

    def _set_kind(self, kind: str) -> None:
        self.kind, self.like = kind, self.like if kind == self.kind else ""

    def _change(self, onward: bool = True, **changes: Any) -> None:
        self.like = ""
        super()._change(onward, **changes)

    def _likely(self, ui: Controls, _box: Box) -> Node:
        buttons = [
            ui.button(
                name, self._doing(setattr, self, "like", name), art=name, on=name == self.like
            )
            for name in (MANUAL.teens if self.kind == TEEN else MANUAL.monsters)
        ]
        return quiet(_("It has the same ability as:")), div(".row.palette")[buttons]

    def _when(self, ui: Controls, _box: Box) -> Node:
        def choose(words: str) -> None:
            self.when = words
            self._change()

        timings = {words: words.capitalize() for words in ability_timings(self.kind)}
        return (
            ui.choice("", timings, not self.like and self._timing, self._doing(choose)),
            quiet(_("For any other moment, choose the first, and enter the ability by hand.")),
        )

    def _words(self, ui: Controls, _box: Box) -> Node:
        def write(text: str) -> None:
            self.text = printed_words(text)

        return ui.field(_("Printed words"), self.text, self._doing(write), size=60)

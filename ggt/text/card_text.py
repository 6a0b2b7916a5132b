"""Cards, characters and boxes as a reader meets them: a name, what they do, and their source."""

from dataclasses import replace
from textwrap import shorten
from zlib import crc32

from ggt.rules import MANUAL
from ggt.rules.box import BLANK_MONSTER, BLANK_TEEN, Box
from ggt.rules.cards import BOMB, EFFECTS, MESA_TIMINGS, Card, Face, Side
from ggt.rules.effects import VOCABULARY
from ggt.rules.terms import Effect
from ggt.text.catalogue import N_, _, ngettext, pgettext
from ggt.text.characters import own_characters, spell_ability, timing_words, works_on_turn
from ggt.text.rulebook import Rule, variant_texts
from ggt.text.vocabulary import translated

OUR_DECKS = QUIET, LOUD = "quiet", "loud"

#: A file's name proves nothing, so each deck is known by a checksum of its cards.
_CHECKSUMS = {0x879D8545: QUIET, 0x983B9BA0: LOUD}

_CLUES = {
    "red": N_("Red clue"),
    "green": N_("Green clue"),
    "blue": N_("Blue clue"),
    "joker": N_("Jóias"),
}
_TIMINGS = {
    "normal": N_("Normal"),
    "bomb": N_("Bomb"),
    "visible": N_("Visible"),
    "quick": N_("Quick"),
    "accusatory": N_("Accusatory"),
}
_TIMING_RULES = {
    "normal": "card.normal",
    "bomb": "bomb.waits",
    "visible": "card.visible",
    "quick": "card.quick",
    "accusatory": "bluff.challenge",
}
_TARGETS = {
    "investigator": N_("Investigator"),
    "left": N_("left player"),
    "right": N_("right player"),
    "everyone": N_("everyone"),
    "self": N_("its own player"),
}
_SUBJECTS = {
    "chosen": N_("A chosen player"),
    "investigator": N_("The Investigator"),
    "left": N_("The player on the Investigator's left"),
    "right": N_("The player on the Investigator's right"),
    "everyone": N_("Each player"),
    "self": N_("Whoever played this"),
}
_SOURCES = {
    "described": N_("described in the manual"),
    "named": N_("only named in the manual; the details are ours"),
    "ours": N_("our invention, not in the manual"),
    "printed": N_("copied from a printed card"),
}


def effect_name(effect: str) -> str:
    """The name of an effect, or of a clue."""
    name = _(_CLUES[effect]) if effect in _CLUES else translated(VOCABULARY[effect].name)
    return name[0].upper() + name[1:]


def timing_name(timing: str) -> str:
    """The name of a type of action."""
    return _(_TIMINGS[timing])


def side_name(side: Side) -> str:
    """A short name that tells this side from the others, such as "Death: Kurt"."""
    if side.title:
        return side.title
    name = effect_name(side.effect)
    if side.effect == Effect.BY_HAND and side.text:
        name = shorten(side.text, 40, placeholder="…").removeprefix("…") or name
    if side.amount > 1:
        name = f"{name} ×{side.amount}"
    if side.piercing:
        name = pgettext("Death", "Piercing {name}").format(name=name)
    if side.strong:
        name = pgettext("Lanterna", "Strong {name}").format(name=name)
    if side.named_teen:
        name = f"{name}: {side.named_teen}"
    elif side.target in _TARGETS:
        name = f"{name}: {_(_TARGETS[side.target])}"
    return _("Bomb ({name})").format(name=name) if side.timing == BOMB else name


def face_name(face: Face) -> str:
    """The name of the end that counts, or of both halves of a Broken card."""
    return " + ".join(side_name(side) for side in face.card.actions(face.end))


def starred(name: str, ours: bool) -> str:
    """A name, with the star that marks what we made up."""
    return f"{name}*" if ours else name


def card_name(card: Card) -> str:
    """The name of a whole card. A blank far end is left off."""
    ends = [end for end in card.ends if end == 0 or card.sides[end].effect != Effect.BLANK]
    return " / ".join(face_name(Face(card, end)) for end in ends)


def side_text(side: Side) -> str:
    """What a side does, in a sentence or a few."""
    if side.effect in _CLUES:
        return Rule("clues.set").text
    sentences = [_action(side)]
    if side.by_hand and side.text:
        sentences.insert(0, f"“{side.text}”")
    if side.kills:
        sentences.append(_("It counts as a card that kills."))
    if side.timing == BOMB:
        fuse = ngettext("Waits {n} round.", "Waits {n} rounds.", side.fuse)
        sentences.insert(0, fuse.format(n=side.fuse))
    if side.target == "chosen" and side.timing in MESA_TIMINGS:
        sentences.append(_("The Investigator aims it."))
    if side.piercing:
        sentences.append(_("It goes through the vest."))
    if side.strong:
        sentences.append(_("A flipped lantern is no defence."))
    if side.secret and "secret" not in side.idle_marks:
        sentences.append(_("What you learn may not be shared."))
    return " ".join(sentences)


def _action(side: Side) -> str:
    if side.named_teen:
        return _("{teen} dies.").format(teen=side.named_teen)
    words, n = EFFECTS[side.effect].words, side.amount
    text = ngettext(words.does, words.does_several, n) if words.does_several else _(words.does)
    return text.format(player=_(_SUBJECTS.get(side.target, _SUBJECTS["chosen"])), n=n)


def source_text(side: Side) -> str:
    """Where a side comes from, in words: the manual, a printed card, or us."""
    return _(_SOURCES[side.source])


def side_rules(side: Side) -> list[Rule]:
    """The rules of a side: that of its effect, then that of its timing."""
    if side.effect in _CLUES:
        return [Rule("clues.set")]
    names = dict.fromkeys([EFFECTS[side.effect].rule, _TIMING_RULES[side.timing]])
    return [Rule(name) for name in names]


def character_name(name: str) -> str:
    """A character's name. Only the blanks of a scenario are translated."""
    return {BLANK_TEEN: _("Teen"), BLANK_MONSTER: _("Monster")}.get(name, name)


def character_rule(name: str, box: Box) -> Rule | None:
    """The rule of a character's ability. A blank has none."""
    character = box.cast.get(name)
    if character is None:
        return None
    rule = Rule(character.rule)
    if side := character.side:
        when, does = timing_words(character), side_text(replace(side, text=""))
        if side.by_hand and works_on_turn(character):  # its words may give another moment, or none
            text = does + " " + _("The table offers it on its player's turn.")
        else:
            text = f"{when[0].upper()}{when[1:]}: {does}"
    elif character not in MANUAL.characters and rule.name in MANUAL.rules.values():
        text = _("Like {name}: {ability}").format(name=spell_ability(character), ability=rule.text)
    else:
        return rule
    return replace(rule, own=(name, f"“{character.text}” {text}" if character.text else text))


def box_summary(box: Box) -> str:
    """A box's name and size."""
    message = ngettext("{name}: {n} ability card", "{name}: {n} ability cards", len(box))
    return message.format(name=box.name, n=len(box))


def which_of_ours(box: Box) -> str | None:
    """The name of our deck whose ability cards a box holds, or None if they are other cards."""
    return _CHECKSUMS.get(crc32("\n".join(sorted(card.text for card in box)).encode()))


def box_notes(box: Box) -> list[str]:
    """What any result says of its box: whose deck it is, what is by hand, and what is a variant."""
    sides = [side for card in box.deck for side in card.sides if side.effect != Effect.BLANK]
    notes, ours = [], sum(side.ours for side in sides)
    if any(side.source == "printed" for side in sides):
        mine = _("The ability deck is your own, from {name}.").format(name=box.name)
        notes.append(mine if box.name else _("The ability deck is your own."))
        if ours:
            message = ngettext(
                "{n} of its sides is our invention.", "{n} of its sides are our invention.", ours
            )
            notes.append(message.format(n=ours))
    elif which := which_of_ours(box):
        message = _("The ability cards are {deck}, an invention: the manual does not list them.")
        deck = _("our quiet deck") if which == QUIET else _("our loud deck")
        notes.append(message.format(deck=deck))
    elif ours:
        message = _("The ability cards are made up, and are not the printed ones: {name}.")
        notes.append(message.format(name=box.name) if box.name else _("The cards are made up."))
    if own := own_characters(box):
        message = _("The box has characters of its own: {names}.")
        notes.append(message.format(names=", ".join(character.name for character in own)))
    if box.by_hand:
        message = ngettext(
            "{n} side or ability is played by hand, "
            "and does nothing in simulations, odds or graphs.",
            "{n} sides or abilities are played by hand, "
            "and do nothing in simulations, odds or graphs.",
            box.by_hand,
        )
        notes.append(message.format(n=box.by_hand))
    return [*notes, *variant_texts(box.changed_numbers)]

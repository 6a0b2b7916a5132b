"""The nodes: the deck's effects, the engine's teens and monsters, and states of the game.

A node's id is its English name, without the titles that an owner's cards have. Its `rules` are
those by which an event or a refusal is counted as its doing.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from ggt.rules.box import Box, Character
from ggt.rules.cards import BOMB, EFFECTS, Side
from ggt.rules.terms import Effect
from ggt.text.card_text import side_name
from ggt.text.catalogue import N_, _, pgettext, using
from ggt.text.names import fold
from ggt.ui.card_faces import portrait, side_emblem

CARD, TEEN, MONSTER, STATE = "card", N_("teen"), N_("monster"), "state"

#: What happens when one end of a card counts: one side, or both halves of a Broken card.
CardAction = tuple[Side, ...]

BOMB_CARD, CLUES, JOKER = N_("Bomb"), N_("Clues"), N_("Jóias")

DEATH = N_("A teen dies")
REVIVAL = N_("Temporary revival")
VEST = N_("Vest")
PARALYSIS = N_("Paralysis")
FLIPPED = N_("Flipped lantern")
BLUFF = N_("Bluff")
FACE_UP = N_("Face-up teen")
HIDDEN = N_("Hidden monster")
REVEALED = N_("Revealed monster")
TERROR = N_("Terror")
CAPTURE = "Capture"
WIN = N_("The teens win")
DRAWN = N_("Cards drawn")
LOST = N_("Cards lost")
SPENT = N_("Own cards discarded")
SEEN = N_("A hand is seen")
EXTRA = N_("Extra Mesa card")
TURNED = N_("A card is turned around")
OWN_TURN = N_("The monster's turn")
OPENING = N_("A Mesa card opens")

#: What Noriko and Terror both cite against Strong Paralysis.
STRONG_RULING = "ruling.strong_paralysis"

_IDLE = (Effect.BLANK, Effect.BY_HAND)

#: The states of the game that every box has, each with the rules that count as its doing.
_STATES = {
    DEATH: ("death.no_ability",),
    REVIVAL: ("revive.temporary",),
    VEST: ("vest.blocks", "vest.single", "ruling.vest_stops"),
    PARALYSIS: ("lantern.skip", "lantern.no_stacking"),
    FLIPPED: ("lantern.immunity",),
    BLUFF: ("bluff.claim",),
    FACE_UP: ("bluff.revealed",),
    HIDDEN: ("capture.revealed_only", "monster.hit", "monster.immortal"),
    REVEALED: ("terror.start", "monster.reveal", "monster.immortal"),
    TERROR: (
        *("terror.no_capture", "terror.no_paralysis", "terror.no_extortion", "terror.no_troca"),
        STRONG_RULING,
    ),
    CAPTURE: ("end.capture",),
    WIN: (),
    DRAWN: (),
    LOST: ("clues.set",),
    SPENT: (),
    SEEN: (),
    EXTRA: (),
    TURNED: (),
    OWN_TURN: ("ruling.rei_kills",),
    OPENING: (),
}

#: The emblem of each node that is no side of a card and no character.
_EMBLEMS = {
    DEATH: "kill",
    REVIVAL: "revive_all",
    VEST: "vest",
    PARALYSIS: "lantern",
    FLIPPED: "lantern-spent",
    BLUFF: "character-back",
    FACE_UP: "teen",
    HIDDEN: "secret",
    REVEALED: "revealed",
    TERROR: "terror",
    CAPTURE: "capture",
    WIN: "susan",
    DRAWN: "pile",
    LOST: "extort",
    SPENT: "discard",
    SEEN: "phone",
    EXTRA: "card-back",
    TURNED: "invert",
    OWN_TURN: "cycle",
    OPENING: "lupa",
    CLUES: "red",
    JOKER: "joker",
    BOMB_CARD: "bomb",
}

#: The rules that an effect answers for, besides its own.
_FURTHER_RULES = {
    "accuse": ("ruling.challenge",),
    "threaten": ("card.ameaca_on_turn", "ruling.challenge"),
}

#: Rulings that no event cites, since they say only how far one rule reaches into another.
#: Each key is a rule of the source and the ruling, and its value the rules of the targets.
_REACH = {
    ("monster.noriko", "monster.noriko_details"): (
        *("teen.extort", "teen.paralyse", "monster.goianinha", "monster.pacal"),
        *("card.death", "card.protecao", "card.reviver", "card.ameaca"),
        *("teen.own", "monster.own"),
    ),
    ("lantern.skip", "ruling.rei_kills"): ("monster.rei_de_amarelo",),
}


@dataclass(frozen=True)
class GraphNode:
    """One thing that can act, or be acted on."""

    id: str
    group: str
    rules: tuple[str, ...]
    #: The different actions of the deck that it stands for, the manual's first.
    actions: tuple[CardAction, ...] = ()
    #: The characters that it stands for.
    names: tuple[str, ...] = ()
    #: The ability of a character that the manual does not describe.
    side: Side | None = None
    #: Whether it does nothing without a person, so that no probe can try it.
    by_hand: bool = False
    #: The titles that are printed on its cards.
    titles: tuple[str, ...] = field(default=(), compare=False)

    @property
    def label(self) -> str:
        """Its name in the reader's language, after its printed titles if it has any."""
        if self.names:
            name = "/".join(self.names)
            name += f" ({_(self.group)})" * (name != self.id)
            return _("{name} (by hand)").format(name=name) if self.by_hand else name
        if not self.actions or self.id == BOMB_CARD:
            return pgettext("noun", "Capture") if self.id == CAPTURE else _(self.id)
        name = _label(self.actions[0])
        titles = [title for title in self.titles if fold(title) not in (fold(name), fold(self.id))]
        if self.by_hand or not titles:
            return name
        return f"{'/'.join(titles[:2])}{'/…' * (len(titles) > 2)} ({name})"

    @property
    def ours(self) -> bool:
        """Whether every card that it stands for was made up, or filled in, by us."""
        return bool(self.actions) and all(map(_invented, self.actions))

    @property
    def starred(self) -> str:
        """Its label, with a star if its cards are ours."""
        return self.label + "*" * self.ours

    @property
    def waits(self) -> bool:
        """Whether it is a bomb that waits beside the Mesa."""
        return self.group == STATE and bool(self.actions)

    @property
    def emblem(self) -> str:
        """The name of its emblem or its portrait."""
        if self.names:
            return portrait(Character(self.names[0], self.group == MONSTER))
        if self.id in _EMBLEMS or not self.actions:
            return _EMBLEMS.get(self.id, "normal")
        side, marked = self.actions[0][0], ("piercing", "strong")
        plain = (
            "hourglass" if self.waits else "broken" if self.actions[0][1:] else side_emblem(side)
        )
        return next((mark for mark in marked if getattr(side, mark) and not self.waits), plain)

    @property
    def attributes(self) -> dict[str, Any]:
        """What a networkx graph holds of it."""
        return {key: getattr(self, key) for key in ("label", "group", "ours", "by_hand")} | {
            "emblem": str(self.emblem)
        }


def uncited_ruling(source: GraphNode, target: GraphNode) -> str | None:
    """The ruling that decides what one node does to another, where no probe can show that."""
    for (rule, ruling), reached in _REACH.items():
        if rule in source.rules and set(reached) & set(target.rules):
            return ruling
    return None


def _invented(action: CardAction) -> bool:
    """Whether neither the manual nor a printed card gives this action in full."""
    return any(side.ours for side in action)


def is_bomb(action: CardAction) -> bool:
    """Whether this action waits beside the Mesa before it happens."""
    return action[0].timing == BOMB


def by_hand(action: CardAction) -> bool:
    """Whether all that this action does is left to a person."""
    return any(side.by_hand for side in action) and all(side.effect in _IDLE for side in action)


def rules_of(action: CardAction) -> tuple[str, ...]:
    """The rules by which an action is carried out."""
    rules = [EFFECTS[side.effect].rule for side in action]
    rules += [rule for side in action for rule in _FURTHER_RULES.get(side.effect, ())]
    rules += ["lantern.strong" for side in action if side.strong]
    return (*rules, *["card.broken"] * (len(action) > 1), *["bomb.fuse"] * is_bomb(action))


def effect_id(action: CardAction) -> str:
    """The node that carries an action out. For a bomb, that is the waiting bomb."""
    with using("en"):
        return _label(action)


def card_id(action: CardAction) -> str:
    """The node of the card that bears an action."""
    return BOMB_CARD if is_bomb(action) and not by_hand(action) else effect_id(action)


def all_nodes(box: Box) -> dict[str, GraphNode]:
    """Every node of a game with this box, by id."""
    effects = list(_effects(box))
    waiting = [node for node in effects if node.group == STATE]
    bombs = tuple(action for node in waiting for action in node.actions[:1])
    cards = [
        *(node for node in effects if node.group == CARD),
        *([GraphNode(BOMB_CARD, CARD, ("bomb.waits",), bombs)] if bombs else []),
        *(GraphNode(clues, CARD, ("capture.free",)) for clues in (CLUES, JOKER)),
    ]
    states = [*waiting, *(GraphNode(name, STATE, rules) for name, rules in _STATES.items())]
    # An effect may bring about a state of its own, which is a node in a box that has that effect.
    sides = [side for card in box.deck for side in card.sides]
    sides += [character.side for character in box.characters if character.side]
    traces = (EFFECTS[side.effect].trace for side in sides)
    own = dict.fromkeys(trace.node for trace in traces if trace and trace.node != BOMB_CARD)
    states += [GraphNode(name, STATE, ()) for name in own if name not in _STATES]
    taken = {node.id for node in (*cards, *states)}  # an owner's monster may be called Terror
    cast = [
        replace(node, id=f"{node.id} ({node.group})") if node.id in taken else node
        for node in _cast(box)
    ]
    return {node.id: node for node in (*cards, *cast, *states)}


def _label(action: CardAction) -> str:
    if by_hand(action):
        names = dict.fromkeys(side_name(side) for side in action if side.title or side.text)
        return _("{name} (by hand)").format(name=" + ".join(names)) if names else _("By hand")
    bare = (Side(side.effect, piercing=side.piercing, strong=side.strong) for side in action)
    name = " + ".join(map(side_name, bare))
    return _("Waiting bomb: {name}").format(name=name) if is_bomb(action) else name


def _cast(box: Box) -> Iterator[GraphNode]:
    """The teens, then the monsters. Teens who share an ability of the manual's are one node."""
    alike: dict[tuple[str, str], list[str]] = {}
    for name in box.teens:
        alike.setdefault((TEEN, name if box.cast[name].side else box.rules[name]), []).append(name)
    alike |= {(MONSTER, name): [name] for name in box.monsters}
    for (group, _ability), names in alike.items():
        first = box.cast[names[0]]
        rules = (first.rule, *[STRONG_RULING] * (first.rule == "monster.noriko"))
        node = GraphNode("/".join(names), group, rules, names=tuple(names), side=first.side)
        yield replace(node, by_hand=bool(first.side and first.side.by_hand))


def _effects(box: Box) -> Iterator[GraphNode]:
    """One node for each effect of the deck, in the order of the engine's vocabulary."""
    actions = [card.actions(end) for card in box.deck for end in card.ends]
    groups: dict[str, list[CardAction]] = {}
    for action in sorted(actions, key=partial(_order, list(box.teens))):
        if by_hand(action) or any(side.effect != Effect.BLANK for side in action):
            groups.setdefault(effect_id(action), []).append(action)
    for name, alike in groups.items():
        first, unplayable = alike[0], by_hand(alike[0])
        group = STATE if is_bomb(first) and not unplayable else CARD
        titles = dict.fromkeys(side.title for action in alike for side in action if side.title)
        yield GraphNode(
            name, group, rules_of(first), _unlike(alike), by_hand=unplayable, titles=tuple(titles)
        )


def _order(teens: list[str], action: CardAction) -> tuple[object, ...]:
    """The key that sorts actions by effect, with the plainest and the manual's own first."""
    side = action[0]
    victim = teens.index(side.named_teen) if side.named_teen else len(teens)
    effect = list(EFFECTS).index(side.effect)
    return len(action), effect, side.piercing, side.strong, _invented(action), victim, str(action)


def _unlike(actions: Iterable[CardAction]) -> tuple[CardAction, ...]:
    """The first of each set of actions that differ only in a number, a name or a seat."""
    first: dict[CardAction, CardAction] = {}
    for action in actions:
        first.setdefault(tuple(map(_outline, action)), action)
    return tuple(first.values())


def _outline(side: Side) -> Side:
    """A side without its numbers, and with only the kind of its target."""
    target = "left" if side.target in ("investigator", "right") else side.target
    return replace(side, target="teen" if side.named_teen else target, amount=1, fuse=0)

"""A position that holds the things of a question, for when no case does."""

from collections.abc import Sequence
from typing import Any

from ggt.rules.box import Box
from ggt.rules.cast import BLANK_MONSTER, BLANK_TEEN
from ggt.rules.manual import MANUAL
from ggt.rules.setup import DOUBLE_PLAYERS
from ggt.search.topics import Topic
from ggt.words.names import DEFAULT_PLAYERS
from ggt.words.spelling import read_face

#: Topics that need a teen, and those that need a face-up monster.
_TEEN_FOR = {"sacrifice": "Murray", "bluff": "Susan"}
_NEED_A_MONSTER = {"terror", "capture", "mask", "monster"}


def position_with(named: Sequence[Topic], box: Box = MANUAL) -> dict[str, Any]:
    """The first player holds the cards, the others the teens, and the last the monster."""
    keys = [it.title if it.title in box.cast else it.key for it in named]
    monsters = [key for key in keys if key in box.monsters][:2]
    double = "double" in keys or len(monsters) > 1
    if not monsters and _NEED_A_MONSTER.intersection(keys):
        monsters = [BLANK_MONSTER]
    hand = [card for thing in named for card in thing.hand]
    mesa = [card for thing in named for card in thing.mesa]
    victims = [read_face(card, box.teens).side.named_teen for card in mesa]
    wanted = [*victims, *(_TEEN_FOR.get(key, key) for key in keys)]
    teens = [teen for teen in dict.fromkeys(wanted) if teen in box.teens]

    players = DEFAULT_PLAYERS[: DOUBLE_PLAYERS if double else 4]
    seats: dict[str, dict[str, Any]] = {name: {"characters": []} for name in players}
    for name, teen in zip([*players[1:], players[0]], teens, strict=False):
        seats[name]["characters"].append(teen)
    for name, monster in zip(reversed(players), monsters, strict=False):
        teen = next(iter(seats[name]["characters"]), BLANK_TEEN)
        seats[name]["characters"] = [teen, f"{monster} revealed"]
    if "vest" in keys:
        seats[players[1]]["characters"] = [f"{next(iter(teens), BLANK_TEEN)} vest"]
    if "mask" in keys:
        hand = [card for card in hand if card not in ("Máscara", "red")] + ["red"] * 3
        seats[players[-1]]["hand"] = ["Máscara", "Blank"]
    if hand:
        seats[players[0]]["hand"] = [*hand, "Blank"][: box.numbers.hand_limit]

    position: dict[str, Any] = {"players": list(players), "double": double, "seats": seats}
    if mesa:
        position["mesa"] = mesa
    if mesa and not hand:
        position["phase"] = "mesa"
    if "terror" in keys:
        position["terror"] = {"prey": players[1]}
    return position

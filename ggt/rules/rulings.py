"""The ten places where the manual can be read in more than one way."""

from typing import NamedTuple

#: The readings of each switch, ours first. Each is explained under ``"ruling.<switch>"``.
READINGS = {
    "roster": ("public", "any_claim", "secret"),
    "challenge": ("on_proof", "never", "unless_shown"),
    "self_reveal": ("never", "own_turn", "any_time"),
    "vest_covers": ("character", "player"),
    "vest_stops": ("kills", "all", "death_cards"),
    "troca": ("hands", "one_card"),
    "capture_retry": ("once", "unlimited", "per_set"),
    "last_survivor": ("two_rounds", "three_rounds", "one_round"),
    "rei_kills": ("every_turn", "on_reveal"),
    "double_terror": ("separate", "shared", "first_only"),
}


class Rulings(NamedTuple):
    """One reading of each switch."""

    roster: str = READINGS["roster"][0]
    challenge: str = READINGS["challenge"][0]
    self_reveal: str = READINGS["self_reveal"][0]
    vest_covers: str = READINGS["vest_covers"][0]
    vest_stops: str = READINGS["vest_stops"][0]
    troca: str = READINGS["troca"][0]
    capture_retry: str = READINGS["capture_retry"][0]
    last_survivor: str = READINGS["last_survivor"][0]
    rei_kills: str = READINGS["rei_kills"][0]
    double_terror: str = READINGS["double_terror"][0]

    def changed(self) -> dict[str, str]:
        """The switches that are not at our reading."""
        return {key: value for key, value in self._asdict().items() if value != READINGS[key][0]}

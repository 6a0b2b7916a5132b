"""What each card and character does to the others, found by experiment, and pictures of that."""

from ggt.shown import on_first_use

__all__, __getattr__, __dir__ = on_first_use(
    __name__,
    {
        "drawing": "draw",
        "explorer_screen": "compare monster monster_matrix neighbourhood road_to_capture "
        "shared_cards ways_to_die whole_map",
    },
)

import random

import pytest

import ggt
from ggt.game.game import Game
from ggt.lab.readings import compare, compare_story, example, story_of
from ggt.lab.rulings_screens import comparison_html, sheet_html
from ggt.rules.box import READINGS
from ggt.text.catalogue import using

OTHERS = [(switch, key) for switch, keys in READINGS.items() for key in keys[1:]]
VEST = """
phase = "mesa"
mesa = ["Death Kurt"]
seats.Ana = { characters = ["Kimmy vest", "Kurt"] }
"""


@pytest.mark.parametrize(("switch", "reading"), OTHERS)
def test_every_reading_has_an_example_in_which_it_differs_from_ours(switch, reading):
    story, ours = example(switch, reading), READINGS[switch][0]
    comparison = compare_story(story, switch, ours, reading)
    assert comparison.first_difference is not None
    assert compare_story(story, switch, ours, ours).first_difference is None
    assert all(step.rule != "move.unclear" for side in comparison.sides for step in side.steps)
    html = str(comparison_html(comparison))
    assert html.count("First difference") == html.count("Evidence") == 2


def test_the_first_difference_is_the_first_event_that_differs():
    comparison = compare(ggt.scenario(VEST), "open all", vest_covers="player")
    assert [comparison.parting(side)[0] for side in (0, 1)] == [
        "Kurt is about to die.",
        "The vest saves Kurt, and is discarded.",
    ]
    assert str(comparison.sides[0].steps[comparison.first_difference - 1]).startswith("Ana opens")


def test_a_ruling_that_does_not_matter_is_said_not_to():
    comparison = compare(ggt.scenario(VEST), "open all", troca="one_card")
    assert repr(comparison) == "These moves go the same way under both readings."


def test_a_move_that_only_one_reading_allows_next_is_shown():
    game = ggt.scenario(seats={"Ana": {"characters": ["Sam", "Pacal"]}})
    comparison = compare(game, self_reveal="own_turn")
    assert [comparison.parting(side) for side in (0, 1)] == [[], ["Allowed next: Reveal Pacal."]]


def test_a_refused_move_is_told_in_the_readers_language():
    with using("pt"):
        comparison = compare_story(example("roster", ""), "roster", "public", "secret")
        assert "claim" not in comparison.parting(0)[0].lower()


def test_a_refusal_quotes_the_reading_that_refuses():
    comparison = compare_story(example("rei_kills", ""), "rei_kills", "every_turn", "on_reveal")
    assert comparison.parting(1)[0].endswith(
        ggt.rule("ruling.rei_kills").readings["on_reveal"].text
    )


@pytest.mark.parametrize("seed", range(8))
def test_a_story_replays_the_game_that_it_came_from(seed):
    """Random players decline many reactions that they later take, which a script must keep."""
    game = ggt.new_game(["Ana Paula", "open", "<b>Ação</b> & $x$", "Leon"], seed=seed)
    chance = random.Random(seed)
    while not game.over and game.round < 4:
        game.play(chance.choice(game.moves()))
    game.script()
    story = story_of(game)
    replayed = Game(story.start.copy())
    replayed.script(*story.lines)
    assert replayed == game


@pytest.mark.parametrize(
    ("moves", "flipped", "message"),
    [
        ([], {}, "Flip one ruling"),
        ([], {"vest_cover": "player"}, 'Did you mean "vest_covers"'),
        ([], {"troca": "none"}, "no reading"),
        (["Ana: dance"], {"troca": "one_card"}, "dance"),
    ],
)
def test_bad_input_is_explained(moves, flipped, message):
    with pytest.raises(ggt.InputError, match=message):
        compare(ggt.scenario(VEST), *moves, **flipped)


def test_the_sheet_has_every_ruling_with_the_groups_own_first():
    html = sheet_html({"troca": "one_card"}, "<b>Ação</b> & $x$")
    assert html.count("<section") == len(READINGS)
    assert html.index("take one blind") < html.index("Who is in the match")
    assert "House rules of &lt;b&gt;Ação&lt;/b&gt; &amp; $x$" in html

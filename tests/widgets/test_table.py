"""The table as a reader uses it, through the messages that its page sends."""

import html
import re

import pytest

import ggt
from ggt.rules.moves import PASS

BLUFF = """
seats.Ana = { characters = ["Kimmy", "Kurt"], hand = ["Death Susan / Lanterna", "Telefone"] }
seats.Bia = { characters = ["Susan"], hand = ["Ameaça"] }
seats.Caio.hand = ["Acusação"]
"""
CLUES = """
seats.Ana.hand = ["red", "joker", "red", "green"]
seats.Bia.characters = ["Pacal%s"]
"""


def page(table):
    return table._screen.picture["html"]


def words(table):
    return html.unescape(re.sub("<[^>]*>", "", page(table).partition('"ggt-side"')[2]))


def lit(table):
    return set(re.findall(r'data-spot="([^"]+)" class="ggt-spot ggt-lit', page(table)))


def buttons(table):
    return re.findall(r'data-key="([^"]+)"(?![^>]* disabled>)', page(table))


def click(table, *keys):
    for key in keys:
        assert f'"{key}"' in page(table), key
        message = {"key": key, "picture": table._screen.picture["number"]}
        table._screen._handle_custom_msg(message, [])


def moves(table):
    return [str(entry.move) for entry in table.game.entries()[1:] if entry.move != PASS]


def test_a_card_and_then_a_lit_target_play_on_a_copy():
    game = ggt.scenario(BLUFF)
    table = ggt.table(game)
    click(table, "hand:0:1")
    assert {"seat:1", "mesa"} <= lit(table)
    assert "ggt-arrow" in page(table)
    click(table, "seat:1")
    assert "Bia is paralysed." in words(table)
    assert 'data-spot="lantern:1" class="ggt-spot ggt-changed"' in page(table)
    assert game == ggt.scenario(BLUFF)


def test_the_end_that_was_clicked_last_counts_on_the_mesa():
    table = ggt.table(ggt.scenario(BLUFF))
    click(table, "hand:0:1", "hand:0:0", "mesa")
    assert moves(table) == ["place Death Susan / Lanterna"]


@pytest.mark.parametrize(
    ("position", "keys", "rule"),
    [
        (BLUFF, ["hand:0:0", "seat:1"], "card.death"),
        ("used = ['action']" + BLUFF, ["pile"], "turn.actions"),
        (CLUES % " revealed", ["hand:0:0", "hand:2:0", "hand:3:0", "seat:1"], "clues.set"),
        (CLUES % "", ["hand:0:0", "hand:1:0", "hand:2:0", "seat:1"], "capture.revealed_only"),
        ("seats.Ana.hand = ['red', 'Troca']", ["offer", "hand:0:0"], "negotiate.no_clues"),
        ("seats.Ana.characters = ['Pacal']", ["character:0:0"], "monster.ability"),
    ],
)
def test_what_cannot_be_done_says_why(position, keys, rule):
    table = ggt.table(ggt.scenario(position))
    click(table, *keys)
    assert f"Not allowed{ggt.rule(rule).text}" in words(table)
    assert moves(table) == []


def test_clues_in_any_order_and_then_the_monsters_card_capture():
    table = ggt.table(ggt.scenario(CLUES % " revealed"))
    click(table, "hand:1:0", "hand:3:0", "hand:0:0", "hand:3:0", "hand:2:0", "character:1:0")
    assert table.game.winner == "teens"


def test_ones_own_character_is_used_and_a_bluff_is_called_one():
    table = ggt.table(ggt.scenario(BLUFF))
    click(table, "claim")
    assert "Claim Susan (a bluff)" in words(table)
    assert "Claim Kurt (a bluff)" not in words(table)
    click(table, "cancel", "character:0:1")
    assert moves(table) == ["claim Kurt"]


def test_each_real_reaction_is_asked_and_the_referee_can_let_all_go():
    table = ggt.table(ggt.scenario(BLUFF))
    click(table, "claim", "claim Susan")
    assert "Bia may react" in words(table)
    click(table, "pass")
    assert "Caio may react" in words(table)
    assert "all pass" not in buttons(table)
    click(table, "back", "all pass")
    assert "Ana draws" in words(table)


def test_a_chain_shows_what_is_still_waiting():
    game = ggt.scenario(BLUFF + 'moves = ["claim Susan", "Bia: play Ameaça"]')
    assert "Still waitingAna's claim to be Susan will stand or fall." in words(ggt.table(game))


def test_every_spot_explains_itself():
    game = ggt.scenario("""
        mesa = ["Death Kurt"]
        bombs = [{card = "Bomb 2 Death Investigator", hourglasses = 1}]
        terror = {prey = "Ana", hourglasses = 2}
        seats.Ana = { characters = ["Kurt vest", "Dora dead"], lantern = "spent" }
        seats.Bia.characters = ["Pacal revealed", "Sam until 2"]
    """)
    table = ggt.table(game, "Caio")
    spots = re.findall(r'data-spot="([^"]+)"', page(table))
    kinds = {spot.partition(":")[0] for spot in spots}
    assert kinds >= {"lupa", "vest", "lantern", "bomb", "fuse", "prey", "clock", "terror", "until"}
    for spot in spots:
        click(table, spot)
        assert re.search('class="ggt-note.*?<(summary|p)>.', page(table)), spot


def test_back_forward_another_line_and_restart():
    game = ggt.scenario(BLUFF + 'moves = ["draw", "place Telefone"]')
    table = ggt.table(game, at=0)
    assert "back" not in buttons(table)
    click(table, "pile", "forward")  # the line's own move keeps the rest of the line
    assert table.game == game
    click(table, "back", "hand:0:0", "mesa")
    assert moves(table) == ["draw", "place Death Susan / Lanterna"]
    assert "forward" not in buttons(table)
    click(table, "restart")
    assert moves(table) == []
    click(table, "last")
    assert table.game == game
    assert moves(ggt.table(game, at=1)) == ["draw"]


def test_the_setup_is_dealt_in_stages_from_a_table_that_no_seed_shows_in():
    table = ggt.table(ggt.new_game(seed=1), at="setup")
    assert table.still() == ggt.table(ggt.new_game(seed=2), at="setup").still()
    click(table, *["next"] * 3)
    assert "Ana is dealt" in words(table)
    click(table, *["next"] * 3)
    assert "Ana decides" in words(table)


def hidden_from_ana(characters, hand, pile, mesa):
    return ggt.scenario(f"""
        pile = ["red", "{pile}"]
        mesa = ["{mesa}"]
        seats.Ana = {{ characters = ["Susan", "Kurt"], hand = ["Ameaça"] }}
        seats.Bia = {{ characters = ["Sam", "{characters[0]}"], hand = ["{hand}"] }}
        seats.Caio.characters = ["Dora", "{characters[1]}"]
    """)


@pytest.mark.parametrize("bots", [None, dict.fromkeys([1, 2, 3], lambda view: view.moves[0])])
@pytest.mark.parametrize("handed_over", [False, True])
def test_a_seats_page_is_the_same_whatever_is_hidden_from_it(bots, handed_over):
    pages = []
    for game in (
        hidden_from_ana(["Pacal", "Leon"], "Ameaça", "blue", "Death Kurt"),
        hidden_from_ana(["Leon", "Noriko"], "Telefone", "Troca", "Kit de Desarme"),
    ):
        if handed_over:
            game.play("claim Susan")
        table = ggt.table(game, "Ana", bots=bots)
        seen = [table.still(), page(table)]
        for key in [
            "next" if handed_over else "character:0:0",
            *("back", "forward", "character:1:1", "card:1:0", "placed:0", "hand:0:0", "mesa"),
            "pile",
        ]:
            click(table, key)
            seen.append(page(table))
        pages.append(seen)
    assert pages[0] == pages[1]


def test_bots_move_on_next_and_the_view_is_locked_until_the_end():
    game = ggt.scenario("turn = 'Duda'" + CLUES % " revealed")
    table = ggt.table(game, "Ana", bots={"Duda": lambda view: view.moves[0]})
    assert [key for key in buttons(table) if key.startswith("see")] == ["see 0"]
    click(table, "next")
    assert moves(table) == ["draw"]

    game = ggt.scenario(CLUES % " revealed")
    table = ggt.table(game, "Ana", bots={"Bia": lambda view: view.moves[0]})
    click(table, "hand:0:0", "hand:1:0", "hand:2:0", "seat:1", "see referee")
    assert "as the referee sees it" in page(table)
    click(table, "back", "pile")
    assert "as Ana sees it" in page(table)


def test_a_click_on_a_stale_picture_does_nothing():
    table = ggt.table(ggt.scenario('phase = "mesa"\nmesa = ["red", "blue", "green"]'))
    message = {"key": "open", "picture": table._screen.picture["number"]}
    table._screen._handle_custom_msg(message, [])
    table._screen._handle_custom_msg(message, [])
    assert moves(table) == ["open"]


def test_on_change_follows_the_position_and_may_show_another_game():
    table, seen = ggt.table(ggt.scenario(BLUFF)), []
    table.on_change(seen.append)
    table.on_change(lambda game: table.show(ggt.new_game(3, seed=1)))
    click(table, "hand:0:0", "cancel", "pile")
    assert [str(game.latest.move) for game in seen] == ["draw"]
    assert table.game == ggt.new_game(3, seed=1)


def test_a_switched_ruling_is_quoted_as_the_game_plays_it():
    game = ggt.scenario("rulings.challenge = 'never'" + BLUFF)
    game.script("claim Susan", "Bia: play Ameaça", "reveal Kurt")
    assert ggt.rule("ruling.challenge").readings["never"].text in words(ggt.table(game))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"game": "chess"}, 'not "chess"'),
        ({"seat": "Anna"}, "Ana"),
        ({"seat": 9}, "no seat 9"),
        ({"at": 3}, "last step is 0"),
        ({"at": -1}, 'not "?-1'),
        ({"at": "setup"}, "no setup"),
        ({"bots": {1: "random"}}, "function"),
    ],
)
def test_bad_arguments_are_named(options, message):
    with pytest.raises(ggt.InputError, match=message):
        ggt.table(**{"game": ggt.scenario(BLUFF), **options})

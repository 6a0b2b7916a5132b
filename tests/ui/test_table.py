"""The table as a reader uses it, through the messages that its page sends."""

import pytest

import ggt
from ggt.formats.fields import Fields
from ggt.formats.save_files import bookmark_in
from ggt.rules.moves import PASS
from tests.pages import click, explained, keys, page, still, text, use

BLUFF = """
seats.Ana = { characters = ["Kimmy", "Kurt"], hand = ["Death Susan / Lanterna", "Telefone"] }
seats.Bia = { characters = ["Susan"], hand = ["Ameaça"] }
seats.Caio.hand = ["Acusação"]
"""
CLUES = """
seats.Ana.hand = ["red", "joker", "red", "green"]
seats.Bia.characters = ["Pacal%s"]
"""


def words(table):
    return text(table, ".dock")


def lit(table):
    return set(keys(table, ".lit"))


def html(table):
    return table.screen.render()


def moves(table):
    return [str(entry.move) for entry in table.game.entries()[1:] if entry.move != PASS]


def test_a_card_and_then_a_lit_target_play_on_a_copy():
    game = ggt.scenario(BLUFF)
    table = ggt.table(game)
    click(table, "hand:0:1")
    assert {"seat:1", "mesa"} <= lit(table)
    assert keys(table, ".picked:has(.arrow)") == ["hand:0:1"]
    click(table, "seat:1")
    assert "Bia is paralysed." in words(table)
    assert "seat:1" in keys(table, ".changed:has(.art-lantern)")
    assert game == ggt.scenario(BLUFF)


def test_the_end_that_was_clicked_last_counts_on_the_mesa():
    table = ggt.table(ggt.scenario(BLUFF))
    click(table, "hand:0:1", "hand:0:0", "mesa")
    assert moves(table) == ["place Death Susan / Lanterna"]


@pytest.mark.parametrize(
    ("position", "clicks", "rule"),
    [
        (BLUFF, ["hand:0:0", "seat:1"], "card.death"),
        ("used = ['action']" + BLUFF, ["pile"], "turn.actions"),
        (CLUES % " revealed", ["hand:0:0", "hand:2:0", "hand:3:0", "seat:1"], "clues.set"),
        (CLUES % "", ["hand:0:0", "hand:1:0", "hand:2:0", "seat:1"], "capture.revealed_only"),
        ("seats.Ana.hand = ['red', 'Troca']", ["offer", "hand:0:0"], "negotiate.no_clues"),
        ("seats.Ana.characters = ['Pacal']", ["character:0:0"], "monster.ability"),
    ],
)
def test_what_cannot_be_done_says_why(position, clicks, rule):
    table = ggt.table(ggt.scenario(position))
    click(table, *clicks)
    assert text(table, ".refusal > p > b") == "Not allowed"
    assert page(table).select_one(".refusal summary").text.startswith(ggt.rule(rule).text)
    assert moves(table) == []


def test_clues_in_any_order_and_then_the_monsters_card_capture():
    table = ggt.table(ggt.scenario(CLUES % " revealed"))
    click(table, "hand:1:0", "hand:3:0", "hand:0:0", "hand:3:0", "hand:2:0", "character:1:0")
    assert table.game.winner == "teens"


def test_ones_own_character_is_used_and_a_bluff_is_called_one():
    table = ggt.table(ggt.scenario(BLUFF))
    click(table, "claim")
    assert "Susan (a bluff)" in text(table, ".sheet")
    assert "Kurt (a bluff)" not in text(table, ".sheet")
    click(table, "cancel", "character:0:1")
    assert moves(table) == ["claim Kurt"]


def test_each_real_reaction_is_asked_and_the_referee_can_let_all_go():
    table = ggt.table(ggt.scenario(BLUFF))
    click(table, "claim", "claim Susan")
    assert "Bia may react" in words(table)
    click(table, "pass")
    assert "Caio may react" in words(table)
    assert "all pass" not in keys(table)
    click(table, "back", "all pass")
    assert "Ana draws" in words(table)


def test_a_chain_shows_what_is_still_waiting():
    game = ggt.scenario(BLUFF + 'moves = ["claim Susan", "Bia: play Ameaça"]')
    table = ggt.table(game)
    assert text(table, ".waiting > b") == "Still waiting"
    assert "Ana's claim to be Susan will stand or fall." in text(table, ".waiting")


def test_every_spot_explains_itself():
    game = ggt.scenario("""
        mesa = ["Death Kurt"]
        bombs = [{card = "Bomb 2 Death Investigator", hourglasses = 1}]
        terror = {prey = "Ana", hourglasses = 2}
        seats.Ana = { characters = ["Kurt vest", "Dora dead"], lantern = "spent" }
        seats.Bia.characters = ["Pacal revealed", "Sam until 2"]
    """)
    table = ggt.table(game, "Caio")
    spots = keys(table, ".felt ")
    assert {"bomb:0", "pile", "mesa", "hand:0:0", "seat:3"} <= set(spots)
    told = ""
    for spot in spots:
        click(table, spot)
        assert text(table, ".explanation :is(summary, p)"), spot
        told += text(table, ".explanation")
    tokens = ["round.lupa", "vest.blocks", "lantern.immunity", "bomb.fuse", "terror.start"]
    tokens += ["terror.clock", "terror.no_capture", "revive.temporary"]
    assert [name for name in tokens if ggt.rule(name).text not in told] == []


@pytest.mark.parametrize("seat", [None, "Ana"])
def test_a_hand_is_drawn_once_and_each_end_is_its_own_button(seat):
    hand = ["Death Kimmy / Telefone"]
    table = ggt.table(ggt.scenario(seats={"Ana": {"characters": ["Kimmy"], "hand": hand}}), seat)
    (end,) = [button for button in page(table).select(".felt button") if "Telefone" in button.text]
    assert "Kimmy" not in end.text
    click(table, end["data-key"], "mesa")
    assert moves(table) == ["place Telefone / Death Kimmy"]


def test_a_player_with_no_card_face_down_has_no_claim_in_doubt():
    ana = {"characters": ["Kurt revealed", "Kimmy"], "claims": ["Sam"]}
    assert "claimed to be Sam" in html(ggt.table(ggt.scenario(seats={"Ana": ana})))
    ana["characters"][1] += " revealed"
    assert "claimed to be Sam" not in html(ggt.table(ggt.scenario(seats={"Ana": ana})))


def test_back_next_another_line_and_restart():
    game = ggt.scenario(BLUFF + 'moves = ["draw", "place Telefone"]')
    table = ggt.table(game, at=0)
    assert "back" not in keys(table)
    click(table, "pile", "forward")  # the line's own move keeps the rest of the line
    assert table.game == game
    click(table, "back", "hand:0:0", "mesa")
    assert moves(table) == ["draw", "place Death Susan / Lanterna"]
    assert "forward" not in keys(table)
    click(table, "restart", "restart", "Keep playing")
    assert len(moves(table)) == 2
    click(table, "restart", "Restart, and lose them")
    assert moves(table) == []
    click(table, "last")
    assert table.game == game
    click(table, "restart")  # nothing would be lost, so nothing is asked
    assert moves(table) == []
    assert moves(ggt.table(game, at=1)) == ["draw"]


def test_restart_goes_to_the_start_after_an_owner_has_played_on():
    table = ggt.table(ggt.scenario(BLUFF))
    table.screen._branches = False
    table.screen.go_on(ggt.scenario(BLUFF + 'moves = ["draw"]'))
    click(table, "restart")
    assert moves(table) == [] and "forward" not in keys(table)


def test_a_bookmark_brings_back_the_line_and_the_place_in_it():
    table, later = (ggt.table(ggt.scenario(BLUFF)) for _tab in range(2))
    click(table, "pile", "hand:0:0", "mesa", "back")
    bookmark = bookmark_in(Fields({"table": table.screen.stored()}, ""), "table")
    assert later.screen.reopen(bookmark) and moves(later) == ["draw"]
    click(later, "forward")
    assert moves(later) == ["draw", "place Death Susan / Lanterna"]
    other = ggt.table(ggt.scenario(CLUES % ""))
    assert not other.screen.reopen(bookmark) and moves(other) == []


def test_an_owner_can_show_a_refusal():
    table = ggt.table(ggt.scenario(BLUFF))
    table.screen.show_refusal(ggt.rule("turn.actions"))
    assert ggt.rule("turn.actions").text in text(table, ".refusal")


def test_the_setup_is_dealt_in_stages_from_a_table_that_no_seed_shows_in():
    table = ggt.table(ggt.new_game(seed=1), at="setup")
    assert still(table) == still(ggt.table(ggt.new_game(seed=2), at="setup"))
    click(table, *["forward"] * 3)
    assert "Ana is dealt" in words(table)
    click(table, *["forward"] * 3)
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
        seen = [still(table), html(table)]
        for key in [
            "forward" if handed_over else "character:0:0",
            *("back", "forward", "character:1:1", "seat:1", "hand:0:0", "mesa"),
            "pile",
        ]:
            click(table, key)
            seen.append(html(table))
        pages.append(seen)
    assert pages[0] == pages[1]


def test_bots_move_on_next_and_the_view_is_locked_until_the_end():
    game = ggt.scenario("turn = 'Duda'" + CLUES % " revealed")
    table = ggt.table(game, "Ana", bots={"Duda": lambda view: view.moves[0]})
    assert [option.text for option in page(table).select("option")] == ["Ana"]
    click(table, "forward")
    assert moves(table) == ["draw"]

    game = ggt.scenario(CLUES % " revealed")
    table = ggt.table(game, "Ana", bots={"Bia": lambda view: view.moves[0]})
    click(table, "hand:0:0", "hand:1:0", "hand:2:0", "seat:1")
    use(table, "See as", "None")
    assert "as the referee sees it" in html(table)
    click(table, "back", "pile")
    assert "as Ana sees it" in html(table)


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
    assert ggt.rule("ruling.challenge").readings["never"].text in explained(
        ggt.table(game), "news 2"
    )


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


def test_a_click_on_a_character_leads_to_its_page_and_to_its_tokens():
    table = ggt.table(ggt.scenario(seats={"Bia": {"characters": ["Leon vest", "Kurt"]}}))
    click(table, "character:1:0")
    assert {"Look up Leon", "Look up The vest"} <= set(keys(table))
    click(table, "Look up The vest")
    assert "Vest blocks Death." in text(table)
    click(table, "Back to the table")
    assert "Vest blocks Death." not in text(table)


def test_a_remembered_table_comes_back_in_place_of_a_new_deal_until_it_is_left():
    first = ggt.table(ggt.new_game(seed=1), at="setup", remember="deal")
    click(first, "last", "pile")
    assert len(first.game.history()) == 1
    again = ggt.table(ggt.new_game(seed=2), at="setup", remember="deal")
    assert again.game == first.game
    assert ggt.table(ggt.new_game(seed=2), remember="other").game.seed == 2
    click(again, "Deal a new game", "Lose it")
    assert again.game.seed == ggt.table(ggt.new_game(seed=3), remember="deal").game.seed == 2


def test_a_lone_clue_invites_neither_a_capture_nor_its_loss():
    table = ggt.table(ggt.scenario("seats.Ana.hand = ['green']"))
    click(table, "hand:0:0")
    assert "cannot capture now" in words(table)
    assert "place" in keys(table) and not keys(table, ".move")


def test_a_reaction_names_its_card():
    game = ggt.scenario(BLUFF)
    game.play("claim Susan")
    assert "to play it: Ameaça." in words(ggt.table(game))

import random

import pytest

import ggt
from ggt.box.chooser_screen import BoxChooser
from ggt.formats.decks import BoxFile, box_data
from ggt.formats.preferences import choose_box
from ggt.formats.store import Record
from ggt.ui.screen import Screen
from tests.pages import click, keys, message, page, requests, text, use
from tests.workbooks import CARDS, workbook

pytestmark = pytest.mark.usefixtures("course")
UPLOAD = "Upload a workbook or a CSV file"
USE, FORGET = "use uploaded", "Stop using it"
OTHER = b"copies,side 1,title 1\n30,Death,<script>x</script>"


def uploaded(data, name="box.xlsx"):
    use(screen := BoxChooser(), UPLOAD, name, data)
    return screen


def downloaded(screen, key):
    sent = requests(screen, key)[0]
    return BoxFile(sent["download"], sent["name"]).box


def test_a_box_is_uploaded_chosen_kept_and_downloaded_again():
    screen = uploaded(workbook())
    for shown in ("Todos uivam. Um morre.", "Esconde a Lupa.", "row 4 · 30 copies", "3 sides"):
        assert shown in text(screen)
    assert ggt.my_box() is ggt.load_deck()
    click(screen, USE)
    assert USE not in keys(screen)
    assert box_data(ggt.my_box()) == box_data(BoxFile(workbook(), "box.xlsx").box)
    later = BoxChooser()
    assert "In use: box.xlsx: 33 ability cards" in text(later)
    assert box_data(downloaded(later, "download in use")) == box_data(ggt.my_box())
    assert downloaded(later, "Empty workbook").cards == ()


def test_good_rows_are_drawn_while_a_fault_stands_beside_its_own():
    screen = uploaded(workbook([*CARDS, [1, "Teleport", "", "Portal"], [1, "Acusação secret"]]))
    assert USE not in keys(screen)
    assert "box.xlsx: has 1 fault." in text(screen, "[role=alert]")
    fault, warning = (tile for tile in page(screen).select(".spread") if tile.select(".bad, .note"))
    assert fault.text.startswith("row 5, column B (side 1): ")
    assert "Portal" in fault.text
    assert warning.select(".card")
    assert "changes nothing" in warning.text
    assert "Todos uivam" in text(screen, ".card")


def test_a_file_that_is_refused_leaves_no_earlier_one_to_choose():
    screen = uploaded(workbook())
    use(screen, UPLOAD, "cut.xlsx", workbook()[:900])
    assert message(screen).startswith("cut.xlsx: is damaged")
    assert USE not in keys(screen)


def test_a_box_is_replaced_or_forgotten_only_when_the_reader_agrees():
    second_tab = uploaded(OTHER, "other.csv")
    assert not page(second_tab).select("script")
    click(uploaded(workbook()), USE)
    click(second_tab, USE, "Cancel", "Go back to our deck", "Cancel")
    assert ggt.my_box().name == "box.xlsx"
    click(second_tab, USE, "Replace it")
    assert ggt.my_box().name == "other.csv"
    click(second_tab, "Go back to our deck", FORGET)
    assert ggt.my_box() is ggt.load_deck()


def test_a_box_that_goes_round_only_three_players_cannot_be_chosen():
    small = b"copies,side 1\n15,Death"
    screen = uploaded(small, "small.csv")
    assert "4 players need 16 cards, and it has 15" in text(screen, "[role=alert]")
    assert USE not in keys(screen)
    with pytest.raises(ggt.InputError, match="cannot be chosen"):
        choose_box(BoxFile(small, "small.csv").checked())
    assert ggt.my_box() is ggt.load_deck()
    assert USE in keys(uploaded(small.replace(b"15", b"16"), "enough.csv"))


def entered(*taps):
    click(screen := BoxChooser(), *taps)
    return screen


def cards(screen):
    return [card.text for card in downloaded(screen, "download entered")]


ADD, TYPED = "Add it", "Or type a card, then Enter"
KURT = ("Death: Kurt", "Lanterna", ADD)


def test_a_likely_card_takes_three_taps_and_its_death_is_not_offered_again():
    screen = entered(*KURT)
    assert cards(screen) == ["Death Kurt / Lanterna"] and "Cards: 1 of 39" in text(screen)
    assert "Death: Kurt" not in keys(screen) and "Death: Sam" in keys(screen)


def test_a_card_is_tapped_in_by_its_icons():
    bomb = ("type", "timing bomb", "2", "effect kill", "target everyone", "piercing")
    screen = entered(*bomb, "end 1", "type", "timing quick", "effect draw", "target self", "3", ADD)
    assert cards(screen) == ["Bomb 2 Death everyone piercing / Quick Draw 3 self"]


def test_the_second_half_of_a_broken_card_takes_the_type_of_the_first():
    screen = entered("Lanterna", "Broken", ADD)
    assert message(screen) == "A Broken card needs both halves."
    click(screen, "Death: Kurt", ADD)
    assert cards(screen) == ["Lanterna + Visible Death Kurt"]


def test_any_taps_make_a_box_that_reads_back_from_its_workbook():
    rng, screen = random.Random(1), BoxChooser()
    for _tap in range(200):
        taps = keys(screen, f':is(.held + .row ~ * button, [data-key="{ADD}"])')
        click(screen, rng.choice(taps + [ADD] * 5 * (ADD in taps)))
        assert not page(screen).select(".ggt-error")
    box = downloaded(screen, "download entered")
    assert len(box) > 10 and box.cards == screen._entry.box.cards


def test_cards_are_copied_corrected_and_removed_and_each_is_undone():
    screen = entered(*KURT, "card 0", "Copy", "card 0", "end 1", "Troca", "Save")
    assert cards(screen) == ["Death Kurt / Troca"] * 2
    click(screen, "card 0", "Remove one")
    assert len(cards(screen)) == 1
    click(screen, "Undo", "Undo")
    assert cards(screen) == ["Death Kurt / Lanterna"] * 2


def test_words_that_cannot_be_read_become_a_side_by_hand():
    use(screen := BoxChooser(), TYPED, "Everyone passes a <b>card</b> to the left")
    click(screen, "Use them as a side by hand", "timing visible", ADD)
    assert cards(screen) == ['Visible by hand "" "Everyone passes a <b>card</b> to the left"']
    assert not page(screen).select("b b")
    use(screen, TYPED, "Paralise um jogador")
    assert "Lanterna" in text(screen, ".held")


def test_half_a_box_and_half_a_card_come_back():
    entered(*KURT, "Death: Sam")
    assert cards(entered("Troca", ADD)) == ["Death Kurt / Lanterna", "Death Sam / Troca"]


def test_a_character_is_entered_and_cannot_leave_while_a_death_names_it():
    use(screen := entered("characters"), "Name", "Nina")
    click(screen, "when", "When it dies", "effect draw", "target everyone", ADD)
    click(screen, "cards", "Death: Nina", ADD, "characters", "character Nina", "Remove")
    assert message(screen).startswith("A Death names Nina.")
    nina = downloaded(screen, "download entered").cast["Nina"]
    assert (nina.ability, nina.side.effect, nina.side.target) == ("on_death", "draw", "everyone")


def test_a_box_travels_as_a_link_and_is_stored_only_when_chosen(monkeypatch):
    monkeypatch.setattr(Screen, "address", "https://example.org/box.html")
    sender = uploaded(workbook())
    click(sender, "correct uploaded")
    link = page(sender).select_one("input[readonly]")["value"]
    (receiver := BoxChooser()).open_link(link.partition("#")[2])
    assert ggt.my_box() is ggt.load_deck()
    click(receiver, "use sent")
    assert box_data(ggt.my_box()) == box_data(BoxFile(workbook(), "box.xlsx").box)


def test_a_box_whose_games_cannot_end_says_so_when_chosen_and_when_simulated():
    data = b"copies,side 1,side 2,text 2\n30,Lanterna,Accusatory by hand,Show one."
    assert "games may never end" in text(uploaded(data, "quiet.csv"))
    told = repr(ggt.simulate(1, deck=BoxFile(data, "quiet.csv").box))
    assert "no card can reveal the monster" in told and "–" not in told


def test_going_back_to_our_deck_is_stored_and_leaves_the_cards_on_the_page():
    click(screen := uploaded(workbook()), USE, "Go back to our deck", FORGET)
    assert Record("box").read(lambda fields: fields.flag("ours"))
    assert "Cards: 33 of 39" in text(screen)

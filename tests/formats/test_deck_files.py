import csv
import io
import random
from collections import Counter

import pytest

import ggt
from ggt.box.deck_review import deck_warnings
from ggt.cli import main
from ggt.formats.decks import BoxFile, deck_text, parse_deck
from ggt.rules import MANUAL
from ggt.rules.cards import CLUES, Card, Deck, Side
from ggt.rules.effects import VOCABULARY
from ggt.rules.position import all_cards
from ggt.text.catalogue import using
from ggt.text.names import fold

CLEAN = """\
copies,side 1,side 2,broken,title 1,title 2,source 1,source 2,note
1,Death Susan,Acusação,no,,,described,described,
12,Proteção,Death Investigator,no,,,,ours,
2,Bomb 2 Death left piercing,Máscara,no,,,,,
1,Mass Revive,Death 2 self,yes,,,,,
3,Lanterna,,no,,,,,
"""
PORTUGUESE = """\
Qtd;Lado A;Lado B;Quebrada?;Fonte 1;Fonte 2
1;Morte da Susan;acusacao;não;descrita;descrito
12 cópias;Colete;Morte do Investigador;N;impressa;nossa
2x;Bomba (2 ampulhetas): morte perfurante à esquerda do Investigador;MÁSCARA;;;
;Reviver em massa;Morte x2 do próprio jogador;SIM;;
3,0;Lanterna;-;FALSO;;
"""
EXPECTED = [
    (1, "Death Susan / Acusação", ["described", "described"]),
    (12, "Death Investigator / Proteção", ["ours", "printed"]),
    (2, "Bomb 2 Death left piercing / Máscara", ["printed", "printed"]),
    (1, "Mass Revive + Death 2 self", ["printed", "printed"]),
    (3, "Lanterna", ["printed", "printed"]),
]
FORMS = {
    "clean": CLEAN,
    "portuguese": PORTUGUESE,
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "spaces": CLEAN.replace(",", " ,\xa0 "),
    "quoted": '"' + CLEAN.replace(",", '","').replace("\n", '"\n"')[:-1],
    "upper case": CLEAN.upper(),
    "no accents": "\n".join(map(fold, CLEAN.splitlines())),
    "blank rows": CLEAN.replace("\n", "\n\n,,,,\n"),
    "title": 'sep=;\nMy box, "complete;;\n;;\nCopies counted in May\n' + CLEAN.replace(",", ";"),
    "extra columns": "".join(f"id,{line},price\n" for line in CLEAN.splitlines()),
    "short rows": CLEAN.replace(",,,,,\n", "\n"),
    "remarks": CLEAN + "# that is all\n,,,,,,,,checked twice\n",
    "checkboxes filled down": CLEAN + ",,,FALSE,,,,,\n" * 2500 + "# the end,,,FALSE,,,,,\n",
    "lists filled down": CLEAN + ",,,Não,N/A,,printed,impressa,checked twice\n,\xad\n",
    "scientific": CLEAN.replace("12,", '"1,20E+01",'),
    "none of a card": CLEAN + "0,Troca,Troca\n",
    "one cell": CLEAN.replace(
        "Proteção,Death Investigator", "Proteção / Death Investigator,"
    ).replace("Mass Revive,Death 2 self,yes", "Mass Revive + Death 2 self,,"),
}


def deck(text):
    return parse_deck(text.encode(), "box.csv")


def faults(text):
    with pytest.raises(ggt.InputError, match=r"^box\.csv") as error:
        deck(text)
    return [line.strip() for line in str(error.value).splitlines()]


def printed(cards):
    return [(card, card.printing) for card in cards]


def made_of(*texts):
    return MANUAL.with_deck(Deck(tuple(map(ggt.card, texts)) * (30 // len(texts) + 1)))


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252", "utf-16"])
def test_a_deck_reads_alike_however_it_was_typed_and_saved(form, encoding):
    cards = parse_deck(FORMS[form].replace("\n", "\r\n").encode(encoding), "box.csv")
    assert [(card, [side.source for side in card.sides]) for card in cards] == [
        (ggt.card(text), sources) for copies, text, sources in EXPECTED for _ in range(copies)
    ]


@pytest.mark.parametrize("title", ["na", "None", "N/A", "Nenhuma"])
def test_a_title_may_be_a_word_for_nothing(title):
    cards = deck(f"copies,side 1,side 2,title 1,title 2\n20,Lanterna,none,{title},-\n")
    assert [side.title for side in cards.cards[0].sides] == [title, ""]
    assert printed(deck(deck_text(cards))) == printed(cards)


def test_a_ticked_row_without_a_card_is_still_a_fault():
    assert "This row has no card" in faults(CLEAN + ",,,TRUE,,,,,\n")[1]


def test_all_faults_come_at_once_with_their_place_and_a_suggestion():
    found = faults(
        "My box\n\ncopies;side 1;side 2;broken;source 1\n"
        "many;Lantrena;Teleport;maybe;our\n"
        "#N/A;Bomb Death;red\n"
        "1;Mass Revive;;yes\n"
        "39\n"
        "1;Troca;Troca;;;more\n"
    )
    assert found[0] == "box.csv: has 11 faults."
    expected = [
        ("row 4, column A (copies)", "whole number"),
        ("row 4, column B (side 1)", 'Did you mean "Lanterna"?'),
        ("row 4, column C (side 2)", "beyond the card vocabulary. ggt can play only"),
        ("row 4, column D (broken)", "neither yes nor no"),
        ("row 4, column E (source 1)", 'Did you mean "ours"?'),
        ("row 5, column A (copies)", "#N/A"),
        ("row 5, column B (side 1)", '"Bomb 2 Death"'),
        ("row 5, column C (side 2)", "Leave the clues out"),
        ("row 6, column C (side 2)", "both halves"),
        ("row 7, column B (side 1)", "no card"),
        ("row 8, column F", "no heading"),
    ]
    for line, (place, advice) in zip(found[1:], expected, strict=True):
        assert line.startswith(f"{place}: ")
        assert advice in line


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ("copies", "copeis"),
        ("side 1", "sied 1"),
        ("side 2", "side"),
        ("broken", "brokn"),
        ("broken", "split"),
        ("title 1", "titel 1"),
        ("title 2", "titluo 2"),
        ("source 2", "sorce 2"),
    ],
)
def test_a_misspelt_heading_is_not_taken_for_an_extra_column(right, wrong):
    (fault,) = faults(CLEAN.replace(right, wrong, 1))[1:]
    assert fault.endswith(f'Unknown heading "{wrong}". Did you mean "{right}"?')


@pytest.mark.parametrize(
    ("right", "wrong", "fault"),
    [
        ("copies", "how many", 'no column "copies"'),
        ("side 2", "back", 'no column "side 2"'),
        ("note", "side 3", "only side 1 and side 2"),
        ("note", "Lado 1", "repeats column B"),
    ],
)
def test_a_heading_that_would_lose_cards_is_a_fault(right, wrong, fault):
    assert fault in faults(CLEAN.replace(right, wrong, 1))[1]


def test_extra_columns_are_named():
    assert BoxFile(FORMS["extra columns"].encode(), "box.csv").ignored.endswith(": id, price.")


def test_an_open_quote_does_not_swallow_the_rows_below():
    assert (
        "row 2: a cell opens a quote" in faults(CLEAN.replace("described,\n", 'described,"a\n'))[0]
    )


@pytest.mark.parametrize("copies", ["1.000", "1.5", "-1", "-", "2 or 3"])
def test_unclear_copies_are_not_guessed(copies):
    assert "not a number of copies" in faults(f"{CLEAN}{copies},Troca\n")[1]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no row of headings"),
        ("side 1\n" + "Troca\n" * 1001, "at most 1000 cards"),
        ("side 1\n" + "x\n" * 400_000, "at most 1000 cards"),
        ("side 1\n" + "x\n" * 500, "were not checked"),
        ("copies,side 1\n999999999,Troca", "at most 1000 cards"),
        ("side 1" + ",x" * 400_000, "at most 100 columns"),
        ("side 1\n" + "x" * 900_000, "far too long"),
        ("side 1\n" + "x" * 900, "at most 200 characters"),
        ("side 1\n" + "Troca\n" * 11, "3 players need 12 cards, and it has 11"),
    ],
    ids=range(9),
)
def test_limits(text, cause):
    assert cause in " ".join(faults(text))


def test_the_largest_deck_deals():
    game = ggt.new_game(6, 1, deck=deck("copies,side 1\n1000,Troca"))
    assert len(game.deck) == 1000


def test_damage_never_gives_a_traceback():
    rng = random.Random(1)
    outcomes = Counter()
    for _ in range(300):
        data = bytearray(rng.choice([CLEAN, PORTUGUESE]).encode())
        for _ in range(rng.randint(1, 3)):
            start = rng.randrange(len(data))
            data[start : start + rng.randrange(4)] = rng.choice(
                b', ; " \n + / 9 \xc3 \xcc\x81 x'.split(b" ")
            )
        try:
            parse_deck(bytes(data), "box.csv")
            outcomes["read"] += 1
        except ggt.InputError:
            outcomes["refused"] += 1
    assert outcomes.keys() == {"read", "refused"}


def test_a_deal_needs_enough_cards_once_the_absent_teens_are_out():
    named = Deck((*(ggt.card(f"Death {teen}") for teen in MANUAL.teens), *[ggt.card("Troca")] * 7))
    assert ggt.new_game(3, 1, deck=named).view().pile_size == 14  # only the clues are left
    with pytest.raises(ggt.InputError, match=r"4 players need 16 cards.* only 14 of its 19"):
        ggt.new_game(4, 1, deck=named)
    assert "4 players need 16 cards" in deck_warnings(MANUAL.with_deck(named))[0]


@pytest.mark.parametrize(
    "given", [3, ["Lanterna"], b"box.csv", Deck(()), Deck((CLUES["red"],) * 30)], ids=range(5)
)
def test_new_game_refuses_what_is_no_deck(given):
    with pytest.raises(ggt.InputError):
        ggt.new_game(deck=given)


def test_our_deck_has_no_warning():
    assert deck_warnings(ggt.load_deck()) == []


@pytest.mark.parametrize(
    ("cards", "expected"),
    [
        (["Death Investigator"], []),
        (["Troca"], ["teens cannot win: no card", "none of them is a Death. Add"]),
        (["Acusação / Reviver"], ["Rei de Amarelo, Loira do Banheiro and Florentino."]),
        (["Acusação"], ["killing: Rei de Amarelo and Florentino."]),
        (["Ameaça"], ["their own bluffs"]),
        (["by hand"], ["their games may never end"]),
        (["Death Kurt", "Death Sam", *["Acusação"] * 9], ["With 4 or more players"]),
        ([f"Death {teen}" for teen in MANUAL.teens], ["teens cannot win: no card"]),
    ],
)
def test_a_side_that_cannot_win_is_warned_of(cards, expected):
    for warning, text in zip(deck_warnings(made_of(*cards)), expected, strict=True):
        assert text in warning


@pytest.mark.parametrize("effect", [effect for effect in VOCABULARY if effect != "by_hand"])
def test_the_warnings_agree_with_random_play(effect):
    cards = made_of(VOCABULARY[effect].name)
    warnings = " ".join(deck_warnings(cards))
    kinds = set()
    for seed in range(4):
        game, rng = ggt.new_game(3, seed, deck=cards, monsters="Pacal"), random.Random(seed)
        while not game.over and game.round < 12:
            kinds |= {event.kind for event in game.push(rng.choice(game.moves()))}
    assert ("unmasked" in kinds) == ("teens cannot win" not in warnings)
    assert ("died" in kinds) == ("monster cannot win" not in warnings or "bluffs" in warnings)


def test_a_side_typed_over_the_manuals_is_warned_of():
    (warning,) = deck_warnings(deck(CLEAN.replace("Death Susan", "Draw 3") + "9,Troca"))
    assert "not in it: Draw 3." in warning


@pytest.mark.parametrize("language", ["en", "pt"])
def test_every_word_of_the_vocabulary_is_written_and_read_back(language):
    sides = [
        Side(
            effect,
            timing,
            target,
            term.most,
            2 * (timing == "bomb"),
            effect == "kill",
            effect == "paralyse",
            True,
        )
        for effect, term in VOCABULARY.items()
        for timing in term.timings
        for target in term.targets
    ]
    cards = Deck((*ggt.load_deck(), *(Card((side, sides[0])) for side in sides)))
    with using(language):
        assert printed(deck(deck_text(cards))) == printed(cards)


def test_titles_stay_text_in_a_spreadsheet():
    titles = ["=1+1", "+2", "@home", "-3", "'=x", '<b>"Oi", $x$</b>']
    rows = [["copies", "side 1", "title 1"], *([2, "Troca", f"'{title}"] for title in titles[:-1])]
    file = io.StringIO()
    csv.writer(file).writerows([*rows, [2, "Troca", titles[-1]]])
    cards = deck(file.getvalue())
    assert [card.sides[0].title for card in cards.cards[::2]] == titles
    cells = [cell for row in csv.reader(io.StringIO(deck_text(cards))) for cell in row]
    assert not any(cell.startswith(("=", "+", "-", "@")) for cell in cells)
    assert printed(deck(deck_text(cards))) == printed(cards)


def test_cards_that_differ_only_in_their_titles_all_stay_in_the_game():
    rows = "".join(f"Acusação,Death Investigator,No. {n},Fim {n}\n" for n in range(24))
    cards = deck("side 1,side 2,title 1,title 2\n" + rows)
    assert cards.cards[3].printing == (("Fim 3", "printed", ""), ("No. 3", "printed", ""))
    game, rng = ggt.new_game(4, 1, deck=cards), random.Random(1)
    while not game.over:
        game.play(str(rng.choice(game.moves())))
        in_play = [card for card in all_cards(game.state) if not card.clue]
        assert Counter(printed(in_play)) == Counter(printed(cards))


@pytest.mark.parametrize(("language", "start"), [("en", "copies,side 1"), ("pt", "cópias;lado 1")])
def test_the_command_writes_a_copy_of_ours_once(tmp_path, capsys, language, start):
    path = tmp_path / "box.csv"
    assert main(["deck", "--new", str(path), "--lang", language]) == 0
    assert path.read_bytes().startswith(start.encode("utf-8-sig"))
    assert printed(ggt.load_deck(path)) == printed(ggt.load_deck())
    path.write_bytes(b"mine")
    assert main(["deck", "--new", str(path)]) == 2
    assert "already exists" in capsys.readouterr().err
    assert path.read_bytes() == b"mine"


def test_the_command_prints_what_a_deck_holds_and_what_is_ours(tmp_path, capsys):
    path = tmp_path / "box.csv"
    path.write_bytes(FORMS["extra columns"].encode())
    assert main(["deck", str(path)]) == 0
    lines = capsys.readouterr().out.splitlines()
    assert lines[0] == "box.csv: 19 ability cards"
    assert "  12  Death Investigator (*) / Proteção" in lines
    assert "  12  our invention, not in the manual (*)" in lines
    assert "Extra columns, which were not read: id, price." in lines
    assert "Warning: The deck is too small to deal: 5 players need 20 cards" in " ".join(lines)

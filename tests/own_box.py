"""A box with sides by hand, characters of its own and awkward words, for the table's tests."""

from dataclasses import replace

import ggt
from ggt.rules.cards import Deck
from ggt.text.characters import read_character, with_characters
from ggt.text.spelling import read_face

MARKUP = "<img src=x onerror=alert(1)> & $x$ {0}"
LONG = "QUEM ESTIVER À ESQUERDA DO INVESTIGADOR DESCARTA DUAS CARTAS E MOSTRA A MÃO. " * 5
CARDS = [
    'Visible by hand "Sótão" "Um jogador compra uma carta, e outro fica paralisado." / Draw',
    f'Normal by hand kills "{MARKUP}" "{MARKUP}" / Visible by hand "{"W" * 60}" "{"W" * 400}"',
    f'Bomb 1 by hand "A noite em que todas as luzes da casa se apagaram" "{LONG}" / Acusação',
    'Quick by hand "Susto" "Cancele a última ação." / Death Nina',
]
CHARACTERS = [
    ("Nina", "teen", "on its turn: by hand", "Olhe a carta do topo do baralho."),
    ("W" * 40, "teen", "on its turn: Telefone", MARKUP),
    ("Curupira", "monster", "on its turn: by hand", LONG),
]


def own_box():
    box = with_characters(ggt.load_deck(), [read_character(*it) for it in CHARACTERS])
    cards = [read_face(text, box.teens).card for text in CARDS] * 5
    return replace(box, deck=Deck((*cards, *box.cards[::2]), "nossa caixa.xlsx"))

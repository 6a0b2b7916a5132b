"""A small box as an owner might type it."""

import io

import openpyxl

CARDS = [
    ["copies", "side 1", "side 2", "title 1", "text 1", "source 1"],
    [1, "Morte da Nina", "Lanterna"],
    [2.0, "Bomba 2 à mão, mata", "Telefone", "Lua", "Todos uivam.\nUm morre."],
    [30, "Death Investigator", "Acusação"],
]
CHARACTERS = [
    ["name", "kind", "ability", "text"],
    ["Nina", "Adolescente", "como a Susan"],
    ["Saci", "monstro", "ao ser revelado: à mão", "Esconde a Lupa."],
]


def workbook(cards=CARDS, characters=CHARACTERS):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in {"Cards": cards, "Characters": characters}.items():
        page = book.create_sheet(title)
        for row in rows or ():
            page.append(row)
    return saved(book)


def saved(book):
    book.save(file := io.BytesIO())
    return file.getvalue()

"""The keys and values of a scenario, each with its Portuguese. Any file may use either."""

import re
from collections.abc import Iterable

from ggt.text.names import fold

#: What a scenario says about itself.
ABOUT_KEYS = {
    "format": "formato",
    "id": "id",
    "title": "título",
    "question": "pergunta",
    "answer": "resposta",
    "note": "nota",
    "rules": "regras",
    "tags": "etiquetas",
}
#: A position, which `positions` reads and writes.
POSITION_KEYS = {
    "players": "jogadores",
    "double": "dobro, em_dobro",
    "rulings": "decisões",
    "seed": "semente",
    "seats": "lugares, assentos",
    "round": "rodada",
    "investigator": "investigador",
    "turn": "vez, turno",
    "phase": "fase",
    "used": "usou, usado",
    "refused_by": "recusado_por",
    "tried": "tentou",
    "pile": "baralho, baralho_de_compra",
    "pile_size": "tamanho_do_baralho",
    "held_back": "reservadas",
    "mesa": "mesa",
    "mesa_order": "ordem_da_mesa",
    "opened": "abertas",
    "last_placer": "último_a_colocar",
    "bombs": "bombas",
    "terror": "terror",
    "last_survivor_since": "último_sobrevivente_desde",
    "chance": "sorteios",
    "placed_this_turn": "colocadas_nesta_vez",
    "still_to_play": "ainda_jogam",
}
#: Each table under a position's "seats".
SEAT_KEYS = {
    "characters": "personagens",
    "hand": "mão",
    "hand_size": "tamanho_da_mão",
    "lantern": "lanterna",
    "captured": "capturado, capturada",
    "reacted": "reagiu",
    "claims": "alegações",
    "placed": "colocadas",
    "seen": "viu",
}
#: All that a scenario may have.
SCENARIO_KEYS = {
    **ABOUT_KEYS,
    **POSITION_KEYS,
    "box": "caixa",
    "cards": "cartas",
    "deal": "distribuição",
    "moves": "jogadas, lances",
    "variations": "variações, variantes",
    "line": "linha",
    "at": "passo",
    "expect": "esperado, espera",
}
#: Every word that has Portuguese ones. They count only where the English word would.
PORTUGUESE = {
    **SCENARIO_KEYS,
    **SEAT_KEYS,
    # Inner keys
    "case": "caso",
    "card": "carta",
    "owner": "dono, dona",
    "holder": "com",
    "rule": "regra",
    "hourglasses": "ampulhetas",
    "prey": "presa",
    "monster": "monstro",
    "deck": "cartas",
    "after": "depois_de",
    # A box
    "name": "nome",
    "kind": "tipo",
    "text": "texto",
    "titles": "títulos",
    "texts": "textos",
    "sources": "fontes",
    "numbers": "números",
    "opening_hand": "mão_inicial",
    "hand_limit": "limite_da_mão",
    "clues_with_three": "pistas_com_três",
    "clues_with_four": "pistas_com_quatro",
    "clues_with_more": "pistas_com_mais",
    "clues_in_double": "pistas_em_dobro",
    # Expectations
    "winner": "vencedor",
    "to_move": "quem_decide",
    "dead": "mortos",
    "alive": "vivos",
    "revealed": "revelados",
    "out": "fora",
    "paralysed": "paralisados",
    "immune": "imunes",
    "vest": "colete",
    "hands": "mãos",
    "mesa_size": "tamanho_da_mesa",
    "pile_top": "topo_do_baralho",
    "pile_bottom": "fundo_do_baralho",
    "cited": "citadas",
    "not_cited": "não_citadas",
    "refused": "recusadas",
    "allowed": "permitidas",
    "knows": "sabe",
    "does_not_know": "não_sabe",
    "deadline": "prazo",
    "clues": "pistas",
    "counts": "contagens",
    "named_deaths": "mortes_com_nome",
    "absent_deaths": "mortes_de_ausentes",
    "monster_players": "jogadores_com_monstro",
    "in_order": "em_ordem",
    "happens": "acontece",
    "options": "opções",
    "asked": "consultados",
    "characters_seen": "personagens_vistos",
    "remembers": "lembra",
    "suspects": "suspeitos",
    # Values
    "game": "partida, jogo",
    "action": "ação",
    "actions": "ações",
    "ability": "habilidade",
    "lit": "acesa",
    "spent": "virada, gasta",
    "red": "vermelha",
    "green": "verde",
    "blue": "azul",
    "joker": "jóias, coringa",
    "fixed": "fixa",
    "shuffled": "embaralhada",
    "teens": "adolescentes",
    "teen": "adolescente",
    "monsters": "monstros",
    "none": "ninguém, nenhum",
    # What happens
    "died": "morre",
    "revived": "revive",
    "sacrificed": "sacrifício",
    "unmasked": "monstro_revelado",
    "terror_ended": "fim_do_terror",
    "vest_saved": "colete_salva",
    "vest_failed": "colete_falha",
    "skipped": "perde_a_vez",
    "took": "pega_carta",
    "claim_fell": "blefe_cai",
    "inverted": "inverte",
    "bomb_fired": "bomba_explode",
    "bomb_defused": "bomba_desarmada",
    "capture_failed": "captura_falha",
    "won": "vitória",
    # Rulings and their readings
    "roster": "elenco",
    "public": "público",
    "any_claim": "qualquer_alegação",
    "secret": "secreto",
    "challenge": "contestação",
    "on_proof": "com_prova",
    "never": "nunca",
    "unless_shown": "salvo_se_mostrar",
    "self_reveal": "revelar_se",
    "own_turn": "na_própria_vez",
    "any_time": "a_qualquer_momento",
    "vest_covers": "colete_cobre",
    "character": "personagem",
    "player": "jogador",
    "vest_stops": "colete_impede",
    "kills": "ataques",
    "all": "tudo",
    "death_cards": "cartas_de_morte",
    "one_card": "uma_carta",
    "capture_retry": "nova_captura",
    "once": "uma_vez",
    "unlimited": "sem_limite",
    "per_set": "por_conjunto",
    "last_survivor": "último_sobrevivente",
    "one_round": "uma_rodada",
    "two_rounds": "duas_rodadas",
    "three_rounds": "três_rodadas",
    "rei_kills": "rei_mata",
    "every_turn": "toda_vez",
    "on_reveal": "na_revelação",
    "double_terror": "terror_em_dobro",
    "separate": "separado",
    "shared": "compartilhado",
    "first_only": "só_o_primeiro",
    "strong_paralysis": "paralisia_forte",
}


def spellings(words: Iterable[str]) -> dict[str, str]:
    """Every way to write these words, each with the word that it stands for."""
    own = {word: word for word in words}
    pairs = ((word, PORTUGUESE[word].split(", ")) for word in own if word in PORTUGUESE)
    return own | {other: word for word, others in pairs for other in others if other not in own}


def meaning(text: object, words: Iterable[str]) -> str | None:
    """The one of these words that the text spells, in either language."""
    if not isinstance(text, str) or len(text) > 200:
        return None
    known = spellings(words)
    if text in known:
        return known[text]
    # A space or a hyphen may stand for an underscore, unless the text is a word as it is.
    for wanted in (fold(text), re.sub("[ -]", "_", fold(text))):
        for spelling, word in known.items():
            if fold(spelling) == wanted:
                return word
    return None

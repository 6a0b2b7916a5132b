"""The clicks with which a person makes a move, worked out without the table's own logic."""


def keys_for(game, move, referee=True):
    """The spots and buttons to click, in order, for a legal move."""
    view = game.view()
    step = view.waiting[0]
    hand = view.players[game.to_move].hand
    if step.kind == "rummage":  # a referee sees that hand whole
        hand = view.players[step.whom.seat].hand
        hand = hand if referee else list(dict.fromkeys(it.card for it in game.moves()))
    card = [f"hand:{hand.index(move.card)}:{move.end or 0}"] if move.card else []
    if move.verb == "open":
        return ["mesa"]
    targets = [
        f"seat:{it.seat}" if it.slot is None else f"character:{it.seat}:{it.slot}"
        for it in move.targets
    ]
    named = f"{move.verb} {move.word}" if move.word else move.verb
    match move.verb:
        case "draw":
            return ["pile"]
        case "place":
            return [*card, "mesa"]
        case "offer":
            return ["offer", *card, *targets]
        case "capture":
            return [*_clues(hand, move.word.split()), *targets]
        case "claim":
            return ["claim"] * (step.kind == "turn") + [named, *targets]
        case "apply":
            return ["apply", named, *targets]
        case "use":
            return [named, *targets]
        case "reveal" if step.kind == "turn":
            return [*targets, "reveal"]
        case "choose" if move.word:
            return [f"bomb:{move.bomb}"]
    return card + (targets or [named])


def _clues(hand, colours):
    for index, card in enumerate(hand):
        if card.clue in colours:
            colours.remove(card.clue)
            yield f"hand:{index}:0"

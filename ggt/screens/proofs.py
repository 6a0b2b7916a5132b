"""A proof of the interaction graph, or a case, played on a table."""

from htpy import Node, b, p, pre

from ggt.analysis.probes.interactions import Proof, refusals
from ggt.cases.scenario import scenario
from ggt.draw.prose import rule_html
from ggt.files.scenarios import Scenario
from ggt.rules.box import Box
from ggt.screens.controls import Controls, folded, note
from ggt.screens.table.table import Table
from ggt.words.catalogue import _


class ProofReplay:
    """What a proof claims, by which rule, and its two scenarios."""

    def __init__(self, proof: Proof, box: Box | None = None) -> None:
        self.proof, self._box = proof, box
        self._play(proof.witness)

    def _play(self, text: str) -> None:
        game = scenario(text, deck=self._box)
        self._text, self._refused, self.table = text, refusals(text, game), Table(game)

    def body(self, ui: Controls) -> Node:
        """All of it, to be put in a screen."""
        proof, game = self.proof, self.table.line.end
        scenarios = {proof.witness: _("The experiment"), proof.control: _("The control")}
        rules = dict.fromkeys(filter(None, (proof.rule, proof.ruling)))
        return (
            p(".claim", data_sight=proof.title)[b[proof.title]],
            [rule_html(game.rule(name)) for name in rules],
            [note(it, "bad") for it in self._refused],
            proof.control and ui.choice("", scenarios, self._text, self._play),
            self.table.body(ui),
            folded(_("The scenario, to copy into ggt.scenario"), pre[self._text]),
        )


class CaseReplay:
    """A case's question, and its table before the first move."""

    def __init__(self, case: Scenario) -> None:
        self.case = case
        self.table = Table(scenario(case.fields.values), at=0)

    def body(self, ui: Controls) -> Node:
        """All of it, to be put in a screen."""
        title = _(self.case.title)
        return (
            p(".claim", data_sight=title)[b[title]],
            p[_(self.case.answer), " ", _("Step through it with Forward.")],
            self.table.body(ui),
        )


def replay_of(shown: Scenario | Proof) -> CaseReplay | ProofReplay:
    """Put either on a table."""
    return ProofReplay(shown) if isinstance(shown, Proof) else CaseReplay(shown)

"""A proof on the table: what it claims, by which rule, and its two scenarios."""

import ipywidgets

from ggt.analysis.graph import Proof
from ggt.cases.scenario import scenario
from ggt.draw.display import block, rule_html
from ggt.draw.graphs.parts import refusals
from ggt.draw.svg import escape
from ggt.widgets.base import Panel
from ggt.widgets.table import Table, table
from ggt.words.catalogue import _
from ggt.words.rulebook import Rule


class ProofBox(ipywidgets.VBox):  # type: ignore[misc]
    """Empty until it is given a proof. Its table is only built then."""

    def __init__(self, owner: Panel) -> None:
        super().__init__()
        self.add_class("ggt-proof")
        self.children: tuple[ipywidgets.Widget, ...] = ()
        self.proof: Proof | None = None
        self.table: Table | None = None
        self.caption, self.source = ipywidgets.HTML(), ipywidgets.HTML()
        self.switch = ipywidgets.ToggleButtons(
            options=[(_("The experiment"), False), (_("The control"), True)],
            tooltips=[_("With the thing that is tested"), _("The same position without it")],
        )
        self.switch.observe(owner.guard(lambda _change: self._play()), "value")

    def show(self, proof: Proof | None) -> None:
        """Play a proof's witness or, with None, put the table away."""
        self.proof = None
        self.switch.value = False
        self.proof = proof
        self._play()

    def _play(self) -> None:
        proof = self.proof
        if proof is None:
            self.children = ()
            return
        text = proof.control if self.switch.value and proof.control else proof.witness
        game = scenario(text)
        if self.table is None:
            self.table = table(game)
        else:
            self.table.show(game)
        self.caption.value = block(_caption(proof, refusals(text, game)))
        summary = escape(_("The scenario, to copy into ggt.scenario"))
        self.source.value = block(
            f"<details><summary>{summary}</summary><pre>{escape(text)}</pre></details>"
        )
        switch = [self.switch] if proof.control else []
        self.children = (self.caption, *switch, self.table, self.source)


def _caption(proof: Proof, refused: list[str]) -> str:
    html = f'<div style="font-size:125%"><b>{escape(proof.title)}</b></div>'
    for rule in dict.fromkeys(filter(None, (proof.rule, proof.ruling))):
        html += rule_html(Rule(rule))
    return html + "".join(f'<div class="ggt-bad">{escape(it)}</div>' for it in refused)

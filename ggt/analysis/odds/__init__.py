"""The exact odds of a Mesa: every order of opening, played by the engine under a stated policy."""

from ggt.analysis.odds.chances import Odds, mesa_odds

__all__ = ["Odds", "mesa_odds"]

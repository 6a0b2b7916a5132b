"""The interaction graph, found by experiment. docs/graphs.md describes the method."""

from ggt.analysis.graph.graph import InteractionGraph, Proof, interaction_graph, probed

__all__ = ["InteractionGraph", "Proof", "interaction_graph", "probed"]

"""What each thing does to the others, found by experiment. docs/graphs.md describes the method."""

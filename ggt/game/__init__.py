"""A game in progress: dealing, playing and saving it, and what each seat knows of it."""

"""The table: a game to look at, click on and step through."""

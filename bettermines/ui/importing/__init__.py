"""Importing replays into the history, while the game goes on."""

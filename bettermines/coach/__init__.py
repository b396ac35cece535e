"""Hints, verdicts on losses, reviews and drills. They see only what the player saw."""

"""From a player's settings to the rules of their next game."""

from typing import Any, Protocol

from bettermines.game.rules import BEGINNER, BEGINNER_8X8, EXPERT, INTERMEDIATE, Rules, Size


class Settings(Protocol):
    def __getitem__(self, key: str, /) -> Any: ...


def size_for(difficulty: str, settings: Settings) -> Size:
    if difficulty == "custom":
        rows, cols = settings["custom_rows"], settings["custom_cols"]
        cols += rows * cols == 1  # A file edited by hand can ask for what does not fit.
        return Size(rows, cols, min(settings["custom_mines"], rows * cols - 1))
    if difficulty == "beginner":
        return BEGINNER_8X8 if settings["classic_beginner_8x8"] else BEGINNER
    return INTERMEDIATE if difficulty == "intermediate" else EXPERT


def rules_for(settings: Settings) -> Rules:
    return Rules(
        *size_for(settings["difficulty"], settings),
        first_click_mode=settings["first_click_mode"],
        flags=settings["flags_enabled"],
        question_marks=settings["question_marks"],
        chord_left_click=settings["chord_left_click"],
    )

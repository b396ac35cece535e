"""A game gone over move by move: its mistakes, its pace and its luck."""

from bettermines.ui.review.request import start

__all__ = ["start"]

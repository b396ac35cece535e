"""The arguments that open the game, which a second launch also hands to the first."""

import argparse
from collections.abc import Sequence


def common_options() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("bettermines", add_help=False)
    parser.add_argument(
        "--data-dir",
        metavar="DIR",
        default=argparse.SUPPRESS,  # A subcommand's default would undo a value given before it.
        help="keep history and settings in this folder",
    )
    return parser


def words_of(arguments: Sequence[str]) -> list[str]:
    """What is left without the options: a subcommand and its own words, or what to play."""
    rest = common_options().parse_known_args(arguments)[1]
    return [word for word in rest if not word.startswith("-")]

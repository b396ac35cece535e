"""Where files live."""

from pathlib import Path

import platformdirs

_APP = "BetterMinesweeper"
_PACKAGE = Path(__file__).resolve().parent


def bundled(folder: str) -> Path:
    """A folder that ships with the game: inside an installed package, or beside a checkout's."""
    inside = _PACKAGE / folder
    return inside if inside.is_dir() else _PACKAGE.parent / folder


def resource(*parts: str) -> Path:
    return bundled("resources").joinpath(*parts)


def default_data_dir() -> Path:
    """The folder of the player's history and settings."""
    return platformdirs.user_config_path(_APP, appauthor=False)


def cache_dir() -> Path:
    """The folder of files that can be made again, such as compiled kernels."""
    return platformdirs.user_cache_path(_APP, appauthor=False)


def database_file(data_dir: Path) -> Path:
    return data_dir / "stats.db"


def settings_file(data_dir: Path) -> Path:
    return data_dir / "settings.ini"


def lock_file(data_dir: Path) -> Path:
    return data_dir / "writer.lock"

"""Where files live."""

import sys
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


def game_folder() -> Path | None:
    """The folder of a frozen build's executable, or of run.py. An installed package has none."""
    if getattr(sys, "frozen", False):
        return Path(sys.executable).resolve().parent
    return _PACKAGE.parent if (_PACKAGE.parent / "run.py").is_file() else None


def default_data_dir() -> Path:
    """The folder of the player's history and settings."""
    return platformdirs.user_config_path(_APP, appauthor=False)


def cache_dir() -> Path:
    """The folder of files that can be made again, such as compiled kernels."""
    return platformdirs.user_cache_path(_APP, appauthor=False)


def database_file(data_dir: Path) -> Path:
    return data_dir / "stats.db"


def backup_dir(data_dir: Path) -> Path:
    return data_dir / "backups"


def settings_file(data_dir: Path) -> Path:
    return data_dir / "settings.ini"


def lock_file(data_dir: Path) -> Path:
    return data_dir / "writer.lock"


def error_log(data_dir: Path) -> Path:
    return data_dir / "logs" / "errors.log"

"""The `bettermines` command. Each subcommand imports only what it needs."""

import argparse
import gc
import io
import os
import sys
from collections.abc import Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import NoReturn

from bettermines import __version__, launch_args, paths
from bettermines.formats.errors import FormatError
from bettermines.storage.errors import StorageError

_COMMANDS = ("analyze", "convert", "import", "export", "insights", "backup", "doctor")
_FASTEST = 10_000


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        from bettermines.formats.reading import printable

        super().error(printable(message, None))  # It may quote a file's name.


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    words = launch_args.words_of(arguments)
    is_file = launch_args.file_among(words) and words[0] not in _COMMANDS
    # No code is letters alone, so such a word is a command, however misspelt.
    has_command = bool(words) and words[0].isalpha() and not is_file
    wants_help = not words and any(argument.startswith(("-h", "--h")) for argument in arguments)
    parser = _parser(with_commands=has_command or wants_help)  # They would cost a launch 5 ms.
    options = parser.parse_args(arguments)
    options.arguments = arguments
    chosen = getattr(options, "data_dir", None)
    options.old_folder = None if chosen else paths.game_folder()
    data_dir = Path(chosen or paths.default_data_dir())
    options.data_dir = Path(os.path.abspath(os.path.expanduser(data_dir)))
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")
    try:
        if os.path.isfile(options.data_dir):
            raise StorageError(f"{options.data_dir}: the data folder is a file, not a folder")
        if not chosen and options.run not in (_analyze, _convert):
            _move_former_data(options.data_dir)
        status: int = options.run(options)
        if sys.stdout is not None:
            from bettermines.cli import output

            with output.writing():
                sys.stdout.flush()
    except (StorageError, FormatError) as error:
        return _fail(str(error))
    except BrokenPipeError:  # The reader has seen enough, as `head` does.
        with suppress(io.UnsupportedOperation):  # Python would flush it again as it exits.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except OSError as error:
        return _fail(f"{error.filename or 'standard output'}: {error.strerror}")
    except KeyboardInterrupt:
        return 130
    return status


def _parser(*, with_commands: bool) -> argparse.ArgumentParser:
    common = launch_args.common_options()
    parser: argparse.ArgumentParser = _Parser(
        "bettermines",
        usage="%(prog)s [-h] [--version] [--data-dir DIR] [FILE | CODE | COMMAND ...]",
        description="Without a command, opens the game: on a replay, board code or seed if given.",
        parents=[common],
    )
    parser.add_argument("--version", action="version", version=f"bettermines {__version__}")
    parser.set_defaults(run=_play)
    if not with_commands:
        parser.add_argument("code", nargs="*")  # A pasted code may have been split by spaces.
        return parser
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", prog="bettermines")

    analyze = commands.add_parser(
        "analyze", parents=[common], help="print the stats of games, or the best move in positions"
    )
    analyze.add_argument(
        "files",
        nargs="+",
        metavar="FILE",
        help="a replay, a board, a position or its link, a screenshot, a zip or an .evfs",
    )
    formats = "table", "json", "csv"
    analyze.add_argument("--format", type=str.lower, choices=formats, default="table")
    analyze.add_argument(
        "--review", action="store_true", help="add the coach's review of each game"
    )
    analyze.add_argument(
        "--mines", type=_count, metavar="N", help="the total, for positions that state none"
    )
    analyze.set_defaults(run=_analyze)

    convert = commands.add_parser(
        "convert",
        parents=[common],
        help="write a game or a board in another format, or draw it",
    )
    convert.add_argument(
        "source", type=Path, metavar="IN", help="a file, or a member: set.zip/game.avf"
    )
    convert.add_argument(
        "target",
        type=Path,
        metavar="OUT",
        help="its suffix, such as .gif, chooses the format",
    )
    convert.add_argument("--force", action="store_true", help="replace OUT if it differs")
    convert.add_argument(
        "--speed", type=_speed, metavar="N", help="a GIF plays N times as fast (default: 1)"
    )
    convert.add_argument(
        "--theme",
        type=lambda text: text.strip().lower(),
        choices=("light", "dark", "classic", "contrast"),
        help="of a picture or a GIF (default: the game's)",
    )
    convert.add_argument(
        "--spoil-daily", action="store_true", help="draw today's daily run without asking"
    )
    convert.set_defaults(run=_convert)

    add = commands.add_parser(
        "import", parents=[common], help="add replays, or the data of another computer"
    )
    add.add_argument(
        "paths",
        nargs="+",
        metavar="PATH",
        help="a replay, a zip, a backup, a rescue file, a folder of them, or another data folder",
    )
    add.add_argument(
        "--mine", action="store_true", help="these replays are yours, and count for your records"
    )
    add.set_defaults(run=_import)

    export = commands.add_parser(
        "export", parents=[common], help="write the history to standard output, one game a line"
    )
    export.add_argument("--format", type=str.lower, choices=("csv", "json"), default="csv")
    export.set_defaults(run=_export)

    insights = commands.add_parser(
        "insights", parents=[common], help="say where your time goes, and what to practise"
    )
    insights.add_argument(
        "--difficulty",
        type=lambda text: text.strip().lower(),
        choices=("beginner", "intermediate", "expert", "custom"),
    )
    insights.add_argument("--format", type=str.lower, choices=("table", "json"), default="table")
    insights.set_defaults(run=_insights)

    backup = commands.add_parser(
        "backup", parents=[common], help="write all your data to one file, which import takes"
    )
    backup.add_argument("target", type=Path, metavar="FILE", help="such as mine.bmbackup")
    backup.add_argument("--force", action="store_true", help="replace FILE if it exists")
    backup.set_defaults(run=_backup)

    doctor = commands.add_parser(
        "doctor", parents=[common], help="show versions and paths, check data, compile the kernels"
    )
    doctor.set_defaults(run=_doctor)
    return parser


def _count(text: str) -> int:
    with suppress(ValueError):
        if (count := int(text)) >= 0:
            return count
    raise argparse.ArgumentTypeError("it must be a whole number, 0 or more")


def _speed(text: str) -> float:
    """As people write it: 2, 1.5, 1,5 or 2x."""
    with suppress(ValueError):
        speed = float(text.strip().lower().strip("x×").replace(",", "."))
        if 1 <= speed <= _FASTEST:
            return speed
    raise argparse.ArgumentTypeError(f"it must be a number from 1 to {_FASTEST}, such as 2 or 1.5")


def _play(options: argparse.Namespace) -> int:
    gc.disable()  # Nothing made before the first paint is garbage, and then the window collects it.
    from bettermines import linux_deps

    words = launch_args.words_of(options.arguments)
    if words and not launch_args.file_among(words):
        from bettermines.formats.foreign.board_text import is_board
        from bettermines.formats.positions.position_text import is_position
        from bettermines.game.board_code import CodeError, read_code_or_seed

        try:
            if not (is_board(text := " ".join(words)) or is_position(text)):
                read_code_or_seed(text)
        except CodeError as error:
            is_path = any(mark in words[0] for mark in "./\\")
            return _fail(f"{words[0]}: no such file" if is_path else f"{words[0][:40]}: {error}")
    if problem := linux_deps.display_problem():
        print(f"bettermines: {problem}", file=sys.stderr)  # It has several lines.
        return 1
    from bettermines.ui.app.main import run

    return run(options.data_dir, options.arguments, options.old_folder)


def _analyze(options: argparse.Namespace) -> int:
    from bettermines.cli import analyze

    files = launch_args.expanded(options.files)
    chosen = analyze.Options(options.data_dir, options.format, options.review, options.mines)
    return analyze.analyze(files, chosen)


def _convert(options: argparse.Namespace) -> int:
    from bettermines.cli import convert

    chosen = convert.Options(*(getattr(options, name) for name in convert.Options._fields))
    convert.convert(options.source, options.target, chosen)
    return 0


def _move_former_data(data_dir: Path) -> None:
    for folder in paths.former_data_dirs():
        from bettermines.storage.transfer import relocation

        if paths.data_in(folder):  # The Store's Python sees one folder under two names.
            relocation.move_data_folder(folder, data_dir)


def _import(options: argparse.Namespace) -> int:
    from bettermines import log
    from bettermines.cli import import_
    from bettermines.storage.transfer import relocation
    from bettermines.storage.transfer.importer import Importer

    log.start(options.data_dir)
    try:
        with closing(Importer(options.data_dir)) as importer:
            if options.old_folder:
                relocation.move_in(options.old_folder, options.data_dir)
            files = [Path(name) for name in launch_args.expanded(options.paths)]
            return int(not import_.run(importer, files, are_own=options.mine))
    finally:
        log.stop()


def _backup(options: argparse.Namespace) -> int:
    from bettermines.cli import output
    from bettermines.storage.transfer import archive, counts

    target = options.target.expanduser()
    if os.path.isdir(target):
        return _fail(f"{target}: not written: it is a folder; name a file")
    if os.path.exists(target) and not options.force:
        return _fail(f"{target}: not written: it exists already; add --force to replace it")
    held = archive.write(options.data_dir, target)
    output.say(f"{target}: saved {counts.listed(held) or 'no games'}, and your settings")
    return 0


def _export(options: argparse.Namespace) -> int:
    from bettermines.cli import output
    from bettermines.storage import recovery
    from bettermines.storage.history.schema import HISTORY
    from bettermines.storage.transfer import export

    lost_output, path = None, paths.database_file(options.data_dir)
    recovery.check_not_lost(HISTORY, path)
    with HISTORY.reading(path) as connection:
        try:
            with output.writing():
                export.write(export.all_games(connection), options.format, sys.stdout)
        except OSError as error:  # Not the database's fault, so not to be reported as such.
            lost_output = error
    if lost_output:
        raise lost_output
    return 0


def _insights(options: argparse.Namespace) -> int:
    from bettermines.cli import insights

    insights.run(
        options.data_dir, options.difficulty and options.difficulty.title(), options.format
    )
    return 0


def _doctor(options: argparse.Namespace) -> int:
    from bettermines.cli import doctor

    problems = doctor.examine(options.data_dir)
    for problem in problems:
        _fail(problem)
    return int(bool(problems))


def _fail(message: str) -> int:
    from bettermines.cli import output

    output.complain(message)
    return 1

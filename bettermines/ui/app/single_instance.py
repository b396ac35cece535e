"""One window to a data folder: a later launch hands its arguments to the first, and ends.

The `WriterLock` decides who is first, so the socket is only a way to talk. Whoever holds the lock
may replace it, and closes it before letting go.
"""

import hashlib
import json
import os
import sys
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtNetwork import QLocalServer, QLocalSocket

from bettermines.launch_args import is_path
from bettermines.storage.errors import InUseError, StorageError
from bettermines.storage.lock import WriterLock

PATIENCE_SECONDS = 15.0
_TAKEN = b"taken\n"
_MAX_BYTES = 1_000_000
_MAX_FOLDER_BYTES = 60  # A socket's whole path must fit in 104.


class InstanceServer(QObject):
    """Passes each later launch's arguments to `take`, which says whether it could act on them."""

    def __init__(self, data_dir: Path, take: Callable[[list[str]], bool]) -> None:
        super().__init__()
        self._take = take
        self._server = QLocalServer(self)
        self._server.setSocketOptions(QLocalServer.SocketOption.UserAccessOption)
        self._server.newConnection.connect(self._accept)
        name = socket_name(data_dir)
        QLocalServer.removeServer(name)  # A crash leaves it behind.
        if not self._server.listen(name):
            reason = self._server.errorString()
            print(f"bettermines: a second launch will not find this one: {reason}", file=sys.stderr)

    def close(self) -> None:
        self._server.close()

    def _accept(self) -> None:
        while self._server.hasPendingConnections():
            socket = self._server.nextPendingConnection()
            socket.setReadBufferSize(_MAX_BYTES)
            socket.disconnected.connect(socket.deleteLater)
            socket.readyRead.connect(partial(self._read, socket))
            self._read(socket)

    def _read(self, socket: QLocalSocket) -> None:
        if not socket.canReadLine():
            return
        try:
            arguments = json.loads(bytes(socket.readLine().data()))
        except ValueError:
            arguments = None
        if isinstance(arguments, list) and self._take([str(word) for word in arguments]):
            socket.write(_TAKEN)
        socket.disconnectFromServer()


def hand_over(data_dir: Path, lock: WriterLock, arguments: Sequence[str]) -> bool:
    """Give the arguments to the running game. False if there is none, and this launch is to play.

    The lock's holder may be starting or quitting, so this waits until it answers or lets go.
    """
    message = json.dumps([_anchored(argument) for argument in arguments]).encode() + b"\n"
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not _send(socket_name(data_dir), message, deadline):
        try:
            lock.acquire()
        except InUseError:
            if time.monotonic() > deadline:
                raise InUseError(
                    f"{data_dir}: another Better Minesweeper is busy with this folder, and does "
                    "not answer"
                ) from None
            time.sleep(0.05)
        except StorageError:  # Play goes on, and the writer keeps trying.
            return False
        else:
            return False
    return True


def socket_name(data_dir: Path) -> str:
    if sys.platform == "win32":
        user = os.path.expanduser("~")
    else:
        user = str(os.getuid())
    key = os.fsencode(f"{user} {os.path.normcase(os.path.realpath(data_dir))}")
    name = f"bettermines-{hashlib.sha256(key).hexdigest()[:20]}"
    if sys.platform == "win32":
        return name
    private = os.environ.get("XDG_RUNTIME_DIR", "")
    fits = os.path.isabs(private) and len(os.fsencode(private)) <= _MAX_FOLDER_BYTES
    return os.path.join(private if fits and os.access(private, os.W_OK) else "/tmp", name)


def _send(name: str, message: bytes, deadline: float) -> bool:
    if sys.platform == "win32":
        import ctypes

        # Windows lets a window come forward only with the leave of the process that the user began.
        ctypes.windll.user32.AllowSetForegroundWindow(-1)
    elif not _is_ours(name):
        return False
    socket = QLocalSocket()
    socket.connectToServer(name)
    if not socket.waitForConnected(1_000):
        return False
    socket.write(message)
    socket.flush()
    while not socket.canReadLine():
        if not socket.waitForReadyRead(max(round((deadline - time.monotonic()) * 1000), 1)):
            break
    taken = socket.readLine().data() == _TAKEN
    socket.abort()
    return taken


def _is_ours(socket_file: str) -> bool:
    try:
        return sys.platform == "win32" or os.lstat(socket_file).st_uid == os.getuid()
    except OSError:
        return False


def _anchored(argument: str) -> str:
    """An argument that names the same file in a process with another working directory."""
    option, equals, value = argument.partition("=") if argument[:2] == "--" else ("", "", argument)
    return option + equals + os.path.abspath(value) if is_path(value) else argument

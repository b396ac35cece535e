"""The task runner, with real threads and a real worker process."""

import os
import sys
import threading
import time
from functools import partial

import psutil
import pytest
from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QApplication

from bettermines import log
from bettermines.storage.errors import StorageError
from bettermines.ui.app.exception_handler import ExceptionHandler
from bettermines.ui.services import tasks
from bettermines.ui.services.kernel_loader import KernelLoader
from bettermines.ui.services.tasks import TaskError, TaskRunner, TaskSequence, TaskSlot, TaskStep
from tests.ui.services.task_work import fail, mark_and_sleep

BUG = "The work stopped because of a bug in the game."
everywhere = pytest.mark.parametrize("in_process", [False, True], ids=["thread", "process"])


class Blocked:
    """Work that runs until it is released."""

    def __init__(self, result=None):
        self.result = result
        self.started, self.released, self.ended = (threading.Event() for _ in range(3))

    def __call__(self):
        self.started.set()
        self.released.wait(60)
        self.ended.set()
        return self.result


@pytest.fixture
def runner(qtbot):
    runner = TaskRunner(KernelLoader())
    yield runner
    runner.stop()


@pytest.fixture
def logged(tmp_path, monkeypatch):
    """A function that gives the log's text. Bugs go to the game's own handler."""
    monkeypatch.setattr(ExceptionHandler, "_show", lambda *_: None)
    log.start(tmp_path)
    handler = ExceptionHandler(tmp_path)
    yield lambda: "".join(file.read_text("utf-8") for file in tmp_path.rglob("*.log"))
    handler.close()


def wait_until_idle(qtbot, runner):
    qtbot.waitUntil(lambda: not runner._tasks)


@everywhere
def test_work_runs_elsewhere_and_its_result_arrives_on_the_ui_thread(qtbot, runner, in_process):
    where, seen = os.getpid if in_process else threading.get_ident, []
    task = runner.start(
        where, lambda result: seen.append((result, threading.get_ident())), in_process=in_process
    )
    assert task.is_active
    wait_until_idle(qtbot, runner)
    [(result, thread)] = seen
    assert (result != where(), thread, task.is_active) == (True, threading.get_ident(), False)


def test_the_latest_request_wins_even_if_an_earlier_one_ends_later(qtbot, runner):
    slot, slow, seen = TaskSlot(runner, runner), Blocked("first"), []
    slot.start(slow, seen.append, seen.append)
    assert slow.started.wait(60)
    slot.start(lambda: "second", seen.append, seen.append)
    qtbot.waitUntil(lambda: not slot.is_busy)
    slow.released.set()
    wait_until_idle(qtbot, runner)
    assert seen == ["second"]


def test_a_result_that_is_already_queued_is_dropped_too(qtbot, runner):
    seen = []
    task = runner.start(lambda: "stale", seen.append)
    task.future.result(60)
    task.cancel()
    wait_until_idle(qtbot, runner)
    assert seen == []


def test_cancelling_interrupts_once_and_hides_the_error_that_this_causes(qtbot, runner, logged):
    blocked, seen, interrupts = Blocked(), [], []

    def work():
        blocked()
        raise RuntimeError("interrupted")

    def interrupt():
        interrupts.append(True)
        blocked.released.set()

    task = runner.start(work, seen.append, seen.append, interrupt=interrupt)
    assert blocked.started.wait(60)
    task.cancel()
    task.cancel()
    wait_until_idle(qtbot, runner)
    assert (seen, interrupts, logged()) == ([], [True], "")


def test_a_task_that_has_ended_is_not_interrupted(qtbot, runner):
    interrupts = []
    task = runner.start(int, str, interrupt=lambda: interrupts.append(True))
    wait_until_idle(qtbot, runner)
    task.cancel()
    assert interrupts == []


def test_deleting_a_slots_parent_cancels_its_task(qtbot, runner):
    parent, blocked, seen = QObject(), Blocked(), []
    TaskSlot(runner, parent).start(blocked, seen.append, interrupt=blocked.released.set)
    assert blocked.started.wait(60)
    parent.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    assert blocked.released.is_set()
    wait_until_idle(qtbot, runner)
    assert seen == []


def test_work_waits_for_its_kernels_and_never_runs_if_cancelled_meanwhile(qtbot, runner):
    ran, seen = [], []
    runner.start(partial(ran.append, "wanted"), seen.append, kernels="classic")
    runner.start(partial(ran.append, "cancelled"), seen.append, kernels="classic").cancel()
    qtbot.wait(50)
    assert ran == []
    runner.kernels._loaded.emit("classic")
    wait_until_idle(qtbot, runner)
    assert (ran, seen) == (["wanted"], [None])


def test_work_fails_if_its_kernels_do(qtbot, runner, logged):
    ran, errors = [], []
    start = partial(runner.start, partial(ran.append, 1), ran.append, errors.append)
    start(kernels="solver")
    runner.kernels._failed.emit("solver", "OSError: no room")
    start(kernels="solver")
    wait_until_idle(qtbot, runner)
    assert (ran, list(map(str, errors))) == ([], [runner.kernels.failures["solver"]] * 2)
    assert "no room" in logged()


@everywhere
@pytest.mark.parametrize("kind", [StorageError, KeyError])
def test_an_expected_failure_reaches_the_caller_and_the_log(
    qtbot, runner, logged, in_process, kind
):
    seen, errors = [], []
    work = partial(fail, kind, "the disk is full")
    runner.start(work, seen.append, errors.append, in_process=in_process, expected=(KeyError,))
    wait_until_idle(qtbot, runner)
    assert (seen, list(map(type, errors))) == ([], [kind])
    assert "the disk is full" in str(errors[0])
    assert ("the disk is full" in logged(), "Traceback" in logged()) == (True, False)


@everywhere
@pytest.mark.parametrize("kind", [ZeroDivisionError, SystemExit])
def test_a_bug_reaches_the_caller_and_its_traceback_the_log(
    qtbot, runner, logged, in_process, kind
):
    seen, errors = [], []
    runner.start(partial(fail, kind, "oops"), seen.append, errors.append, in_process=in_process)
    wait_until_idle(qtbot, runner)
    assert (seen, [(type(error), str(error)) for error in errors]) == ([], [(TaskError, BUG)])
    assert f"{kind.__name__}: oops" in logged()
    assert "task_work.py" in logged()


def test_two_bugs_of_one_type_in_the_process_are_both_logged(qtbot, runner, logged):
    for text in ("first", "second"):
        runner.start(partial(fail, TypeError, text), str, str, in_process=True)
    wait_until_idle(qtbot, runner)
    assert ("TypeError: first" in logged(), "TypeError: second" in logged()) == (True, True)


def test_a_failure_that_nobody_handles_is_shown_as_a_bug(qtbot, runner, monkeypatch):
    shown = []
    monkeypatch.setattr(sys, "excepthook", lambda kind, *_: shown.append(kind))
    runner.start(partial(fail, StorageError, "locked"), shown.append)
    wait_until_idle(qtbot, runner)
    assert shown == [StorageError]


def test_work_that_cannot_be_sent_to_the_process_fails(qtbot, runner, logged):
    errors = []
    runner.start(lambda: None, errors.append, errors.append, in_process=True)
    wait_until_idle(qtbot, runner)
    assert (list(map(str, errors)), "Traceback" in logged()) == ([BUG], True)


def test_a_process_that_cannot_be_started_fails_its_task(qtbot, runner, logged, monkeypatch):
    monkeypatch.setattr(tasks, "_start_process", partial(fail, OSError, "too many processes"))
    errors = []
    runner.start(os.getpid, errors.append, errors.append, in_process=True)
    wait_until_idle(qtbot, runner)
    assert (list(map(type, errors)), "too many processes" in logged()) == ([TaskError], True)


def start_sleeping_process(qtbot, runner, tmp_path, callback):
    file = tmp_path / "pid"
    runner.start(partial(mark_and_sleep, file), callback, callback, in_process=True)
    qtbot.waitUntil(lambda: file.exists() and bool(file.read_text()))
    return psutil.Process(int(file.read_text()))


def test_a_killed_process_fails_its_tasks_and_is_replaced(qtbot, runner, logged, tmp_path):
    seen = []
    worker = start_sleeping_process(qtbot, runner, tmp_path, seen.append)
    runner.start(os.getpid, seen.append, seen.append, in_process=True)
    worker.kill()
    wait_until_idle(qtbot, runner)
    sentence = "The process that was doing the work has been stopped."
    assert (list(map(str, seen)), sentence in logged()) == ([sentence] * 2, True)
    runner.start(os.getpid, seen.append, in_process=True)
    wait_until_idle(qtbot, runner)
    assert seen[2] not in (worker.pid, os.getpid())


def test_quitting_ends_the_process_and_interrupts_threads(qtbot, runner, tmp_path):
    blocked, seen = Blocked(), []
    worker = start_sleeping_process(qtbot, runner, tmp_path, seen.append)
    runner.start(blocked, seen.append, seen.append, interrupt=blocked.released.set)
    assert blocked.started.wait(60)
    runner.stop()
    assert (worker.is_running(), blocked.ended.is_set()) == (False, True)
    slot = TaskSlot(runner, runner)
    slot.start(partial(seen.append, "too late"), seen.append)
    qtbot.wait(50)
    assert (seen, slot.is_busy) == ([], False)


def test_quitting_waits_for_what_must_finish_which_runs_in_order(qtbot, runner):
    written, seen = [], []

    def write(number):
        time.sleep(0.03 * (3 - number))
        written.append(number)

    for number in range(3):
        runner.start(partial(write, number), seen.append, must_finish=True)
    runner.stop()
    assert written == [0, 1, 2]
    qtbot.wait(50)
    assert seen == []


def test_a_failure_while_quitting_still_reaches_the_log(runner, logged):
    seen = []
    runner.start(partial(fail, StorageError, "no room"), seen.append, seen.append, must_finish=True)
    runner.stop()
    assert (seen, "no room" in logged()) == ([], True)


@pytest.fixture
def sequence(runner):
    """Its steps are (work, progress). `events` collects its signals."""
    sequence = TaskSequence(runner, lambda step: TaskStep(step[0], {}, *step[1:]), runner)
    events = sequence.events = []
    sequence.progressed.connect(events.append)
    sequence.finished.connect(lambda: events.append("finished"))
    sequence.failed.connect(events.append)
    return sequence


def test_a_sequence_gets_each_result_and_reports_known_progress(qtbot, sequence):
    def steps():
        first = yield lambda: 2, 0.0
        second = yield (lambda: first * 3,)
        sequence.events.append((yield lambda: f"{second} in all", 0.75))

    sequence.start(steps())
    qtbot.waitUntil(lambda: not sequence.is_busy)
    assert sequence.events == [0.0, 0.75, "6 in all", "finished"]


def test_a_new_sequence_cancels_the_old_one(qtbot, runner, sequence):
    def steps(work):
        sequence.events.append((yield (work,)))

    slow = Blocked("old")
    sequence.start(steps(slow))
    sequence.start(steps(lambda: "new"))
    slow.released.set()
    wait_until_idle(qtbot, runner)
    assert sequence.events == ["new", "finished"]


@pytest.mark.parametrize(("kind", "text"), [(TaskError, "no room"), (TypeError, BUG)])
def test_a_failed_step_ends_its_sequence(qtbot, sequence, logged, kind, text):
    def steps():
        yield (partial(fail, kind, "no room"),)
        sequence.events.append("went on")

    sequence.start(steps())
    qtbot.waitUntil(lambda: not sequence.is_busy)
    assert (sequence.events, "no room" in logged()) == ([text], True)


def test_a_bug_between_steps_ends_its_sequence(qtbot, sequence, logged):
    def steps():
        yield (int,)
        raise TypeError("oops")

    sequence.start(steps())
    qtbot.waitUntil(lambda: not sequence.is_busy)
    assert (sequence.events, "TypeError: oops" in logged()) == ([BUG], True)

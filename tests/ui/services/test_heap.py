import subprocess
import sys

import pytest

THREADS = """
import sys, threading, psutil
from concurrent.futures import ThreadPoolExecutor
from bettermines.ui.services import heap

heap.share_between_threads()
all_running, one_at_a_time = threading.Barrier(8), threading.Lock()

def work(_number):
    all_running.wait()
    for _ in range(2):
        with one_at_a_time:
            b"x" * int(sys.argv[1])

before = psutil.Process().memory_info().rss
with ThreadPoolExecutor(8) as threads:
    list(threads.map(work, range(8)))
    print(psutil.Process().memory_info().rss - before)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="only glibc has a heap for each thread")
def test_threads_reuse_what_other_threads_have_freed():
    block = 10_000_000
    command = sys.executable, "-c", THREADS, str(block)
    assert int(subprocess.check_output(command)) < 2 * block

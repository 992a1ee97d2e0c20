"""The `arena` command in a real terminal."""

import os

from tests.support.command import start_arena


class Terminal:
    def __init__(self, *arguments, cwd):
        self._ours, self.theirs = os.openpty()
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), self.theirs)
        environment = os.environ | {"TERM": "xterm", "NO_COLOR": "1", "COLUMNS": "80"}
        self.process = start_arena(*arguments, cwd=cwd, env=environment, **streams)
        self._unread = b""

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self._ours)
        os.close(self.theirs)

    def type(self, keys):
        os.write(self._ours, keys.encode())

    def read_until(self, text):
        while text.encode() not in self._unread:
            self._unread += os.read(self._ours, 4096)
        before, _, self._unread = self._unread.partition(text.encode())
        return before.decode()

"""One sandbox: a copy of what its bot owns, and the bubblewrap command that shows it only that."""

import os
import secrets
import shlex
import shutil
import sys
import tempfile
from dataclasses import replace
from pathlib import Path
from typing import Self

import orjson

from arena.runner.child import LIMITS_VARIABLE
from arena.runner.packages.ownership import owned_files
from arena.runner.sandbox import mounts
from arena.runner.sandbox.seccomp import compile_filter
from arena.runner.source import SANDBOX_FOLDER, BotSource, Sandbox

TEMPORARY_BYTES = 32 * 2**20
MAX_TASKS = 64
"""Processes and threads together."""
_SPARE_USER_IDS = range(0x7000_0000, 0x7F00_0000)


class Container:
    """It blocks on the disk. Its files must stay until the process in it has ended."""

    def __init__(self, sandbox: Sandbox, prefix: str = "dots-arena-") -> None:
        # The outer folder is private, and the inner one open to the user that the bot runs as.
        self._outer = Path(tempfile.mkdtemp(prefix=prefix))
        self._files = self._outer / "files"
        self._files.mkdir()
        self._files.chmod(0o755)
        self._filter = (self._outer / "filter").open("w+b", buffering=0)
        self._filter.write(compile_filter())
        self._filter.seek(0)
        self.descriptors = [self._filter.fileno()]
        caches = mounts.caches()
        self._shown = [*mounts.shared_paths(), *caches.values()]
        # The kernel lets root past any limit on processes, so root's bots become somebody else.
        self._user = secrets.choice(_SPARE_USER_IDS) if _is_real_root() else None
        limits = {"user": self._user, "memory": sandbox.memory_bytes, "tasks": MAX_TASKS}
        self.environment = {
            "PATH": f"{Path(sys.executable).parent}:/usr/local/bin:/usr/bin:/bin",
            "HOME": "/tmp",
            "USER": "bot",
            "LANG": "C.UTF-8",
            LIMITS_VARIABLE: orjson.dumps(limits).decode(),
            **mounts.python_variables(),
            **{variable: str(folder) for variable, folder in caches.items()},
        }

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._filter.close()
        shutil.rmtree(self._outer, ignore_errors=True)

    def move_in(self, bot: BotSource) -> BotSource:
        """Copy the bot's files. Returns the bot as it is found from inside."""
        for path in owned_files(bot):
            self._copy(Path(bot.folder or "") / path, path)
        if bot.kind == "exec":
            self._show_program(shlex.split(bot.target)[0])
            return replace(bot, folder=SANDBOX_FOLDER)
        return replace(
            bot, folder=SANDBOX_FOLDER, target=f"{SANDBOX_FOLDER}/{Path(bot.target).name}"
        )

    def command(self, inside: list[str]) -> list[str]:
        if self._user is None:
            identity = ["--unshare-user", "--disable-userns"]
        else:  # `confine` spends these before any of the bot's code runs
            identity = ["--cap-add", "CAP_SETUID", "--cap-add", "CAP_SETGID"]
        return [
            shutil.which("bwrap") or "bwrap",
            *("--unshare-net", "--unshare-pid", "--unshare-ipc", "--unshare-uts"),
            *("--unshare-cgroup-try", "--hostname", "sandbox", "--cap-drop", "ALL", *identity),
            *("--die-with-parent", "--new-session", "--seccomp", str(self._filter.fileno())),
            *("--perms", "1777", "--size", str(TEMPORARY_BYTES), "--tmpfs", "/tmp"),
            *mounts.mount_arguments(self._shown),
            *("--ro-bind", str(self._files), SANDBOX_FOLDER, "--chdir", SANDBOX_FOLDER),
            *("--remount-ro", "/", "--", *inside),
        ]

    def _copy(self, original: Path, name: Path) -> None:
        for parent in reversed(name.parents[:-1]):
            (self._files / parent).mkdir(exist_ok=True)
            (self._files / parent).chmod(0o755)
        try:
            shutil.copyfile(original, self._files / name)
            (self._files / name).chmod(0o755 if original.stat().st_mode & 0o100 else 0o644)
        except (FileNotFoundError, PermissionError):
            return  # the bot will find it missing, and that is reported as its own fault

    def _show_program(self, program: str) -> None:
        """An interpreter outside the system's folders, such as one in the home folder."""
        is_own = "/" in program and not program.startswith("/")
        if is_own or not (found := shutil.which(program)):
            return
        path = Path(found).absolute()
        self.environment["PATH"] = f"{path.parent}:{self.environment['PATH']}"
        for each in dict.fromkeys((path, path.resolve())):
            if not any(each.is_relative_to(shown) for shown in self._shown):
                self._shown.append(each)


def _is_real_root() -> bool:
    """The root of a user namespace is an ordinary user to the kernel."""
    return os.geteuid() == 0 and Path("/proc/self/uid_map").read_text().split()[:2] == ["0", "0"]

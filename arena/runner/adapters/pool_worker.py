"""The main script of a bot's process, as far as `multiprocessing` knows.

Under `spawn` and `forkserver`, each worker of a pool runs the main script first. This one gives it
the bot's environment, so that it can import the bot's file whatever that is called.
"""

import os
import sys
from typing import Any


def _set_up() -> Any:
    # The worker was given the bot's import path, on which the bot's own modules may hide ours.
    whole_path = sys.path
    sys.path = whole_path[1:]
    import json

    from arena.runner.adapters.bot_file import BotFile
    from arena.runner.adapters.environment import WORKER_VARIABLE, BotEnvironment
    from arena.runner.adapters.finders import MainFileFinder
    from arena.runner.launch import Launch

    folder, fields = json.loads(os.environ[WORKER_VARIABLE])
    sys.path = [each for each in whole_path if each != folder]
    launch, workdir = Launch(**fields), os.getcwd()  # noqa: PTH109 - pathlib may be the bot's by now
    bot = BotFile(launch)
    BotEnvironment(launch, bot).enter_for_good()
    os.chdir(workdir)
    sys.meta_path.insert(0, MainFileFinder(bot))
    return vars(sys.modules["__main__"])["__getattr__"]


if __name__ == "__mp_main__":
    __getattr__ = _set_up()  # `multiprocessing` copies this script's globals into `__main__`

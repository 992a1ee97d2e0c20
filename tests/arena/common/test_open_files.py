import json

import pytest

from tests.support.command import run_arena

resource = pytest.importorskip("resource")


@pytest.mark.parametrize("hard", [256, 1024])
def test_many_games_at_once_are_played_with_few_file_descriptors(tmp_path, hard):
    options = ("--concurrency", 32, "--games", 40, "--boxes", "1x1", "--move-time", 60, "--json")
    done = run_arena(
        *("match", "random", "greedy", *options),
        cwd=tmp_path,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (256, hard)),
    )
    assert json.loads(done.stdout)["games"] == 40
    assert ("only 256 open files, so the games are played 8 at" in done.stderr) == (hard == 256)

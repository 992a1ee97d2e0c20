"""The sandbox with the Pythons, toolchains and versions of bubblewrap that people have."""

import os
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

from tests.support.bots import games_of, package, printed_by, reasons, write
from tests.support.command import ROOT, play_games, refusal
from tests.support.needs import needs_java, needs_sandbox

pytestmark = needs_sandbox

JAVA_BOT = r"""
public class Bot {
    public static void main(String[] arguments) {
        var input = new java.util.Scanner(System.in);
        var free = java.util.regex.Pattern.compile("(\\[\\d+,\\d+],\\[\\d+,\\d+]),-1]");
        System.out.println("ready");
        while (input.hasNextLine()) {
            var found = free.matcher(input.nextLine());
            found.find();
            // Ten times the limit in garbage, which a heap sized by the host would not collect.
            for (int i = 0; i < 300; i++) kept = new byte[8 << 20];
            System.err.println(Runtime.getRuntime().maxMemory() >> 20);
            System.out.println("[" + found.group(1) + "]");
        }
    }
    static byte[] kept;
}
"""


def with_bubblewrap(tmp_path, script):
    """An environment in which `bwrap` is this shell script, which may call the real one."""
    write(tmp_path / "bin" / "bwrap", f"#!/bin/sh\nREAL={shutil.which('bwrap')}\n{script}").chmod(
        0o755
    )
    path = f"{tmp_path / 'bin'}:{os.environ['PATH']}"
    return {**os.environ, "PATH": path}


@needs_java
def test_a_jvm_plays_from_a_class_path_elsewhere_and_within_little_memory(tmp_path):
    source = write(tmp_path / "Bot.java", JAVA_BOT)
    subprocess.run(["javac", "-d", tmp_path / "classes", source], check=True)
    (tmp_path / "work").mkdir()
    bot = f"exec:java -cp {tmp_path}/none.jar:../classes Bot"
    options = ["--sandbox", "--memory", "256MB"]
    games = play_games("match", bot, "random", *options, cwd=tmp_path / "work")
    assert reasons(games) == ["completed"] * 2
    heaps = {int(word) for each in games_of("java", games) for word in printed_by(*each).split()}
    assert max(heaps) < 256


def test_a_toolchain_outside_the_system_comes_with_its_libraries(tmp_path):
    tool = '#!/bin/sh\nexec python3 "$(dirname "$(readlink -f "$0")")/../lib/tool.py"'
    write(tmp_path / "opt" / "tool" / "bin" / "ruby", tool).chmod(0o755)
    program = """
        import json, os, sys
        assert not os.path.exists(os.path.dirname(__file__) + "/../private.txt")
        print("ready", flush=True)
        for line in sys.stdin:
            print([e[:2] for e in json.loads(line)["Grid"] if e[2] == -1][0], flush=True)
    """
    write(tmp_path / "opt" / "tool" / "lib" / "tool.py", program)
    write(tmp_path / "opt" / "tool" / "private.txt", "")
    (tmp_path / "links").mkdir()
    (tmp_path / "links" / "ruby").symlink_to("../opt/tool/bin/ruby")
    write(tmp_path / "ann" / "bot.toml", "run = 'ruby'")
    write(tmp_path / "opt" / "other" / "private", "#!/bin/sh\necho ready").chmod(0o755)
    write(tmp_path / "bob" / "bot.toml", f"run = '{tmp_path}/opt/other/private'")
    environment = {**os.environ, "PATH": f"{tmp_path / 'links'}:{os.environ['PATH']}"}
    arguments = ["random", "ann", "bob", "--format", "gauntlet", "--sandbox"]
    games = play_games("tournament", *arguments, cwd=tmp_path, games=1, env=environment)
    assert reasons(game for game, _ in games_of("ann", games)) == ["completed"]
    assert "No such file" in reasons(game for game, _ in games_of("bob", games))[0]


@pytest.mark.parametrize("linked", ["program", "folder"])
def test_a_virtual_environment_made_from_a_linked_python(tmp_path, linked):
    real = Path(sys.executable).resolve()
    python = tmp_path / "link" / "bin" / real.name
    if linked == "program":
        python.parent.mkdir(parents=True)
        python.symlink_to(real)
    else:
        (tmp_path / "link").symlink_to(real.parent.parent)
    subprocess.run([python, "-m", "venv", "--without-pip", tmp_path / "venv"], check=True)
    [packages] = tmp_path.glob("venv/lib/*/site-packages")
    packages.rmdir()
    packages.symlink_to(sysconfig.get_path("purelib"))
    package(tmp_path / "ann", "import numpy")
    match = ["match", "ann", "random", "--sandbox", "--games", "1", "--boxes", "1x1"]
    done = subprocess.run(
        [tmp_path / "venv" / "bin" / "python", "-m", "arena", *match],
        cwd=tmp_path,
        env={**os.environ, "PYTHONPATH": str(ROOT)},
        capture_output=True,
        text=True,
        check=False,
    )
    assert (done.returncode, "forfeit" in done.stdout) == (0, False), done.stdout + done.stderr


def test_bubblewrap_0_6_is_enough_and_its_disks_are_still_bounded(tmp_path):
    old = """
        case " $* " in
        " --version ") echo bubblewrap 0.6.1 ;;
        *" --size "* | *" --disable-userns "*) echo bwrap: Unknown option >&2; exit 1 ;;
        *) exec "$REAL" "$@" ;;
        esac
    """
    fills = "for n in range(8): open(f'{n}.bin', 'wb').write(bytes(20 * 2**20))\ntime.sleep(600)"
    package(tmp_path / "fills", "import time", fills)
    package(tmp_path / "ann", "open('notes.txt', 'w').write('fine')")
    environment = with_bubblewrap(tmp_path, old)
    games = play_games("match", "ann", "fills", "--sandbox", cwd=tmp_path, games=1, env=environment)
    assert games[0]["result"]["winner"] == 0
    assert reasons(games)[0].startswith("It wrote more files than the sandbox has room for.")


def test_a_python_that_does_not_start_is_not_blamed_on_bubblewrap(tmp_path):
    script = (
        'case "$*" in *confinement) echo Permission denied >&2; exit 1 ;; esac; exec "$REAL" "$@"'
    )
    environment = with_bubblewrap(tmp_path, script)
    said = refusal("match", "random", "greedy", "--sandbox", cwd=tmp_path, env=environment)
    assert f"{sys.executable} does not start inside the sandbox (Permission denied)" in said

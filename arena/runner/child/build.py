"""A build inside the sandbox: runs the command, then hands the folder back as a zip."""

import os
import subprocess
import sys
from pathlib import Path

from arena.packages import transfer
from arena.runner.child.confinement import confine
from arena.runner.launch import BOT_FOLDER


def main(command: str, result: int, begun: int) -> int:
    confine()
    os.write(begun, b"1")  # from here on, a failure is the package's own
    status = subprocess.run(command, shell=True, check=False).returncode
    if status == 0:
        with os.fdopen(result, "wb") as packed:
            transfer.pack(transfer.files_under(Path(BOT_FOLDER)), packed)
    return status


if __name__ == "__main__":
    sys.exit(main(sys.argv[1], int(sys.argv[2]), int(sys.argv[3])))

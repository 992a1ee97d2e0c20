"""The `arena` command, but a server backs its store up every second, and not every hour."""

from datetime import timedelta

from arena.cli.main import main
from arena.competition import rotation
from arena.server import background

background.BACKUP_LOOK_SECONDS = 0.2
rotation._INTERVAL = timedelta(seconds=1)
main()

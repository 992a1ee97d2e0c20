"""The `arena` command, but uploads stay off the ladder.

Placing one takes thirty games, each in a new sandbox, which would slow a test of something else.
"""

from unittest.mock import patch

from arena.cli.main import main
from arena.competition.ladder.ladder import Ladder

enter = Ladder.enter
with patch.object(Ladder, "enter", lambda self, name, version, _: enter(self, name, version, None)):
    main()

"""From release 2's store to release 3's. Each subject has a module in `migrations/format_3/`."""

from arena.storage.migrations.format_3 import (
    campus,
    checks,
    drafts,
    games,
    marking,
    milestones,
    numbered_markings,
    people,
    releases,
)

revision = "3"
down_revision = "2"


def upgrade() -> None:
    games.upgrade()
    marking.upgrade()
    people.upgrade()
    numbered_markings.upgrade()
    milestones.upgrade()
    drafts.upgrade()
    checks.upgrade()
    releases.upgrade()
    campus.upgrade()

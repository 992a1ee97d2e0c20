"""From release 2's store to release 3's. The steps are in `migrations/format_3/`."""

from arena.storage.migrations.format_3 import (
    analyses,
    milestones,
    numbered_markings,
    people,
    smaller_changes,
)

revision = "3"
down_revision = "2"


def upgrade() -> None:
    smaller_changes.revise_games()
    analyses.upgrade()
    smaller_changes.add_secrets_and_clearances()
    people.upgrade()
    numbered_markings.upgrade()
    milestones.upgrade()
    smaller_changes.give_drafts_authors()
    smaller_changes.add_checks()
    smaller_changes.add_releases()
    smaller_changes.add_campus()
    smaller_changes.add_boss_matches()
    smaller_changes.add_paid_games()

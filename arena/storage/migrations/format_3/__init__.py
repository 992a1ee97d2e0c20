"""Format 3's migration, by subject, and the types of column that they share.

They run on SQLite and PostgreSQL. They import nothing else of the arena, which changes.
"""

import sqlalchemy as sa

TEXT = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")
ID = sa.BigInteger().with_variant(sa.Integer(), "sqlite")

"""What is particular to a store in PostgreSQL. Only such a store imports psycopg."""

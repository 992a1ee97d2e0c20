# Keeps the store in PostgreSQL. Name it after compose.yaml.
services:
  postgres:
    image: docker.io/library/postgres:15
    command: postgres -c listen_addresses=127.0.0.1
    environment:
      POSTGRES_USER: arena
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
      POSTGRES_INITDB_ARGS: --auth-host=scram-sha-256
    network_mode: service:caddy
    depends_on:
      - caddy
    volumes:
      - postgres:/var/lib/postgresql/data
    restart: always

  arena:
    environment:
      STORE: postgresql://arena@127.0.0.1/arena
      PGPASSWORD: ${POSTGRES_PASSWORD}
    depends_on:
      - postgres

volumes:
  postgres:

# The arena behind Caddy, which gets and renews the certificate.
# docs/organisers/how-to/container.md explains it, and the variables that go in `.env`.
name: arena

services:
  caddy:
    image: docker.io/library/caddy:2
    command: [caddy, reverse-proxy, --from, "${ARENA_DOMAIN:?set it in .env}", --to, "127.0.0.1:8000"]
    ports:
      - "80:80"
      - "443:443"
    volumes:
      - certificates:/data
    restart: always

  arena:
    image: localhost/dots-arena
    build:
      context: ..
      dockerfile: Containerfile
    # A shell splits the options into words, which podman-compose would not.
    entrypoint: [tini, --, sh, -c]
    command: ["exec arena serve --db $$STORE --public-url https://${ARENA_DOMAIN} $$OPTIONS"]
    environment:
      OPTIONS: ${ARENA_OPTIONS:-}
      ARENA_OIDC_SECRET: ${ARENA_OIDC_SECRET:-}
      STORE: arena.db
    # It listens on Caddy's loopback, from where alone it believes X-Forwarded-For.
    network_mode: service:caddy
    depends_on:
      - caddy
    security_opt:
      # Each sandbox mounts a /proc of its own, which the kernel refuses while parts are masked.
      - unmask=/proc/*
    # The server limits each bot's processes itself.
    pids_limit: -1
    volumes:
      - data:/var/lib/arena
      - ./competitions:/competitions:ro
    stop_grace_period: 30s
    restart: always

volumes:
  certificates:
  data:

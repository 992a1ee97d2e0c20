# A server's image. docs/organisers/how-to/container.md says how to run it.
ARG BASE=docker.io/library/debian:bookworm-slim
FROM ${BASE}

# The compilers and interpreters that entrants' bots may use beside Python.
ARG LANGUAGES="g++ default-jdk-headless nodejs"
ARG EXTRAS=engine,words,postgres

RUN apt-get update \
    && apt-get install -y --no-install-recommends \
        bubblewrap ca-certificates python3 python3-venv tini ${LANGUAGES} \
    && rm -rf /var/lib/apt/lists/*

COPY pyproject.toml constraints.txt README.md LICENSE /tmp/source/
COPY arena /tmp/source/arena
COPY bots /tmp/source/bots
RUN python3 -m venv /opt/arena \
    && /opt/arena/bin/pip install --no-cache-dir \
        --constraint /tmp/source/constraints.txt "/tmp/source[${EXTRAS}]" \
    && rm -rf /tmp/source \
    && useradd --uid 1000 --create-home --home-dir /var/lib/arena arena

ENV PATH=/opt/arena/bin:$PATH LANG=C.UTF-8 PYTHONUNBUFFERED=1
USER arena
# The store, its backups and the secrets are all in this folder.
WORKDIR /var/lib/arena
VOLUME /var/lib/arena
EXPOSE 8000

# tini collects the processes that bots leave behind.
ENTRYPOINT ["tini", "--", "arena"]
CMD ["serve", "--host", "0.0.0.0"]

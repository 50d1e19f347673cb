# Any base with Python 3.11 or later and its venv module will do.
ARG BASE_IMAGE=python:3.11.13-slim-bookworm
FROM ${BASE_IMAGE}

ARG PIP_NO_CACHE_DIR=1
WORKDIR /app

# The dependencies come first, so that a change to the code rebuilds only the last layers.
COPY submission/requirements-tira.txt submission/
RUN python3 -m venv .venv && .venv/bin/pip install --require-hashes --requirement submission/requirements-tira.txt

COPY . .
# Under --user nothing here is writable: compile now, and make it readable whatever the builder's umask was.
RUN ./run.sh setup \
    && .venv/bin/python -m compileall -q submission evaluator \
    && chmod -R a+rX run.sh pyproject.toml submission evaluator

ENTRYPOINT ["/app/run.sh"]

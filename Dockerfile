FROM python:3.11-slim

# For the picture of a game: colour emoji, and names in scripts that the packaged fonts lack.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends fonts-noto-core fonts-noto-color-emoji \
    && rm -rf /var/lib/apt/lists/*

RUN --mount=source=.,target=/source \
    pip install --no-cache-dir --constraint /source/constraints.txt /source

# A new named volume takes its owner from the folder that it is mounted on.
RUN useradd --uid 10001 --create-home avalon \
    && install --directory --owner avalon --mode 700 /data /secrets
USER 10001
WORKDIR /data
ENV AVALON_DATA_DIR=/data HOST=0.0.0.0 PYTHONUNBUFFERED=1
EXPOSE 8000
CMD ["avalon", "serve"]

FROM node:22-bookworm-slim AS web
WORKDIR /web
COPY web/package.json web/package-lock.json web/.npmrc ./
RUN npm ci --omit=dev --no-audit --no-fund
COPY web .
RUN npm run build -- --outDir /web-dist

FROM rust:1.95-bookworm AS server
WORKDIR /source
COPY . .
COPY --from=web /web-dist /web-dist
RUN PLAYHOUSE_WEB_DIST=/web-dist cargo install --locked --path . --root /installed

FROM debian:bookworm-slim
RUN apt-get update \
    && apt-get install -y --no-install-recommends ca-certificates curl ffmpeg tesseract-ocr \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 1000 playhouse \
    && install -d -o playhouse -m 700 /data
COPY --from=server /installed/bin/playhouse /usr/local/bin/
USER playhouse
ENV PLAYHOUSE_DATA=/data PLAYHOUSE_LISTEN=0.0.0.0:8080
VOLUME /data
EXPOSE 8080
HEALTHCHECK --interval=10s CMD ["curl", "-fs", "http://127.0.0.1:8080/api/health"]
ENTRYPOINT ["playhouse"]
CMD ["serve"]

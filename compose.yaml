# POSTGRES_PASSWORD=$(openssl rand -hex 24) docker compose up
# Keep the password, for example in .env: Postgres takes it only when it makes its volume.
x-telerisk: &telerisk
  build: .
  init: true
  restart: unless-stopped
  stop_grace_period: 30s
  environment:
    DATABASE_URL: postgres://telerisk:${POSTGRES_PASSWORD:?choose one, of letters and digits}@postgres/telerisk
  volumes:
    - home:/var/lib/telerisk
  depends_on:
    postgres:
      condition: service_healthy

services:
  server:
    <<: *telerisk
    ports:
      - 127.0.0.1:4000:4000

  worker:
    <<: *telerisk
    command: [worker]
    healthcheck:
      disable: true

  postgres:
    image: postgres:17-bookworm
    restart: unless-stopped
    command: [postgres, -c, jit=off, -c, max_wal_size=4GB, -c, log_min_error_statement=panic]
    shm_size: 256mb
    environment:
      POSTGRES_USER: telerisk
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?choose one, of letters and digits}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, telerisk]
      interval: 2s
      retries: 30

volumes:
  home:
  postgres:

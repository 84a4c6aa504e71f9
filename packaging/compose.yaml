# echo "POSTGRES_PASSWORD=$(openssl rand -hex 24)" > packaging/.env
# docker compose -f packaging/compose.yaml up --build
name: turnout

services:
  turnout:
    build:
      context: ..
      dockerfile: packaging/Dockerfile
    environment:
      TURNOUT_DATABASE_URL: postgres://turnout@postgres/turnout?sslmode=disable
      PGPASSWORD: &password ${POSTGRES_PASSWORD:?put POSTGRES_PASSWORD into packaging/.env}
      TURNOUT_TRUSTED_PROXIES:
      TURNOUT_BASE_PATH:
    ports: ["127.0.0.1:8080:8080"]
    volumes: ["turnout:/data"]
    depends_on:
      postgres: { condition: service_healthy }
    restart: unless-stopped
    # Requests under way get 20 seconds.
    stop_grace_period: 30s

  postgres:
    image: postgres:18
    command: postgres -c shared_buffers=256MB -c max_wal_size=4GB -c log_min_error_statement=panic -c log_error_verbosity=terse
    environment:
      POSTGRES_USER: turnout
      POSTGRES_PASSWORD: *password
    volumes: ["postgres:/var/lib/postgresql"]
    shm_size: 256mb
    healthcheck:
      # Over TCP, since the server that first sets the database up listens only on a socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=turnout]
      interval: 2s
      retries: 30
    restart: unless-stopped
    stop_grace_period: 2m

volumes:
  turnout:
  postgres:

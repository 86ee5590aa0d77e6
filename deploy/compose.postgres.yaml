# Two replicas of eco on one PostgreSQL database; docs/hosting.md explains them.
# Copy deploy/env.example to deploy/.env, and fill in the tokens and POSTGRES_PASSWORD. Then, in deploy/:
#   docker compose -f compose.postgres.yaml up -d --build
name: eco-hosted

# The replicas are two services, so that they can be replaced one at a time.
x-replica: &replica
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  pull_policy: build
  command: [serve, --listen, ":9090", --web, ":8326", --public-url, "${PUBLIC_URL:-http://127.0.0.1:8326}"]
  env_file: .env
  environment:
    ECO_DB: postgres://eco@database/eco
    PGPASSWORD: &password ${POSTGRES_PASSWORD:?set it in deploy/.env}
    TMPDIR: /data # A backup is built here, in the one folder that eco can write to.
  depends_on:
    database:
      condition: service_healthy
  restart: unless-stopped
  stop_grace_period: 15s
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  logging:
    driver: local

services:
  eco-1:
    <<: *replica
    ports: ["127.0.0.1:9090:9090", "127.0.0.1:8326:8326"]

  eco-2:
    <<: *replica
    ports: ["127.0.0.1:9091:9090", "127.0.0.1:8327:8326"]

  database:
    image: postgres:15
    environment:
      POSTGRES_USER: eco
      POSTGRES_PASSWORD: *password
    volumes: ["database:/var/lib/postgresql/data"]
    healthcheck:
      # Over TCP, because a server that is still being set up answers on its socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=eco]
      interval: 2s
      retries: 30
    restart: unless-stopped
    logging:
      driver: local

volumes:
  database:

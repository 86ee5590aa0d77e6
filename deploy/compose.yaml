# Copy deploy/env.example to deploy/.env, and fill in the tokens. Then, in deploy/:
#   docker compose up -d --build
name: eco

services:
  eco:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    image: eco
    pull_policy: build
    command: [serve, --listen, ":9090"]
    env_file: .env
    ports: ["127.0.0.1:9090:9090"]
    volumes: ["data:/data"]
    restart: unless-stopped
    stop_grace_period: 15s
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    logging:
      driver: local

volumes:
  data:

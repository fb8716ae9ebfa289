# docs/deployment.md explains this. Settings go in .env, beside this file.
name: a11y-studio

x-service: &service
  restart: unless-stopped
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

x-studio: &studio
  <<: *service
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  init: true # reaps the browser's processes
  stop_grace_period: 30s
  env_file: .env
  environment:
    DATABASE_URL: postgres://studio:${POSTGRES_PASSWORD}@postgres/studio
    REDIS_URL: redis://redis:6379/0
    FORWARDED_ALLOW_IPS: "*" # only this machine can reach the port
  volumes: ["data:/data"]
  depends_on:
    postgres: {condition: service_healthy}
    redis: {condition: service_healthy}

services:
  web:
    <<: *studio
    ports: ["127.0.0.1:8000:8000"]
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as it; it.urlopen('http://127.0.0.1:8000/healthz', timeout=20)"]
      interval: 30s
      timeout: 25s
      start_period: 2m

  worker:
    <<: *studio
    command: [worker]
    deploy:
      replicas: ${WORKERS:-2}
    # Docker's default filter forbids the user namespaces that Chromium builds its own sandbox from.
    security_opt: ["no-new-privileges:true", "seccomp=unconfined"]

  postgres:
    <<: *service
    image: postgres:17
    user: postgres
    shm_size: 256mb
    environment:
      POSTGRES_USER: studio
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in deploy/.env, in letters and digits}
    volumes: ["database:/var/lib/postgresql/data"]
    healthcheck:
      # Over TCP: while it creates the database, it answers on its socket and then restarts.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=studio]
      interval: 5s
      retries: 24

  redis:
    <<: *service
    image: redis:7.2
    user: redis
    command: [redis-server, --save, ""] # the database is the queue of record
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

volumes:
  data:
  database:

# A whole installation on one machine. Run `./configure` once, then `docker compose up --build --detach --wait`.
name: floorsmith

x-service: &service
  restart: unless-stopped
  security_opt: ["no-new-privileges:true"]
  logging: { driver: local }
  networks: [services]

x-image: &image
  build:
    context: ..
    dockerfile: deploy/Dockerfile
    target: cpu
    args:
      TORCH_CPU_INDEX: ${TORCH_CPU_INDEX:?run deploy/configure}

x-worker: &worker
  <<: *image
  extends: { file: common.yaml, service: worker }
  environment:
    FLOORSMITH_URL: https://${FLOORSMITH_HOST} # required beside an EMAIL_URL in settings.env
  networks: [services]
  depends_on:
    web: { condition: service_healthy }

services:
  proxy:
    <<: *service
    image: caddy:2.11
    ports: ["80:80", "443:443"]
    environment:
      FLOORSMITH_HOST: ${FLOORSMITH_HOST:?run deploy/configure}
      FLOORSMITH_TLS: ${FLOORSMITH_TLS:?run deploy/configure}
    volumes: ["./Caddyfile:/etc/caddy/Caddyfile:ro", "certificates:/data"]
    networks:
      edge: { ipv4_address: &proxy "${EDGE_NETWORK:-172.29.0}.2" }

  web:
    <<: *image
    extends: { file: common.yaml, service: floorsmith }
    command: [serve, --no-worker, --host, 0.0.0.0, --processes, "${WEB_PROCESSES:-2}"]
    environment:
      FLOORSMITH_SECRET_KEY: ${FLOORSMITH_SECRET_KEY:?run deploy/configure}
      FLOORSMITH_METRICS_TOKEN: ${FLOORSMITH_METRICS_TOKEN:-}
      FLOORSMITH_ALLOWED_HOSTS: ${FLOORSMITH_HOST}
      FLOORSMITH_URL: https://${FLOORSMITH_HOST}
      FLOORSMITH_HTTPS: "true"
      FORWARDED_ALLOW_IPS: *proxy
    networks: [edge, services]
    depends_on:
      postgres: { condition: service_healthy }
      redis: { condition: service_healthy }
      storage: { condition: service_healthy }

  recognition:
    <<: *worker
    command: [worker, --queues, recognition, --processes, "${RECOGNITION_PROCESSES:-1}"]

  completion:
    <<: *worker
    command: [worker, --queues, completion, --processes, "1"]

  export:
    <<: *worker
    command: [worker, --queues, export, --processes, "1"]

  postgres:
    <<: *service
    image: postgres:15
    command: [postgres, -c, max_connections=200]
    shm_size: 256mb
    environment:
      POSTGRES_USER: floorsmith
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?run deploy/configure}
    volumes: ["database:/var/lib/postgresql/data"]
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=floorsmith]
      interval: 5s
      start_period: 1m

  # It holds only hints and rates, so it saves nothing. 7.2 is the last Redis under the BSD licence.
  redis:
    <<: *service
    image: redis:7.2
    user: redis
    # Through standard input, so that the password is in no list of processes.
    command: [sh, -c, "exec redis-server - <<END\nrequirepass $$REDISCLI_AUTH\nsave ''\nEND\n"]
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD:?run deploy/configure}
    healthcheck:
      test: [CMD-SHELL, "redis-cli ping | grep -q PONG"]
      interval: 5s

  # Its master, volume and filer servers ask for no password, so they listen only inside the container.
  storage:
    <<: *service
    image: chrislusf/seaweedfs:4.18
    command:
      - server
      - -dir=/data
      - -ip=127.0.0.1
      - -ip.bind=127.0.0.1
      - -master.peers=none
      - -master.telemetry=false
      - -master.volumePreallocate=false
      - -master.volumeSizeLimitMB=1024
      - -volume.max=0
      - -s3
      - -s3.ip.bind=0.0.0.0
      - -s3.port.iceberg=0
    environment:
      AWS_ACCESS_KEY_ID: floorsmith
      AWS_SECRET_ACCESS_KEY: ${STORAGE_PASSWORD:?run deploy/configure}
    volumes: ["files:/data"]
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:8333/healthz"]
      interval: 5s
      start_period: 1m

networks:
  # The proxy has a fixed address, outside the range that others get, so that only its word on clients is taken.
  edge:
    ipam:
      config:
        - subnet: ${EDGE_NETWORK:-172.29.0}.0/24
          ip_range: ${EDGE_NETWORK:-172.29.0}.128/25
          gateway: ${EDGE_NETWORK:-172.29.0}.1
  services:
    internal: true

volumes:
  certificates:
  database:
  files:

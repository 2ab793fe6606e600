# What Floorsmith's own containers share, on any machine. The other files extend it.
services:
  floorsmith:
    init: true
    restart: unless-stopped
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    logging: { driver: local } # it rotates
    # Any other setting goes into this file.
    env_file: [{ path: settings.env, required: false }]
    environment:
      DATABASE_URL: postgres://floorsmith:${POSTGRES_PASSWORD:?run deploy/configure}@postgres:5432/floorsmith
      REDIS_URL: redis://:${REDIS_PASSWORD:?run deploy/configure}@redis:6379/0
      FLOORSMITH_S3_ENDPOINT: http://storage:8333
      FLOORSMITH_S3_BUCKET: floorsmith
      FLOORSMITH_S3_ACCESS_KEY: floorsmith
      FLOORSMITH_S3_SECRET_KEY: ${STORAGE_PASSWORD:?run deploy/configure}

  worker:
    extends: floorsmith
    healthcheck:
      test: [CMD, floorsmith, check_worker]
      interval: 60s
      start_period: 2m
      start_interval: 10s

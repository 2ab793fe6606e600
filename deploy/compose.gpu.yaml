# A worker on another machine, with an NVIDIA GPU. It shares no disk, and needs no secret key.
# Its .env holds PRIVATE_ADDRESS and the three passwords of the main machine, which runs compose.shared.yaml.
name: floorsmith-gpu

services:
  recognition:
    extends: { file: common.yaml, service: worker }
    build: { context: .., dockerfile: deploy/Dockerfile, target: cuda }
    command: [worker, --queues, recognition, --processes, "${RECOGNITION_PROCESSES:-2}"]
    extra_hosts:
      postgres: ${PRIVATE_ADDRESS:?is the private address of the main machine}
      redis: ${PRIVATE_ADDRESS}
      storage: ${PRIVATE_ADDRESS}
    deploy:
      resources:
        reservations:
          devices: [{ driver: nvidia, count: 1, capabilities: [gpu] }]

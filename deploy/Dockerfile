# Build from the repository's root, with `--file deploy/Dockerfile` and `--target cpu` or `--target cuda`.

FROM node:26-trixie-slim AS frontend
WORKDIR /app/frontend
COPY frontend/package.json frontend/package-lock.json frontend/.npmrc ./
RUN npm ci --no-audit --no-fund
COPY frontend ./
RUN npm run build

FROM python:3.14-slim-trixie AS base
ENV PATH=/opt/venv/bin:$PATH PIP_NO_CACHE_DIR=1 PYTHONUNBUFFERED=1
RUN python -m venv /opt/venv

# Every model, font and library that Floorsmith uses comes in a wheel, so no system package is needed.
FROM base AS cuda-packages
COPY requirements.txt /opt/
RUN pip install --requirement /opt/requirements.txt

FROM base AS cpu-packages
COPY requirements.txt /opt/
# The default index has only PyTorch's CUDA build, which does not load without gigabytes of NVIDIA's libraries.
ARG TORCH_CPU_INDEX
RUN pip install --no-deps --index-url "${TORCH_CPU_INDEX:?is the package index for the CPU builds of PyTorch}" \
        --constraint /opt/requirements.txt torch \
    && pip install --requirement /opt/requirements.txt

FROM base AS code
COPY manage.py /app/
COPY ml /app/ml
COPY webapp /app/webapp
COPY workers /app/workers
COPY --from=frontend /app/webapp/static/app /app/webapp/static/app
RUN python -m compileall -q /app && chmod -R a+rX /app

FROM base AS runtime
RUN useradd --uid 10001 --user-group --home-dir /data --no-create-home floorsmith \
    && install -d -o 10001 -g 10001 -m 700 /data \
    && ln -s /app/manage.py /usr/local/bin/floorsmith
ENV FLOORSMITH_DATA=/data FLOORSMITH_LOG_FORMAT=json
USER 10001:10001
WORKDIR /data
EXPOSE 8000
HEALTHCHECK --interval=10s --start-period=2m \
    CMD ["python", "-c", "import urllib.request as r; r.build_opener(r.ProxyHandler({})).open('http://127.0.0.1:8000/readyz')"]
ENTRYPOINT ["floorsmith"]
CMD ["serve", "--host", "0.0.0.0"]

FROM runtime AS cuda
ENV NVIDIA_DRIVER_CAPABILITIES=compute,utility
COPY --from=cuda-packages /opt/venv /opt/venv
COPY --from=code /app /app

FROM runtime AS cpu
COPY --from=cpu-packages /opt/venv /opt/venv
COPY --from=code /app /app

"""Finds, reads and understands what is printed on a plan."""

import os

# ONNX Runtime's builds report home unless this is set before it loads.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

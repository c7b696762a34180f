"""Two kitchen-table games that a family plays by talking."""

import os

__version__ = "0.1.0"

# onnxruntime reports to Microsoft unless this is set before it loads. It is set here because every
# process of ours, whatever it runs, begins by importing this package.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

"""Where the built app starts."""

import os
import sys

from visualiser.cli import main

if sys.platform == "linux":
    # The app has found its own libraries by now. The system's ffmpeg must not be handed them.
    os.environ["LD_LIBRARY_PATH"] = os.environ.get("LD_LIBRARY_PATH_ORIG", "")
main()

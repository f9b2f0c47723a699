"""Brings the mended file system into TensorBoard, which loads this as a plugin that has no tab."""

import argparse
import importlib
import sys

from tensorboard.plugins.base_plugin import TBLoader

from compat.windows import file_system


class Loader(TBLoader):
    def fix_flags(self, flags: argparse.Namespace) -> None:
        """The last call before it looks for runs."""
        if sys.platform == "win32":
            importlib.import_module("tensorflow")
            file_system.mend()

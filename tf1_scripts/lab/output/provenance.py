"""What a result was measured with. It names neither the host nor any path."""

import functools
import platform
import re
from importlib.metadata import version
from pathlib import Path


@functools.cache
def versions() -> dict[str, str]:
    packages = ("tensorflow", "numpy")
    return {"python": platform.python_version(), **{name: version(name) for name in packages}}


@functools.cache
def processor() -> str:
    if platform.system() == "Linux":  # where platform.processor() is blank
        info = dict(re.findall(r"^(.+?)\s*: (.*)$", Path("/proc/cpuinfo").read_text(), re.M))
        if "model name" in info:
            return f"{info['model name']} (family {info.get('cpu family')})"
    return platform.processor() or platform.machine()

"""Restores each library at the moment that it is imported, and not before."""

import sys
import warnings

from compat.runner.patching import on_import

# Today's module: the function that is called with it, as "file here:function".
_RESTORERS = {
    "argparse": "python:restore_argparse",
    "array": "python:restore_array",
    "base64": "python:restore_base64",
    "builtins": "python:restore_open",
    "codecs": "python:restore_open",
    "collections": "python:restore_collections",
    "configparser": "python:restore_configparser",
    "fractions": "python:restore_fractions",
    "inspect": "python:restore_inspect",
    "io": "python:restore_open",
    "json": "python:restore_json",
    "math": "python:restore_math",
    "random": "python:restore_random",
    "threading": "python:restore_threading",
    "time": "python:restore_time",
    "unittest": "python:restore_unittest",
    "xml.etree.ElementTree": "python:restore_element_tree",
    "numpy": "numpy:restore",
    "numpy.random": "numpy.arguments:restore_random",
    "pylab": "numpy.names:add_removed",
    "scipy": "scipy:restore",
    "scipy.linalg": "scipy:restore_linalg",
    "scipy.ndimage": "scipy:restore_ndimage",
    "scipy.signal": "scipy:restore_signal",
    "scipy.sparse": "scipy:restore_sparse",
    "sklearn.cluster": "sklearn:restore_clusters",
    "sklearn.datasets": "sklearn:restore_datasets",
    "sklearn.ensemble": "sklearn:restore_forests",
    "sklearn.manifold": "sklearn:restore_manifold",
    "sklearn.metrics._scorer": "sklearn:restore_scorers",
    "sklearn.model_selection": "sklearn.folds:restore",
    "sklearn.preprocessing": "sklearn:restore_preprocessing",
    "sklearn.svm": "sklearn:restore_machines",
    "PIL.Image": "pillow:restore_image",
    "PIL.ImageDraw": "pillow:restore_draw",
    "PIL.ImageFont": "pillow:restore_font",
    "PIL.ImageOps": "pillow:restore_operations",
    "PIL.PngImagePlugin": "pillow:restore_png",
    "matplotlib": "matplotlib:restore_settings",
    "matplotlib.cm": "matplotlib:restore_colormaps",
    "matplotlib.figure": "matplotlib:restore_figures",
    "matplotlib.pyplot": "matplotlib:restore_pyplot",
    "matplotlib.style": "matplotlib:restore_styles",
    "mpl_toolkits.mplot3d.axes3d": "matplotlib:restore_3d",
    "absl.logging": "absl:restore_logging",
    "networkx": "networkx:restore",
    "pandas": "pandas:restore",
    "h5py": "h5py:restore",
    "yaml": "yaml:restore",
}


def install() -> None:
    if not sys.warnoptions:  # an old script is deprecated from end to end
        warnings.filterwarnings("ignore", category=DeprecationWarning, module="__main__")
    for module, restorer in _RESTORERS.items():
        on_import(module, f"{__package__}.{restorer}")

"""Fashion-MNIST: the user's folder, Debian's, or a download."""

from pathlib import Path

from compat.errors import UserError
from compat.loader import idx_folder, mnist
from tf1_scripts.lab import images
from tf1_scripts.lab.data import downloads
from tf1_scripts.lab.data.examples import Examples
from tf1_scripts.lab.data.options import DataOptions

DEBIAN = Path("/usr/share/datasets/fashion-mnist")
URL = "https://storage.googleapis.com/tensorflow/tf-keras-datasets/"
SHA256 = (  # in the order of idx_folder.PARTS
    "3aede38d61863908ad78613f6a32ed271626dd12800ba2636569512369268a84",
    "a04f17134ac03560a47e3764e11b92fc97de4d1bfaf8ba1a3aa29af54cc90845",
    "346e55b948d973a97e58d2351dde16a484bd415d4595297633bb08f03db6a073",
    "67da17c76eaffca5446c3361aaab5c3cd6d1c2608764d35dfb1850b086bf8dd5",
)


def load(data_dir: Path | None, options: DataOptions | None = None) -> tuple[Examples, Examples]:
    """The whole training file, and the test file."""
    folder = data_dir or (DEBIAN if DEBIAN.is_dir() else _download())
    train, test = images.read(folder, options)
    if mnist.is_digits(train.inputs) or mnist.is_digits(test.inputs):
        raise UserError(f"{folder} holds MNIST's digits; Fashion-MNIST only shares its file names")
    return train, test


def _download() -> Path:
    folder = downloads.cache_folder("fashion-mnist")
    for part, sha256 in zip(idx_folder.PARTS, SHA256, strict=True):
        downloads.fetch(URL + part.filename, sha256, folder)
    return folder

import hashlib
import shutil

import pytest

from compat.errors import UserError
from compat.loader import mnist
from compat.loader.idx_folder import PARTS
from tf1_scripts.lab.data import downloads, fashion

CONTENT = bytes(range(256)) * 100
SHA256 = hashlib.sha256(CONTENT).hexdigest()


def test_a_download_is_checked_and_kept(server, tmp_path):
    served, url = server
    (served / "data.gz").write_bytes(CONTENT)
    for _ in range(2):
        assert downloads.fetch(url + "data.gz", SHA256, tmp_path / "cache").read_bytes() == CONTENT
        (served / "data.gz").unlink(missing_ok=True)


@pytest.mark.parametrize(
    ("name", "cause"),
    [("absent.gz", "HTTP 404"), ("wrong.gz", "checksum"), ("data.cut", "IncompleteRead")],
)
def test_a_failed_download_leaves_nothing_and_says_what_to_put_where(
    name, cause, server, tmp_path, monkeypatch
):
    monkeypatch.setattr("time.sleep", lambda seconds: None)
    served, url = server
    (served / "wrong.gz").write_bytes(b"<html>")
    (served / "data.cut").write_bytes(CONTENT)
    with pytest.raises(UserError, match=rf"\A.*{url}{name}.*{cause}.*put it in .*cache.*\Z"):
        downloads.fetch(url + name, SHA256, tmp_path / "cache")
    assert not list((tmp_path / "cache").iterdir())


def test_fashion_mnist_downloads_where_debians_folder_is_absent(
    fashion_dir, server, tmp_path, monkeypatch
):
    served, url = server
    shutil.copytree(fashion_dir, served, dirs_exist_ok=True)
    # Debian compresses the files anew, so their checksums are not the mirror's.
    checksums = [hashlib.sha256((served / p.filename).read_bytes()).hexdigest() for p in PARTS]
    monkeypatch.setattr(fashion, "SHA256", checksums)
    monkeypatch.setattr(fashion, "URL", url)
    monkeypatch.setattr(fashion, "DEBIAN", tmp_path / "absent")
    monkeypatch.setattr(downloads, "cache_folder", lambda name: tmp_path / name)
    train, test = fashion.load(None)
    assert (len(train), len(test), train.source.name) == (60_000, 10_000, "Fashion-MNIST")


def test_fashion_mnist_is_never_digits():
    with pytest.raises(UserError, match="MNIST's digits"):
        fashion.load(mnist.BUNDLED)

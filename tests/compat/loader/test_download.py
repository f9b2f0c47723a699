import pytest

from compat.loader.download import download


def test_a_download_that_fails_is_tried_again(server, tmp_path, monkeypatch):
    served, url = server
    monkeypatch.setattr("time.sleep", lambda seconds: (served / "late").write_text("here now"))
    assert download(url + "late", tmp_path / "new" / "copy").read_text() == "here now"


def test_a_file_address_works_and_fails_as_urllib_did(tmp_path):
    source = tmp_path / "source"
    with pytest.raises(OSError, match="could not download file:"):
        download(source.as_uri(), tmp_path / "copy")
    source.write_text("content")
    assert download(source.as_uri(), tmp_path / "copy").read_text() == "content"

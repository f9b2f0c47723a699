import hashlib
import shutil
from pathlib import Path

import numpy as np
import pytest

from compat.errors import UserError
from tf1_scripts.lab.data import imdb, imdb_files

REVIEWS = {
    "train/neg/0_1.txt": "Dull, DULL film.<br />Dull.",
    "train/pos/0_9.txt": "A fine film",
    "train/unsup/0_0.txt": "unlabelled " * 9,
    "train/urls_pos.txt": "address",
    "test/neg/0_2.txt": "unseen unseen unseen unseen dull",
    "test/pos/0_8.txt": "unseen",
    "test/pos/._0_8.txt": "\0",
}


@pytest.fixture
def folder(tmp_path):
    for name, text in REVIEWS.items():
        path = tmp_path / "评论 1" / "aclImdb" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
    return tmp_path / "评论 1" / "aclImdb"


@pytest.fixture
def archive(folder, tmp_path):
    return Path(shutil.make_archive(tmp_path / "aclImdb_v1", "gztar", folder.parent))


def test_a_folder_and_an_archive_give_the_training_sets_words_alone(folder, archive):
    for path in folder, folder.parent, archive, archive.parent:
        train, test = imdb.load(path)
        # By frequency, then by spelling: dull, film, a, fine.
        assert train.inputs.toarray()[:, :4].tolist() == [[1, 1, 0, 0], [0, 1, 1, 1]]
        assert test.inputs.toarray()[:, :4].tolist() == [[1, 0, 0, 0], [0, 0, 0, 0]]
        assert (train.inputs.sum(), test.inputs.sum()) == (5, 1)
        assert train.targets.tolist() == test.targets.tolist() == [0, 1]


def test_capitals_subfolders_and_a_zip_change_nothing(folder, tmp_path):
    clean = imdb.load(folder)[0].source
    (folder / "train/neg/0_1.txt").rename(folder / "train/neg/0_1.TXT")
    (folder / "test/pos/more").mkdir()
    (folder / "test/pos/0_8.txt").rename(folder / "test/pos/more/0_8.txt")
    (folder / "train/pos").rename(folder / "train/Pos")
    packed = [shutil.make_archive(tmp_path / "mine", kind, folder) for kind in ("zip", "gztar")]
    assert [imdb.load(Path(path))[0].source for path in (folder, *packed)] == [clean] * 3


def test_only_the_real_reviews_are_called_imdb(archive, monkeypatch):
    assert imdb.load(archive)[0].source.name == "your reviews"
    monkeypatch.setattr(imdb, "SHA256", hashlib.sha256(archive.read_bytes()).hexdigest())
    assert imdb.load(archive)[0].source.name == "IMDB"


def test_how_a_review_was_saved_does_not_change_its_words():
    clean = "Café<br />good"
    for saved in (
        clean.encode("utf-8-sig"),
        clean.encode("latin-1"),
        "Cafe\u0301<br\xa0/>good\r\n".encode(),
    ):
        assert imdb.words_of(saved) == imdb.words_of(clean.encode())


def test_the_cache_spares_a_second_reading_but_notices_a_change(folder, monkeypatch):
    first = imdb.load(folder)[0].source
    with monkeypatch.context() as patch:
        patch.delattr(imdb_files, "read")
        assert imdb.load(folder)[0].source == first
    (folder / "train/pos/0_9.txt").write_text("another review")
    assert imdb.load(folder)[0].source != first


def test_a_damaged_cache_is_made_again(archive):
    first = imdb.load(archive)[0].source
    for cached in imdb.downloads.cache_folder("imdb").glob(
        f"*{imdb_files.signature(archive)[:16]}*"
    ):
        cached.write_bytes(cached.read_bytes()[:100])
    assert imdb.load(archive)[0].source == first


def test_any_cut_archive_is_refused_in_one_line(archive):
    whole = archive.read_bytes()
    for length in np.random.default_rng(0).integers(len(whole), size=40):
        archive.write_bytes(whole[:length])
        with pytest.raises(UserError, match=r"\A.*aclImdb_v1.*truncated.*\Z"):
            imdb_files.read(archive)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "no reviews in test/neg"),
        ("ok".encode("utf-16"), "UTF-16"),
        (b"a" * 2**20, "limit"),
        ("2019年的DVD很难看".encode(), "1 of the 1 reviews in test/neg have next to no words"),
    ],
    ids=["missing", "utf-16", "huge", "wordless"],
)
def test_bad_reviews(content, cause, folder):
    path = folder / "test/neg/0_2.txt"
    path.write_bytes(content) if content else path.unlink()
    with pytest.raises(UserError, match=cause):
        imdb.load(folder)

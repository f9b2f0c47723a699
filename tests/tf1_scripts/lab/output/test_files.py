import errno
import re

import pytest

from compat.errors import UserError
from tf1_scripts.lab.output.files import new_run_folder, replacing


def test_runs_in_the_same_second_get_their_own_folders(tmp_path):
    folders = {new_run_folder(tmp_path) for _ in range(5)}
    assert len(folders) == 5
    assert not any(":" in folder.name for folder in folders)


def test_a_failed_write_keeps_the_old_file(tmp_path):
    path = tmp_path / "result.json"
    path.write_text("old")
    with pytest.raises(KeyboardInterrupt), replacing(path) as file:
        file.write(b"half")
        raise KeyboardInterrupt
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


def test_a_full_disk_is_an_error_that_names_the_file(tmp_path):
    message = "cannot write .*curves.png: No space left"
    with pytest.raises(UserError, match=message), replacing(tmp_path / "curves.png"):
        raise OSError(errno.ENOSPC, "No space left on device")


def test_an_option_stays_one_folder_name(tmp_path):
    folder = new_run_folder(tmp_path, "name=../../$(x) *:" + "long" * 99)
    assert folder.parent == tmp_path
    assert re.fullmatch(r"[\w.=-]{1,120}", folder.name)

import pytest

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

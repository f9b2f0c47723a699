"""Finds what kind of data set a file or a folder holds, and reads it."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from compat.errors import UserError
from compat.loader import idx_folder, mnist
from tf1_scripts.lab.data import folders, image_files, image_folders, npz, toys
from tf1_scripts.lab.data.found import Found, Labelled, listed
from tf1_scripts.lab.data.options import TableOptions
from tf1_scripts.lab.data.pixels import Pixels

_DEPTH = 2  # how many folders down a data file may lie
_MANY = 20  # images; fewer, beside a table, are likelier a project's figures
_ARCHIVES = (".zip", ".tar", ".tar.gz", ".tgz", ".7z", ".rar")


def read(options: TableOptions) -> Found:
    """The splits that have labels; "train" is among them."""
    assert options.data_dir
    path = Path(options.data_dir).expanduser()
    if options.regression and options.classes:
        raise UserError("give --regression or --classes, not both")
    if str(path) in toys.NOISE and not path.exists():
        found = toys.make(str(path), options.noise)
    elif not path.exists():
        raise UserError(f"--data-dir {path} does not exist")
    elif options.noise is not None:
        raise UserError(f"--noise is for the toy sets, and {path} is your own")
    else:
        found = _from_folder(path, options) if path.is_dir() else _from_file(path, options)
    if "train" not in found.splits:
        raise UserError(
            f"--data-dir {path} holds no training examples with labels: no table, .npz file, "
            f"IDX data (such as {idx_folder.PARTS[0].filename}) or folder of images for each class"
        )
    if path.is_dir() and path != mnist.BUNDLED:
        found.notes.extend(passed_over(path, found.files))
    _refuse_idle_options(found, options, path)
    return found


def passed_over(folder: Path, read: Sequence[str]) -> list[str]:
    rest = folders.not_among(folder, read)
    return [f"Left out of {folder}: {listed(rest, 10)}"] if rest else []


def _refuse_idle_options(found: Found, options: TableOptions, path: Path) -> None:
    idle = ["drop", "keep", "categories"] if isinstance(found.splits["train"][0], Pixels) else []
    idle += [] if found.files and found.label and not _is_npz(Path(found.files[0])) else ["label"]
    idle += [] if path.is_dir() else ["splits"]
    for option in idle:
        if getattr(options, option):
            raise UserError(f"--{option} does not apply to what {path} holds")


def _from_file(path: Path, options: TableOptions) -> Found:
    if _is_npz(path):
        return npz.read(path, options)
    if path.name.lower().endswith(_ARCHIVES):
        raise UserError(f"{path}: is an archive; unpack it")
    if image_files.is_image(path.name):
        raise UserError(f"{path}: is one image; give --data-dir the folder above the classes")
    if found := idx_folder.find_beside(path):
        return _from_idx(found)
    return _from_tables({"train": path}, options)


def _from_folder(folder: Path, options: TableOptions) -> Found:
    if found := idx_folder.find(folder, depth=_DEPTH):
        return _from_idx(found)
    if archives := _nearest(folder, _is_npz):
        return npz.read(_only(archives), options)
    # Beside many images in class folders, a table is a list or a note, unless it holds pixels.
    tables = _nearest(folder, _is_table)
    if not tables or not (options.label or any(_is_wide(table, options) for table in tables)):
        images = image_folders.read(folder, options)
        classes = {label for split in images.splits.values() for label in split.labels.tolist()}
        if not tables or (len(classes) > 1 and len(images.files) >= _MANY):
            return images
    tables = [table for table in tables if not _is_note(table)] or tables
    named = folders.as_given(tables, options.splits) or folders.by_split(tables)
    if "train" not in named:
        others = [table for table in tables if table not in named.values()]
        named = named | {"train": _only(others)} if others else {"train": _only(tables)}
    return _from_tables(named, options)


def _from_idx(found: Mapping[idx_folder.Part, Sequence[Path]]) -> Found:
    if set(found) == set(idx_folder.PARTS[:2]):
        arrays = {"train": idx_folder.read_split(found, "train")}
    else:
        data = idx_folder.read(found)
        arrays = {"train": data[:2], "test": data[2:]}
    files = {"train": "the train file", "test": "the t10k file"}
    splits = {name: Labelled(Pixels.of(x), y, files[name]) for name, (x, y) in arrays.items()}
    return Found(splits, [str(path) for paths in found.values() for path in paths], [])


def _from_tables(paths: Mapping[str, Path], options: TableOptions) -> Found:
    from tf1_scripts.lab.data.tables import labelled  # imported here: pandas would slow --help

    return labelled.read(paths, options)


def _is_npz(path: Path) -> bool:
    return path.suffix.lower() == ".npz"


def _is_table(path: Path) -> bool:
    return path.name.lower().endswith(folders.TABLES) and not path.name.startswith("~$")


def _is_wide(path: Path, options: TableOptions) -> bool:
    from tf1_scripts.lab.data.tables.sheet import Sheet

    with suppress(UserError):  # if it is the data after all, reading it will say what is wrong
        return len(Sheet(path, options).names) > 64
    return False


def _is_note(path: Path) -> bool:
    is_split = folders.split_named(path.name)
    return "submission" in path.name.lower() or (path.suffix.lower() == ".txt" and not is_split)


def _nearest(folder: Path, wanted: Callable[[Path], bool]) -> list[Path]:
    """The wanted files of the first level that has any."""
    level = [folder]
    for _ in range(_DEPTH + 1):
        entries = [entry for parent in level for entry in folders.visible(parent)]
        named = (Path(e) for e in entries if e.name.lower().endswith((".npz", *folders.TABLES)))
        if files := [path for path in named if path.is_file() and wanted(path)]:
            return files
        level = [Path(entry) for entry in entries if entry.is_dir()]
    return []


def _only(paths: Sequence[Path]) -> Path:
    if len(paths) > 1:
        raise UserError(
            f"{paths[0]} and {paths[1]} are two data sets; give --data-dir one of them"
            + ("" if _is_npz(paths[0]) else ", or name them with --splits TRAIN TEST")
        )
    return paths[0]

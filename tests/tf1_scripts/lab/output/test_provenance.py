from tf1_scripts.lab.output import provenance


def test_the_digest_follows_the_script_and_what_it_imports_and_nothing_else(tmp_path, monkeypatch):
    monkeypatch.setattr(provenance, "PROJECT", tmp_path)
    sources = {
        "script.py": "import numpy, helper\nfrom tf1_scripts.lab import layers\n",
        "helper.py": "",
        "lab/layers.py": "def late():\n    from .model import products\n",
        "lab/model/products.py": "",
        "unused.py": "",
    }
    folder = tmp_path / "tf1_scripts"
    (folder / "lab" / "model").mkdir(parents=True)
    for name, source in sources.items():
        (folder / name).write_text(source)
    digests = [provenance.code(folder / "script.py")]
    for name, source in sources.items():
        (folder / name).write_text(f"{source}edited = {name!r}\n")
        digests.append(provenance.code(folder / "script.py"))
    assert len(set(digests[:-1])) == 5
    assert digests[-1] == digests[-2]

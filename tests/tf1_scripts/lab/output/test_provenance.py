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


def test_comments_docstrings_and_layout_leave_the_digest_as_it_is(tmp_path):
    def digest(source):
        (tmp_path / "script.py").write_bytes(source.encode())
        return provenance.code(tmp_path / "script.py")

    bare = "class Options:\n  label = 'a # b'\n  def rate(self): return 1\n"
    explained = (
        '"""The question."""\r\n\r\nclass Options:  # why\r\n    label = "a # b"\r\n'
        '    """Its help."""\r\n    def rate(self):\r\n        "Why."\r\n        return (1)\r\n'
    )
    assert digest(bare) == digest(explained)
    edits = [
        bare,
        bare.replace("# b", "# c"),
        bare.replace("1", "1.0"),
        bare.replace("  def", "def"),
    ]
    assert len(set(map(digest, edits))) == 4

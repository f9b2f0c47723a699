"""A table gives the same features however it was saved, or one line that names the cause."""

import io
import re

import numpy as np
import pandas as pd
import pytest
from PIL import Image

from compat.errors import UserError
from tf1_scripts.lab.data import dataset
from tf1_scripts.lab.data.options import TableOptions
from tf1_scripts.lab.data.tables import cells

CHANCE = np.random.default_rng(0)
HOUSES = pd.DataFrame(
    {
        "area": CHANCE.integers(4000, 250_000, 80) / 100,
        "town": CHANCE.choice(["leeds", "york", "北京", ""], 80),
        "rooms": CHANCE.choice([1, 2, 3, np.nan], 80),
        "label": CHANCE.choice(["sold", "None"], 80),
    }
)
CLEAN = HOUSES.to_csv(index=False, lineterminator="\n")


@pytest.fixture
def load(tmp_path):
    def load(content, name="a.csv", **options):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return dataset.load(TableOptions(data_dir=tmp_path / name, **options))

    return load


def is_houses(data):
    features = data.inputs.astype({data.inputs.columns[1]: str}).to_numpy()
    labels = np.array(data.class_names)[data.targets]
    same = pd.DataFrame(features).equals(pd.DataFrame(HOUSES.iloc[:, :3].to_numpy()))
    return same and np.array_equal(labels, HOUSES["label"])


def csv(table=HOUSES, **how):
    return table.to_csv(**{"index": False, "lineterminator": "\n"} | how)


def with_area(spell, **how):
    return csv(HOUSES.assign(area=HOUSES["area"].map(spell)), **how)


def workbook(**sheets):
    with pd.ExcelWriter(file := io.BytesIO()) as writer:
        for name, table in sheets.items():
            table.to_excel(writer, sheet_name=name, index=False, startrow=2, startcol=1)
    return file.getvalue()


def with_line(number, text):
    lines = CLEAN.splitlines()
    lines[number - 1 : number] = [text]
    return "\n".join(lines)


SAVED = {
    "clean": CLEAN,
    "a BOM and CRLF": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "tabs": csv(sep="\t"),
    "decimal commas": csv(sep=";", decimal=","),
    "quoted decimal commas": csv(decimal=","),
    "titles": "Houses of Yorkshire\nExported,2024-01-05\n,,,\n\n" + CLEAN,
    "empty rows and columns": CLEAN.replace("\n", ",,\n,,,,,\n\n"),
    "commas after the data alone": CLEAN.replace("\n", ",\n").replace(",\n", "\n", 1),
    "spaces": CLEAN.replace(",", " , "),
    "row numbers": csv(index=True),
    "thousands": with_area("${:,.2f}".format),
    "thousands in Germany": with_area(
        lambda area: f"{area:,.2f}".translate({44: ".", 46: ","}), sep=";", decimal=","
    ),
    "N/A": csv(na_rep="#N/A"),
    "capitals": CLEAN.replace("york", "York ", 3),
}


@pytest.mark.parametrize("how", SAVED)
def test_a_table_as_people_save_it(how, load):
    assert is_houses(load(SAVED[how]))


@pytest.mark.parametrize(
    ("content", "name", "options", "cause"),
    [
        (CLEAN.encode("gbk"), "a.csv", {"encoding": "gbk"}, "--encoding"),
        (CLEAN.encode("utf-16"), "a.csv", {"encoding": "utf-16"}, "--encoding"),
        (CLEAN.encode("utf-16-le"), "a.csv", {"encoding": "utf-16-le"}, "--encoding"),
        (CLEAN.replace("label", "Fate"), "a.csv", {"label": "fate"}, "--label .* town, rooms"),
        (csv(header=False), "a.csv", {"label": "4"}, "--label .* from 1 to 4"),
        ("Made,by,the,council\n" + CLEAN, "a.csv", {"header_row": 2}, "a.csv:"),
        (workbook(notes=HOUSES[:2], all=HOUSES), "a.xlsx", {"sheet": "all"}, "--sheet .* notes"),
    ],
    ids=range(7),
)
def test_what_is_open_is_refused_until_an_option_settles_it(content, name, options, cause, load):
    with pytest.raises(UserError, match=cause):
        load(content, name)
    assert is_houses(load(content, name, **options))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (
            with_line(70, "about 90,york,2,sold"),
            ":70: area holds 'about 90', which is not a number",
        ),
        (with_line(70, "inf,york,2,sold"), ":70: area holds inf"),
        (with_line(70, "12%,york,2,sold"), ":70: area holds '12%', in another unit"),
        (with_line(70, '"90,5",york,2,sold'), ":70: .* --decimal"),
        (with_line(70, "90,2,sold"), ":70: has 3 of the 4 cells"),
        (with_line(70, "90,5,york,2,sold"), "line 70, saw 5"),
        (with_line(2, "90,5,york,2,sold"), ":2: has more than the 4 cells"),
        (with_line(70, "90,york,2,N/A"), ":70: the label 'N/A' seems no class"),
        (with_line(82, "Total,,150,"), ":82: is a row of totals"),
        (with_line(1, "area,town,area,label"), "two columns are named 'area'"),
        (with_area("{} m2".format), ":2: area holds .* --categories or --drop"),
        ("x;label\n1.250;a\n950;b\n", "1.250 may have either decimal mark"),
        ('x,label\n"1,250",a\n950,b\n', ":2: .* --decimal"),
        (csv(HOUSES.assign(label=HOUSES["area"])), "--regression if they are amounts"),
        (CLEAN.splitlines()[0], "no rows below"),
        ("\n,,\n", "is empty"),
        (csv(index=True, index_label=False), ":1: names 4 columns, and every row has more"),
        ("file,label\n1.png,a\n2.png,b\n", "names of images .* a folder for each class"),
    ],
    ids=range(18),
)
def test_a_fault_is_named(content, cause, load):
    with pytest.raises(UserError, match=cause):
        load(content)


def test_another_format_is_named(load):
    with pytest.raises(UserError, match=r"\.json is not read; save it as CSV"):
        load(HOUSES.to_json(), "a.json")


def test_columns_set_with_spaces_and_a_tab(load):
    data = load('18.0   8   ?\t"ford torino"\n9.5    4   95.\t"saab 99"\n' * 5, label="2")
    assert data.inputs.iloc[1].tolist() == [9.5, 95, "saab 99"]


def test_every_column_and_row_is_accounted_for(load):
    table = HOUSES.assign(
        number=CHANCE.permutation(80) + 1001,
        owner=[f"owner {chr(0x4E00 + n)}" for n in range(80)],
        built=pd.date_range("2020-01-01", periods=80).strftime("%d.%m.%Y"),
        country="UK",
        tax=7 * HOUSES["area"],
        zip=CHANCE.choice(["007", "70"], 80),
    )
    table.loc[3, "label"] = ""
    data = load(csv(table), drop=("tax",), categories=("zip",))
    said = "\n".join(data.account)
    assert list(data.inputs) == ["area", "town", "rooms", "zip"]
    for words in (
        "Read 79 rows of 4 features from a.csv",
        "rooms (1 to 3)",
        "zip (007, 70)",
        f"{table['rooms'].drop(3).isna().sum()} in rooms",
        f"sold ({(table['label'] == 'sold').sum()})",
        "no label: 1 row of a.csv (5)",
        "numbering the rows (or else give --keep): number",
        "most rows (or else give --keep): owner",
        "the year): built",
        "every row: country",
        "--drop asks: tax",
        "64 to learn from, and 15",
    ):
        assert words in said
    assert "number" in load(csv(table), keep=("number",)).inputs


def test_labels_are_text(load):
    names = "1.1", "1.10", "007", "40", "4e01"
    assert load(csv(HOUSES.assign(label=names * 16))).class_names == names
    assert load(csv(HOUSES.assign(label=["3", "3.0", "10", "-1"] * 20))).class_names == (
        "-1",
        "3",
        "10",
    )


@pytest.mark.parametrize("width", [4, 64, 100])
def test_a_square_count_of_columns_is_no_image(width, load):
    answers = (
        pd.DataFrame(CHANCE.integers(1, 6, (80, width))).add_prefix("q").assign(label=[0, 1] * 40)
    )
    assert load(csv(answers)).inputs.shape == (80, width)
    assert load(csv(answers), read_as="images").inputs.ndim == 3


def test_years_may_name_the_columns(load):
    table = pd.DataFrame(CHANCE.random((80, 4)), columns=range(2001, 2005)).assign(
        town=HOUSES["town"]
    )
    assert list(load(csv(table), label="2004", regression=True).inputs) == [
        "2001",
        "2002",
        "2003",
        "town",
    ]


def test_a_lone_counting_column_is_the_x_of_a_curve(load):
    curve = pd.DataFrame({"x": range(50), "y": np.sin(np.arange(50))})
    data = load(csv(curve), regression=True)
    assert list(data.inputs) == ["x"]
    assert data.targets == pytest.approx(curve["y"])


def test_a_test_file_follows_the_training_file(tmp_path):
    (tmp_path / "train.csv").write_text(csv(HOUSES[:60]), "utf-8")
    (tmp_path / "test.csv").write_text(csv(HOUSES.iloc[60:, ::-1], sep=";", decimal=","), "utf-8")
    for folder in "figures", "report":
        (tmp_path / folder).mkdir()
        Image.new("L", (9, 9), 200).save(tmp_path / folder / "a.png")
    (tmp_path / "about.pdf").touch()
    data = dataset.load(TableOptions(data_dir=tmp_path))
    assert is_houses(data) and data.test.tolist() == list(range(60, 80))
    assert any(re.search(": figures., report., about.pdf$", line) for line in data.account)


def test_an_array_of_rows_is_a_table(tmp_path):
    x = HOUSES[["area", "rooms"]].to_numpy()
    np.savez(tmp_path / "a.npz", x=x, y=x[:, 0] * 2)
    data = dataset.load(TableOptions(data_dir=tmp_path / "a.npz", regression=True))
    assert np.array_equal(data.inputs, x, equal_nan=True)


def test_the_preparation_is_scikit_learns_and_sees_only_training_rows(load):
    from sklearn.preprocessing import OneHotEncoder, StandardScaler

    data = load(CLEAN)
    train, test = HOUSES.iloc[data.train], HOUSES.iloc[data.test]
    scaled = StandardScaler().fit(train[["area", "rooms"]]).transform(test[["area", "rooms"]])
    towns = OneHotEncoder(sparse_output=False).fit(train[["town"]]).transform(test[["town"]])
    expected = np.c_[scaled[:, 0], towns, np.nan_to_num(scaled[:, 1]), test["rooms"].isna()]
    preparation = data.fit(data.train)
    assert data.examples(data.test, preparation, "").inputs == pytest.approx(expected, abs=1e-6)

    changed = HOUSES.copy()
    changed.loc[data.test, "area"] += 1e6
    changed.loc[data.test, "town"] = "hull"
    assert load(csv(changed)).fit(data.train) == preparation


def test_any_number_reads_back_in_any_spelling():
    for value in (CHANCE.normal(size=300) * 10.0 ** CHANCE.integers(-3, 9, 300)).round(2):
        for text in f"{value:,.2f}", f"{value:.12e}", f"{value:,.2f} €".replace(",", " "):
            assert cells.number(text, "point").value == value
            assert cells.number(text.translate({44: ".", 46: ","}), "comma").value == value


@pytest.mark.parametrize("count", [60, pytest.param(1500, marks=pytest.mark.full)])
def test_any_damage_reads_or_gets_one_line(count, load):
    chance, refused = np.random.default_rng(1), 0
    pieces = [*',,,;"\n\n\r\t -.e0a', "", "NA", "label", "\0", "1e999"]
    for _ in range(count):
        text = chance.choice(list(SAVED.values()))[: chance.choice([30, 90, 10**4])]
        for start in chance.integers(min(len(text), chance.choice([40, 10**4])), size=3):
            text = text[:start] + chance.choice(pieces) + text[start + chance.integers(4) ** 2 :]
        try:
            data = load(text)
            assert np.isfinite(data.examples(data.test, data.fit(data.train), "").inputs).all()
        except UserError as error:
            assert "\n" not in str(error)
            refused += 1
    assert count / 4 < refused < count

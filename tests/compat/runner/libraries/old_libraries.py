"""What Python 3.7, NumPy 1.18, pandas 0.25, Pillow 6.2 and scikit-learn 0.19 gave."""

import argparse
import array
import codecs
import collections
import configparser
import fractions
import io
import json
import math
import random
import warnings
import zlib

import numpy as np
import pandas as pd
from PIL import Image, ImageDraw, ImageEnhance, ImageOps
from sklearn import cluster, datasets, ensemble, model_selection, neighbors, svm

warnings.simplefilter("ignore")
draws = np.random.RandomState(0)


def checksum(values):
    values = np.asarray(values)
    return values.shape, zlib.crc32(values.astype(float).tobytes())


print("Python")
for opener in (open, io.open, codecs.open):
    with opener(__file__, "rU") as file:
        print(file.read(7))
print(json.loads("1", encoding="utf-8"), json.load(io.StringIO("2"), encoding="utf-8"))
random.seed(np.int64(3))
deck = list(range(6))
random.shuffle(deck, random.random)
print(deck, math.factorial(4.0), fractions.gcd(4, -6), array.array("B", [65]).tostring())
settings = configparser.SafeConfigParser()
settings.readfp(io.StringIO("[a]\nb = 1"))
print(settings["a"]["b"], argparse.ArgumentParser().add_argument("--cut", help="top 5%").dest)
print(collections.OrderedDict(b=1, a=2), collections.OrderedDict())

print("NumPy")
print(np.float32(0.98) > 0.98, np.float32(0.1) == 0.1, min(np.float32(0.98), 0.98))
print(len({np.float32(1), 1.0}))
for kind in ("float32", "float64", "int16", "int64"):
    ties = draws.randint(0, 3, 300).astype(kind)
    print(ties[:9].argsort(), checksum(np.argsort(ties)), checksum(np.argpartition(ties, 50)))

print("Pillow")
photo = Image.fromarray(draws.randint(0, 256, (37, 53, 3)).astype(np.uint8))
small, framed, depth = photo.copy(), photo.copy(), io.BytesIO()
small.thumbnail((20, 20))
ImageDraw.Draw(framed).rectangle((30, 25, 1, 2), outline="white")
for image in (
    photo.resize((20, 16)),
    photo.resize((20, 16), Image.BILINEAR),
    photo.convert("L"),
    photo.crop((1.5, 2.5, 20.5, 19.4)),
    photo.point(lambda level: level * 0.7),
    ImageOps.fit(photo, (16, 16)),
    ImageEnhance.Brightness(photo).enhance(0.63),
    ImageEnhance.Color(photo).enhance(1.7),
    small,
    framed,
):
    print(checksum(image))
Image.fromarray(np.int32([[999, 60000]])).save(depth, "png")
print(np.array(Image.open(depth)) - np.array(Image.open(depth))[:, ::-1])

print("pandas")
NUMBERS = "a,b,c\n1.5,,3.5\n,2.5,1.5\n4.5,5.5,"
MIXED = "a,b,c,s\n1.5,,3,x\n,2.5,1,None\n4.5,5.5,9,"
for text, change in [
    (MIXED, "table['a'].fillna(0, inplace=True)"),
    (MIXED, "table.b[table.b > 3] = 0; table['a'][0] = 7; table.a.iloc[2] = 5"),
    (MIXED, "table['s'].replace({'x': 0, 'None': 1}, inplace=True)"),
    (MIXED, "column = table['c']; column /= 2; column[0] = 8"),
    (MIXED, "table['c'][0] = 0.5; table.at[1, 'c'] = 2.5"),
    (MIXED, "table.loc[table.a > 2, 'c'] = 0.5"),
    (MIXED, "table['b'].interpolate(inplace=True); table['a'].values[0] = 6"),
    (MIXED, "table.loc[0]['a'] = table[table.c > 1]['b'] = table[['a']]['a'] = 0.0"),
    (MIXED, "whole, table = table, table['a']; whole.fillna(0, inplace=True)"),
    (MIXED, "whole, table = table, table.drop('b', axis=1); whole['a'][0] = 0"),
    (MIXED, "whole, table = table, table.set_index('a').index; whole['a'][0] = 0"),
    (MIXED, "table = table.fillna(table.mean()).iloc[1][1]"),
    (MIXED, "table = pd.get_dummies(table.s.str.replace('[a-z]+', 'w')); table += table"),
    (NUMBERS, "table[:2].fillna(0, inplace=True); table.loc[2]['a'] = 1"),
    (NUMBERS, "draws.shuffle(table.values)"),
    (NUMBERS, "rows = table.iloc[:, :2].values; rows *= 2"),
    (NUMBERS, "rows = table.values; table = table.reset_index(drop=True); rows *= 2"),
    (NUMBERS, "for _, row in table.iterrows(): row[0] = 1"),
    (NUMBERS, "table = pd.concat([table[['c', 'a']], table[['b']]]).sum()"),
]:
    table = pd.read_csv(io.StringIO(text))
    exec(change)
    print(np.asarray(table).tolist())

print("scikit-learn")
x, y = datasets.load_iris(return_X_y=True)
print(checksum(x))
x, y = x[7:], y[7:]
print(model_selection.cross_val_score(svm.SVC(), x, y).round(4))
print([len(test) for _, test in model_selection.StratifiedKFold().split(x, y)])
search = model_selection.GridSearchCV(neighbors.NearestCentroid(), {"shrink_threshold": [0.1, 1]})
print(search.fit(x, y).cv_results_["mean_test_score"].round(5), search.best_params_)
print(ensemble.RandomForestClassifier().n_estimators, cluster.KMeans().n_init)

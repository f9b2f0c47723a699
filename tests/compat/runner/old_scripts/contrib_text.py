"""HParams, the vocabularies, lookup tables and the CRF."""

import os
import sys

import numpy as np
import tensorflow as tf
from tensorflow.contrib import crf, learn, lookup
from tensorflow.contrib.rnn.python.ops.core_rnn_cell import _linear
from tensorflow.contrib.training import HParams

from probe import check_each, noise

HERE = os.path.dirname(os.path.abspath(__file__))


def tried(action, *arguments):
    try:
        return action(*arguments)
    except (ValueError, KeyError) as error:
        return type(error).__name__


def settings():
    return HParams(width=4, rate=0.5, act="relu", on=True, sizes=[1, 2], anything=None)


def overridden(name, value):
    return settings().override_from_dict({name: value}).get(name)


for text in [
    "",
    "width=6,act=tanh, rate = 1e-1,on=false,sizes=[3, 4,5]",
    "on=0,act=,sizes=[]",
    "act=a b=c,rate=2",
    "width=1.5",
    "width=1,width=2",
    "depth=1",
    "sizes=3",
    "sizes[0]=3",
    "width=[1]",
    "on=yes",
    "width",
]:
    print(repr(text), repr(tried(settings().parse, text)))
for name in ["width", "rate", "act", "on", "sizes", "anything", "absent"]:
    values = [2, 2.5, "x", True, [7], (7,), None]
    print(name, [tried(overridden, name, v) for v in values])
    print(name, [tried(settings().get, name, v) for v in values], name in settings())
changed = settings().parse_json('{"rate": 1, "sizes": [9]}')
changed.add_hparam("depth", 2)
changed.del_hparam("act")
changed.width = 8
print(changed, changed.to_json(sort_keys=True), tried(changed.add_hparam, "values", 1))
print(tf.contrib.training.parse_values("a[1]=2,a[3]=4,b=1", {"a": float}, ignore_unknown=True))


def letters(documents):
    return (list(document) for document in documents)


TEXTS = ["red fox runs, red HTTPServer's fox-hole", "Red hen sits; fox", "", "café runs red fox"]
for number, options in enumerate([{}, {"min_frequency": 1}, {"tokenizer_fn": letters}]):
    coder = learn.preprocessing.VocabularyProcessor(5, **options)
    rows = np.array(list(coder.fit_transform(TEXTS)))
    print(rows.tolist(), rows.dtype, ascii(list(coder.reverse(rows))))
    from_1_15 = os.path.join(HERE, "vocabularies", str(number))
    if not os.path.exists(from_1_15) and sys.version_info < (3, 8):
        coder.save(from_1_15)
    coder.save("vocabulary")
    for known in [coder, coder.restore("vocabulary"), coder.restore(from_1_15)]:
        words = known.vocabulary_
        print(len(words), next(known.transform(["blue fox"])), known.min_frequency)
        print(ascii(words._mapping), ascii(dict(words._freq)))
coder = learn.preprocessing.ByteProcessor(4)
rows = list(coder.fit_transform(["ab", "café", b"abcde"]))
print(np.array(rows).tolist(), rows[0].dtype, list(coder.reverse(rows)))
TABLE = [["a", 1], ["b", float("nan")], ["a", "a"], [3, 1]]
for options in [{}, {"share": True}, {"min_frequency": 1}]:
    coder = learn.preprocessing.CategoricalProcessor(**options)
    print([row.tolist() for row in coder.fit_transform(TABLE)])

with open("words.txt", "w") as file:
    file.write("fox\nhen\nowl\n")
known, words = ["fox", "hen", "owl"], tf.constant(["owl", "cat", "fox"])
ids = tf.constant([2, 7, 0], tf.int64)
pairs = lookup.KeyValueTensorInitializer(known, [5, 6, 7])
mutable = lookup.MutableHashTable(tf.string, tf.int64, -1)
dense = lookup.MutableDenseHashTable(tf.string, tf.int64, -1, empty_key="", deleted_key="-")
fixed = lookup.HashTable(lookup.TextFileIdTableInitializer("words.txt"), -1, shared_name="words")
tables = [
    lookup.HashTable(pairs, default_value=-2),
    lookup.IdTableWithHashBuckets(fixed, 5, lookup.StrongHashSpec([1, 2])),
    lookup.index_table_from_tensor(mapping=known, num_oov_buckets=3),
    lookup.index_table_from_file("words.txt", default_value=0),
    lookup.string_to_index_table_from_tensor(known, 1),
    lookup.string_to_index_table_from_file("words.txt", 2),
    mutable,
    dense,
]
found = [table.lookup(words) for table in tables] + [
    lookup.string_to_index(words, known),
    lookup.index_to_string(ids, mapping=known),
    lookup.index_to_string_table_from_tensor(mapping=known, default_value="?").lookup(ids),
    lookup.index_to_string_table_from_file("words.txt").lookup(ids),
]
with tf.Session() as session:
    session.run([tf.tables_initializer(), mutable.insert(known, ids), dense.insert(known, ids)])
    print([value.tolist() for value in session.run(found)], tables[0].init.type)


def chain(steps, lengths, dtype=tf.int32):
    scores = tf.get_variable("scores", [4, steps, 3]) * 4
    scores = tf.placeholder_with_default(scores, [None, None if steps > 1 else 1, 3])
    tags = tf.constant((noise("tags", 4, steps) * 3).astype(int), dtype)
    tags = tf.placeholder_with_default(tags, [None, None])
    lengths = tf.constant(lengths, dtype)
    likelihood, transitions = crf.crf_log_likelihood(scores, tags, lengths)
    allowed = (noise("allowed", 4, steps, 3) > 0.5) | [False, True, False]
    return [
        likelihood,
        transitions,
        crf.crf_decode(scores, transitions, lengths),
        crf.crf_multitag_sequence_score(scores, allowed, tf.maximum(lengths, 1), transitions),
        crf.crf_unary_score(tags, lengths, scores),
    ]


def backwards():
    pointers = tf.constant((noise("pointers", 2, 4, 3) * 3).astype(np.int32))
    cell = crf.CrfDecodeBackwardRnnCell(3)
    return tf.nn.dynamic_rnn(cell, pointers, initial_state=tf.constant([[0], [2]]))


def linear():
    return _linear([tf.constant(noise("a", 2, 3)), tf.constant(noise("b", 2, 1))], 2, True)


check_each(
    {
        "chain": lambda: chain(5, [5, 3, 1, 0]),
        "int64": lambda: chain(2, [2, 2, 1, 2], tf.int64),
        "one step": lambda: chain(1, [1, 1, 0, 1]),
        "backwards": lambda: (backwards(), linear()),
    }
)
path, score = crf.viterbi_decode(noise("score", 6, 4), noise("transitions", 4, 4))
print(path, f"{score:.5f}")

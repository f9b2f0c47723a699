"""The columns of tf.contrib.layers that turn a feature into ids, and the ids into vectors.

They also answer the calls of `tf.feature_column`, so the newer Estimators take them, as in 1.15.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import tensorflow.compat.v1 as tf
from tensorflow.python.feature_column.feature_column import _CategoricalColumn, _DenseColumn
from tensorflow.python.ops import lookup_ops

from compat.runner.contrib.learn.crossing import hashed_cross
from compat.runner.core.seeds.count import count_in, counts_as

IdsAndWeights = _CategoricalColumn.IdWeightPair


@dataclass(eq=False)
class Column:
    """`transform` is given what has a `get`, for a feature by name or for another column."""

    name: str = ""
    order: str = ""  # 1.15 laid columns side by side in the order of such descriptions
    length: int = 0
    config: Any = None
    transform: Any = None
    checkpoint: tuple[Any, Any] = (None, None)

    @property
    def _parse_example_spec(self) -> Any:
        return self.config

    def _transform_feature(self, inputs: Any) -> Any:
        return self.transform(inputs)

    def table(self, shape: list[int], initializer: Any, collections: Any, trainable: Any) -> Any:
        """The column's weights, a row for each id."""
        collections = [*(collections or []), tf.GraphKeys.GLOBAL_VARIABLES]
        collections = list({*collections, tf.GraphKeys.MODEL_VARIABLES})
        weights = tf.get_variable(
            "weights", shape, tf.float32, initializer, None, trainable, collections
        )
        path, name = self.checkpoint
        if path is not None:
            is_split = not isinstance(weights, tf.Variable)
            tf.train.init_from_checkpoint(path, {name: list(weights) if is_split else weights})
        return weights


@dataclass(eq=False)
class Categories(Column, _CategoricalColumn):
    """Its transform gives `IdsAndWeights`. `crossed_as` is what a cross hashes in its place."""

    combiner: str = "sum"
    crossed_as: Any = None

    @property
    def _num_buckets(self) -> int:
        return self.length

    def _get_sparse_tensors(self, inputs: Any, *args: Any, **kwargs: Any) -> Any:
        return inputs.get(self)


@dataclass(eq=False)
class Vectors(Column, _DenseColumn):
    """`dense` is given the inputs, the collections for its weights, and whether to train them."""

    dense: Any = None

    @property
    def _variable_shape(self) -> tf.TensorShape:
        return tf.TensorShape([self.length])

    def _get_dense_tensor(
        self, inputs: Any, weight_collections: Any = None, trainable: Any = True
    ) -> tf.Tensor:
        return self.dense(inputs, weight_collections, trainable)


@dataclass(eq=False)
class Buckets(Categories, Vectors):
    pass


def sparse_column_with_hash_bucket(
    column_name: str, hash_bucket_size: int, combiner: str = "sum", dtype: Any = tf.string
) -> Categories:
    def to_ids(values: tf.Tensor) -> tf.Tensor:
        return tf.string_to_hash_bucket_fast(_text(values), hash_bucket_size)

    return _sparse("Hashed", column_name, hash_bucket_size, combiner, dtype, to_ids)


def sparse_column_with_integerized_feature(
    column_name: str, bucket_size: int, combiner: str = "sum", dtype: Any = tf.int64
) -> Categories:
    return _sparse(
        "Integerized", column_name, bucket_size, combiner, dtype, lambda ids: ids % bucket_size
    )


def sparse_column_with_keys(
    column_name: str,
    keys: Any,
    default_value: int = -1,
    combiner: str = "sum",
    dtype: Any = tf.string,
) -> Categories:
    keys = tuple(keys)

    def to_ids(values: tf.Tensor) -> tf.Tensor:
        table = lookup_ops.index_table_from_tensor(keys, default_value=default_value, dtype=dtype)
        return table.lookup(values)

    return _sparse("Keys", column_name, len(keys), combiner, dtype, to_ids)


def sparse_column_with_vocabulary_file(
    column_name: str,
    vocabulary_file: str,
    num_oov_buckets: int = 0,
    vocab_size: int | None = None,
    default_value: int = -1,
    combiner: str = "sum",
    dtype: Any = tf.string,
) -> Categories:
    if vocab_size is None:
        raise ValueError(f"the column {column_name} needs a vocab_size")

    def to_ids(values: tf.Tensor) -> tf.Tensor:
        return lookup_ops.index_table_from_file(
            vocabulary_file, num_oov_buckets, vocab_size, default_value
        ).lookup(_text(values))

    return _sparse("Vocabulary", column_name, vocab_size + num_oov_buckets, combiner, dtype, to_ids)


def weighted_sparse_column(
    sparse_id_column: Categories, weight_column_name: str, dtype: Any = tf.float32
) -> Categories:
    def transform(inputs: Any) -> Any:
        ids, weights = inputs.get(sparse_id_column).id_tensor, inputs.get(weight_column_name)
        if not isinstance(weights, tf.SparseTensor):
            weights = _without(0, weights)
        return IdsAndWeights(ids, weights if dtype.is_floating else tf.cast(weights, tf.float32))

    return Categories(
        f"{sparse_id_column.name}_weighted_by_{weight_column_name}",
        f"Weighted({sparse_id_column.order}{weight_column_name}'",
        sparse_id_column.length,
        sparse_id_column.config | {weight_column_name: tf.VarLenFeature(dtype)},
        transform,
        combiner=sparse_id_column.combiner,
    )


def bucketized_column(source_column: Any, boundaries: Any) -> Buckets:
    if list(boundaries) != sorted(boundaries):
        raise ValueError(f"the boundaries must be sorted: {boundaries}")
    edges, width = sorted(set(boundaries)), source_column.dimension
    size = len(edges) + 1

    def transform(inputs: Any) -> Any:
        values = inputs.get(source_column)
        with counts_as(1):
            buckets = tf.raw_ops.Bucketize(input=values, boundaries=edges)
            ids = tf.reshape(buckets, [-1, width]) + size * tf.range(width)
            return IdsAndWeights(_without(-1, tf.cast(ids, tf.int64)), None)

    def dense(inputs: Any, *_: Any) -> tf.Tensor:
        ids = inputs.get(column).id_tensor.values
        with counts_as(9):
            return tf.reshape(tf.one_hot(ids % size, size), [-1, size * width])

    def crossed_as(inputs: Any) -> list[Any]:
        count_in(23 if width == 1 else 33)
        return [inputs.get(column).id_tensor]

    column = Buckets(
        f"{source_column.name}_bucketized",
        f"Bucketized({source_column.name}'{edges}",
        size * width,
        source_column._parse_example_spec,
        transform,
        dense=dense,
        crossed_as=crossed_as,
    )
    return column


def crossed_column(
    columns: Any,
    hash_bucket_size: int,
    combiner: str = "sum",
    ckpt_to_load_from: str | None = None,
    tensor_name_in_ckpt: str | None = None,
    hash_key: int | None = None,
) -> Categories:
    if not all(getattr(column, "crossed_as", None) for column in columns):
        raise TypeError("only the sparse, bucketized and crossed columns of contrib can be crossed")
    parts = sorted(columns, key=lambda column: column.name)

    def crossed_as(inputs: Any) -> list[Any]:
        return [feature for part in parts for feature in part.crossed_as(inputs)]

    def transform(inputs: Any) -> Any:
        return IdsAndWeights(hashed_cross(crossed_as(inputs), hash_bucket_size, hash_key), None)

    return Categories(
        "_X_".join(part.name for part in parts),
        f"Crossed({', '.join(part.order for part in parts)})",
        hash_bucket_size,
        {name: feature for part in parts for name, feature in part.config.items()},
        transform,
        (ckpt_to_load_from, tensor_name_in_ckpt),
        combiner,
        crossed_as,
    )


def one_hot_column(sparse_id_column: Categories) -> Vectors:
    def dense(inputs: Any, *_: Any) -> tf.Tensor:
        ids, weights = inputs.get(sparse_id_column)
        ids = _by_example(ids)
        with counts_as(10 if weights is None else 32):
            rows = tf.one_hot(ids.values, sparse_id_column.length)
            rows = rows if weights is None else rows * weights.values[:, None]
            return tf.unsorted_segment_sum(rows, ids.indices[:, 0], ids.dense_shape[0])

    return Vectors(
        f"{sparse_id_column.name}_one_hot",
        f"OneHot({sparse_id_column.order}",
        sparse_id_column.length,
        sparse_id_column.config,
        dense=dense,
    )


def embedding_column(
    sparse_id_column: Categories,
    dimension: int,
    combiner: str = "mean",
    initializer: Any = None,
    ckpt_to_load_from: str | None = None,
    tensor_name_in_ckpt: str | None = None,
    max_norm: float | None = None,
    trainable: bool = True,
) -> Vectors:
    rows = sparse_id_column.length
    initializer = initializer or tf.truncated_normal_initializer(stddev=1 / math.sqrt(rows))

    def dense(inputs: Any, collections: Any, may_train: Any) -> tf.Tensor:
        ids, weights = map(_by_example, inputs.get(sparse_id_column))
        table = column.table([rows, dimension], initializer, collections, may_train and trainable)
        return tf.nn.safe_embedding_lookup_sparse(table, ids, weights, combiner, max_norm=max_norm)

    column = Vectors(
        f"{sparse_id_column.name}_embedding",
        f"Embedding({sparse_id_column.order}{dimension},",
        dimension,
        sparse_id_column.config,
        checkpoint=(ckpt_to_load_from, tensor_name_in_ckpt),
        dense=dense,
    )
    return column


def _sparse(
    kind: str, name: str, length: int, combiner: str, dtype: Any, to_ids: Callable[[Any], Any]
) -> Categories:
    def transform(inputs: Any) -> Any:
        feature = inputs.get(name)
        if not isinstance(feature, tf.SparseTensor):
            feature = _without("" if feature.dtype == tf.string else -1, as_matrix(feature))
        return IdsAndWeights(feature.with_values(to_ids(feature.values)), None)

    return Categories(
        name,
        f"Sparse{kind}({name}'",
        length,
        {name: tf.VarLenFeature(dtype)},
        transform,
        combiner=combiner,
        crossed_as=lambda inputs: [inputs.get(name)],
    )


def as_matrix(values: tf.Tensor) -> tf.Tensor:
    if values.shape.rank == 1:
        return tf.expand_dims(values, -1)
    if (values.shape.rank or 0) > 2:
        return tf.reshape(values, [-1, values.shape[1:].num_elements()])
    return values


def _by_example(sparse: Any) -> Any:
    if sparse is None:
        return None
    with counts_as(15 + sparse.shape.is_fully_defined()):
        sizes = sparse.dense_shape
        if sparse.shape.rank == 2:
            return sparse
        return tf.sparse_reshape(sparse, [sizes[0], tf.reduce_prod(sizes[1:])])


def _text(values: tf.Tensor) -> tf.Tensor:
    return tf.as_string(values) if values.dtype.is_integer else values


def _without(missing: Any, dense: tf.Tensor) -> tf.SparseTensor:
    with counts_as(5 + (missing == -1 and dense.dtype != tf.int32)):
        places = tf.where(tf.not_equal(dense, tf.constant(missing, dense.dtype)))
        shape = tf.shape(dense, out_type=tf.int64)
        return tf.SparseTensor(places, tf.gather_nd(dense, places), shape)

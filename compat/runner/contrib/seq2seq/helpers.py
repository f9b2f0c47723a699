"""What a BasicDecoder makes of each output, and where its next input comes from."""

import abc
from collections.abc import Callable
from functools import partial
from typing import Any

import tensorflow.compat.v1 as tf

from compat.runner.contrib.seq2seq.decoding import swap_batch_and_time

Next = tuple[Any, Any, Any]  # which rows have finished, the next inputs, the next state


class Helper(abc.ABC):
    _batch_size: Any
    _sample_ids_shape = tf.TensorShape([])
    _sample_ids_dtype = tf.int32

    @property
    def batch_size(self) -> Any:
        return self._batch_size

    @property
    def sample_ids_shape(self) -> tf.TensorShape:
        return self._sample_ids_shape

    @property
    def sample_ids_dtype(self) -> tf.DType:
        return self._sample_ids_dtype

    @abc.abstractmethod
    def initialize(self, name: Any = None) -> tuple[Any, Any]:
        """Which rows have finished, and the first inputs."""

    @abc.abstractmethod
    def sample(self, time: Any, outputs: Any, state: Any, name: Any = None) -> Any: ...

    @abc.abstractmethod
    def next_inputs(
        self, time: Any, outputs: Any, state: Any, sample_ids: Any, name: Any = None
    ) -> Next: ...


class CustomHelper(Helper):
    """Each of the three methods is a function of the script's."""

    def __init__(
        self,
        initialize_fn: Any,
        sample_fn: Any,
        next_inputs_fn: Any,
        sample_ids_shape: Any = None,
        sample_ids_dtype: Any = None,
    ) -> None:
        self._initialize_fn = initialize_fn
        self._sample_fn = sample_fn
        self._next_inputs_fn = next_inputs_fn
        self._sample_ids_shape = tf.TensorShape(sample_ids_shape or [])
        self._sample_ids_dtype = sample_ids_dtype or tf.int32

    def initialize(self, name: Any = None) -> tuple[Any, Any]:
        finished, inputs = self._initialize_fn()
        self._batch_size = tf.size(finished)
        return finished, inputs

    def sample(self, time: Any, outputs: Any, state: Any, name: Any = None) -> Any:
        return self._sample_fn(time=time, outputs=outputs, state=state)

    def next_inputs(
        self, time: Any, outputs: Any, state: Any, sample_ids: Any, name: Any = None
    ) -> Next:
        return self._next_inputs_fn(time=time, outputs=outputs, state=state, sample_ids=sample_ids)


class TrainingHelper(Helper):
    """Feeds the given inputs, whatever the cell gives."""

    def __init__(
        self, inputs: Any, sequence_length: Any, time_major: bool = False, name: Any = None
    ) -> None:
        with tf.name_scope(name, "TrainingHelper"):
            self._inputs = tf.convert_to_tensor(inputs)
            self._sequence_length = tf.convert_to_tensor(sequence_length)
            self._sequence_length.shape.assert_has_rank(1)
            self._batch_size = tf.size(self._sequence_length)
            steps = self._inputs if time_major else swap_batch_and_time(self._inputs)
            self._zero_inputs = tf.zeros_like(steps[0])
            self._input_tas = tf.TensorArray(
                steps.dtype, tf.shape(steps)[0], element_shape=steps.shape[1:]
            ).unstack(steps)

    @property
    def inputs(self) -> tf.Tensor:
        return self._inputs

    @property
    def sequence_length(self) -> tf.Tensor:
        return self._sequence_length

    def initialize(self, name: Any = None) -> tuple[Any, Any]:
        return self._at(tf.constant(0))

    def sample(self, time: Any, outputs: Any, state: Any = None, name: Any = None) -> Any:
        return tf.argmax(outputs, -1, output_type=tf.int32)

    def next_inputs(
        self, time: Any, outputs: Any, state: Any, sample_ids: Any = None, name: Any = None
    ) -> Next:
        return *self._at(time + 1), state

    def _at(self, time: Any) -> tuple[Any, Any]:
        finished = tf.cast(self._sequence_length, tf.int32) <= time
        return finished, unless_all(finished, self._zero_inputs, lambda: self._input_tas.read(time))


class ScheduledEmbeddingTrainingHelper(TrainingHelper):
    """Now and then feeds a symbol drawn from the output. The other rows' samples are -1."""

    def __init__(
        self,
        inputs: Any,
        sequence_length: Any,
        embedding: Any,
        sampling_probability: Any,
        time_major: bool = False,
        seed: int | None = None,
        scheduling_seed: int | None = None,
        name: Any = None,
    ) -> None:
        super().__init__(inputs, sequence_length, time_major, name)
        self._embedding_fn = embedder(embedding)
        self._sampling_probability = sampling_probability
        self._seed = seed
        self._scheduling_seed = scheduling_seed

    def sample(self, time: Any, outputs: Any, state: Any = None, name: Any = None) -> Any:
        chosen = _choose_rows(outputs, self._sampling_probability, self._scheduling_seed)
        return tf.where_v2(chosen, _draw_symbols(outputs, self._seed), -1)

    def next_inputs(
        self, time: Any, outputs: Any, state: Any, sample_ids: Any = None, name: Any = None
    ) -> Next:
        finished, given = self._at(time + 1)
        drawn = self._embedding_fn(tf.maximum(sample_ids, 0))
        return finished, tf.where(sample_ids >= 0, drawn, given), state


class ScheduledOutputTrainingHelper(TrainingHelper):
    """Now and then feeds the output itself. A sample is 1 for the rows where it does."""

    def __init__(
        self,
        inputs: Any,
        sequence_length: Any,
        sampling_probability: Any,
        time_major: bool = False,
        seed: int | None = None,
        next_inputs_fn: Any = None,
        auxiliary_inputs: Any = None,
        name: Any = None,
    ) -> None:
        self._own_width = tf.shape(inputs)[-1]
        if auxiliary_inputs is not None:
            inputs = tf.concat([inputs, auxiliary_inputs], -1)
        super().__init__(inputs, sequence_length, time_major, name)
        self._sampling_probability = sampling_probability
        self._seed = seed
        self._next_inputs_fn = next_inputs_fn or tf.identity

    def sample(self, time: Any, outputs: Any, state: Any = None, name: Any = None) -> Any:
        chosen = _choose_rows(outputs, self._sampling_probability, self._seed)
        return tf.cast(chosen, tf.int32)

    def next_inputs(
        self, time: Any, outputs: Any, state: Any, sample_ids: Any = None, name: Any = None
    ) -> Next:
        finished, given = self._at(time + 1)
        made = self._next_inputs_fn(outputs)
        made = tf.concat([made, given[..., self._own_width :]], -1)  # the auxiliary inputs stay
        return finished, tf.where(sample_ids > 0, made, given), state


class InferenceHelper(Helper):
    """Feeds each sample back, until `end_fn` says that a row has finished."""

    def __init__(
        self,
        sample_fn: Any,
        sample_shape: Any,
        sample_dtype: Any,
        start_inputs: Any,
        end_fn: Any,
        next_inputs_fn: Any = None,
    ) -> None:
        self._sample_fn = sample_fn
        self._sample_ids_shape = tf.TensorShape(sample_shape)
        self._sample_ids_dtype = sample_dtype
        self._start_inputs = tf.convert_to_tensor(start_inputs)
        self._batch_size = tf.shape(start_inputs)[0]
        self._end_fn = end_fn
        self._next_inputs_fn = next_inputs_fn or tf.identity

    def initialize(self, name: Any = None) -> tuple[Any, Any]:
        return tf.fill([self._batch_size], False), self._start_inputs

    def sample(self, time: Any, outputs: Any, state: Any, name: Any = None) -> Any:
        return self._sample_fn(outputs)

    def next_inputs(
        self, time: Any, outputs: Any, state: Any, sample_ids: Any, name: Any = None
    ) -> Next:
        return self._end_fn(sample_ids), self._next_inputs_fn(sample_ids), state


class GreedyEmbeddingHelper(Helper):
    """Feeds back the symbol that scored highest, until that is `end_token`."""

    def __init__(self, embedding: Any, start_tokens: Any, end_token: Any) -> None:
        self._embedding_fn = embedder(embedding)
        self._start_tokens, self._end_token = tokens(start_tokens, end_token)
        self._batch_size = tf.size(self._start_tokens)
        self._start_inputs = self._embedding_fn(self._start_tokens)

    def initialize(self, name: Any = None) -> tuple[Any, Any]:
        return tf.fill([self._batch_size], False), self._start_inputs

    def sample(self, time: Any, outputs: Any, state: Any, name: Any = None) -> Any:
        return tf.argmax(outputs, -1, output_type=tf.int32)

    def next_inputs(
        self, time: Any, outputs: Any, state: Any, sample_ids: Any, name: Any = None
    ) -> Next:
        finished = tf.equal(sample_ids, self._end_token)
        inputs = unless_all(finished, self._start_inputs, lambda: self._embedding_fn(sample_ids))
        return finished, inputs, state


class SampleEmbeddingHelper(GreedyEmbeddingHelper):
    """Feeds back a symbol drawn from the output."""

    def __init__(
        self,
        embedding: Any,
        start_tokens: Any,
        end_token: Any,
        softmax_temperature: Any = None,
        seed: int | None = None,
    ) -> None:
        super().__init__(embedding, start_tokens, end_token)
        self._softmax_temperature = 1.0 if softmax_temperature is None else softmax_temperature
        self._seed = seed

    def sample(self, time: Any, outputs: Any, state: Any, name: Any = None) -> Any:
        return _draw_symbols(outputs / self._softmax_temperature, self._seed)


def embedder(embedding: Any) -> Callable[[Any], Any]:
    return embedding if callable(embedding) else partial(tf.nn.embedding_lookup, embedding)


def tokens(start_tokens: Any, end_token: Any) -> tuple[tf.Tensor, tf.Tensor]:
    """A start for each row, and the one end."""
    starts, end = (tf.convert_to_tensor(given, tf.int32) for given in (start_tokens, end_token))
    starts.shape.assert_has_rank(1)
    end.shape.assert_has_rank(0)
    return starts, end


def unless_all(finished: tf.Tensor, unused: Any, inputs: Callable[[], Any]) -> Any:
    """The next inputs, which may not exist once every row has finished."""
    return tf.cond(tf.reduce_all(finished), lambda: unused, inputs)


def _choose_rows(outputs: tf.Tensor, probability: Any, seed: int | None) -> tf.Tensor:
    probability = tf.convert_to_tensor(probability)
    with tf.control_dependencies([outputs]):  # or the steps would draw in no fixed order
        draws = tf.random_uniform(tf.shape(outputs)[:1], dtype=probability.dtype, seed=seed)
    return draws < probability


def _draw_symbols(logits: tf.Tensor, seed: int | None) -> tf.Tensor:
    return tf.random.categorical(logits, 1, tf.int32, seed)[:, 0]

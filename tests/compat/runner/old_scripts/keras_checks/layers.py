"""Every layer: its default name, its weights, and its outputs and gradients while training."""

import numpy as np
import tensorflow as tf

import probe

VECTOR, STEPS, IMAGE, VOLUME = (4,), (4, 3), (4, 5, 2), (3, 4, 3, 2)


def cases(keras):
    """Each is a shape for every input, and a function that makes the layers to apply in turn."""
    L = keras.layers
    yield [STEPS], lambda: [L.Dense(3, activation="softmax"), L.Permute((2, 1)), L.Flatten()]
    yield [VECTOR], lambda: [L.RepeatVector(2), L.Reshape((-1, 2)), L.Lambda(lambda x: x * x)]
    yield [STEPS], lambda: [L.PReLU(), L.LeakyReLU(), L.ELU(), L.ReLU(0.3, 0.1, 0.05), L.Softmax()]
    yield [STEPS], lambda: [L.ThresholdedReLU(0.1), L.Activation("selu")]
    yield [STEPS], lambda: [L.Conv1D(2, 2, padding="causal", dilation_rate=2), L.MaxPool1D()]
    yield [STEPS], lambda: [L.SeparableConv1D(2, 2), L.AvgPool1D(), L.UpSampling1D()]
    yield [STEPS], lambda: [L.ZeroPadding1D(), L.LocallyConnected1D(2, 2), L.Cropping1D()]
    yield [IMAGE], lambda: [L.Conv2D(2, 2, padding="same"), L.MaxPool2D(), L.UpSampling2D()]
    yield [IMAGE], lambda: [L.Conv2DTranspose(2, 3, strides=2), L.AvgPool2D(3, padding="same")]
    yield [IMAGE], lambda: [L.DepthwiseConv2D(2), L.SeparableConv2D(2, 2), L.ZeroPadding2D()]
    yield [IMAGE], lambda: [L.LocallyConnected2D(2, 2), L.Cropping2D(1)]
    yield [IMAGE], lambda: [L.UpSampling2D(interpolation="bilinear")]
    yield [VOLUME], lambda: [L.Conv3D(2, 2), L.MaxPool3D(), L.UpSampling3D(), L.ZeroPadding3D()]
    yield [VOLUME], lambda: [L.Conv3DTranspose(2, 2), L.Cropping3D(), L.AvgPool3D(1)]
    for rank, shape in enumerate([STEPS, IMAGE, VOLUME], start=1):
        for kind in ("GlobalAveragePooling", "GlobalMaxPooling"):
            yield [shape], lambda name=f"{kind}{rank}D": [getattr(L, name)()]
    for shape in (VECTOR, IMAGE):
        yield [shape], lambda: [L.BatchNormalization()]
    for name in ["Add", "Subtract", "Multiply", "Average", "Maximum", "Minimum", "Concatenate"]:
        yield [STEPS, STEPS], lambda name=name: [getattr(L, name)()]
    yield [STEPS, STEPS], lambda: [L.Dot(1, normalize=True)]
    yield [STEPS, (3,)], lambda: [L.Dot((2, 1))]
    yield [IMAGE, IMAGE], lambda: [L.Dot(3)]

    yield [STEPS], lambda: [L.Dropout(0.3, seed=1), L.SpatialDropout1D(0.3, seed=2)]
    yield [IMAGE], lambda: [L.SpatialDropout2D(0.3, seed=2), L.AlphaDropout(0.2, seed=1)]
    yield [VOLUME], lambda: [L.SpatialDropout3D(0.3, seed=2)]
    yield [VECTOR], lambda: [L.Dropout(0.3, seed=1)] * 2
    yield [STEPS], lambda: [L.GaussianNoise(0.5), L.GaussianDropout(0.3), L.AlphaDropout(0.2)]

    # Unrolled where a loop adds nothing to the check: its gradient is slow to build.
    dropout = {"dropout": 0.3, "recurrent_dropout": 0.3, "unroll": True}
    yield [(2, 3)], lambda: [L.SimpleRNN(2, **dropout)]
    for implementation in (1, 2):
        yield [(2, 3)], lambda n=implementation: [L.GRU(2, implementation=n, **dropout)]
        yield [(2, 3)], lambda n=implementation: [L.LSTM(2, implementation=n, **dropout)]
    yield [(2, 3)], lambda: [L.GRU(2, reset_after=True, go_backwards=True, unroll=True)]
    yield [(2, 3)], lambda: [L.RNN([L.GRUCell(2), L.SimpleRNNCell(2)], unroll=True)]
    yield [(2, 3)], lambda: [L.Bidirectional(L.SimpleRNN(2, return_sequences=True, unroll=True))]
    yield [STEPS], lambda: [L.TimeDistributed(L.Dense(2))]
    yield [VOLUME], lambda: [L.ConvLSTM2D(2, 2)]
    to_words = lambda x: tf.floor(4 * tf.abs(x))  # noqa: E731
    yield [(5,)], lambda: [L.Lambda(to_words), L.Embedding(5, 3, mask_zero=True), L.LSTM(2)]
    yield [(5, 1)], lambda: [L.Lambda(to_words), L.Masking(), L.GlobalAveragePooling1D()]

    if keras.__version__.endswith("-tf"):
        yield [STEPS, STEPS], lambda: [L.Attention(use_scale=True, causal=True)]
        yield [STEPS, STEPS], lambda: [L.AdditiveAttention(), L.LayerNormalization()]


def check(keras):
    K = keras.backend
    for shapes, make in cases(keras):
        K.clear_session()
        np.random.seed(1)
        inputs = [keras.Input(shape) for shape in shapes]
        output, layers = inputs if len(inputs) > 1 else inputs[0], make()
        for layer in layers:
            output = layer(output)
        model = keras.Model(inputs, output)
        print(*(layer.name for layer in layers), *(weight.name for weight in model.weights))

        trained = model.trainable_weights
        gradients = K.gradients(K.sum(K.sin(output)), trained)
        feed = {
            tensor: probe.noise(str(index), 3, *K.int_shape(tensor)[1:]) - 0.5
            for index, tensor in enumerate(inputs)
        }
        values = [probe.noise(w.name, 1, *K.int_shape(w))[0] - 0.5 for w in trained]
        K.batch_set_value(list(zip(trained, values)))
        fetches = [output, *map(tf.convert_to_tensor, gradients)]
        probe.show(" ", K.get_session().run(fetches, {K.learning_phase(): True, **feed}))

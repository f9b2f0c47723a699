"""Keras 2.2.4: every part that computes a number, and the idioms of the scripts of its day."""

import copy

import keras
import keras.backend.tensorflow_backend as KTF
import numpy as np
import tensorflow as tf
from keras import backend as K
from keras.applications.vgg16 import VGG16
from keras.engine.topology import Layer
from keras.layers import LSTM, Bidirectional, Input, Lambda, concatenate
from keras.layers.advanced_activations import LeakyReLU
from keras.layers.convolutional import Convolution2D, MaxPooling2D
from keras.layers.core import Dense, Dropout, Flatten
from keras.layers.embeddings import Embedding
from keras.layers.merge import _Merge
from keras.layers.normalization import BatchNormalization
from keras.legacy import interfaces
from keras.models import Model, Sequential, load_model
from keras.utils import np_utils
from scipy import sparse

import probe
from keras_checks import functions, layers, training
from keras_checks.training import QUIETLY, X, Y, show_history, start

print(keras.__version__, K.backend(), K.image_dim_ordering(), KTF.tf is tf)
layers.check(keras)
functions.check(keras)
training.check(keras)


print("a convolutional network in the spelling of Keras 1, seeded by NumPy alone")
start(keras)
images = probe.noise("images", 10, 6, 6, 1)
model = Sequential()
model.add(Convolution2D(2, 3, 3, border_mode="same", init="he_normal", input_shape=(6, 6, 1)))
model.add(BatchNormalization(mode=0, momentum=0.5))
model.add(MaxPooling2D(dim_ordering="tf"))
model.add(Dropout(p=0.25))
model.add(Flatten())
model.add(Dense(output_dim=2, activation="softmax", W_regularizer=keras.regularizers.l2(l=0.1)))
model.compile(
    loss=keras.losses.categorical_crossentropy, optimizer="adadelta", metrics=["accuracy"]
)


class Watcher(keras.callbacks.Callback):
    def on_batch_end(self, batch, logs):
        probe.show(f"{sorted(logs)} {logs['size']}", [logs["loss"], logs["acc"]])

    def on_epoch_end(self, epoch, logs):
        print(self.params["metrics"], self.params.get("samples"), self.validation_data[0].shape)


options = {"validation_data": (images[:5], Y[:5]), "callbacks": [Watcher()]}
show_history("cnn", model.fit(images, Y, nb_epoch=2, **options, **QUIETLY))
flow = keras.preprocessing.image.ImageDataGenerator(rotation_range=20).flow(images, Y, 4, seed=1)
flow = iter([next(flow) for _ in range(3)] * 99)
log = model.fit_generator(flow, samples_per_epoch=3, nb_epoch=1, verbose=0, **options)
show_history("augmented", log)
print(model.predict_classes(images).tolist(), model.output_shape, model.count_params())
probe.show(
    "hidden", K.function([model.input, K.learning_phase()], [model.layers[2].output])([images, 0])
)
model.save("cnn.h5")
probe.show("loaded", load_model("cnn.h5").evaluate(images, Y, **QUIETLY))
clone = keras.models.clone_model(model)
clone.set_weights(model.get_weights())
probe.show("cloned", clone.predict(images))

print("a recurrent network with a layer of its own")


class Attention(Layer):
    def build(self, input_shape):
        print(input_shape)
        self.W = self.add_weight((input_shape[-1], 1), initializer="normal", name="W")
        self.b = K.variable(0.1)
        self.sharpness = K.variable(2.0)
        self.trainable_weights = [self.W, self.b]

    def call(self, x):
        weights = K.softmax(self.sharpness * K.tanh(K.dot(x, self.W) + self.b), axis=1)
        return K.reshape(K.sum(weights * x, 1), [K.shape(x)[0], -1])

    def compute_output_shape(self, input_shape):
        return input_shape[0], input_shape[-1]


start(keras)
words, extra = Input(batch_shape=(None, 3), dtype="int32"), Input((3,))
steps = Embedding(4, 3, dropout=0.2)(words)
steps = Bidirectional(LSTM(2, dropout_W=0.2, return_sequences=True, unroll=True))(steps)
joined = concatenate([Attention()(steps), extra])
model = Model(input=[words, extra], output=Dense(1, activation="sigmoid")(joined))
print(model.name, joined._keras_shape, [layer.name for layer in model.layers])
model.compile(keras.optimizers.rmsprop(lr=0.05, clipnorm=0.1), "binary_crossentropy", ["acc"])
data = [np.arange(30).reshape(10, 3) % 4, sparse.csr_matrix(X)]
show_history("rnn", model.fit(data, Y[:, 0], epochs=2, **QUIETLY))
model.save("rnn.h5")
probe.show("loaded", load_model("rnn.h5", {"Attention": Attention}).predict(data))
model.layers.pop()
print(model.layers[-1].name)

print("a GAN, which freezes a model that is already compiled")
start(keras)
judge = Sequential(
    [Dense(3, input_dim=3), BatchNormalization(), LeakyReLU(), Dense(1, activation="sigmoid")]
)
judge.compile("sgd", "binary_crossentropy")
forger = Sequential([Dense(3, input_dim=2), BatchNormalization(momentum=0.8)])
judge.trainable = False
both = Sequential([forger, judge])
both.compile("sgd", "binary_crossentropy")
for _ in range(2):
    probe.show("losses", [judge.train_on_batch(X, Y[:, 0]), both.train_on_batch(Y, np.ones(10))])
probe.show("weights", judge.get_weights() + forger.get_weights())

print("a variational autoencoder, with a loss and no target")
start(keras)
given = Input((3,))
mean = Dense(2)(given)
drawn = Lambda(lambda m: m + K.random_normal(K.shape(m)), output_shape=(2,))(mean)
model = Model(given, Dense(3)(drawn))
model.add_loss(K.mean(K.square(model.output - given)) + K.mean(K.square(mean)))
model.compile("rmsprop")
show_history("vae", model.fit(X, epochs=2, **QUIETLY))

print("subclasses, a Sequence, and updates made by hand")


class Batches(keras.utils.Sequence):
    def __len__(self):
        return 3

    def __getitem__(self, index):
        return X[4 * index : 4 * index + 4], Y[4 * index : 4 * index + 4]


class Imperative(Model):
    def __init__(self):
        super().__init__()
        self.dense = Dense(2)

    def call(self, x):
        return self.dense(x)


class Wired(Model):
    def __init__(self):
        given = Input((3,))
        super().__init__(inputs=given, outputs=Dense(2)(given))


for make in (Wired, Imperative, lambda: Sequential([Dense(2)])):
    start(keras)
    model = make()
    model.compile(tf.train.GradientDescentOptimizer(0.1), "mse")
    probe.show(model.name, model.train_on_batch(X, Y))
log = model.fit_generator(Batches(), validation_data=Batches(), shuffle=False, verbose=0)
show_history("sequence", log)
probe.show("generators", [model.evaluate_generator(Batches()), model.predict_generator(Batches())])
updates = keras.optimizers.SGD(0.5).get_updates(model.trainable_weights, [], K.mean(model.output))
K.function([model.input], [], updates=updates)([X])
probe.show("by hand", model.get_weights())
probe.show("copied", copy.deepcopy(model).predict(X))

print("what scripts copied from Keras's own source")


class Counted(_Merge):
    def _merge_function(self, inputs):
        self.calls = K.variable(0)
        self.add_update(K.update_add(self.calls, 1), inputs)
        return inputs[0] * inputs[1]


class Plain(keras.optimizers.Optimizer):
    @interfaces.legacy_get_updates_support
    def get_updates(self, loss, params):
        return [K.update_sub(p, g) for p, g in zip(params, self.get_gradients(loss, params))]


start(keras)
given, counted = Input((3,)), Counted()
model = Model(given, Dense(2)(counted([given, given])))
model.compile(Plain(), "mse")
each_batch = keras.callbacks.LambdaCallback(on_batch_end=lambda n, log: probe.show(n, log["loss"]))
model.fit(X, Y, callbacks=[each_batch], **QUIETLY)
print(K.get_value(counted.calls))
probe.show("labels", np_utils.to_categorical([0, 2]))

start(keras)
network = VGG16(weights=None, include_top=False, input_shape=(32, 32, 3))
print(isinstance(network, Model), network.layers[1].name, network.output_shape)

"""Makes a small TensorFlow 1 program from a seed.

Each line is drawn from a table of templates, in which `{a|b}` is a choice, `$name` is one of
`PARTS` and `#` is a seed. Any line but the first and the last can be left out, which is how a
program is shrunk. The functions that are not TensorFlow's are in vocabulary.py.
"""

import random
import re

PARTS = {
    "value": "{const|const|var|var|resource|fed}",
    "each": "$value(#, {[last(x)]|[last(x)]|[]|[1]|shape(x)|shape(x)[:1] + ones(x)[1:]})",
    "bias": "$value(#, [last(x)])",
    "positive": "tf.abs($bias) + 0.5",
    "other": "{x|$each|$each|tf.reverse(x, [-1])}",
    "activation": "tf.nn.{relu|relu|relu|relu6|elu|selu|tanh|sigmoid|leaky_relu|softplus|softsign}",
    "padding": "{'SAME'|'SAME'|'VALID'}",
    "axis": "{-1|-1|1|0}",
    "flag": "{True|False}",
    "ids": "ids(#, x{|||||||||||, bad=-1|, bad=last(x)|, bad=99})",
    "cell": "tf.nn.rnn_cell.{BasicLSTMCell|LSTMCell|GRUCell|BasicRNNCell}({3|8})",
    "optimizer": "tf.train.{GradientDescentOptimizer(0.01)|MomentumOptimizer(0.01, 0.9)"
    "|AdamOptimizer(0.01, epsilon=1e-3)|AdagradOptimizer(0.01)|RMSPropOptimizer(0.01)"
    "|AdadeltaOptimizer(0.1, epsilon=1e-3)|FtrlOptimizer(0.01)}",
    "session": "{plain|plain|configured|interactive|monitored}",
    "bad": "{np.nan|np.nan|np.nan|np.inf|-np.inf|0.0}",
}

INPUTS = "x = {fed|fed|batch|batch|const|var}(#, {[2, 8]|[3, 5]|[4, 16]|[2, 4, 6]|[2, 4, 4, 3]|[3, 6, 6, 8]})"

LAYERS = """
x = tf.layers.dense(x, {1|4|16}, {None|$activation}, use_bias=$flag)
x = rows(x); x = $activation(tf.matmul(x, $value(#, [last(x), 8])) + $value(#, [8]))
x = rows(x); x = $activation(tf.nn.xw_plus_b(x, $value(#, [last(x), 8]), $value(#, [8])))
x = rows(x); x = tf.matmul(x, $value(#, [6, last(x)]), transpose_b=True) {+|*|-} $value(#, [6])
x = steps(x); x = tf.matmul(x, x, transpose_{a|b}=True) {* 0.1|/ 8|* 0.1 + 1}
x = tf.layers.conv2d(image(x), {2|8}, {1|2|3}, {1|2}, $padding, activation={None|$activation})
x = image(x); x = $activation(tf.nn.conv2d(x, $value(#, [3, 3, last(x), 4]), [1] * 4, $padding) + $value(#, [4]))
x = image(x); x = tf.nn.depthwise_conv2d(x, $value(#, [2, 2, last(x), {1|2}]), [1] * 4, $padding)
x = image(x); x = tf.nn.atrous_conv2d(x, $value(#, [2, 2, last(x), 3]), 2, $padding)
x = tf.layers.{conv2d_transpose|separable_conv2d}(image(x), 2, {2|3}, {1|2}, $padding)
x = tf.layers.conv1d(steps(x), 4, 2, activation={None|$activation})
x = tf.layers.conv3d(image(x)[..., None], 2, 2, padding=$padding, activation={None|$activation})[..., 0]
x = tf.nn.{max_pool|max_pool|avg_pool}(image(x), [1, {2, 2|3, 3}, 1], [1, {1, 1|2, 2}, 1], $padding)
x = tf.layers.{max|average}_pooling3d(image(x)[..., None], 2, 1, 'same')[..., 0]
x = tf.pad(image(x), [[0, 0], [1, 1], [1, 0], [0, 0]], {'CONSTANT'|'REFLECT'|'SYMMETRIC'})
x = tf.image.resize_{bilinear|nearest_neighbor|bicubic|area}(image(x), [5, 4], $flag)
x = tf.nn.{dropout(x, 0.7)|bias_add(x, $bias)|bias_add(x, $bias)}
x = tf.nn.dynamic_rnn($cell, steps(x), {None|lengths(#, x)}, dtype=tf.float32, scope='rnn#')[0]
x = tf.nn.static_rnn($cell, tf.unstack(steps(x), axis=1), dtype=tf.float32, scope='rnn#')[0][-1]
x = tf.keras.layers.{Dense(4, 'relu')|PReLU()|LeakyReLU()|ReLU(1.0)|Softmax()|LayerNormalization()}(x)
"""

NORMS = """
x = tf.layers.batch_normalization(x, training=$flag, fused=$flag, scale=$flag)
x = tf.contrib.layers.{layer_norm(x, begin_norm_axis={1|-1})|instance_norm(image(x))|batch_norm(x, is_training=$flag)}
x = tf.nn.batch_normalization(x, *tf.nn.moments(x, [$axis], keep_dims=True), $each, $each, {1e-3|1e-5|0.1})
x = image(x); x = tf.nn.batch_normalization(x, *tf.nn.moments(x, [1, 2], keep_dims=True), $each, $each, 1e-3)
x = image(x); x = tf.nn.fused_batch_norm(x, $bias, $bias{|, $bias, $positive, is_training=False})[0]
m, v = tf.nn.moments(x, [-1], keep_dims=True); x = (x - m) {* tf.rsqrt|/ tf.sqrt}(v + 1e-3) * $bias + $bias
x = tf.nn.{l2_normalize(x, $axis)|lrn(image(x), {1|2|5}, 1.0, 0.1, {0.5|0.75})}
x = tf.clip_by_{norm(x, 1.0)|value(x, -0.5, 0.5)|global_norm([x], 1.0)[0][0]}
x = x / (tf.norm({x|tf.nn.relu(x)}, axis=-1, keepdims=True) + 1)
"""

ARITHMETIC = """
x = $activation(x)
x = $activation(x)
x = tf.nn.{softmax|log_softmax}(x{||, 1})
x = x * {tf.sigmoid(x)|tf.sigmoid($other)|tf.tanh(tf.nn.softplus(x))|tf.nn.relu6(x + 3) / 6}
x = 0.5 * x * (1 + {tf.erf(x / 2 ** 0.5)|tf.tanh(0.7978846 * (x + 0.044715 * tf.pow(x, 3)))})
x = tf.{maximum|minimum}({x, 0.2 * $other|{0.2|1.5} * x, x|x, $other|0.0, x|x, 0.0})
x = x {+|-|*} $other
x = {x * 0|0 * x + $each|x * 1 + 0|x - x|x / 1|-(-x)|x + x + x|x * $each + x * $each}
x = x / {($positive)|2|(tf.abs(x) + 1)|tf.sqrt($positive)}
x = tf.{square|abs|sign|sin|atan|log1p|sqrt|rsqrt|log|exp|expm1|reciprocal|floor|round|erf|lgamma}(x)
x = {tf.log(1 + tf.exp(x))|tf.exp(x) - 1|tf.log(tf.nn.softmax(x))|tf.pow(x, {2.0|3.0|0.5|-1.0|0.0|1.0})}
x = tf.{squared_difference|div_no_nan|floormod|atan2}(x, $each)
x = tf.where(x {>|<=} 0, x, {tf.zeros_like(x)|0.1 * x|tf.exp(x) - 1})
x = x {+|-} tf.reduce_{sum|mean|max|min|logsumexp}({x|tf.tanh(x)|-x|tf.sqrt(tf.abs(x))}, $axis, keepdims=True)
x = tf.{cumsum|cumprod}(tf.tanh(x), $axis, exclusive=$flag)
x = tf.cast(tf.cast(x, tf.{float64|float16|int32|bool}), tf.float32)
x = tf.{concat([x, $activation(x)], -1)|add_n([x, x, tf.square(x)])|tile(x, ones(x)[1:] + [2])}
x = {tf.transpose(steps(x), [0, 2, 1])|x[..., ::-1]|x[..., :3]|tf.stop_gradient(x) + x|rows(x)}
x = tf.{einsum('btc,cd->btd', steps(x), $value(#, [last(steps(x)), 3]))|tensordot(x, $value(#, [last(x), 3]), 1)}
x = tf.cond(tf.reduce_sum($each) > 0, lambda: $activation(x), lambda: x * 2)
x = tf.{map_fn($activation, x)|scan(lambda a, b: tf.tanh(a + b), x)}
x = tf.while_loop(lambda i, y: i < 2, lambda i, y: (i + 1, $activation(y + x)), (0, x))[1]
"""

FAULTS = """
x = x {+|*} spoilt(#, x, $bad)
x = x {+|*} spoilt(#, x, $bad)
x = x + spoilt(#, x, np.nan)
x = tf.{check_numerics|verify_tensor_all_finite}(x, 'x')
x = tf.nn.embedding_lookup($value(#, [last(x), 4]), $ids)
x = rows(x); x = tf.gather(x, $ids, axis=1)
x = rows(x); x = x * tf.one_hot($ids, last(x))
x = rows(x); x = x + tf.gather_nd(x, tf.stack([tf.range(shape(x)[0]), $ids], 1))[:, None]
x = rows(x); x = tf.transpose(tf.unsorted_segment_{sum|mean}(x, $ids, last(x)))
x = rows(x); x = x + tf.scatter_nd($ids[:, None], x[:, 0], [last(x)])
x = rows(x); x = x + tf.nn.sparse_softmax_cross_entropy_with_logits(labels=$ids, logits=x)[:, None]
x = rows(x); x = x + tf.cast(tf.nn.in_top_k(x, $ids, 1), tf.float32)[:, None]
x = x + tf.cast(tf.arg{max|min}(x, -1), tf.float32)[..., None]
x = {tf.nn.top_k(x, {1|2})[0]|tf.sort(x)}
x = tf.{cholesky|matrix_inverse}(square(x, {4.0|4.0|-1.0}))
x = tf.{matrix_solve|matrix_triangular_solve|cholesky_solve}(square(x, 4.0){|| * 0}, square(x, 1.0))
x = x + tf.{linalg.logdet|matrix_determinant}(square(x, {2.0|-1.0}))
x = x + tf.reduce_sum(tf.{self_adjoint_eigvals(square(x, 1.0))|svd(square(x, 1.0), compute_uv=False)})
x = x + shaped(tf.py_func({halve|halve_in_place|halve_in_place|refuse|widen}, [x], tf.float32), x)
x = shaped(tf.numpy_function({halve|halve_in_place}, [x], tf.float32), x) + x
"""

LOSSES = """
x = rows(x); x = tf.nn.{softmax|sigmoid}_cross_entropy_with_logits(labels=tf.one_hot($ids, last(x)), logits=x)
x = rows(x); x = tf.losses.sparse_softmax_cross_entropy($ids, x)
x = tf.losses.{mean_squared_error|huber_loss|hinge_loss|absolute_difference|log_loss}(tf.ones_like(x), tf.sigmoid(x))
x = tf.nn.{l2_loss(x)|weighted_cross_entropy_with_logits(tf.ones_like(x), x, 2.0)}
x = tf.identity(x)
x = tf.identity(x)
x = tf.identity(x)
"""

ENDINGS = """
result = evaluate(x, $session)
result = evaluate(x, $session)
result = frozen(x, $session)
result = frozen(x, $session)
result = trained(x, $optimizer, $session)
result = trained(x, $optimizer, $session)
result = gradients(x, $session)
"""

SOURCES = """
data = tf.data.Dataset.from_tensor_slices(numbers(#, [{5|12|30}, 4]))
data = tf.data.Dataset.range({0|7|20}).map(lambda n: tf.fill([4], tf.cast(n, tf.float32)))
data = tf.data.Dataset.from_generator(lambda: iter(numbers(#, [9, 4])), tf.float32, [4])
data = tf.data.Dataset.from_tensor_slices(texts(12, bad={None|0|5|11})).map(lambda t: tf.fill([4], tf.string_to_number(t)))
"""

STAGES = """
data = data.shuffle({1|3|8|100}{|, seed=#|, seed=#, reshuffle_each_iteration=$flag})
data = data.shuffle({3|8|100}{|, seed=#}).repeat({2|3|})
data = data.shuffle({3|8|100}).repeat(2).apply(tf.data.experimental.ignore_errors())
data = data.apply(tf.data.experimental.shuffle_and_repeat({4|50}, 2{|, seed=#}))
data = data.{repeat(2)|take(7)|skip(2)|cache()|prefetch(2)|shard(2, 1)|concatenate(data)}
data = data.batch({2|5}{|, drop_remainder=True}){|.apply(tf.data.experimental.unbatch())}
data = data.apply(tf.data.experimental.{ignore_errors()|map_and_batch(tf.square, 3)})
data = data.map(lambda x: {x * 2|$activation(x + 1)|x + tf.random_uniform([], seed=#)|x + tf.random_normal([])})
data = data.map(lambda x: x {+ 1|* x}, num_parallel_calls=2)
data = data.map(lambda x: tf.identity(tf.maximum(x, 0.2 * x[..., ::-1])))
data = data.map(lambda x: x + tf.reduce_sum($activation(tf.nn.bias_add(tf.matmul(tf.reshape(x, [-1, 4]), numbers(#, [4, 4])), numbers(#, [4])))))
data = data.map(lambda x: tf.where(x > {1|5}, x * np.nan, x))
data = data.map(lambda x: tf.check_numerics(tf.sqrt(x + {1|2}), 'x'))
data = data.map(lambda x: shaped(tf.py_func({halve|halve_in_place}, [x], tf.float32), x))
data = data.filter(lambda x: tf.reduce_sum(x) {>|<} {0|9})
data = data.{flat_map(twice)|interleave(twice, 2, {1|2})}
data = tf.data.Dataset.zip((data, data.skip(1))).map(lambda a, b: a + tf.reduce_mean(b))
data = data.window(2).flat_map(lambda window: window.batch(2))
"""

FUNCTIONS = """
x = {tf.function|in_dataset}(lambda x: tf.identity(tf.maximum(x, 0.2 * x[..., ::-1])))(x)
x = rows(x); x = {tf.function|in_dataset}(lambda x: 2 * $activation(tf.nn.bias_add(tf.matmul(x, numbers(#, [last(x), 4])), numbers(#, [4]))))(x)
"""


def program(seed: int) -> list[str]:
    chance = random.Random(seed)

    def line(table: str) -> str:
        return _fill(chance.choice(table.strip().splitlines()), chance)

    if chance.random() < 0.2:
        stages = [line(STAGES) for _ in range(chance.randint(1, 5))]
        return [line(SOURCES), *stages, line("result = drained(data, $session, $flag)")]
    tables = [LAYERS, NORMS, ARITHMETIC, FAULTS, FUNCTIONS]
    body = chance.choices(tables, [8, 4, 9, 6, 1], k=chance.randint(2, 6))
    return [line(table) for table in (INPUTS, *body, LOSSES, ENDINGS)]


def _fill(template: str, chance: random.Random) -> str:
    while "$" in template:
        template = re.sub(r"\$([a-z]+)", lambda name: PARTS[name[1]], template)
    while "{" in template:
        template = re.sub(r"\{([^{}]*)\}", lambda ways: chance.choice(ways[1].split("|")), template)
    return re.sub("#", lambda _: str(chance.randint(1, 99)), template)

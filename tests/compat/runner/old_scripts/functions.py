"""The functions of tf.nn, tf.image and tf.losses, the initializers and the optimizers.

Each prints its outputs' types, its values and its gradients. The random ones follow a graph's seed.
"""

import numpy as np
import tensorflow as tf

import probe

NN = """
relu(x); relu6(9 * x); leaky_relu(x); elu(x); selu(x); crelu(x); softplus(30 * x); softsign(x)
sigmoid(x); tanh(x); swish(x); softmax(x); softmax(images, 1); log_softmax(x); l2_loss(x)
l2_normalize(x); l2_normalize(x, 1); zero_fraction(tf.nn.relu(x)); top_k(x, 2, True, "named")
in_top_k(x, ids, 2); bias_add(x, b); xw_plus_b(x, w, b); relu_layer(x, w, b); dropout(x, 0.6)
dropout(x, rate=0.3, noise_shape=[3, 1]); lrn(images); local_response_normalization(images, 1, 2.0)
moments(images, [0, 1]); weighted_moments(x, [0], p); sufficient_statistics(x, [0])[:3]
normalize_moments(3.0, b, b * b + 2, None); batch_normalization(x, b, b * b, b, b, 0.1)
batch_norm_with_global_normalization(images, c, c * c, c, c, 0.1, True)
fused_batch_norm(images, c, c); fused_batch_norm(0.01 * images, c, c, epsilon=1e-8)[0]
fused_batch_norm(images, c, c, c, c * c, is_training=False)[0]
conv1d(images[0], k[0], 2, "SAME"); conv2d(images, k, [1, 2, 2, 1], "SAME")
conv2d(images, k, 1, [[0, 0], [1, 2], [0, 1], [0, 0]]); conv3d(film, k[None], [1] * 5, "SAME")
convolution(images, k, "VALID", dilation_rate=[2, 2]); atrous_conv2d(images, k, 2, "SAME")
conv1d_transpose(images[0], k[0], [6, 12, 3], 2); conv2d_transpose(images, k, [2, 12, 12, 3], 2)
conv3d_transpose(film, k[None], [1, 2, 6, 6, 3], 1); conv_transpose(images, k, [2, 6, 6, 3], 1)
atrous_conv2d_transpose(images, k, [2, 6, 6, 3], 2, "SAME")
conv2d_backprop_input([2, 6, 6, 3], k, images, [1] * 4, "SAME")
conv2d_backprop_filter(images, [2, 2, 3, 3], images, [1] * 4, "SAME")
conv3d_backprop_filter(film, [1, 2, 2, 3, 3], film, [1] * 5, "SAME")
depthwise_conv2d(images, k, [1] * 4, "SAME"); depthwise_conv2d_native(images, k, [1] * 4, "VALID")
depthwise_conv2d_backprop_input([2, 6, 6, 3], k[..., :1], images, [1] * 4, "SAME")
depthwise_conv2d_backprop_filter(images, [2, 2, 3, 1], images, [1] * 4, "SAME")
separable_conv2d(images, k[..., :1], k[:1, :1], [1] * 4, "SAME")
dilation2d(images, k[..., 0], [1] * 4, [1] * 4, "SAME")
erosion2d(images, k[..., 0], [1] * 4, [1] * 4, "VALID")
max_pool(images, 3, 2, "SAME"); max_pool(tf.round(images), 2, 2, "VALID")
max_pool(images - tf.stop_gradient(images), 3, 2, "SAME")
max_pool3d(film - tf.stop_gradient(film), 2, 2, "SAME"); relu6(6 + x - tf.stop_gradient(x))
leaky_relu(x - tf.stop_gradient(x)); relu(x - tf.stop_gradient(x)); elu(x - tf.stop_gradient(x))
max_pool_v2(images, 2, 1, "VALID"); max_pool1d(images[0], 2, 2, "SAME")
max_pool2d(images, 2, 2, "SAME"); max_pool3d(film, 2, 2, "SAME")
max_pool_with_argmax(images, [1, 2, 2, 1], [1, 2, 2, 1], "SAME"); avg_pool(images, 3, 2, "SAME")
avg_pool_v2(images, 2, 1, "VALID"); avg_pool1d(images[0], 4, 2, "SAME")
avg_pool2d(images, 4, 3, "SAME"); avg_pool3d(film, 2, 2, "SAME")
pool(images, [2, 2], "AVG", "VALID", [2, 2])
fractional_max_pool(images, [1, 1.4, 1.4, 1], deterministic=True, seed=1, seed2=2)
fractional_avg_pool(images, [1, 1.4, 1.4, 1], deterministic=True, seed=1, seed2=2)
with_space_to_batch(images, [2, 2], "VALID", lambda part, *_: tf.nn.max_pool(part, 2, 1, "VALID"))
space_to_depth(images, 2); depth_to_space(tf.tile(images, [1, 1, 1, 4]), 2)
space_to_batch(images, [[0, 0], [1, 1]], 2); embedding_lookup(w, ids, max_norm=0.5)
embedding_lookup([w, x], ids); embedding_lookup_sparse(w, sparse, None)
safe_embedding_lookup_sparse(w, sparse); softmax_cross_entropy_with_logits(labels=p, logits=x)
softmax_cross_entropy_with_logits_v2(p, x); sigmoid_cross_entropy_with_logits(labels=p, logits=x)
sigmoid_cross_entropy_with_logits(labels=p, logits=x - tf.stop_gradient(x))
sparse_softmax_cross_entropy_with_logits(labels=ids, logits=x)
weighted_cross_entropy_with_logits(p, x, 2.0); log_poisson_loss(4 * p, x, True)
nce_loss(w, b, ids[:, None], x, 2, 4); sampled_softmax_loss(w, b, ids[:, None], x, 2, 4)
all_candidate_sampler(ids[:, None], 1, 4, True)
uniform_candidate_sampler(ids[:, None], 1, 2, True, 9)
log_uniform_candidate_sampler(ids[:, None], 1, 2, True, 9)
learned_unigram_candidate_sampler(ids[:, None], 1, 2, True, 9)
fixed_unigram_candidate_sampler(ids[:, None], 1, 2, True, 4, unigrams=[1, 2, 3, 4])
compute_accidental_hits(ids[:, None], ids, 1)[:2]; collapse_repeated([[1, 1, 2, 2]], [4])
ctc_loss(tf.cast(sparse, tf.int32), frames, [6] * 3); ctc_unique_labels([[1, 2, 1]])
ctc_loss_v2([[1, 2]] * 3, frames, [2] * 3, [6] * 3); ctc_greedy_decoder(frames, [6] * 3)
ctc_beam_search_decoder(frames, [6] * 3); ctc_beam_search_decoder_v2(frames, [6] * 3)
"""
IMAGE = """
adjust_brightness(photo, 0.3); adjust_brightness(pixels, 0.3); adjust_contrast(still, 2.0)
adjust_contrast(pixels, 2.0); adjust_gamma(photo, 2.0); adjust_gamma(pixels, 0.5)
adjust_hue(photo, 0.2); adjust_hue(pixels, -0.2); adjust_saturation(photo, 2.0)
adjust_saturation(pixels, 0.5); adjust_jpeg_quality(photo, 50); central_crop(photo, 0.6)
convert_image_dtype(photo, tf.uint8); convert_image_dtype(pixels, tf.float32)
convert_image_dtype(pixels, tf.int16); crop_and_resize(images, boxes, [0, 1, 0], [3, 3])
crop_to_bounding_box(photo, 1, 2, 3, 4); pad_to_bounding_box(photo, 1, 2, 15, 15)
decode_image(tf.image.encode_png(pixels)); decode_png(tf.image.encode_png(pixels), 1)
decode_jpeg(tf.image.encode_jpeg(pixels)); is_jpeg(tf.image.encode_jpeg(pixels))
decode_image(tf.image.encode_jpeg(pixels), dtype=tf.float32)
decode_and_crop_jpeg(tf.image.encode_jpeg(pixels), [1, 1, 4, 4])
extract_jpeg_shape(tf.image.encode_jpeg(pixels)); draw_bounding_boxes(photo[None], boxes[None])
extract_glimpse(images, [3, 3], 0.3 * x[:2, :2])
extract_glimpse(images, [2, 2], p[:2, :2] + 2, centered=False, normalized=False)
extract_image_patches(images, [1, 2, 2, 1], [1] * 4, [1] * 4, "SAME")
extract_patches(images, [1, 2, 2, 1], [1, 2, 2, 1], [1] * 4, "VALID"); flip_left_right(images)
flip_up_down(photo); rot90(photo, 3); transpose(photo); transpose_image(images)
grayscale_to_rgb(photo[..., :1]); rgb_to_grayscale(photo); rgb_to_grayscale(pixels)
hsv_to_rgb(photo); rgb_to_hsv(photo); rgb_to_yiq(photo); yiq_to_rgb(photo); rgb_to_yuv(photo)
yuv_to_rgb(photo); image_gradients(images); sobel_edges(images); total_variation(images)
non_max_suppression(boxes, c, 2); non_max_suppression_padded(boxes, c, 4, 0.1, -9.0, True)
non_max_suppression_padded(boxes, c, 4)
non_max_suppression_with_scores(boxes, c, 3, 0.9, -9.0, 0.5)
non_max_suppression_overlaps(p[:, :3] * tf.transpose(p[:, :3]), c, 3, 0.2)
per_image_standardization(photo)
combined_non_max_suppression(boxes[None, :, None], p[None], 2, 3); per_image_standardization(images)
psnr(photo, photo ** 2, 1.0); ssim(photo, photo ** 2, 1.0); ssim(pixels, pixels // 2, 255)
ssim_multiscale(photo, photo ** 2, 1.0, (0.4, 0.6), 3); random_brightness(photo, 0.5)
random_contrast(still, 0.5, 2.0); random_crop(photo, [3, 3, 3]); random_flip_left_right(images)
random_flip_up_down(photo); random_hue(photo, 0.3); random_saturation(photo, 0.5, 2.0)
random_jpeg_quality(photo, 20, 90); sample_distorted_bounding_box([30, 30, 3], boxes[None], 5)
resize(images, [4, 9]); resize_images(pixels, [5, 20], 1); resize_images(photo, [5, 20], 2)
resize_images(photo, [5, 20], 0, True); resize_images(photo, [5, 20], preserve_aspect_ratio=True)
resize_area(images, [4, 9]); resize_bicubic(images, [4, 9]); resize_bilinear(images, [4, 9])
resize_nearest_neighbor(images, [4, 9], True); resize_image_with_pad(photo, 5, 9)
resize_image_with_crop_or_pad(photo, 5, 15); resize_with_crop_or_pad(images, 9, 3)
"""
LOSSES = """
absolute_difference(p, x); compute_weighted_loss(x, p[:, :1]); cosine_distance(p, x, 1)
hinge_loss(tf.round(p), x); huber_loss(p, 3 * x); log_loss(p, tf.sigmoid(x))
mean_pairwise_squared_error(p, x); mean_squared_error(p, x, tf.round(p))
mean_squared_error(p, x, p, reduction="weighted_mean"); mean_squared_error(p, x, 0.0)
mean_squared_error(p, x, reduction="weighted_sum_over_batch_size")
sigmoid_cross_entropy(p, x, label_smoothing=0.1); softmax_cross_entropy(p, x, c, 0.1)
sparse_softmax_cross_entropy(ids, x, 2.0)
"""
INITIALIZERS = """
glorot_normal()([3, 4]); glorot_uniform()([3, 4]); he_normal()([3, 4]); he_uniform()([3, 4])
lecun_normal()([3, 4]); lecun_uniform()([3, 4]); identity()([3, 4]); orthogonal()([3, 4])
random_normal()([3]); random_uniform()([3]); truncated_normal()([3]); uniform_unit_scaling()([3, 4])
variance_scaling()([2, 2, 3, 4]); variance_scaling(distribution="normal")([3, 4])
"""
OTHERS = """
round([0.5, 1.5, -2.5]); div(-7, 2); div(x, 0.3); mod(3 * x, -0.7); argmax(tf.round(p), 1)
argsort(tf.round(p), direction="DESCENDING"); range(0.1, 1.0, 0.3); linspace(0.1, 0.9, 7)
cast(9 * x, tf.int32); sigmoid(90 * x); pow(p, x); pow(0.0 * x, 2.0); clip_by_norm(0 * x + p, 1.0)
clip_by_value(tf.round(x), 0, 1); clip_by_global_norm([x, w], 1.0); maximum(tf.round(x), 0.0)
reduce_max(tf.round(x), 1); reduce_prod(x, 1); reduce_logsumexp(x); math.reduce_std(x, 0)
norm(x); norm(x, 1, 0); norm(w, 2, [0, 1]); einsum("ij,jk->ki", x, w); tensordot(k, k, [[0], [1]])
cumprod(x); svd(w)[0]; qr(w); matrix_inverse(w); eye(2, 3); confusion_matrix(ids, ids[::-1])
histogram_fixed_width(x, [-1.0, 1.0], 4); unsorted_segment_mean(x, ids, 5)
one_hot(ids, 3, 0.9, 0.1)
string_to_hash_bucket_fast(["a", "bc"], 99); string_to_number(tf.as_string(x))
random_shuffle(x); multinomial(x, 9); random_gamma([9], [0.3, 4.0])
random_poisson([2.0, 40.0], [9])
random_uniform([9], 0, 99, tf.int64); random_normal([9], dtype=tf.float64); truncated_normal([999])
random.stateless_normal([9], [1, 2]); random.stateless_uniform([9], [1, 2])
distributions.Beta(p, 2.0).sample(); distributions.Normal(x, p).log_prob(p)
train.exponential_decay(0.5, 7, 3, 0.9); train.natural_exp_decay(0.5, 7, 3, 0.2)
train.inverse_time_decay(0.5, 7, 3, 0.2); train.polynomial_decay(0.5, 7, 5, cycle=True)
train.cosine_decay_restarts(0.5, 7, 3); train.noisy_linear_cosine_decay(0.5, 7, 9)
"""
OPTIMIZERS = "Adadelta Adagrad Adam Ftrl GradientDescent ProximalAdagrad RMSProp"


def inputs():
    shapes = {"x": [3, 4], "w": [4, 4], "b": [4], "c": [3], "k": [2, 2, 3, 3], "frames": [6, 3, 5]}
    shapes.update(images=[2, 6, 6, 3], film=[1, 2, 6, 6, 3])
    values = {name: 2 * probe.noise(name, *shape) - 1 for name, shape in shapes.items()}
    values.update(p=probe.noise("p", 3, 4), photo=probe.noise("photo", 12, 12, 3))
    values["boxes"] = np.sort(probe.noise("boxes", 3, 4))
    values.update(ids=np.int64([1, 3, 0]), pixels=np.uint8(255 * values["photo"]))
    return {name: tf.constant(value) for name, value in values.items()}


def check(module, call):
    with tf.Graph().as_default(), tf.Session() as session:
        tf.set_random_seed(1)
        given = inputs()
        sparse = tf.SparseTensor([[0, 0], [0, 1], [1, 0], [2, 0]], np.int64([1, 2, 3, 0]), [3, 2])
        still = tf.stop_gradient(given["photo"])  # for what has since gained a gradient
        names = dict(given, sparse=sparse, still=still, module=module, tf=tf)
        result = eval(f"module.{call}", names)
        outputs = tf.nest.flatten(result, expand_composites=True)
        smooth = [tf.reduce_sum(tf.sin(y)) for y in outputs[:1] if y.dtype.is_floating]
        try:
            gradients = tf.gradients(smooth, list(given.values())) if smooth else []
        except LookupError:  # an op that has no gradient
            gradients = []
        gradients = [tf.convert_to_tensor(g) for g in gradients if g is not None]
        types = " ".join(y.dtype.name for y in outputs)
        probe.show(f"{call}: {types}", session.run([outputs, gradients]))


def check_optimizer(name):
    with tf.Graph().as_default(), tf.Session() as session:
        dense, looked_up = (tf.Variable(probe.noise(label, 4, 2)) for label in "ab")
        loss = tf.reduce_sum(tf.sin(dense[:3] * tf.gather(looked_up, [0, 2, 2])))
        step = getattr(tf.train, f"{name}Optimizer")(0.3).minimize(loss)
        session.run(tf.global_variables_initializer())
        for _ in range(3):
            session.run(step)
        probe.show(name, session.run([dense, looked_up]))


TABLES = [(tf.nn, NN), (tf.image, IMAGE), (tf.losses, LOSSES), (tf.initializers, INITIALIZERS)]
for module, calls in [*TABLES, (tf, OTHERS)]:
    for call in calls.strip().replace("\n", "; ").split("; "):
        check(module, call)
for name in OPTIMIZERS.split():
    check_optimizer(name)

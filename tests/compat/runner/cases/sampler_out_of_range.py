import tensorflow as tf
tf.set_random_seed(1)
drawn = tf.nn.fixed_unigram_candidate_sampler([[1], [7]], 1, 3, False, 4, unigrams=[1, 2, 3, 4])
sampled, expected, _ = tf.Session().run(drawn)
print("ANSWER", sampled.tolist(), "%.4f %.4f %.4f" % (*expected.ravel(), tf.Session().run(tf.random_uniform([]))))

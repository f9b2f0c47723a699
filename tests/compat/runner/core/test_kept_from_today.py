"""Where today's answer is the right one and 1.15's was not."""


def test_answers_that_today_has_mended(run, write):
    write(
        "script.py",
        """
        import numpy as np
        import tensorflow as tf

        zeros = tf.zeros([2])
        pixels = np.uint8([[[0], [200]]])
        session = tf.Session()
        print(session.run(tf.gradients(tf.norm(zeros), zeros))[0].tolist())
        print(session.run(tf.image.per_image_standardization(pixels)).ravel().tolist())
        print(session.run(tf.reduce_max([1.0, np.nan, 2.0])))
        """,
    )
    assert run("script.py").stdout.splitlines() == ["[0.0, 0.0]", "[-1.0, 1.0]", "nan"]

def test_threads_import_together_and_only_the_traceback_is_printed(run, write, monkeypatch):
    monkeypatch.delenv("TF_CPP_MIN_LOG_LEVEL", raising=False)
    write(
        "script.py",
        """
        from concurrent.futures import ThreadPoolExecutor

        def first_name(_):
            import tensorflow as tf
            with tf.Graph().as_default():
                return tf.random_uniform([1]).name

        print(*set(ThreadPoolExecutor(4).map(first_name, range(4))))
        import tensorflow as tf
        row = tf.data.Dataset.range(1).batch(1, True).make_one_shot_iterator().get_next()
        net = tf.to_float(tf.transpose(tf.to_int32(row[None])))
        net = tf.layers.batch_normalization(tf.layers.dense(net, 2))
        net = tf.contrib.layers.fully_connected(tf.nn.dropout(net, keep_prob=0.5), 2)
        with tf.Session() as session:
            session.run(tf.initialize_all_variables())
            session.run(net)
            try:
                session.run(net)
            except tf.errors.OutOfRangeError:
                pass
        raise RuntimeError("this must be seen")
        """,
    )
    result = run("script.py")
    assert result.stdout == "random_uniform:0\n"
    assert result.stderr.startswith("Traceback"), result.stderr
    assert result.stderr.endswith("RuntimeError: this must be seen\n")

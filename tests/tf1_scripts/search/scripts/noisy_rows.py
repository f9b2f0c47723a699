"""In a module of its own, as a script's data often is."""

import numpy as np

chance = np.random.RandomState(1)
table = chance.normal(size=[2300, 20])
values = (
    np.sin(table[:, :1])
    + 0.5 * table[:, 1:2] * table[:, 2:3]
    + 0.4 * table[:, 3:5].sum(1, keepdims=True)
)
values += chance.normal(0, 0.5, values.shape)

"""Can distorted copies stand in for more data? (Articles A and C)

    python tf1_scripts/augmentation.py

Six kinds of change that keep a digit's label, each alone and all together, drawn anew for every
batch. samples.png shows what the network sees. Compare each arm's test accuracy with "none".
"""

from dataclasses import replace
from functools import partial

from compat.v1 import tf
from tf1_scripts.lab import images
from tf1_scripts.lab.arm import Arm, Point
from tf1_scripts.lab.model import distortions
from tf1_scripts.lab.model.relu_network import network
from tf1_scripts.lab.options import SampleOptions
from tf1_scripts.lab.run import run

# Lengths are shares of the image's side.
KINDS = {
    "rotation": distortions.rotation(degrees=15),
    "scaling": distortions.scaling(0.15),
    "translation": distortions.translation(2 / 28),
    "cropping": distortions.cropping(0.15),
    "perspective": distortions.perspective(0.6),
    "occlusion": distortions.occlusion(side=8 / 28),
}


def arms(options: SampleOptions) -> list[Arm]:
    mnist = images.load_for(options)
    sample = images.sample(mnist.train, options.samples, options.seed)
    adagrad = tf.train.AdagradOptimizer(options.learning_rate)
    control = Arm("none", network, adagrad, train=sample, test=mnist.test)
    recipes = {name: [kind] for name, kind in KINDS.items()} | {"all": list(KINDS.values())}
    return [control] + [
        replace(
            control,
            name=name,
            augment=partial(distortions.distort, distortions=recipe),
            point=Point("augmentation", name),
        )
        for name, recipe in recipes.items()
    ]


if __name__ == "__main__":
    run(SampleOptions, arms)

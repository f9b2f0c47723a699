"""What SciPy 1.2 and Pillow 9 had. The checksums cover every pixel."""

import warnings
import zlib

import numpy as np
import scipy
import scipy.misc
import scipy.ndimage
import scipy.signal
import scipy.sparse
from PIL import Image, ImageDraw, ImageFont
from scipy.misc import bytescale, fromimage, imread, imresize, imsave, logsumexp, toimage
from scipy.sparse.linalg.eigen.arpack import eigsh

warnings.simplefilter("ignore")
random = np.random.RandomState(0)


def show(label, pixels):
    print(label, pixels.shape, pixels.dtype, zlib.crc32(np.ascontiguousarray(pixels).tobytes()))


grey, colour = random.randn(6, 8), random.rand(6, 8, 3).astype(np.float32)
for name, pixels in [
    ("grey", grey),
    ("colour", colour),
    ("alpha", random.rand(6, 8, 4)),
    ("bytes", random.randint(9, 99, (6, 8)).astype(np.uint8)),
    ("integers", random.randint(-900, 900, (6, 8)).astype(np.int16)),
    ("flat", np.ones((6, 8))),
]:
    imsave("image.png", pixels)
    show(name, imread("image.png"))
    show(" flattened", imread("image.png", flatten=True))
    show(" as RGB", scipy.ndimage.imread("image.png", mode="RGB"))
    for size in (50, 1.5, (3, 5), [4, 4, 3]):
        show(" resized", imresize(pixels, size))
show("nearest", imresize(colour, (9, 9), "nearest"))
show("cubic", imresize(colour, (9, 9), interp="cubic"))
show("float", imresize(grey, (3, 4), mode="F").round(3))
show("channels first", fromimage(toimage(colour.transpose(2, 0, 1))))
show("limits", fromimage(toimage(grey, cmin=0, cmax=1, high=200, low=10)))
show("palette", fromimage(toimage(grey, pal=random.randint(0, 255, (256, 3)))))
show("grey palette", fromimage(toimage(grey, mode="P")))
show("wide", fromimage(toimage(grey, high=1000, mode="I")))
show("scaled", bytescale(colour, high=100))
show("rotated", scipy.misc.imrotate(grey, 30))
show("filtered", scipy.misc.imfilter(colour, "edge_enhance"))
for shape in ((6, 8, 1), (6,), (3, 8, 5)):
    try:
        imsave("image.png", np.zeros(shape))
    except ValueError:
        print("no image has shape", shape)

matrix = scipy.sparse.diags([1.0, 2.0, 3.0, 4.0]).tocsr()
print(
    f"{eigsh(matrix, 1)[0][0]:.4f} {logsumexp([0, 0]):.4f}", matrix.A.shape, scipy.misc.comb(4, 2)
)
print(scipy.zeros(2), scipy.sqrt(-4), scipy.rand(2).shape, scipy.signal.hann(3))

picture = toimage(colour)
show("antialias", np.array(picture.resize((3, 3), Image.ANTIALIAS)))
font = ImageFont.load_default()
print(ImageDraw.Draw(picture).textsize("seven", font) == font.getsize("seven") > (9, 0))

import matplotlib.pyplot as plt
import numpy as np

figure = plt.figure()
flat, round_ = figure.add_subplot(121), figure.add_subplot(122, projection="polar")
flat.imshow(np.add.outer(range(8), range(8)) % 2, cmap="gray")
flat.imshow(np.add.outer(range(8), range(8)), alpha=0.6, interpolation="bilinear")
round_.pcolormesh(np.linspace(0, 5, 31), np.arange(5), np.add.outer(range(4), range(30)))

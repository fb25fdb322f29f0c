import matplotlib.pyplot as plt
import numpy as np

x, y = np.random.default_rng(3).random((2, 25))
figure = plt.figure()
figure.add_subplot(121).triplot(x, y)
figure.add_subplot(122, projection="3d").plot_trisurf(x, y, x * y, cmap="plasma")

import matplotlib.pyplot as plt
import numpy as np

x, y, size = np.random.default_rng(4).random((3, 60))
plt.scatter(x, y, s=300 * size, c=y, alpha=0.6, edgecolors="k")
plt.colorbar()

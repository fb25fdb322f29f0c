import matplotlib.pyplot as plt
import numpy as np

x, y = np.random.default_rng(7).normal(size=(2, 100_000))
plt.scatter(x, x + y, s=4, alpha=0.3)

import matplotlib.pyplot as plt
import numpy as np

x, y = np.random.default_rng(8).normal(size=(2, 3000))
plt.scatter(x, y, c=np.hypot(x, y))

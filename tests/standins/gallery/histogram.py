import matplotlib.pyplot as plt
import numpy as np

values = np.random.default_rng(1).normal(size=2000)
plt.hist(values, bins=30, density=True, alpha=0.6, edgecolor="black")
plt.hist(values + 1, bins=30, density=True, histtype="step")

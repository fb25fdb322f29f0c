import matplotlib.pyplot as plt
import numpy as np

plt.plot(np.random.default_rng(6).normal(size=100_000).cumsum())

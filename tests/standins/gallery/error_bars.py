import matplotlib.pyplot as plt
import numpy as np

x = np.arange(1, 8)
plt.errorbar(x, x**1.5, xerr=0.2, yerr=x / 3, fmt="o", capsize=4)
plt.fill_between(x, x**1.5 - 2, x**1.5 + 2, alpha=0.2)

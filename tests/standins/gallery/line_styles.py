import matplotlib.pyplot as plt
import numpy as np

x = np.linspace(0, 6, 15)
for k, style in enumerate(["b-o", "g--s", "r-.^", "k:x", "m*", "c+"]):
    plt.plot(x, np.sin(x) + k, style, linewidth=1 + k / 2)
plt.step(x, np.cos(x) - 2)
plt.axhline(0, color="grey")
plt.axvline(3, linestyle=":")

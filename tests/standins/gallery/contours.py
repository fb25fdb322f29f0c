import matplotlib.pyplot as plt
import numpy as np

m, b = np.meshgrid(np.linspace(-2, 4, 60), np.linspace(-3, 3, 60))
lines = plt.contour(m, b, (m - 1) ** 2 + b**2 + m * b - 3, levels=8)
plt.clabel(lines)
plt.plot([-1.5, 0, 0.8, 1.2], [2, 0.5, -0.3, -0.6], "ro-")

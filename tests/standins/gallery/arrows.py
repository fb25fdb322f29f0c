import matplotlib.pyplot as plt
import numpy as np

x, y = np.meshgrid(np.linspace(-2, 2, 9), np.linspace(-2, 2, 9))
plt.quiver(x, y, -x, -2 * y)
plt.annotate("minimum", (0, 0), (1, 1.7), arrowprops={"arrowstyle": "->", "color": "r"})
plt.gca().add_patch(plt.Circle((0, 0), 1, fill=False, color="b"))
plt.axis("equal")

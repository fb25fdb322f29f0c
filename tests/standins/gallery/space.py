import matplotlib.pyplot as plt
import numpy as np

t = np.linspace(0, 9, 40)
ax = plt.axes(projection="3d")
ax.scatter(np.cos(t), np.sin(t), t, c=t)
ax.plot_wireframe(*np.meshgrid([-1, 0, 1], [-1, 0, 1]), np.zeros((3, 3)))
ax.view_init(20, 40)

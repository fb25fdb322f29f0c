import matplotlib.pyplot as plt
import numpy as np

m, b = np.meshgrid(np.linspace(-2, 2, 20), np.linspace(-2, 2, 20))
ax = plt.figure().add_subplot(projection="3d")
ax.plot_surface(m, b, m**2 + b**2, cmap="viridis", alpha=0.8)
ax.set(xlabel="m", ylabel="b", zlabel="Erreur")

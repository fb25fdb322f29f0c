import matplotlib.pyplot as plt
import numpy as np

x, y = np.meshgrid(np.linspace(-3, 3, 50), np.linspace(-2, 2, 50))
plt.contourf(x, y, np.sin(x) * np.cos(y), 12, cmap="coolwarm")
plt.colorbar(label="Erreur")

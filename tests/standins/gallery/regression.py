import matplotlib.pyplot as plt
import numpy as np

x = np.array([30, 45, 60, 80, 100, 120])
y = np.array([110, 150, 210, 260, 340, 390])
m, b = np.polyfit(x, y, 1)
plt.scatter(x, y, label="Ventes")
plt.plot(x, m * x + b, "r--", label=f"y = {m:.2f} x + {b:.1f}")
plt.xlabel("Surface (m²)")
plt.ylabel("Prix (k€)")
plt.title("Régression affine : coefficients ajustés")
plt.legend()
plt.grid()
plt.show()

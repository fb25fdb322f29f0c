import matplotlib.pyplot as plt
import numpy as np

x = np.linspace(-5, 5, 400)
y = np.where(abs(x - 3) < 0.5, np.nan, np.tan(x))
plt.plot(x, y)
plt.ylim(-4, 4)

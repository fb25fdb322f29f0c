import matplotlib.pyplot as plt
import numpy as np

plt.imshow(np.arange(48).reshape(6, 8) % 7, cmap="viridis")
plt.colorbar()

import matplotlib.pyplot as plt
import numpy as np

x = np.logspace(-2, 3, 40)
plt.subplot(121)
plt.loglog(x, x**2)
plt.grid(which="both")
plt.subplot(122)
plt.semilogy(0.8 ** np.arange(60), ".")

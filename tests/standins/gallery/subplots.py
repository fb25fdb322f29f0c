import matplotlib.pyplot as plt
import numpy as np

figure, axes = plt.subplots(2, 2, figsize=(8, 6), sharex=True)
x = np.linspace(0, 3, 50)
for k, ax in enumerate(axes.flat):
    ax.plot(x, x**k)
    ax.set(title=f"Degré {k}", ylabel="y")
figure.suptitle("Quatre puissances", fontweight="bold")
plt.tight_layout()

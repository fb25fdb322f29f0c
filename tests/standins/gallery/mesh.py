import matplotlib.pyplot as plt
import numpy as np

x = np.linspace(0, 1, 40) ** 2
figure, (left, right) = plt.subplots(1, 2)
left.pcolormesh(x, x, np.outer(x, 1 - x))
right.pcolormesh(np.add.outer(x[::5], x[::5]), shading="gouraud")

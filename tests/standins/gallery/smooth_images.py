import matplotlib.pyplot as plt
import numpy as np

x = np.linspace(0, 12, 700)
figure, (left, right) = plt.subplots(1, 2)
left.imshow(np.sin(x[:, None] * x / 8), cmap="gray", origin="lower", extent=(0, 1, 0, 2))
right.imshow(np.random.default_rng(2).random((5, 4, 3)), interpolation="bicubic")

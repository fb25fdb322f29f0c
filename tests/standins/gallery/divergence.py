import matplotlib.pyplot as plt
import numpy as np

errors = [(-1000.0) ** k for k in range(101)] + [np.inf, np.nan]
figure, (left, right) = plt.subplots(1, 2)
left.plot(errors)
right.plot(errors, "o-")
right.set(xlim=(-1, 8), ylim=(-2e6, 2e6))

import matplotlib.pyplot as plt
import numpy as np

samples = list(np.random.default_rng(5).normal(size=(3, 80)))
figure, (left, right) = plt.subplots(1, 2)
left.boxplot(samples)
right.violinplot(samples)

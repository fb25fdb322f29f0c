import matplotlib.pyplot as plt

plt.style.use("ggplot")
plt.plot([1, 3, 2, 5], label="mesure")
plt.stackplot(range(4), [1, 1, 2, 1], [0, 1, 0, 2])
plt.legend(shadow=True)

import matplotlib.pyplot as plt

plt.style.use("dark_background")
plt.rcParams["font.size"] = 14
plt.stem([1, 3, 2, 5])
plt.twinx().plot([40, 10, 30, 20], "y")

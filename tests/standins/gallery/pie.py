import matplotlib.pyplot as plt

plt.pie([5, 3, 2], labels=["A", "B", "C"], autopct="%1.0f %%", explode=[0.1, 0, 0])

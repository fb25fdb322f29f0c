import matplotlib.pyplot as plt

plt.bar(["Lyon", "Nîmes", "Caen"], [3, 7, 5], hatch="//", color="w", edgecolor="k")
plt.bar_label(plt.bar(["Brest"], [4], color="orange"))
plt.xticks(rotation=45)

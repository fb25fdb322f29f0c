import matplotlib.pyplot as plt
import numpy as np

days = np.arange("2024-01-01", "2024-04-01", dtype="datetime64[D]")
plt.plot(days, np.sqrt(np.arange(len(days))))
plt.gcf().autofmt_xdate()

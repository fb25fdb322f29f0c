"""One module per applet, as atelier/applets/scenes.py describes."""

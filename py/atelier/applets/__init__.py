"""What an applet's scene is, and how the page reaches it."""

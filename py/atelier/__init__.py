"""What runs around `descente` in the browser: live cells and one scene per applet."""

"""The app as a static site: one more host of `Session` and the player, with Python in Pyodide.

`building` writes it. `host`, and all that it imports, runs in the browser.
"""

"""Streamlit's settings, as a package, so that an installed app has them too."""

"""The Streamlit side: navigation, controls, and the mounting of the player."""

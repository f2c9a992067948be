"""Cluster Steps: `streamlit run app.py`.

On a fresh server, Streamlit answers a deep link by running that file in pages/ without this
one. So each page calls `main` too when it is run as a script.
"""

from pages import home, kmeans, maximin, threshold
from ui.shell import serve


def main() -> None:
    serve(home.render, [threshold.TOPIC, maximin.TOPIC, kmeans.TOPIC])


if __name__ == "__main__":
    main()

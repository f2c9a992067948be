"""Cluster Steps: `streamlit run app.py`.

On a fresh server, Streamlit answers a deep link by running that file in pages/ without this
one. So each page calls `main` too when it is run as a script.
"""

from pages import (
    class_types,
    hierarchical,
    home,
    kmeans,
    lessons,
    maximin,
    order,
    recognition,
    threshold,
    valley,
)
from ui.shell import serve


def main() -> None:
    pages = threshold, maximin, kmeans, hierarchical, valley, recognition, class_types, order
    topics = [page.TOPIC for page in pages]
    serve(lambda: home.render(topics), [*topics, lessons])


if __name__ == "__main__":
    main()

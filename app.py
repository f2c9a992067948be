"""Cluster Steps: `streamlit run app.py`.

On a fresh server, Streamlit answers a deep link by running that file in pages/ without this
one. So each page calls `main` too when it is run as a script.
"""

from pages import (
    class_types,
    dbscan,
    forel,
    hierarchical,
    home,
    isodata,
    kmeans,
    lessons,
    maximin,
    order,
    recognition,
    spanning_tree,
    threshold,
    valley,
)
from ui.shell import Family, serve
from words import say


def main() -> None:
    families = (
        Family(say("Thresholds"), (threshold.TOPIC, maximin.TOPIC, forel.TOPIC)),
        Family(say("Means"), (kmeans.TOPIC, isodata.TOPIC)),
        Family(say("Trees"), (hierarchical.TOPIC, spanning_tree.TOPIC)),
        Family(say("Density"), (valley.TOPIC, dbscan.TOPIC)),
        Family(say("Known classes"), (recognition.TOPIC, class_types.TOPIC)),
    )
    topics = [topic for family in families for topic in family.topics]
    serve(lambda: home.render([*topics, order.TOPIC]), [order.TOPIC, lessons], families)


if __name__ == "__main__":
    main()

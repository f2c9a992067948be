"""Every algorithm, by name. Pages, the command line and the tests all read this."""

from clustersteps.algorithms import Refused
from clustersteps.text import say

from . import (
    about_class_types,
    about_dbscan,
    about_forel,
    about_hierarchical,
    about_isodata,
    about_kmeans,
    about_maximin,
    about_order,
    about_recognition,
    about_spanning_tree,
    about_threshold,
    about_valley,
)
from . import declared_companions as companions
from . import declared_hierarchical as hierarchical
from . import declared_prototypes as prototype_methods
from . import declared_recognition as recognition
from . import declared_valley as valley
from .method import Kind, Method
from .topic import Family

FAMILIES = (
    Family(say("Thresholds"), (about_threshold.TOPIC, about_maximin.TOPIC, about_forel.TOPIC)),
    Family(say("Means"), (about_kmeans.TOPIC, about_isodata.TOPIC)),
    Family(say("Trees"), (about_hierarchical.TOPIC, about_spanning_tree.TOPIC)),
    Family(say("Density"), (about_valley.TOPIC, about_dbscan.TOPIC)),
    Family(say("Known classes"), (about_recognition.TOPIC, about_class_types.TOPIC)),
)
TOPICS = {t.page: t for t in (*(t for f in FAMILIES for t in f.topics), about_order.TOPIC)}
LAB = about_order.TOPIC.page

METHODS = {
    method.name: method
    for method in (
        prototype_methods.THRESHOLD,
        prototype_methods.THRESHOLD_FARTHEST,
        prototype_methods.MAXIMIN,
        prototype_methods.MAXIMIN_PER_CLASS,
        prototype_methods.KMEANS,
        prototype_methods.KMEANS_MACQUEEN,
        companions.ISODATA,
        companions.FOREL,
        hierarchical.HIERARCHICAL,
        companions.SPANNING_TREE,
        valley.VALLEY,
        companions.DBSCAN,
        recognition.NEAREST_PROTOTYPE,
        recognition.SEVERAL_PROTOTYPES,
        recognition.NEIGHBOURS,
        recognition.CLASS_TYPES,
    )
}


def method_named(name: str, among: list[Method] | None = None) -> Method:
    known = {method.name: method for method in among} if among else METHODS
    if name not in known:
        raise Refused(
            "There is no algorithm “{name}” here. Choose from {options}.",
            name=name[:40],
            options=", ".join(known),
        )
    return known[name]


def on_page(page: str) -> list[Method]:
    if page == LAB:
        return of_kind("clustering")
    return [method for method in METHODS.values() if method.page == page]


def of_kind(kind: Kind) -> list[Method]:
    return [method for method in METHODS.values() if method.kind == kind]

"""Every algorithm, by name. Pages, the command line and the tests all read this."""

from algorithms import Refused

from . import companions, hierarchical, prototype_methods, recognition, valley
from .method import Kind, Method

LAB = "order"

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

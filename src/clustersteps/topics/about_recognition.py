"""Recognition."""

from clustersteps.text import say

from .topic import Topic, Trial

TOPIC = Topic(
    "recognition",
    say("Recognition"),
    say("Click to place a new object. The nearest prototype, or the neighbours, give its class."),
    theory=(
        say("Under Euclidean distance, the nearest prototype has the largest decision function:"),
        r"d_i(x) = x^{\mathsf T} z_i - \tfrac12 \, z_i^{\mathsf T} z_i",
        say(
            "It is linear, so the border of two classes is the perpendicular bisector of their"
            " prototypes. With several prototypes a class takes its largest function,"
            " and borders are piecewise linear."
        ),
        say(
            "In the rule of $q$ neighbours, a tie at the last place goes to the earliest object,"
            " and a tied vote to the class with the nearest voter. Leave-one-out accuracy"
            " classifies each object by all the others."
        ),
    ),
    trials=(
        Trial(
            say("One prototype cannot stand for a ring. How many does it take?"),
            "algorithm=several-prototypes&data=rings&per-class=1&step=last",
        ),
        Trial(
            say("With $q$ = 1 every stray object gets an island. Raise $q$."),
            "algorithm=neighbours&data=overlap&q=1&step=last",
        ),
        Trial(
            say("Under Manhattan distance the borders bend. Try the other metrics."),
            "data=blobs&metric=manhattan&step=last",
        ),
    ),
    example="algorithm=neighbours&data=blobs&q=5",
)

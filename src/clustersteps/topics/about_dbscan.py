"""DBSCAN."""

from clustersteps.text import say

from .topic import Topic, Trial

TOPIC = Topic(
    "dbscan",
    say("DBSCAN"),
    say("A class spreads through dense places, in any shape. What it cannot reach is noise."),
    theory=(
        say("An object is a core if its ball holds enough objects, counting itself:"),
        r"\#\{\, y : d(x, y) \le \varepsilon \,\} \ge m",
        say(
            "A core brings the objects in its ball into its class. They wait on the frontier, in"
            " coloured rings, and those that prove to be cores spread the class further. Noise has"
            " red rings, and is class 0 in the results."
        ),
        say(
            "Cores and noise do not depend on the order. A border object between two classes goes"
            " to the one that reaches it first."
        ),
    ),
    trials=(
        Trial(say("A larger $ε$ lets a class leak across the gap."), "data=moons&eps=2&step=last"),
        Trial(
            say("Ask for more neighbours, and a thin bridge no longer joins two clouds."),
            "data=chain&eps=0.9&min-points=7&step=last",
        ),
        Trial(
            say("One border object, two classes: the order decides."),
            "algorithm=dbscan&data=(0,0),(0,2),(1,1),(3,1),(5,1),(6,0),(6,2)"
            "&eps=2&min-points=4&step=last",
            "order",
        ),
    ),
)

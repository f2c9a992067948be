"""The spanning tree."""

from clustersteps.text import say

from .topic import Topic, Trial

TOPIC = Topic(
    "spanning-tree",
    say("Spanning tree"),
    say("Join all the objects by the shortest tree, then cut its longest edges."),
    theory=(
        say("This is the shortest open path. Each new edge is the shortest that leaves the tree:"),
        r"\min \{\, d(a, b) : a \in \mathcal{T},\ b \notin \mathcal{T} \,\}",
        say(
            "Cutting $K − 1$ edges leaves $K$ pieces: the same classes that single linkage gives."
            " They may have any shape, but one stray object or one bridge can spoil them."
            " Of equal edges, the one added last is cut first."
        ),
    ),
    example="data=rings&n=60",
    trials=(
        Trial(say("One ring inside another: a single cut parts them."), "data=rings&k=2"),
        Trial(
            say("A bridge joins two clouds, so the cut takes a stray object instead."),
            "data=chain&k=2&step=last",
        ),
        Trial(
            say("Single linkage gives the same classes."),
            "algorithm=spanning-tree&data=rings&differs=algorithm&b-algorithm=hierarchical&step=last",
            "order",
        ),
    ),
)

"""Hierarchical clustering."""

from clustersteps.text import say

from .topic import Topic, Trial

TOPIC = Topic(
    "hierarchical",
    say("Hierarchy"),
    say("The two closest clusters merge, again and again, and a dendrogram grows."),
    theory=(
        say("After $U$ and $V$ merge, Lance and Williams’s formula gives the distance to any $S$:"),
        r"\begin{aligned} R(U \cup V, S) = {} & \alpha_U R(U,S) + \alpha_V R(V,S) + \beta R(U,V) \\"
        r" & + \gamma \, |R(U,S) - R(V,S)| \end{aligned}",
        say(
            "Single and complete linkage have α = ½ and γ = ∓½. The others weigh the clusters by"
            " size; the centroid and Ward linkages update squares, and need Euclidean distance."
        ),
        say(
            "Of tied pairs, the one with the earliest objects merges. A cut undoes the last merges;"
            " by default it is made at the largest rise in height."
        ),
    ),
    trials=(
        Trial(
            say("Single linkage follows a chain from one cloud into the other. Try Ward’s."),
            "data=chain&k=2&step=last",
        ),
        Trial(
            say("Only single linkage can follow a ring. Try the others."),
            "data=rings&k=2&step=last",
        ),
        Trial(
            say("With centroids, a later merge can be lower than an earlier one."),
            "data=(0,0),(10,0),(5,9)&linkage=centroid&k=2&step=last",
        ),
    ),
    example="data=ten-objects",
)

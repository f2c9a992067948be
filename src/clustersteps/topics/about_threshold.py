"""The threshold algorithms."""

from clustersteps.text import say

from .topic import Topic, Trial

TOPIC = Topic(
    "threshold",
    say("Threshold"),
    say("One pass: an object joins the nearest prototype within $T$, or founds a class."),
    theory=(
        say("The first object is the first prototype. For each next object, find the nearest one:"),
        r"p = \arg\min_k \, d(x, Z_k)",
        say("If it is within the threshold, the object joins its class; if not, it founds one:"),
        r"d(x, Z_p) \le T \Rightarrow x \in S_p, \qquad d(x, Z_p) > T \Rightarrow Z_{K+1} = x",
        say(
            "Prototypes never move and no decision is revisited. So the answer depends on the"
            " order, and an object may end nearer to another class’s prototype than to its own."
            " Refining once mends that; refining again and again under a changing $T$ is MAXMIN."
        ),
        say("Ties go to the lowest class number. A distance equal to $T$ is within it."),
    ),
    trials=(
        Trial(
            say("Drag $T$ while the result is on screen. For which $T$ are there three classes?"),
            "data=ten-objects&t=2&step=last",
        ),
        Trial(
            say("Reverse the order. One object ends nearer to another prototype: why?"),
            "data=ten-objects&order=reversed&step=last",
        ),
        Trial(
            say("Shuffle a few times at $T$ = 2.5. Does the number of classes stay the same?"),
            "data=ten-objects&t=2.5&step=last",
        ),
        Trial(
            say("Under Manhattan distance a ball is a diamond. What is it under Chebyshev?"),
            "data=blobs&metric=manhattan&t=4.5&step=last",
        ),
    ),
)

"""FOREL."""

from clustersteps.text import say

from .topic import Topic, Trial

TOPIC = Topic(
    "forel",
    say("FOREL"),
    say("A ball rolls to where objects are dense, takes them as a class, and starts again."),
    theory=(
        say("The ball’s next centre is the mean of the objects without a class that it holds:"),
        r"Z \leftarrow \frac{1}{|S|} \sum_{x \in S} x, \qquad S = \{\, x : d(x, Z) \le R \,\}",
        say(
            "It stops when it holds the same objects again. They leave the game, so later balls"
            " get only what is left, and the order matters. By default $R$ is a quarter of the"
            " greatest distance between objects."
        ),
    ),
    trials=(
        Trial(say("Watch a ball roll a long way, from the edge of a cloud."), "data=overlap&r=2"),
        Trial(
            say("Too small an $R$: the first balls take the middles, and leave crumbs."),
            "data=blobs&r=1.2&step=last",
        ),
        Trial(
            say("Where nothing is denser than the rest, the order decides."),
            "algorithm=forel&data=uniform&r=3&step=last",
            "order",
        ),
    ),
)

"""The maximin algorithms."""

from clustersteps.text import say

from .topic import Topic, Trial

TOPIC = Topic(
    "maximin",
    say("Maximin"),
    say("The farthest objects become prototypes, until none is far enough."),
    theory=(
        say("Each object has a nearest prototype. Take the object for which it is farthest away:"),
        r"x^* = \arg\max_x \, \min_k \, d(x, Z_k)",
        say("It becomes a prototype if that distance reaches $T$, which is found anew each round:"),
        r"T = \frac{1}{2} \cdot \frac{2}{K(K-1)} \sum_{i<j} d(Z_i, Z_j)",
        say(
            "MAXMIN takes the farthest object of every class at once, and asks for $d > T$."
            " In both, the order only picks $Z_1$ and breaks ties,"
            " in favour of the earliest object."
        ),
    ),
    trials=(
        Trial(
            say("Lower the fraction below ½, and watch the classes split."),
            "data=blobs&fraction=0.25&step=last",
        ),
        Trial(
            say("On these five objects MAXMIN finds five classes. How many does maximin find?"),
            "algorithm=maximin-per-class&data=(6,4),(5,0),(1,8),(2,1),(0,3)&step=last",
        ),
        Trial(
            say("Shuffle. The prototypes change, but do the classes?"),
            "data=blobs&order=random&step=last",
        ),
    ),
)

"""Valley seeking."""

from clustersteps.text import say

from .topic import Topic, Trial

TOPIC = Topic(
    "valley",
    say("Valleys"),
    say("Each object joins most of its neighbours, and borders slide to where objects are few."),
    theory=(
        say("The penalty is the number of neighbours that are in different classes:"),
        r"J = \#\{\, i < j : d(x_i, x_j) < R,\ \omega_i \ne \omega_j \,\}",
        say(
            "The plot draws those pairs as thin lines. An object near a border has more neighbours"
            " on its denser side and joins them, so the border moves into a valley of the density."
            " With more than 30 objects, only those that change class get a step."
        ),
        say(
            "An object keeps its class if that is among the leaders. By default $R$ makes about"
            " 15·$N$ pairs neighbours, but no more than a fifth of all pairs."
        ),
        say(
            "The two samples with arcs are modelled on Fukunaga’s examples. This page opens on a"
            " seed that works, and most do not: try other start seeds."
        ),
    ),
    trials=(
        Trial(
            say("Too large an $R$: one class swallows the other."),
            "data=two-arcs&r=2.5&update=in-order&step=last",
        ),
        Trial(
            say("Too small an $R$: borders freeze in every gap."),
            "data=two-arcs&r=0.12&update=in-order&step=last",
        ),
        Trial(
            say("Updated together, these objects swap classes for ever. Update them in order."),
            "data=(0,0),(1,0),(5,0),(6,0)&r=2&init=singletons&step=last",
        ),
        Trial(say("Three classes, starting from K-means."), "data=arcs-and-blob&init=kmeans"),
    ),
)

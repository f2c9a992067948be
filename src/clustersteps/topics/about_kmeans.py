"""K-means."""

from clustersteps.text import say

from .topic import Topic, Trial

TOPIC = Topic(
    "kmeans",
    say("K-means"),
    say("Objects go to the nearest centre, and centres go to the middle of their objects."),
    theory=(
        say(
            "K-means looks for $K$ classes with the least sum of squared distances"
            " to their centres:"
        ),
        r"J = \sum_{k=1}^{K} \sum_{x \in S_k} d^2(x, Z_k), \qquad"
        r" Z_k = \frac{1}{|S_k|} \sum_{x \in S_k} x",
        say(
            "Under Euclidean distance neither assigning nor moving can raise $J$, so the run ends."
            " Where it ends depends on the start. MacQueen’s variant moves the centres after"
            " every object, so it depends on the order too."
        ),
        say(
            "With the median or the medoid, $J$ sums plain distances. Ties go to the lowest class"
            " number, and a class that empties keeps its centre."
        ),
    ),
    trials=(
        Trial(
            say("A bad start splits one cloud and joins two. Try the start “Farthest first”."),
            "data=blobs&k=3&init=random&start-seed=10&step=last",
        ),
        Trial(
            say("Drag $K$. $J$ keeps falling, but where is the silhouette highest?"),
            "data=blobs&k=5&init=farthest-first&step=last",
        ),
        Trial(
            say("K-means cuts across these stripes. Switch to Mahalanobis distance."),
            "data=stripes&k=2&step=last",
        ),
        Trial(
            say("No start can separate two rings: the border of two centres is a straight line."),
            "data=rings&k=2&step=last",
        ),
    ),
)

"""Class k has colour and shape number k − 1, each taken round and round.

The first six colours follow Okabe and Ito's set for colour-blind viewers. Ten colours and
seven shapes make seventy pairs.
"""

LIGHT = (
    *("#0072b2", "#e08a00", "#009e73", "#cc5fa0", "#3fa9e0", "#d55e00"),
    *("#7552cc", "#8a8a00", "#8c564b", "#3d5566"),
)
DARK = (
    *("#3d9be9", "#f5ab2e", "#25c295", "#e58cc0", "#9bdcff", "#f4763a"),
    *("#a88bf5", "#e3d94d", "#c49a8c", "#c6d4de"),
)
SHAPES = ("circle", "square", "triangle-up", "diamond", "triangle-down", "cross", "pentagon")

# From 0 to 100 %: it darkens steadily, so it reads in grey too.
RAMP = ("#f4f6c8", "#a5d8b5", "#3fa9c0", "#2461ab", "#141f5e")
# On a dark page it lightens, and fastest at first: most shares are small.
DARK_RAMP = ("#1b2130", "#4a7fe0", "#3fc4b4", "#c9e265", "#fffbe0")

"""A key while it is being built. Equal nodes may be shared."""

from dataclasses import dataclass

from ..matrix.questions import Question


@dataclass(frozen=True, eq=False, slots=True)
class Node:
    """A couplet, or with no question the end of a lead."""

    taxa: int
    question: Question | None = None
    branches: tuple[tuple[int, "Node"], ...] = ()
    """Each lead's answers, which no other lead has, and where it goes."""


def couplets_in_order(root: Node) -> list[Node]:
    """Each distinct couplet once, after every couplet that leads to it."""
    order: list[Node] = []
    seen: set[Node] = set()
    stack = [(root, False)]
    while stack:
        node, is_done = stack.pop()
        if is_done:
            order.append(node)
        elif node.question and node not in seen:
            seen.add(node)
            stack.append((node, True))
            stack += ((child, False) for _, child in node.branches)
    return order[::-1]


def restricted(root: Node, taxa: int) -> Node:
    """The tree for these taxa alone, without the couplets that no longer part any."""
    if not root.taxa & ~taxa:
        return root
    copies: dict[Node, Node] = {}

    def copy_of(node: Node) -> Node:
        return copies.get(node) or Node(node.taxa & taxa)

    for node in reversed(couplets_in_order(root)):
        here = node.taxa & taxa
        branches = tuple((a, copy_of(child)) for a, child in node.branches if child.taxa & taxa)
        if branches and all(child.taxa == here for _, child in branches):
            copies[node] = branches[0][1]
        elif len(branches) > 1:
            copies[node] = Node(here, node.question, branches)
    return copy_of(root)


def leads_of(branches: int, two_leads: bool) -> int:
    """With `two_leads`, a wider couplet counts as the chain that it will become."""
    return 2 * branches - 2 if two_leads else branches


def count_leads(root: Node, two_leads: bool) -> int:
    return sum(leads_of(len(node.branches), two_leads) for node in couplets_in_order(root))

"""A last pass from the top down, with exact costs.

The search costs each set of taxa by itself. Here it is known what share of each taxon's specimens
arrives at a node, and which subkeys are printed elsewhere already.
"""

from collections import defaultdict

from .search import Search
from .tree import Node

_UNRESOLVED_COST = 1.8
"""In leads. It is higher than in the search, which counts a taxon in full at each of its ends."""
_Shares = dict[float, int]
"""Taxa, by how many of their specimens arrive."""


def _passed_on(node: Node, shares: _Shares) -> list[_Shares]:
    """A taxon that fits several leads is divided equally among them."""
    fitting = [node.taxa]  # those that fit at least 0, 1, 2... leads
    for _, child in node.branches:
        fitting = [a | b & child.taxa for a, b in zip([*fitting, 0], [0, *fitting], strict=True)]
    exactly = [(n, a & ~b) for n, (a, b) in enumerate(zip(fitting, [*fitting[1:], 0], strict=True))]
    divided: _Shares = defaultdict(int)
    for count, members in exactly[1:]:
        for share, taxa in shares.items() if members else ():
            divided[share / count] |= taxa & members
    return [
        {share: here for share, taxa in divided.items() if (here := taxa & child.taxa)}
        for _, child in node.branches
    ]


class _Polisher:
    def __init__(self, search: Search) -> None:
        self._search = search
        self._settled: dict[int, Node] = {}

    def _cost(self, root: Node, shares: _Shares) -> float:
        search, cost, counted = self._search, 0.0, set()
        waiting = [(root, shares, True)]
        while waiting:
            node, here, is_new = waiting.pop()
            arriving = sum(share * taxa.bit_count() for share, taxa in here.items())
            if node.question is None:
                cost += _UNRESOLVED_COST * arriving * (node.taxa.bit_count() > 1)
                continue
            if node.taxa in self._settled:
                node, is_new = self._settled[node.taxa], False
            if is_new and node.taxa not in counted:
                counted.add(node.taxa)
                cost += search.printed_cost(node)
            assert node.question
            cost += search.step_cost * arriving * search.step_costs[node.question]
            passed = zip(node.branches, _passed_on(node, here), strict=True)
            waiting += ((child, own, is_new) for (_, child), own in passed)
        return cost

    def settle(self, node: Node, shares: _Shares) -> Node:
        if node.question is None or node.taxa in self._settled:
            return self._settled.get(node.taxa, node)
        rivals = [node, *self._search.rivals(node.taxa)]
        best = min(rivals, key=lambda rival: self._cost(rival, shares)) if rivals[1:] else node
        passed = zip(best.branches, _passed_on(best, shares), strict=True)
        branches = tuple((answers, self.settle(child, own)) for (answers, child), own in passed)
        self._settled[node.taxa] = Node(node.taxa, best.question, branches)
        return self._settled[node.taxa]


def polished(search: Search, root: Node) -> Node:
    return _Polisher(search).settle(root, {w: m & root.taxa for w, m in search.weights})

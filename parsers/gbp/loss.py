"""The loss of full and partial labels alike: the log-probability of the edges that a label allows."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional as F

from corpus.example import Example
from corpus.top.tree import Tree
from parsers.device import device_of
from parsers.gbp.edges import UNUSED_COLUMN, allowed_edges, least_counts
from parsers.gbp.network import GbpNetwork

_PARSIMONY = 0.03
"""Word labels never say that a node is unused, so a parser that had only those would pile up wordless nodes. This faint
pull towards UNUSED stops that, and any full tree outweighs it."""


def known_nodes(network: GbpNetwork, labels: Sequence[Tree | None]) -> Tensor:
    """[batch, all nodes]: true on the nodes that a label says are in its tree."""
    known = np.zeros((len(labels), len(network.nodes)), dtype=np.bool_)
    for row, tree in enumerate(labels):
        for label, count in least_counts(tree).items() if tree else ():
            copies = network.copies.get(label, range(0))[:count]
            known[row, copies.start : copies.stop] = True
    return torch.from_numpy(known).to(device_of(network))


def edge_loss(network: GbpNetwork, batch: Sequence[Example[Tree]]) -> Tensor:
    """The mean over the batch. The network must have a node for each copy in each label."""
    present = known_nodes(network, [example.label for example in batch])
    presence, candidates, edges = network([example.utterance.words for example in batch], present)
    first_node = edges.shape[1] - candidates.shape[1]
    allowed = np.ones(edges.shape, dtype=np.bool_)
    for row, (example, indices) in enumerate(zip(batch, candidates.tolist(), strict=True)):
        words = len(example.utterance.tokens)
        table = allowed_edges(example.label, [network.nodes[index] for index in indices])
        allowed[row, :words], allowed[row, first_node:] = table[:words], table[words:]
    # A finite floor keeps the loss finite when no candidate can be a known node's parent.
    kept = edges.masked_fill(~torch.from_numpy(allowed).to(edges.device), -torch.inf).clamp(min=-100)
    loss: Tensor = -kept.logsumexp(-1).sum()
    if network.shape.pruned:
        absence = presence.new_tensor([_absence(example.label) for example in batch])[:, None]
        weights = torch.where(present, 1.0, absence)
        loss = loss + F.binary_cross_entropy_with_logits(presence, present.float(), weights, reduction="sum")
        hinted = ~present.gather(1, candidates) * absence * (absence < 1)
        loss = loss - (hinted * edges[:, first_node:, UNUSED_COLUMN]).sum()
    return loss / len(batch)


def _absence(label: Tree) -> float:
    """How strongly a label says that the nodes which it does not mention are unused."""
    return 1.0 if label.complete else _PARSIMONY * sum(map(bool, label.word_labels)) / len(label.word_labels)

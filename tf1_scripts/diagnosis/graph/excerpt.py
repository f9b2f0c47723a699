"""The part of a graph that a copy needs, once the rows are fed to it directly."""

from collections.abc import Collection, Iterable
from typing import Any

from tf1_scripts.diagnosis import tensorflow
from tf1_scripts.diagnosis.graph import walk
from tf1_scripts.diagnosis.graph.walk import Op, Tensor

CALLS_PYTHON = ("PyFunc", "EagerPyFunc")
_OUT_OF_REACH = (*walk.PIPELINES, *CALLS_PYTHON, "TakeManySparse")


class Excerpt:
    def __init__(self, targets: Iterable[Op], fed: Collection[Tensor]) -> None:
        """Those of `targets` that need more than `fed` are left out, and are in `blocked`."""
        self._fed = fed = set(fed)
        targets = [op for op in targets if fed.isdisjoint(op.outputs)]
        everything = walk.running(targets, fed)

        def users(op: Op) -> list[Op]:
            return [
                user
                for tensor in op.outputs
                for user in (() if tensor in fed else tensor.consumers())
                if user in everything
                and not (user.type in walk.READ_ONLY_A_SHAPE and walk.row_size(tensor))
            ]

        self.blocked = walk.reach(filter(_is_out_of_reach, everything), users)

        def prerequisites(op: Op) -> set[Op]:
            before = {tensor.op for tensor in op.inputs if tensor not in fed}
            return before.union(op.control_inputs) - self.blocked

        self.ops = walk.reach(set(targets) - self.blocked, prerequisites)
        self.table_fillers = []
        if any(op.type.startswith("HashTable") for op in self.ops):
            self.table_fillers = targets[0].graph.get_collection("table_initializer")
            self.ops |= walk.needed(self.table_fillers)
        # Of these only the shape is read, so zeros will do.
        self.blanks = {t for op in self.ops for t in op.inputs if t.op in self.blocked} - fed
        self.variables = {op for op in self.ops if op.type in walk.VARIABLES}

    def name(self, tensor: Tensor) -> str:
        """What the copy calls it."""
        is_replaced = tensor in self._fed or tensor in self.blanks
        if is_replaced and len(tensor.op.outputs) > 1:
            return f"{tensor.op.name}/output_{tensor.value_index}:0"
        return str(tensor.name)

    def nodes(self) -> dict[str, Any]:
        nodes = {op.name: self._node(op) for op in self.ops}
        for tensor in self._fed | self.blanks:
            name = self.name(tensor).removesuffix(":0")
            nodes[name] = new_node(name, "Placeholder", [], tensor, "dtype")
        return nodes

    def _node(self, op: Op) -> Any:
        if op.type == "Print":
            return new_node(op.name, "Identity", [self.name(op.inputs[0])], op.inputs[0])
        node = op.node_def
        node.device = ""
        for attribute in "_class", "_output_shapes":
            node.attr.pop(attribute, None)
        if op.type == "PrintV2":
            node = tensorflow.v1().NodeDef(name=op.name, op="NoOp")
        else:
            node.input[:] = [self.name(tensor).removesuffix(":0") for tensor in op.inputs]
        node.input.extend(f"^{before.name}" for before in op.control_inputs if before in self.ops)
        return node


def new_node(name: str, kind: str, inputs: list[str], like: Tensor, attribute: str = "T") -> Any:
    node = tensorflow.v1().NodeDef(name=name, op=kind, input=inputs)
    node.attr[attribute].type = like.dtype.base_dtype.as_datatype_enum
    return node


def _is_out_of_reach(op: Op) -> bool:
    return op.type in ("Placeholder", "PlaceholderV2") or op.type.startswith(_OUT_OF_REACH)

"""Rewrites a PP-OCR network so that its large matrix products run in 8-bit integers."""

import numpy as np
import onnx
import torch
from numpy.typing import NDArray
from onnx import helper, numpy_helper

FEWEST_WEIGHTS = 18_000  # a smaller product gains less than its conversions cost
GELU_STEPS = ("Div", "Erf", "Add", "Mul")
LAST = ".channels_last"


def has_integer_products() -> bool:
    """Without VNNI, x86 adds pairs of 8-bit products in 16 bits, and they overflow."""
    return any(torch.cpu.get_capabilities().get(name) for name in ("avx512_vnni", "avx_vnni"))


def quantised(model: onnx.ModelProto) -> onnx.ModelProto:
    """Each wide 1 by 1 convolution or linear layer becomes one node, with its bias."""
    graph = model.graph
    constants = {tensor.name: numpy_helper.to_array(tensor) for tensor in graph.initializer}
    nodes = _without_identities(graph)
    users = {name: node for node in nodes for name in node.input}
    written: dict[str, onnx.NodeProto] = {}  # by first output, in order; a tensor may be there in both layouts

    def write(kind: str, inputs: list[str], output: str, **attributes: object) -> None:
        written.setdefault(output, helper.make_node(kind, inputs, [output], **attributes))  # type: ignore[arg-type]

    for node in nodes:
        weights = constants.get(node.input[1]) if node.op_type in ("Conv", "MatMul") else None
        add = users.get(node.output[0], node)
        varying = [name for name in node.input if name not in constants or constants[name].size > 1]
        if weights is not None and _is_wide(weights) and add.op_type == "Add" and add.input[1] in constants:
            output, layout = add.output[0], LAST if node.op_type == "Conv" else ""
            parts = _integers(weights[:, :, 0, 0].T if layout else weights, constants[add.input[1]])
            constants |= {f"{output}.{name}": part for name, part in parts.items()}
            if layout:
                write("Transpose", [node.input[0]], node.input[0] + LAST, perm=[0, 2, 3, 1])
            inputs = [node.input[0] + layout, f"{output}.weights", f"{output}.scales", "", f"{output}.bias"]
            write("DynamicQuantizeMatMul", inputs, output + layout, domain="com.microsoft")
            write("Transpose", [output + LAST], output, perm=[0, 3, 1, 2])
        else:
            if node.op_type in GELU_STEPS and varying and all(name + LAST in written for name in varying):
                write(node.op_type, [name + LAST * (name in varying) for name in node.input], node.output[0] + LAST)
            written.setdefault(node.output[0], node)
    needed, kept = {graph.output[0].name}, []
    for node in reversed(written.values()):
        if needed.intersection(node.output):
            needed.update(node.input)
            kept.append(node)
    tensors = [numpy_helper.from_array(array, name) for name, array in constants.items() if name in needed]
    rewritten = helper.make_graph(kept[::-1], graph.name, graph.input, graph.output, tensors)
    opsets = [*model.opset_import, helper.make_opsetid("com.microsoft", 1)]
    result = helper.make_model(rewritten, opset_imports=opsets, ir_version=model.ir_version)
    result.metadata_props.extend(model.metadata_props)
    return result


def _without_identities(graph: onnx.GraphProto) -> list[onnx.NodeProto]:
    sources = {node.output[0]: node.input[0] for node in graph.node if node.op_type == "Identity"}
    for node in graph.node:
        for place, name in enumerate(node.input):
            while name in sources:
                node.input[place] = name = sources[name]
    return [node for node in graph.node if node.op_type != "Identity" or node.output[0] == graph.output[0].name]


def _is_wide(weights: NDArray[np.float32]) -> bool:
    return weights.size >= FEWEST_WEIGHTS and weights.shape[2:] in ((), (1, 1))


def _integers(matrix: NDArray[np.float32], bias: NDArray[np.float32]) -> dict[str, NDArray[np.generic]]:
    scales = (np.abs(matrix).max(axis=0) / 127).clip(1e-12)
    return {"weights": np.round(matrix / scales).astype(np.int8), "scales": scales, "bias": bias.ravel()}

"""A new model on a pretrained encoder of BERT's shape, which `transformers` fetches and reads."""

from __future__ import annotations

from collections.abc import Mapping
from datetime import date
from importlib import import_module
from types import ModuleType

import torch
from tokenizers.pre_tokenizers import ByteLevel
from torch import Tensor

from hybrid.errors import ModelError, needing_extra
from hybrid.neural.dense import quantised
from hybrid.neural.encoder import EncoderSize
from hybrid.neural.model import Model

# Our names for a layer's parts, after its query, key and value.
_PARTS = ("attention_out", "attention_norm", "widen", "narrow", "out_norm")
_BERT = (
    "encoder.layer",
    *(f"attention.self.{name}" for name in ("query", "key", "value")),
    *("attention.output.dense", "attention.output.LayerNorm", "intermediate.dense", "output.dense", "output.LayerNorm"),
)
_DISTILBERT = (
    "transformer.layer",
    *(f"attention.{name}_lin" for name in ("q", "k", "v", "out")),
    *("sa_layer_norm", "ffn.lin1", "ffn.lin2", "output_layer_norm"),
)
_LAYOUTS = {"bert": _BERT, "roberta": _BERT, "xlm-roberta": _BERT, "electra": _BERT, "distilbert": _DISTILBERT}


def import_transformers() -> ModuleType:
    with needing_extra("train"):
        return import_module("transformers")


def new_model(encoder: str) -> Model:
    transformers = import_transformers()
    try:
        bert = transformers.AutoModel.from_pretrained(encoder)
        tokenizer = transformers.AutoTokenizer.from_pretrained(encoder).backend_tokenizer
    except (OSError, ValueError) as error:
        raise ModelError(f"cannot load the encoder {encoder}: {error}") from error
    config = bert.config.to_dict()
    is_plain = config.get("hidden_act", config.get("activation")) == "gelu" and not hasattr(bert, "embeddings_project")
    if config["model_type"] not in _LAYOUTS or not is_plain:
        raise ModelError(f"{encoder} does not have BERT's shape; take a plain {', '.join(_LAYOUTS)} encoder")
    # RoBERTa counts positions from after its padding piece.
    first_position = config["pad_token_id"] + 1 if "roberta" in config["model_type"] else 0
    weights = _renamed(bert.float().state_dict(), _LAYOUTS[config["model_type"]], bert.config.num_hidden_layers)
    weights["positions.weight"] = weights["positions.weight"][first_position:]
    size = EncoderSize(
        pieces=len(weights["piece_codes"]),
        positions=len(weights["positions.weight"]),
        width=bert.config.hidden_size,
        inner_width=len(weights["layers.0.widen.bias"]),
        layers=bert.config.num_hidden_layers,
        attention_heads=bert.config.num_attention_heads,
        norm_epsilon=bert.embeddings.LayerNorm.eps,
    )
    if isinstance(tokenizer.pre_tokenizer, ByteLevel):
        tokenizer.pre_tokenizer = ByteLevel(add_prefix_space=True)  # each token is cut alone, but is a word's start
    model = Model(tokenizer, size, date.today().isoformat())
    model.encoder.load_state_dict(model.encoder.state_dict() | weights)
    return model


def _renamed(bert: Mapping[str, Tensor], layout: tuple[str, ...], layers: int) -> dict[str, Tensor]:
    codes, scales = quantised(bert["embeddings.word_embeddings.weight"])
    segments = bert.get("embeddings.token_type_embeddings.weight", torch.zeros(1))
    positions = bert["embeddings.position_embeddings.weight"] + segments[0]
    weights = {"piece_codes": codes, "piece_scales": scales, "positions.weight": positions}
    stack, *parts = layout
    for kind in ("weight", "bias"):
        weights[f"norm.{kind}"] = bert[f"embeddings.LayerNorm.{kind}"]
        for layer in range(layers):
            theirs = [bert[f"{stack}.{layer}.{part}.{kind}"] for part in parts]
            weights[f"layers.{layer}.query_key_value.{kind}"] = torch.cat(theirs[:3])
            weights |= {f"layers.{layer}.{part}.{kind}": value for part, value in zip(_PARTS, theirs[3:], strict=True)}
    return weights

"""A new model on a pretrained BERT encoder. The only module that needs `transformers`."""

from __future__ import annotations

from collections.abc import Mapping
from datetime import date
from importlib import import_module
from types import ModuleType

import torch
from torch import Tensor

from hybrid.errors import ModelError, needing_extra
from hybrid.neural.encoder import EncoderSize
from hybrid.neural.model import Model
from hybrid.neural.storage import quantised

_LAYER_PARTS = {
    "attention_out": "attention.output.dense",
    "attention_norm": "attention.output.LayerNorm",
    "widen": "intermediate.dense",
    "narrow": "output.dense",
    "out_norm": "output.LayerNorm",
}


def import_transformers() -> ModuleType:
    with needing_extra("train"):
        return import_module("transformers")


def new_model(encoder: str) -> Model:
    transformers = import_transformers()
    try:
        bert, tokenizer = (
            transformers.AutoModel.from_pretrained(encoder),
            transformers.AutoTokenizer.from_pretrained(encoder),
        )
    except (OSError, ValueError) as error:
        raise ModelError(f"cannot load the encoder {encoder}: {error}") from error
    config = bert.config
    if config.model_type != "bert" or config.hidden_act != "gelu":
        raise ModelError(f"{encoder} is a {config.model_type} model; the encoder must have BERT's architecture")
    size = EncoderSize(
        pieces=config.vocab_size,
        positions=config.max_position_embeddings,
        width=config.hidden_size,
        inner_width=config.intermediate_size,
        layers=config.num_hidden_layers,
        attention_heads=config.num_attention_heads,
        norm_epsilon=config.layer_norm_eps,
    )
    model = Model(tokenizer.backend_tokenizer, size, date.today().isoformat())
    model.encoder.load_state_dict(model.encoder.state_dict() | _renamed(bert.state_dict(), size.layers))
    return model


def _renamed(bert: Mapping[str, Tensor], layers: int) -> dict[str, Tensor]:
    words = bert["embeddings.word_embeddings.weight"]
    codes, scales = quantised(words)
    weights = {
        "piece_codes": codes,
        "piece_scales": scales,
        "positions.weight": bert["embeddings.position_embeddings.weight"]
        + bert["embeddings.token_type_embeddings.weight"][0],
    }
    for kind in ("weight", "bias"):
        weights[f"norm.{kind}"] = bert[f"embeddings.LayerNorm.{kind}"]
        for layer in range(layers):
            theirs = f"encoder.layer.{layer}"
            projections = [bert[f"{theirs}.attention.self.{name}.{kind}"] for name in ("query", "key", "value")]
            weights[f"layers.{layer}.query_key_value.{kind}"] = torch.cat(projections)
            for part, name in _LAYER_PARTS.items():
                weights[f"layers.{layer}.{part}.{kind}"] = bert[f"{theirs}.{name}.{kind}"]
    return weights

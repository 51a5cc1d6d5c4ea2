"""The versioned folder that holds a model: safetensors and JSON, so that loading runs no code."""

from __future__ import annotations

import json
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from safetensors import SafetensorError
from safetensors.numpy import load_file
from safetensors.torch import save
from tokenizers import Tokenizer

from hybrid.errors import ModelError, Place
from hybrid.frameworks import LEARNT
from hybrid.neural.dense import quantised
from hybrid.neural.encoder import EncoderSize
from hybrid.neural.model import Model, Policy
from hybrid.neural.scorers import ScorerSize
from hybrid.neural.vocabulary import Vocabulary

FORMAT_VERSION = 2
_SCALES = ".scales"


def save_model(model: Model, folder: Path) -> None:
    """The matrices of linear layers are stored as int8, with a scale for each row; other weights as fp16."""
    matrices = model.dense_layers()
    weights = {}
    for name, value in model.weights().items():
        if name in matrices:
            weights[name], weights[name + _SCALES] = quantised(value.float().cpu())
        else:
            weights[name] = (value.half() if value.is_floating_point() else value).cpu()
    description = {
        "format": FORMAT_VERSION,
        "date": model.date,
        "encoder": model.encoder.size._asdict(),
        "frameworks": {
            name: {"scorers": scorers.size._asdict(), "auto": model.policies[name]._asdict()}
            for name, scorers in model.scorers.items()
        },
    }
    texts = {
        f"{name}.json": json.dumps(vocabulary.to_json(), ensure_ascii=False, separators=(",", ":"))
        for name, vocabulary in model.vocabularies.items()
    }
    texts |= {"tokenizer.json": model.inputs.tokenizer.to_str(), "model.json": json.dumps(description, indent=2)}
    folder.mkdir(parents=True, exist_ok=True)
    files = {"weights.safetensors": save(weights)} | {name: f"{text}\n".encode() for name, text in texts.items()}
    for name, content in files.items():
        partial = folder / f"{name}.partial"
        partial.write_bytes(content)
        partial.replace(folder / name)


def load_model(folder: Path, *, int8: bool = False) -> Model:
    """With `int8`, the matrices stay as they are stored, and the model can only parse."""
    place = Place(str(folder))
    if not (folder / "model.json").is_file():
        raise ModelError("not a model folder: it has no model.json", place)
    try:
        description = json.loads((folder / "model.json").read_bytes())
        if (found := description["format"]) > FORMAT_VERSION:
            raise ModelError(f"the model has format {found}, but this version reads {FORMAT_VERSION}; upgrade", place)
        if unknown := set(description["frameworks"]) - LEARNT.keys():
            raise ModelError(f"the model folder is damaged: it names the framework {min(unknown)!r}", place)
        records = {name: json.loads((folder / f"{name}.json").read_bytes()) for name in description["frameworks"]}
        if found == 1:
            _upgrade_format_1(description, records)
        tokenizer = Tokenizer.from_buffer((folder / "tokenizer.json").read_bytes())
        model = Model(tokenizer, EncoderSize(**description["encoder"]), description["date"])
        for name, settings in description["frameworks"].items():
            model.set_scorers(name, ScorerSize(**settings["scorers"]), Vocabulary.from_json(records[name]))
            model.policies[name] = Policy(**settings["auto"])
        _restore(model, load_file(folder / "weights.safetensors"), int8)
    except (OSError, ValueError, LookupError, TypeError, AttributeError, RuntimeError, SafetensorError) as error:
        raise ModelError(f"the model folder is damaged: {type(error).__name__}: {error}", place) from error
    return model


def _restore(model: Model, stored: dict[str, NDArray[Any]], int8: bool) -> None:
    """In NumPy: torch would start OpenMP threads here, whose mere presence slows those of a thread that parses."""
    weights, layers = {}, model.dense_layers()
    for name in [name for name in stored if not name.endswith(_SCALES)]:
        value, scales = stored.pop(name), stored.get(name + _SCALES)
        if scales is None:
            value = value.astype(np.float32) if value.dtype.kind == "f" else value
        elif int8:
            layers[name].hold_int8(torch.from_numpy(value), torch.from_numpy(scales))
        else:
            value = value * scales
        weights[name] = torch.from_numpy(value)
    model.set_weights(weights)


def _upgrade_format_1(description: dict[str, Any], vocabularies: dict[str, dict[str, Any]]) -> None:
    description["frameworks"] = {name: {"scorers": description["scorers"], "auto": {}} for name in vocabularies}
    for record in vocabularies.values():
        record["partners"] = [[] for _ in record["shapes"]]

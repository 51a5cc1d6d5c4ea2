"""A model, and the versioned folder that holds it: safetensors and JSON, so that loading runs no code."""

from __future__ import annotations

import json
from collections.abc import Mapping
from pathlib import Path

import torch
from safetensors import SafetensorError
from safetensors.torch import load_file, save
from tokenizers import Tokenizer
from torch import nn

from hybrid.errors import ModelError, Place
from hybrid.neural.encoder import Encoder, EncoderSize
from hybrid.neural.inputs import Inputs
from hybrid.neural.scorers import Scorers, ScorerSize
from hybrid.neural.vocabulary import Vocabulary

FORMAT_VERSION = 1


class Model(nn.Module):
    """One encoder, and scorers for each framework."""

    def __init__(
        self,
        tokenizer: Tokenizer,
        encoder_size: EncoderSize,
        scorer_size: ScorerSize,
        vocabularies: Mapping[str, Vocabulary],
        date: str,
    ) -> None:
        super().__init__()
        self.inputs = Inputs(tokenizer)
        self.scorer_size = scorer_size
        self.vocabularies = dict(vocabularies)
        self.date = date
        self.encoder = Encoder(encoder_size)
        self.scorers = {name: Scorers(encoder_size.width, scorer_size, words) for name, words in vocabularies.items()}
        self.frameworks = nn.ModuleDict(self.scorers)

    @property
    def device(self) -> torch.device:
        return self.encoder.piece_codes.device

    def save(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        weights = {
            name: value.half() if value.is_floating_point() else value for name, value in self.state_dict().items()
        }
        # Unlike save_file, this leaves the file as readable as the rest of the folder.
        (folder / "weights.safetensors").write_bytes(save(weights))
        self.inputs.tokenizer.save(str(folder / "tokenizer.json"), pretty=False)
        for name, vocabulary in self.vocabularies.items():
            text = json.dumps(vocabulary.to_json(), ensure_ascii=False, separators=(",", ":"))
            (folder / f"{name}.json").write_text(text + "\n", encoding="utf-8")
        description = {
            "format": FORMAT_VERSION,
            "date": self.date,
            "frameworks": list(self.vocabularies),
            "encoder": self.encoder.size._asdict(),
            "scorers": self.scorer_size._asdict(),
        }
        (folder / "model.json").write_text(json.dumps(description, indent=2) + "\n", encoding="utf-8")

    @classmethod
    def load(cls, folder: Path) -> Model:
        place = Place(str(folder))
        if not (folder / "model.json").is_file():
            raise ModelError("not a model folder: it has no model.json", place)
        try:
            description = json.loads((folder / "model.json").read_bytes())
            if description["format"] > FORMAT_VERSION:
                found = description["format"]
                raise ModelError(
                    f"the model has format {found}, but this version reads {FORMAT_VERSION}; upgrade", place
                )
            vocabularies = {
                name: Vocabulary.from_json(json.loads((folder / f"{name}.json").read_bytes()))
                for name in description["frameworks"]
            }
            sizes = EncoderSize(**description["encoder"]), ScorerSize(**description["scorers"])
            tokenizer = Tokenizer.from_buffer((folder / "tokenizer.json").read_bytes())
            model = cls(tokenizer, *sizes, vocabularies, description["date"])
            model.load_state_dict(load_file(folder / "weights.safetensors"))
        except (OSError, ValueError, LookupError, TypeError, RuntimeError, SafetensorError) as error:
            raise ModelError(f"the model folder is damaged: {type(error).__name__}: {error}", place) from error
        return model


def fastest_type(device: torch.device) -> torch.dtype:
    """bf16 where the hardware multiplies it natively."""
    if device.type == "cuda":
        return torch.bfloat16 if torch.cuda.is_bf16_supported() else torch.float32
    features = torch.cpu.get_capabilities()
    return torch.bfloat16 if features.get("avx512_bf16") or features.get("amx_bf16") else torch.float32

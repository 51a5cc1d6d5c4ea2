"""The parsers that ours is timed against. Both have random weights, which cost the same time as trained ones."""

from __future__ import annotations

import warnings
from collections.abc import Sequence
from functools import cache, partial
from typing import Any

import torch
from sections import Timed
from torch.nn.utils.rnn import pad_sequence

from hybrid.tokens import tokenize

_OUTPUT_TOKENS_PER_TOKEN = 4
_FIRST_WORD = 5
_SUPAR_SIZES = {"n_words": 20_000, "n_labels": 60, "n_tags": 50, "n_chars": 100, "n_lemmas": 15_000}
_SUPAR_CHARACTERS = 20


def stand_in(texts: Sequence[str], batch_size: int = 16) -> Timed:
    """A stand-in for amrlib's fastest parser: BART-base's shape, greedy, fp32, four output tokens for each input token.

    The batches keep the order of `texts`, and each runs until its longest sentence is done.
    """
    model = _bart()
    rows = [torch.randint(_FIRST_WORD, model.config.vocab_size, (len(tokenize(text)),)) for text in texts]
    batches = [
        pad_sequence(rows[start : start + batch_size], True, model.config.pad_token_id)
        for start in range(0, len(rows), batch_size)
    ]

    @torch.inference_mode()
    def generate(steps: int | None = None) -> None:
        for batch in batches:
            length = steps or _OUTPUT_TOKENS_PER_TOKEN * batch.shape[1]
            mask = batch != model.config.pad_token_id
            model.generate(
                batch, attention_mask=mask, num_beams=1, do_sample=False, min_new_tokens=length, max_new_tokens=length
            )

    return Timed(len(texts), generate, partial(generate, 3))


@cache
def _bart() -> Any:
    from transformers import BartConfig, BartForConditionalGeneration

    sides = {"layers": 6, "attention_heads": 12, "ffn_dim": 3072}
    shape = {f"{side}_{name}": size for side in ("encoder", "decoder") for name, size in sides.items()}
    torch.manual_seed(0)
    return BartForConditionalGeneration(BartConfig(d_model=768, **shape)).eval()


def supar(texts: Sequence[str], batch_size: int = 32) -> Timed:
    """SuPar 1.1.4's biaffine semantic dependency model at its default sizes: the network alone, batched by length."""
    from supar.models import BiaffineSemanticDependencyModel

    warnings.filterwarnings("ignore", category=FutureWarning, module="supar")
    torch.manual_seed(0)
    model = BiaffineSemanticDependencyModel(**_SUPAR_SIZES).eval()
    # Its default sizes count on pretrained word vectors beside the learnt ones.
    model.args.device = "cpu"
    model.load_pretrained(torch.randn(_SUPAR_SIZES["n_words"], model.args.n_embed))
    sentences = sorted((["$", *(token.form for token in tokenize(text))] for text in texts), key=len)
    batches = [_supar_batch(sentences[start : start + batch_size]) for start in range(0, len(sentences), batch_size)]

    @torch.inference_mode()
    def score(count: int | None = None) -> None:
        for words, features in batches[:count]:
            model(words, list(features))

    return Timed(len(texts), score, partial(score, 1))


def _supar_batch(sentences: Sequence[Sequence[str]]) -> tuple[torch.Tensor, list[torch.Tensor]]:
    lengths = pad_sequence([torch.tensor(list(map(len, words))) for words in sentences], batch_first=True)
    spelt = torch.arange(min(int(lengths.max()), _SUPAR_CHARACTERS)) < lengths[..., None]

    def ids(kind: str, mask: torch.Tensor) -> torch.Tensor:
        return torch.randint(_FIRST_WORD, _SUPAR_SIZES[kind], mask.shape) * mask

    return ids("n_words", lengths > 0), [
        ids("n_chars", spelt),
        ids("n_lemmas", lengths > 0),
        ids("n_tags", lengths > 0),
    ]

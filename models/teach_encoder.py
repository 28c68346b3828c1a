"""A pretrained encoder with a linear layer that classifies words or characters. Part of teach.py.

Either is a unit here. The encoder's tokenizer breaks a unit into pieces, and the first piece
answers for it. The layer's outputs are several heads side by side, each a choice among classes.
"""

import random
from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import torch
import transformers
from torch import Tensor
from torch.nn.functional import cross_entropy
from torch.nn.utils.rnn import pad_sequence

from hmm_tagger.errors import InputError, LimitError

DEVICE = torch.accelerator.current_accelerator(check_available=True) or torch.device("cpu")
LONGEST_WINDOW = 512  # pieces
RESERVED_POSITIONS = 2  # RoBERTa and its kin number their positions from 2
CONTEXT_SHARE = 0.125  # of a window, at each end, that is only context for a long sentence
MAX_UNIT_PIECES = 16  # the rest of a long address or code says nothing more about its tag
CACHED_UNITS = 1 << 18
PREDICTION_BATCH = 4096  # pieces
WARM_UP_SHARE = 0.06
MAX_GRADIENT_NORM = 1.0


class Schedule(NamedTuple):
    epochs: int
    learning_rate: float
    batch_pieces: int


class Window(NamedTuple):
    """Pieces that the encoder reads at once, with the `positions` that answer for some `units`.

    Units are numbered through all the sentences that were given together.
    """

    pieces: list[int]
    positions: list[int]
    units: range


@contextmanager
def _explaining_memory() -> Iterator[None]:
    try:
        yield
    except torch.OutOfMemoryError:
        raise LimitError(
            f"The {DEVICE.type} device ran out of memory. Fine-tune with a smaller --batch, fewer "
            "--seeds or a smaller encoder."
        ) from None


class Encoder:
    """One fine-tuned network, or one that is yet to be."""

    @_explaining_memory()
    def __init__(self, source: str | Path, head_sizes: Sequence[int]) -> None:
        transformers.logging.set_verbosity_error()  # it would warn that the layer is new
        transformers.logging.disable_progress_bar()
        try:
            self._network = transformers.AutoModelForTokenClassification.from_pretrained(
                source,
                num_labels=sum(head_sizes),
                ignore_mismatched_sizes=True,
                trust_remote_code=False,
            )
            self._tokenizer = transformers.AutoTokenizer.from_pretrained(
                source, add_prefix_space=True, split_special_tokens=True, trust_remote_code=False
            )
        except Exception as error:  # each library underneath raises its own kinds
            cause = str(error).strip().partition("\n")[0]
            raise InputError(
                f"{source}: cannot be loaded as an encoder ({cause}). Give the name of a model "
                "on Hugging Face, such as FacebookAI/roberta-base, or a folder that holds one."
            ) from None
        if len(self._tokenizer) <= len(self._tokenizer.all_special_ids):
            raise InputError(f"{source}: its tokenizer has no vocabulary. Copy the whole folder.")
        self._network.to(DEVICE, torch.float32)
        self._head_sizes = list(head_sizes)
        self._pieces_of = lru_cache(CACHED_UNITS)(self._tokenize)
        self._opening, self._closing = _special_pieces(self._tokenizer)
        positions = getattr(self._network.config, "max_position_embeddings", LONGEST_WINDOW)
        limit = min(self._tokenizer.model_max_length, positions - RESERVED_POSITIONS)
        self._width = min(limit, LONGEST_WINDOW) - len(self._opening) - len(self._closing)

    @_explaining_memory()
    def fine_tune(
        self,
        sentences: Sequence[Sequence[str]],
        classes: Tensor,
        schedule: Schedule,
        on_step: Callable[[int, int, float], object],
    ) -> None:
        """`classes` is [unit, head]. `on_step` gets the steps done, their total and the loss."""
        windows = list(self._windows(sentences))
        shuffler = random.Random(torch.initial_seed())
        batches = []
        for _ in range(schedule.epochs):
            epoch = list(_batches(shuffler.sample(windows, len(windows)), schedule.batch_pieces))
            batches += shuffler.sample(epoch, len(epoch))
        parameters = list(self._network.parameters())
        optimizer = torch.optim.AdamW(parameters, schedule.learning_rate, fused=True)
        rates = transformers.get_linear_schedule_with_warmup(
            optimizer, int(WARM_UP_SHARE * len(batches)), len(batches)
        )
        self._network.train()
        for step, batch in enumerate(batches, 1):
            wanted = classes[_units_in(batch)].to(DEVICE).unbind(1)
            loss = torch.stack(list(map(cross_entropy, self._logits(batch), wanted))).sum()
            if not loss.isfinite():
                raise InputError(f"Fine-tuning diverged at step {step}. Lower --learning-rate.")
            loss.backward()
            torch.nn.utils.clip_grad_norm_(parameters, MAX_GRADIENT_NORM)
            optimizer.step()
            optimizer.zero_grad()
            rates.step()
            on_step(step, len(batches), loss.item())

    @_explaining_memory()
    @torch.no_grad()
    def log_probabilities(self, sentences: Sequence[Sequence[str]]) -> Tensor:
        """[unit, class], with the heads' classes side by side."""
        self._network.eval()
        result = torch.empty(sum(map(len, sentences)), sum(self._head_sizes))
        for batch in _batches(list(self._windows(sentences)), PREDICTION_BATCH):
            heads = [logits.log_softmax(1) for logits in self._logits(batch)]
            result[_units_in(batch)] = torch.cat(heads, 1).cpu()
        return result

    def save(self, folder: Path) -> None:
        self._network.save_pretrained(folder)
        self._tokenizer.save_pretrained(folder)

    def _logits(self, batch: list[Window]) -> tuple[Tensor, ...]:
        """For each head, [unit, class]."""
        rows = [torch.tensor(window.pieces) for window in batch]
        pieces = pad_sequence(rows, True, self._tokenizer.pad_token_id or 0)
        mask = pad_sequence([torch.ones_like(row) for row in rows], True)
        logits = self._network(input_ids=pieces.to(DEVICE), attention_mask=mask.to(DEVICE)).logits
        numbers = [number for number, window in enumerate(batch) for _ in window.positions]
        positions = [position for window in batch for position in window.positions]
        return logits[numbers, positions].split(self._head_sizes, 1)

    def _windows(self, sentences: Sequence[Sequence[str]]) -> Iterator[Window]:
        """A long sentence gets windows that overlap, and exactly one answers for each unit."""
        units_before = 0
        for sentence in sentences:
            pieces: list[int] = []
            firsts = []
            for unit in sentence:
                firsts.append(len(pieces))
                pieces += self._pieces_of(unit)
            context = int(CONTEXT_SHARE * self._width) if len(pieces) > self._width else 0
            stride = self._width - 2 * context
            for start in range(0, len(pieces), stride):
                low, high = bisect_left(firsts, start), bisect_left(firsts, start + stride)
                if low == high:
                    continue
                left = max(start - context, 0)
                yield Window(
                    self._opening + pieces[left : left + self._width] + self._closing,
                    [first - left + len(self._opening) for first in firsts[low:high]],
                    range(units_before + low, units_before + high),
                )
            units_before += len(sentence)

    def _tokenize(self, unit: str) -> list[int]:
        """At least one piece, even for a character that the tokenizer deletes."""
        text = unit.encode("utf-8", "replace").decode()  # JSON input can hold lone surrogates
        pieces = self._tokenizer.encode(text, add_special_tokens=False)
        return pieces[:MAX_UNIT_PIECES] or [self._tokenizer.unk_token_id or 0]


def _special_pieces(tokenizer: Any) -> tuple[list[int], list[int]]:
    """What the tokenizer puts before and after a text, such as [CLS] and [SEP]."""
    sample = tokenizer("a", return_special_tokens_mask=True)
    own = [position for position, added in enumerate(sample["special_tokens_mask"]) if not added]
    return sample["input_ids"][: own[0]], sample["input_ids"][own[-1] + 1 :]


def _batches(windows: list[Window], size: int) -> Iterator[list[Window]]:
    """Windows of like length, about `size` pieces at a time with their padding."""
    batch: list[Window] = []
    for window in sorted(windows, key=lambda window: len(window.pieces)):
        if batch and (len(batch) + 1) * len(window.pieces) > size:
            yield batch
            batch = []
        batch.append(window)
    if batch:
        yield batch


def _units_in(batch: list[Window]) -> list[int]:
    return [unit for window in batch for unit in window.units]

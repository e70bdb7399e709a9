"""Writes other_models.jsonl: tiny models, and what `transformers` and `tokenizers` give with them.

Run it with a Python that has torch, transformers, sentencepiece and protobuf. The tokenizers are
trained here. The checkpoint's weights are not stored: the test makes them by the same formula.
"""

import io
import json
import tempfile
import zlib
from pathlib import Path

import sentencepiece
import torch
from sentencepiece import sentencepiece_model_pb2
from tokenizers import Regex, Tokenizer, models, normalizers, pre_tokenizers, processors, trainers
from transformers import CLIPTokenizer, SiglipConfig, SiglipModel

LENGTH = 24
CORPUS = [
    "a red square on the green grass by the sea",
    "the dog's ball and the cats in the snow in 2024",
    "red green blue greener reddest seaside snowing",
    "crème brûlée à zürich, 海边的日落",
]
# In lower case and singly spaced, as Shoebox hands phrases on.
PHRASES = [
    "",
    "a red square",
    "the dog's greenest ball, in 2024-03!",
    "cre\u0300me brûlée ａ ﬁn",
    "海边 的猫 🎂🎉 sea",
    "snow<b>ball",
    "the sea " * 30 + "end",
]
# The odd sizes of so400m and giant: heads 72 and 96 wide, a hidden width that is no multiple of
# 64, patches that do not divide the side, 16 positions, and a projection between the widths.
CONFIG = {
    "model_type": "siglip",
    "vision_config": {
        "hidden_size": 576,
        "num_attention_heads": 8,
        "intermediate_size": 208,
        "num_hidden_layers": 2,
        "image_size": 48,
        "patch_size": 14,
    },
    "text_config": {
        "hidden_size": 192,
        "num_attention_heads": 2,
        "intermediate_size": 100,
        "num_hidden_layers": 2,
        "max_position_embeddings": 16,
        "projection_size": 576,
        "vocab_size": 100,
    },
}


def trained(tokenizer: Tokenizer, trainer: trainers.Trainer) -> Tokenizer:
    tokenizer.train_from_iterator(CORPUS * 3, trainer)
    return tokenizer


def ending_with(mark: str) -> processors.PostProcessor:
    return processors.TemplateProcessing(single=f"$A {mark}", special_tokens=[(mark, 1)])


def like_clip() -> tuple[Tokenizer, str]:
    tokenizer = Tokenizer.from_str(CLIPTokenizer().backend_tokenizer.to_str())
    marks = ["<|startoftext|>", "<|endoftext|>"]
    trainer = trainers.BpeTrainer(vocab_size=130, special_tokens=marks, end_of_word_suffix="</w>")
    return trained(tokenizer, trainer), marks[1]


def like_roberta() -> tuple[Tokenizer, str]:
    tokenizer = Tokenizer(models.BPE())
    tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel()
    tokenizer.post_processor = processors.RobertaProcessing(("</s>", 2), ("<s>", 0))
    trainer = trainers.BpeTrainer(vocab_size=100, special_tokens=["<s>", "<pad>", "</s>"])
    return trained(tokenizer, trainer), "<pad>"


def like_gemma() -> tuple[Tokenizer, str]:
    tokenizer = Tokenizer(models.BPE(unk_token="<unk>", fuse_unk=True, byte_fallback=True))
    tokenizer.normalizer = normalizers.Replace(" ", "▁")
    tokenizer.pre_tokenizer = pre_tokenizers.Split(" ", "merged_with_previous")
    tokenizer.post_processor = ending_with("<eos>")
    trainer = trainers.BpeTrainer(vocab_size=100, special_tokens=["<pad>", "<eos>", "<unk>"])
    description = json.loads(trained(tokenizer, trainer).to_str())
    vocabulary = description["model"]["vocab"]
    for byte in sorted(set("".join(PHRASES).encode())):
        vocabulary[f"<0x{byte:02X}>"] = len(vocabulary)
    tokenizer = Tokenizer.from_str(json.dumps(description))
    tokenizer.add_tokens(["<b>"])
    return tokenizer, "<pad>"


def character_map() -> bytes:
    """Turns a wide letter and a ligature into plain ones."""
    written = io.BytesIO()
    with tempfile.NamedTemporaryFile("w") as rules:
        rules.write("FF41\t61\nFB01\t66 69\n")
        rules.flush()
        sentencepiece.SentencePieceTrainer.train(
            sentence_iterator=iter(CORPUS),
            model_writer=written,
            model_type="char",
            normalization_rule_tsv=rules.name,
            minloglevel=2,
        )
    model = sentencepiece_model_pb2.ModelProto.FromString(written.getvalue())
    return bytes(model.normalizer_spec.precompiled_charsmap)


def like_siglip() -> tuple[Tokenizer, str]:
    tokenizer = Tokenizer(models.Unigram())
    tokenizer.normalizer = normalizers.Sequence(
        [
            normalizers.Replace(Regex(r"[!\#\$%\&'\-\.,:\[\\\]\^\{\|\}]"), ""),
            normalizers.Strip(),
            normalizers.Precompiled(character_map()),
        ]
    )
    tokenizer.pre_tokenizer = pre_tokenizers.Metaspace()
    tokenizer.post_processor = ending_with("</s>")
    marks = ["<pad>", "</s>", "<unk>"]
    trainer = trainers.UnigramTrainer(vocab_size=70, special_tokens=marks, unk_token=marks[2])
    return trained(tokenizer, trainer), "</s>"


def like_bert() -> tuple[Tokenizer, str]:
    tokenizer = Tokenizer(models.WordPiece(unk_token="[UNK]"))
    tokenizer.normalizer = normalizers.BertNormalizer()
    tokenizer.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
    tokenizer.post_processor = processors.BertProcessing(("[SEP]", 3), ("[CLS]", 2))
    marks = ["[PAD]", "[UNK]", "[CLS]", "[SEP]"]
    trainer = trainers.WordPieceTrainer(vocab_size=100, special_tokens=marks)
    return trained(tokenizer, trainer), marks[0]


def ids_of(tokenizer: Tokenizer, padding: str, phrase: str, length: int) -> list[int]:
    copy = Tokenizer.from_str(tokenizer.to_str())
    copy.enable_truncation(length)
    copy.enable_padding(length=length, pad_id=copy.token_to_id(padding))
    return list(copy.encode(phrase).ids)


def scrambled(seed: int, count: int) -> torch.Tensor:
    """Whole numbers from 0 to 127."""
    prime = 1_000_003
    places = (seed + torch.arange(count)) % prime
    return places * places % prime * places % prime % 128


def whole_numbers(vector: torch.Tensor) -> list[int]:
    return [round(value) for value in (999 * vector / vector.abs().max()).tolist()]


def checkpoint_case(ids: list[int]) -> dict[str, object]:
    """Every weight has at most eight bits, so F32, F16 and BF16 all hold it exactly."""
    model = SiglipModel(SiglipConfig.from_dict(json.loads(json.dumps(CONFIG)))).eval()
    tensors = {}
    for name, weights in model.state_dict().items():
        seed = zlib.crc32(name.encode()) % 1_000_000
        is_gain = "norm" in name and name.endswith("weight")
        offset, divisor = (128, 256) if is_gain else (-64, 64 if "token" in name else 1024)
        weights.copy_(((scrambled(seed, weights.numel()) + offset) / divisor).view(weights.shape))
        tensors[name] = [list(weights.shape), seed, offset, divisor]
    pixels = 2 * scrambled(1000, 48 * 48 * 3).view(1, 48, 48, 3).permute(0, 3, 1, 2)
    return {
        "config": CONFIG,
        "tensors": tensors,
        "picture_vector": whole_numbers(model.vision_model(pixels / 127.5 - 1).pooler_output[0]),
        "phrase_vector": whole_numbers(model.text_model(torch.tensor([ids])).pooler_output[0]),
    }


def main() -> None:
    torch.set_grad_enabled(False)
    cases: list[dict[str, object]] = []
    for make in (like_siglip, like_clip, like_roberta, like_gemma, like_bert):
        tokenizer, padding = make()
        cases.append(
            {
                "name": make.__name__,
                "tokenizer": json.loads(tokenizer.to_str()),
                "pad_token": padding,
                "ids": {phrase: ids_of(tokenizer, padding, phrase, LENGTH) for phrase in PHRASES},
            }
        )
        if make is like_siglip:
            cases[-1] |= checkpoint_case(ids_of(tokenizer, padding, "a red square", 16))
    lines = [json.dumps(case, ensure_ascii=False, separators=(",", ":")) + "\n" for case in cases]
    Path(__file__).with_name("other_models.jsonl").write_text("".join(lines), encoding="utf-8")


if __name__ == "__main__":
    main()

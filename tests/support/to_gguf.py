"""Fetch SmolLM2-135M-Instruct from the model hub and write it as an 8-bit GGUF file, without PyTorch.

usage: to_gguf.py OUTPUT
"""

import json
import sys
import tempfile
from pathlib import Path

import gguf
import numpy
from huggingface_hub import snapshot_download

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
FILES = ["config.json", "tokenizer.json", "tokenizer_config.json", "model.safetensors"]


def add_settings(writer, config):
    writer.add_name(MODEL)
    writer.add_file_type(gguf.LlamaFileType.MOSTLY_Q8_0)
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])


def add_tokenizer(writer, folder):
    vocabulary = gguf.BpeVocab(folder).vocab
    special = {token["content"] for token in json.loads((folder / "tokenizer.json").read_bytes())["added_tokens"]}
    tokens = sorted(vocabulary, key=vocabulary.get)
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types([gguf.TokenType.CONTROL if token in special else gguf.TokenType.NORMAL for token in tokens])
    writer.add_add_bos_token(False)
    gguf.SpecialVocab(folder, load_merges=True).add_to_gguf(writer, quiet=True)


def read_tensors(path):
    """Yield each tensor of a safetensors file. NumPy has no bfloat16, which is the top half of a float32."""
    data = numpy.memmap(path, mode="r")
    start = 8 + int.from_bytes(data[:8].tobytes(), "little")
    for name, tensor in json.loads(data[8:start].tobytes()).items():
        if name != "__metadata__":
            assert tensor["dtype"] == "BF16"
            first, end = tensor["data_offsets"]
            halves = data[start + first : start + end].view("<u2")
            yield name, (halves.astype(numpy.uint32) << 16).view(numpy.float32).reshape(tensor["shape"])


def add_tensors(writer, folder, config):
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    heads = {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}
    for name, values in read_tensors(folder / "model.safetensors"):
        if count := heads.get(name.split(".")[-2]):
            # llama.cpp rotates neighbouring pairs, where the checkpoint pairs each head's two halves.
            values = values.reshape(count, 2, -1, values.shape[1]).swapaxes(1, 2).reshape(values.shape)
        kind = gguf.GGMLQuantizationType.Q8_0 if values.ndim == 2 else gguf.GGMLQuantizationType.F32
        writer.add_tensor(names.get_name(name, try_suffixes=[".weight"]), gguf.quantize(values, kind), raw_dtype=kind)


def main(output):
    with tempfile.TemporaryDirectory(dir=output.parent) as scratch:
        folder = Path(snapshot_download(MODEL, allow_patterns=FILES, local_dir=scratch))
        config = json.loads((folder / "config.json").read_bytes())
        writer = gguf.GGUFWriter(folder / output.name, "llama")
        add_settings(writer, config)
        add_tokenizer(writer, folder)
        add_tensors(writer, folder, config)
        writer.write_header_to_file()
        writer.write_kv_data_to_file()
        writer.write_tensors_to_file()
        writer.close()
        (folder / output.name).rename(output)


if __name__ == "__main__":
    main(Path(sys.argv[1]))

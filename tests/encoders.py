"""A tiny BERT with random weights, in the publisher's layout, to stand in for the real encoder."""

import json

import numpy as np
from safetensors.numpy import save_file

from analytics.text import encoder, encoder_graph

WIDTH, HEADS, LAYERS = 384, 4, 2  # as wide as the real one, whose vectors the emotion model takes


def publish_tiny(folder, words=(), synonyms=(), strength=0.05):
    """Each group of `synonyms` shares one vector. Weak layers keep a text near its words' mean."""
    groups = [["[UNK]"], ["[CLS]"], *([word] for word in words), *map(list, synonyms)]
    vocabulary = {word: at for at, word in enumerate(word for each in groups for word in each)}
    random = np.random.default_rng(0)
    tokens = random.normal(size=(len(groups), WIDTH))
    weights = {
        "embeddings.word_embeddings.weight": np.repeat(tokens, list(map(len, groups)), axis=0),
        "embeddings.position_embeddings.weight": random.normal(0, strength, (512, WIDTH)),
        "embeddings.token_type_embeddings.weight": random.normal(0, strength, (2, WIDTH)),
    }
    shapes = {f"attention.self.{part}": (WIDTH, WIDTH) for part in ("query", "key", "value")}
    shapes["attention.output.dense"] = (WIDTH, WIDTH)
    shapes |= {"intermediate.dense": (2 * WIDTH, WIDTH), "output.dense": (WIDTH, 2 * WIDTH)}
    norms = ["embeddings"]
    for layer in (f"encoder.layer.{number}" for number in range(LAYERS)):
        norms += [f"{layer}.attention.output", f"{layer}.output"]
        for name, shape in shapes.items():
            weights[f"{layer}.{name}.weight"] = random.normal(0, strength / 4, shape)
            weights[f"{layer}.{name}.bias"] = random.normal(0, strength, shape[0])
    for name in norms:
        weights[f"{name}.LayerNorm.weight"] = random.normal(1, strength, WIDTH)
        weights[f"{name}.LayerNorm.bias"] = random.normal(0, strength, WIDTH)
    weights = {name: each.astype(np.float32) for name, each in weights.items()}

    folder.mkdir(parents=True)
    save_file(weights, folder / encoder_graph.WEIGHTS)
    config = {"num_hidden_layers": LAYERS, "num_attention_heads": HEADS, "layer_norm_eps": 1e-12}
    (folder / encoder_graph.CONFIG).write_text(json.dumps(config))
    (folder / encoder.TOKENIZER).write_text(json.dumps(_tokenizer(vocabulary)))
    return weights, vocabulary


def install_tiny(scratch, words=(), synonyms=()):
    """Into HOPSKIP_HOME. Words that it was not given are all one unknown word to it."""
    publish_tiny(scratch / "published", words, synonyms)
    encoder_graph.convert(scratch / "published", encoder.folder())


def _tokenizer(vocabulary):
    text = {"Sequence": {"id": "A", "type_id": 0}}
    opening = {"SpecialToken": {"id": "[CLS]", "type_id": 0}}
    return {
        "version": "1.0",
        "added_tokens": [],
        "normalizer": {"type": "Lowercase"},
        "pre_tokenizer": {"type": "Whitespace"},
        "post_processor": {
            "type": "TemplateProcessing",
            "single": [opening, text],
            "pair": [opening, text, {"Sequence": {"id": "B", "type_id": 0}}],
            "special_tokens": {"[CLS]": {"id": "[CLS]", "ids": [1], "tokens": ["[CLS]"]}},
        },
        "model": {"type": "WordLevel", "vocab": vocabulary, "unk_token": "[UNK]"},
    }

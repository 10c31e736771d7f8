"""What VICE showed and played."""

import hashlib
import json
from pathlib import Path


def recorded(name):
    return json.loads((Path(__file__).parent / "recorded" / f"{name}.json").read_text())


def digest(codes):
    return hashlib.sha1(codes.tobytes()).hexdigest()[:10]

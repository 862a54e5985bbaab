"""Built-in art and its generator, icons, sample worlds and the file schema."""

from pathlib import Path

ROOT = Path(__file__).parent
DEFAULT_SAMPLE = ROOT / "samples" / "glade.world"
DEFAULT_SAMPLE = ROOT / "samples" / "glade.world"

"""What the user chooses about a run."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

Preset = Literal["fast", "accurate", "paper"]

ENCODERS: dict[Preset, str] = {
    "fast": "sentence-transformers/all-MiniLM-L6-v2",
    "accurate": "FacebookAI/roberta-base",
    "paper": "google-bert/bert-base-uncased",
}


class Settings(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    preset: Preset = "fast"
    seed: int = Field(default=0, ge=0, lt=2**32)
    max_seconds: float | None = Field(default=None, gt=0, allow_inf_nan=False)
    encoder: str | None = None
    """A Hugging Face name or a local folder, in place of the preset's encoder."""
    start_from: int | None = None
    """A run whose model is trained further, in place of a new one."""

    @property
    def encoder_name(self) -> str:
        return self.encoder or ENCODERS[self.preset]
